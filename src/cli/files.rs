//! Files, folders and standard input as import's input.

use super::progress::Meter;
use super::read_ahead::ReadAhead;
use crate::import::{Bytes, InputFile};
use crate::model::limits;
use std::cell::Cell;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::rc::Rc;

const DEEPEST_FOLDER: usize = 12;

struct OnDisk {
    path: PathBuf,
    size: u64,
    /// The end of the furthest read, so that bytes read twice count once.
    reached: Cell<u64>,
    meter: Rc<Meter>,
    /// Where the last read ended.
    position: Cell<u64>,
    ahead: Cell<Option<ReadAhead>>,
}

impl Bytes for OnDisk {
    fn size(&self) -> u64 {
        self.size
    }

    fn rewind(&self) {
        self.position.set(0);
        self.ahead.set(None);
    }

    fn expect(&self, _: usize) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        let start = Some(self.position.get()).filter(|&start| start < self.size);
        self.ahead.set(self.ahead.take().or_else(|| ReadAhead::new(&self.path, start?)));
        Box::pin(std::future::ready(()))
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let end = offset + buffer.len() as u64;
        if offset <= self.reached.get() && self.reached.get() < end {
            self.meter.advance(end - self.reached.replace(end));
        }
        self.position.set(end);
        if let Some(ahead) = self.ahead.take().and_then(|ahead| ahead.take(offset, buffer)) {
            self.ahead.set((end < self.size).then_some(ahead));
            return Ok(());
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn collect(path: &Path, name: &str, depth: usize, meter: &Rc<Meter>, files: &mut Vec<InputFile>) -> io::Result<()> {
    if is_standard_input(path) {
        let mut piped = Vec::new();
        // One byte more has it refused for its size.
        io::stdin().take(limits::FILE_BYTES + 1).read_to_end(&mut piped)?;
        files.push(InputFile::new("stdin", Rc::new(piped)));
        return Ok(());
    }
    let metadata = path.metadata()?;
    if metadata.is_file() {
        meter.expect(metadata.len());
        let (reached, position, ahead) = Default::default();
        let on_disk =
            OnDisk { path: path.into(), size: metadata.len(), reached, meter: meter.clone(), position, ahead };
        files.push(InputFile::new(name, Rc::new(on_disk)));
    } else if !metadata.is_dir() && depth == 0 {
        files.push(InputFile::new(name, Rc::new(std::fs::read(path)?)));
    } else if metadata.is_dir() && depth < DEEPEST_FOLDER {
        let mut entries = path.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_key(|entry| entry.file_name());
        for entry in entries {
            collect(
                &entry.path(),
                &format!("{name}/{}", entry.file_name().to_string_lossy()),
                depth + 1,
                meter,
                files,
            )?;
        }
    }
    Ok(())
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}.", path.display())]
pub struct Unreadable {
    pub(super) path: PathBuf,
    pub(super) cause: io::Error,
}

pub(super) fn gather(paths: &[PathBuf], meter: &Rc<Meter>) -> Result<Vec<InputFile>, Unreadable> {
    let (mut files, mut namesakes) = (Vec::new(), HashMap::<_, usize>::new());
    paths.iter().for_each(|path| *namesakes.entry(path.file_name()).or_default() += 1);
    for path in paths {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        collect(path, &name, 0, meter, &mut files).map_err(|cause| Unreadable { path: path.clone(), cause })?;
        // As on the page, a folder is part of a file's name only where names are equal.
        if let Some(file) = files.last_mut().filter(|_| path.is_file() && namesakes[&path.file_name()] > 1) {
            file.folder = path.parent().unwrap_or(path).to_string_lossy().replace('\\', "/");
        }
    }
    Ok(files)
}

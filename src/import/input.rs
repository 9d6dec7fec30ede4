//! Files as import sees them, wherever their bytes live.

use super::ImportError;
use super::read::archive::Member;
use sha2::{Digest, Sha256};
use std::future::Future;
use std::io::{self, Read, Seek, SeekFrom};
use std::pin::Pin;
use std::rc::Rc;

/// How much is read between two pauses.
pub const CHUNK: usize = 1 << 20;

/// Bytes that can be read at any offset.
pub trait Bytes {
    fn size(&self) -> u64;
    /// Fills `buffer`, which lies wholly inside the file.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
    /// A hint that the next reads will take this many bytes, from where the last one ended.
    fn expect(&self, _more: usize) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(std::future::ready(()))
    }
}

impl Bytes for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

/// Lets the caller's event loop run between chunks.
pub trait Pace {
    /// Resolves to whether the work should go on.
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>>;
}

impl dyn Pace + '_ {
    pub(super) async fn check(&self) -> Result<(), ImportError> {
        if self.pause().await { Ok(()) } else { Err(ImportError::cancelled()) }
    }
}

/// Never waits and never cancels.
pub struct Unpaced;

impl Pace for Unpaced {
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>> {
        Box::pin(std::future::ready(true))
    }
}

#[derive(Clone)]
pub struct InputFile {
    pub name: String,
    pub folder: String,
    /// Came with a folder or an archive, so it may be no result file at all.
    pub bundled: bool,
    pub(super) bytes: Rc<dyn Bytes>,
    pub(super) member: Option<Member>,
}

impl InputFile {
    /// A `path` with folders in it marks the file as bundled.
    pub fn new(path: &str, bytes: Rc<dyn Bytes>) -> Self {
        let (folder, name) =
            path.trim_start_matches('/').rsplit_once('/').unwrap_or(("", path.trim_start_matches('/')));
        let [name, folder] = [name, folder].map(super::read::clean::tidy);
        Self { bundled: !folder.is_empty(), name, folder, bytes, member: None }
    }

    pub fn from_text(path: &str, text: &str) -> Self {
        Self::new(path, Rc::new(text.as_bytes().to_vec()))
    }

    pub fn size(&self) -> u64 {
        self.member.as_ref().map_or(self.bytes.size(), |member| member.size)
    }

    pub(super) fn open(&self) -> Result<Box<dyn Read>, ImportError> {
        match &self.member {
            Some(member) => member.open(&self.bytes),
            None => Ok(Box::new(Cursor::new(&self.bytes))),
        }
    }

    pub(super) async fn expect(&self, more: usize) {
        if self.member.is_none() {
            self.bytes.expect(more).await;
        }
    }

    /// The first bytes, to tell what kind of file this is.
    pub fn head(&self, length: usize) -> Vec<u8> {
        let mut head = Vec::new();
        // A file that cannot be read is reported when it is loaded.
        let _ = self.open().map(|mut reader| fill(&mut reader, &mut head, length));
        head
    }

    pub async fn sha256(&self, pace: &dyn Pace) -> Result<String, ImportError> {
        let (mut reader, mut hasher, mut chunk) = (self.open()?, Sha256::new(), Vec::new());
        loop {
            chunk.clear();
            let ended = fill(&mut reader, &mut chunk, CHUNK)?;
            hasher.update(&chunk);
            if ended {
                return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
            }
            pace.check().await?;
            self.expect(CHUNK).await;
        }
    }
}

/// Appends up to `more` bytes, and says whether the input ended. What was read before an error is kept.
pub fn fill(reader: &mut dyn Read, buffer: &mut Vec<u8>, more: usize) -> io::Result<bool> {
    let (mut filled, full) = (buffer.len(), buffer.len() + more);
    let outcome = loop {
        if filled == full {
            break Ok(false);
        }
        if filled == buffer.len() {
            // A small file never pays for a whole chunk; a large one asks for a whole chunk at a time.
            grow(buffer, if buffer.capacity() < 1 << 16 { full.min(filled + (1 << 16)) } else { full });
        }
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break Ok(true),
            Ok(read) => filled += read,
            Err(error) => break Err(error),
        }
    };
    buffer.truncate(filled);
    outcome
}

/// `resize` writes a byte at a time in a build that favours size.
fn grow(buffer: &mut Vec<u8>, length: usize) {
    let zeros = [0; 4096];
    buffer.reserve(length - buffer.len());
    while buffer.len() < length {
        buffer.extend_from_slice(&zeros[..zeros.len().min(length - buffer.len())]);
    }
}

#[derive(Clone)]
pub struct Cursor {
    bytes: Rc<dyn Bytes>,
    position: u64,
}

impl Cursor {
    pub fn new(bytes: &Rc<dyn Bytes>) -> Self {
        Self::at(bytes, 0)
    }

    pub fn at(bytes: &Rc<dyn Bytes>, position: u64) -> Self {
        Self { bytes: bytes.clone(), position }
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.size().saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if length > 0 {
            self.bytes.read_at(self.position, &mut buffer[..length])?;
        }
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.bytes.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "seek outside the file"))?;
        Ok(self.position)
    }
}

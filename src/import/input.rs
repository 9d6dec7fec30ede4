//! A file to import: on its own, or a member of an archive.

use super::bytes::{Bytes, CHUNK, Checkpoint, Cursor, fill};
use super::error::ImportError;
use super::read::archive::Member;
use sha2::{Digest, Sha256};
use std::io::Read;
use std::rc::Rc;

#[derive(Clone)]
pub struct InputFile {
    pub name: String,
    pub folder: String,
    /// Came with a folder or an archive, so it may be no result file at all.
    pub bundled: bool,
    /// Where the command found it.
    pub on_disk: Option<String>,
    pub(super) bytes: Rc<dyn Bytes>,
    pub(super) member: Option<Member>,
    /// For a run that was joined from many files: each of them, with its number of rows.
    pub(super) pieces: Rc<[(InputFile, usize)]>,
}

impl InputFile {
    /// A `path` with folders in it marks the file as bundled.
    pub fn new(path: &str, bytes: Rc<dyn Bytes>) -> Self {
        let (folder, name) =
            path.trim_start_matches('/').rsplit_once('/').unwrap_or(("", path.trim_start_matches('/')));
        let [name, folder] = [name, folder].map(super::read::clean::tidy);
        Self { bundled: !folder.is_empty(), name, folder, on_disk: None, bytes, member: None, pieces: Rc::default() }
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

    /// A file of several chunks is read ahead from its start, and a smaller one beside those that follow it.
    pub(super) async fn expect_start(&self) {
        if self.member.is_none() && self.size() > 2 * CHUNK as u64 {
            self.bytes.rewind();
            self.bytes.expect(CHUNK).await;
        } else {
            self.expect_whole().await;
        }
    }

    pub(crate) async fn expect_whole(&self) {
        if self.member.is_none() {
            self.bytes.expect_whole().await;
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

    pub async fn sha256(&self, checkpoint: &dyn Checkpoint) -> Result<String, ImportError> {
        self.expect_whole().await;
        let (mut reader, mut hasher, mut chunk) = (self.open()?, Sha256::new(), Vec::new());
        loop {
            chunk.clear();
            let ended = fill(&mut reader, &mut chunk, CHUNK)?;
            hasher.update(&chunk);
            if ended {
                return Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect());
            }
            checkpoint.check().await?;
            self.expect(CHUNK).await;
        }
    }
}

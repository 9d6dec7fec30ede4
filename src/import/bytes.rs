//! Bytes wherever they live, and the pauses between reading them.

use super::error::{ImportError, Problem};
use super::frame::Frame;
use std::future::Future;
use std::io::{self, Read, Seek, SeekFrom};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

/// How much is read between two pauses.
pub(crate) const CHUNK: usize = 1 << 20;

/// Bytes that can be read at any offset.
pub trait Bytes {
    fn size(&self) -> u64;
    /// Fills `buffer`, which lies wholly inside the file.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
    /// Set where the bytes are a table already, and need no parsing.
    fn frame(&self) -> Option<&Frame> {
        None
    }

    /// A hint that reading starts again at the first byte.
    fn rewind(&self) {}
    /// A hint that the next reads will take all of a small file.
    fn expect_whole(&self) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(std::future::ready(()))
    }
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

impl Bytes for Arc<Frame> {
    fn size(&self) -> u64 {
        self.bytes.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.bytes.read_at(offset, buffer)
    }

    fn frame(&self) -> Option<&Frame> {
        Some(self)
    }
}

/// Lets the caller's event loop run between chunks.
pub trait Checkpoint {
    /// Resolves to whether the work should go on.
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>>;
}

impl dyn Checkpoint + '_ {
    pub(super) async fn check(&self) -> Result<(), ImportError> {
        if self.pause().await { Ok(()) } else { Err(Problem::Cancelled.into()) }
    }
}

/// Never waits and never cancels.
pub struct NoCheckpoint;

impl Checkpoint for NoCheckpoint {
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>> {
        Box::pin(std::future::ready(true))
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
            buffer.resize(if buffer.capacity() < 1 << 16 { full.min(filled + (1 << 16)) } else { full }, 0);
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

/// A reading position in shared bytes.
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

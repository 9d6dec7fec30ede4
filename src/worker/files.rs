//! Browser files as import's bytes, and the pauses in which the worker hears a cancel.

use super::read_ahead::BlobReadAhead;
use super::side_by_side::SideBySide;
use crate::import::{Bytes, Checkpoint, InputFile};
use js_sys::{Array, Date, Promise, Uint8Array};
use std::cell::Cell;
use std::future::Future;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync, MessageChannel};

const PAUSE_EVERY_MS: f64 = 20.0;

/// Bytes read, and bytes in all.
#[derive(Default)]
pub(crate) struct ByteMeter(Cell<(f64, f64)>);

impl ByteMeter {
    pub(crate) fn share(&self) -> f64 {
        let (read, total) = self.0.get();
        (read / total.max(1.0)).min(1.0)
    }

    fn add(&self, read: f64, total: f64) {
        self.0.update(|sums| (sums.0 + read, sums.1 + total));
    }
}

struct BlobBytes {
    all: Rc<SideBySide>,
    /// Among `all`.
    place: usize,
    meter: Rc<ByteMeter>,
    /// Where the last read ended.
    position: Cell<u64>,
    ahead: Cell<Option<BlobReadAhead>>,
}

impl BlobBytes {
    fn blob(&self) -> &Blob {
        self.all.blob(self.place)
    }
}

impl Bytes for BlobBytes {
    fn size(&self) -> u64 {
        self.blob().size() as u64
    }

    fn rewind(&self) {
        self.position.set(0);
        self.ahead.set(None);
    }

    fn expect_whole(&self) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(self.all.fetch(self.place))
    }

    fn expect(&self, more: usize) -> Pin<Box<dyn Future<Output = ()> + '_>> {
        Box::pin(async move {
            let start = self.position.get();
            if let Some(ahead) = self.ahead.take().or_else(|| BlobReadAhead::new(self.blob(), start)) {
                self.ahead.set(ahead.reach(self.size().min(start + more as u64)).await);
            }
        })
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.meter.add(buffer.len() as f64, 0.0);
        self.position.set(offset + buffer.len() as u64);
        if let Some(whole) = self.all.held(self.place).filter(|whole| u64::from(whole.length()) == self.size()) {
            whole.subarray(offset as u32, self.position.get() as u32).copy_to(buffer);
            return Ok(());
        }
        if let Some(ahead) = self.ahead.take().and_then(|ahead| ahead.take(offset, buffer)) {
            self.ahead.set((self.position.get() < self.size()).then_some(ahead));
            return Ok(());
        }
        let slice = self.blob().slice_with_f64_and_f64(offset as f64, (offset + buffer.len() as u64) as f64);
        let bytes = slice
            .and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice))
            .map(|bytes| Uint8Array::new(&bytes));
        let bytes = bytes.ok().filter(|bytes| bytes.length() as usize == buffer.len());
        bytes.ok_or_else(|| io::Error::other("it has been moved or changed, or it is a folder"))?.copy_to(buffer);
        Ok(())
    }
}

pub(crate) fn inputs(files: &Array, meter: &Rc<ByteMeter>) -> Vec<InputFile> {
    let entries: Vec<Array> = files.iter().map(JsCast::unchecked_into).collect();
    let all = Rc::new(SideBySide::new(entries.iter().map(|entry| entry.get(1).unchecked_into()).collect()));
    let input = |(place, entry): (usize, &Array)| {
        meter.add(0.0, all.blob(place).size());
        let bytes =
            BlobBytes { all: all.clone(), place, meter: meter.clone(), position: Cell::new(0), ahead: Cell::new(None) };
        InputFile::new(&entry.get(0).as_string().unwrap_or_default(), Rc::new(bytes))
    };
    entries.iter().enumerate().map(input).collect()
}

/// Yields to the event loop now and then, and asks `go_on` each time.
pub(crate) struct Pauses<F> {
    last: Cell<f64>,
    go_on: F,
}

impl<F: Fn() -> bool> Pauses<F> {
    pub(crate) fn new(go_on: F) -> Self {
        Self { last: Cell::new(Date::now()), go_on }
    }
}

impl<F: Fn() -> bool> Checkpoint for Pauses<F> {
    fn pause(&self) -> Pin<Box<dyn Future<Output = bool> + '_>> {
        Box::pin(async {
            if Date::now() - self.last.get() < PAUSE_EVERY_MS {
                return true;
            }
            // A message to oneself comes back at once, where a timer would be held for milliseconds.
            if let Ok(channel) = MessageChannel::new() {
                let echo = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
                if channel.port2().post_message(&0.into()).is_ok() {
                    let _ = JsFuture::from(echo).await;
                }
                channel.port1().close();
            }
            self.last.set(Date::now());
            (self.go_on)()
        })
    }
}

//! A blob's next bytes, taken from a stream. The browser then reads the file while the worker parses it.

use js_sys::Uint8Array;
use std::collections::VecDeque;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ReadableStreamDefaultReader, ReadableStreamReadResult};

pub struct ReadAhead {
    reader: ReadableStreamDefaultReader,
    chunks: VecDeque<Uint8Array>,
    /// The part of the blob that the chunks hold.
    start: u64,
    end: u64,
}

impl ReadAhead {
    pub fn new(blob: &Blob, start: u64) -> Option<Self> {
        let reader = blob.slice_with_f64(start as f64).ok()?.stream().get_reader().unchecked_into();
        Some(Self { reader, chunks: VecDeque::new(), start, end: start })
    }

    /// `None` if the stream fails or ends first.
    pub async fn reach(mut self, end: u64) -> Option<Self> {
        while self.end < end {
            let result: ReadableStreamReadResult = JsFuture::from(self.reader.read()).await.ok()?.unchecked_into();
            let chunk: Uint8Array = result.get_value().dyn_into().ok()?;
            self.end += u64::from(chunk.length());
            self.chunks.push_back(chunk);
        }
        Some(self)
    }

    /// Fills `buffer` if its bytes are the next ones held.
    pub fn take(mut self, offset: u64, mut buffer: &mut [u8]) -> Option<Self> {
        if offset != self.start || offset + buffer.len() as u64 > self.end {
            return None;
        }
        self.start += buffer.len() as u64;
        while !buffer.is_empty() {
            let chunk = self.chunks.pop_front()?;
            let length = chunk.length().min(buffer.len() as u32);
            let (filled, rest) = buffer.split_at_mut(length as usize);
            chunk.subarray(0, length).copy_to(filled);
            buffer = rest;
            if length < chunk.length() {
                self.chunks.push_front(chunk.subarray(length, chunk.length()));
            }
        }
        Some(self)
    }
}

impl Drop for ReadAhead {
    fn drop(&mut self) {
        // Awaited, since the promise of a failed stream is rejected, and an unhandled rejection restarts the worker.
        let cancelled = JsFuture::from(self.reader.cancel());
        wasm_bindgen_futures::spawn_local(async move { _ = cancelled.await });
    }
}

//! Small files, read several at a time. Each read waits about a millisecond for the browser, whatever its size.

use js_sys::Uint8Array;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

const AT_ONCE: usize = 24;
const SMALL_BYTES: f64 = 1e6;

/// The files that were given together.
pub(crate) struct SideBySide {
    blobs: Vec<Blob>,
    /// The reads under way, by the file's place.
    started: RefCell<BTreeMap<usize, JsFuture>>,
    /// The place of the file that was last asked for.
    latest: Cell<Option<usize>>,
    held: RefCell<Option<Uint8Array>>,
}

impl SideBySide {
    pub(crate) fn new(blobs: Vec<Blob>) -> Self {
        Self { blobs, started: RefCell::default(), latest: Cell::new(None), held: RefCell::default() }
    }

    pub(crate) fn blob(&self, place: usize) -> &Blob {
        &self.blobs[place]
    }

    /// Where files are asked for in order, reads this one and starts on the next.
    pub(crate) async fn fetch(&self, place: usize) {
        let is_in_order =
            self.latest.replace(Some(place)).is_some_and(|latest| latest < place && place < latest + AT_ONCE);
        self.held.take();
        let mut started = self.started.take().split_off(&place);
        if !is_in_order {
            return;
        }
        let ahead = self.blobs.iter().enumerate().skip(place).take(AT_ONCE);
        for (place, blob) in ahead.filter(|(_, blob)| blob.size() <= SMALL_BYTES) {
            started.entry(place).or_insert_with(|| blob.array_buffer().into());
        }
        let own = started.remove(&place);
        self.started.replace(started);
        // A read that fails is tried again alone, and reported then.
        if let Some(read) = own
            && let Ok(buffer) = read.await
            && self.latest.get() == Some(place)
        {
            self.held.replace(Some(Uint8Array::new(&buffer)));
        }
    }

    /// All of a file's bytes, if it is the one that was last fetched.
    pub(crate) fn held(&self, place: usize) -> Option<Uint8Array> {
        if self.latest.get() == Some(place) { self.held.borrow().clone() } else { None }
    }
}

//! Gives each cell of a column the number of its cleaned text. This is the innermost loop of an import.

use super::clean;
use crate::model::Interner;
use hashbrown::HashTable;
use std::collections::HashMap;

const RECENT: usize = 256;
const MIX: u64 = 0x9E37_79B9_7F4A_7C15;
/// The longest cell that its length and its first and last eight bytes identify.
const SHORT: u32 = 16;

/// A cell seen before, with its code.
#[derive(Clone, Copy, Default)]
struct Seen {
    head: u64,
    tail: u64,
    length: u32,
    code: u32,
}

impl Seen {
    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        self.head == other.head && self.tail == other.tail && self.length == other.length
    }

    /// hashbrown reads both ends of a hash.
    #[inline(always)]
    fn hash(&self) -> u64 {
        let mixed = (self.head.wrapping_mul(MIX).rotate_left(32) ^ self.tail).wrapping_mul(MIX);
        mixed ^ mixed >> 32
    }
}

pub struct Coder {
    pub values: Interner,
    /// Bytes seen in cells too long to keep whole.
    pub long_text: usize,
    longest: usize,
    recent: Box<[Seen; RECENT]>,
    /// The code last looked up, and whether it followed the one before.
    latest: u32,
    is_in_order: bool,
    /// Short cells that came again out of order. Finding one here misses the processor's cache once, not three times.
    scattered: HashTable<Seen>,
    /// Spellings that cleaning changed, such as " pass".
    spellings: HashMap<Box<[u8]>, u32, foldhash::fast::FixedState>,
}

#[inline(always)]
fn head(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d, e, f, g, h, ..] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [a, b, c, d, ..] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, ..] => u16::from_le_bytes([a, b]).into(),
        _ => 0,
    }
}

#[inline(always)]
fn tail(bytes: &[u8]) -> u64 {
    match *bytes {
        [.., a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        [.., a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [.., a] => a.into(),
        [] => 0,
    }
}

/// A word at a time: wasm has no quick memcmp.
pub fn same(mut first: &[u8], mut second: &[u8]) -> bool {
    if first.len() != second.len() || tail(first) != tail(second) {
        return false;
    }
    while first.len() > 8 && head(first) == head(second) {
        (first, second) = (&first[8..], &second[8..]);
    }
    head(first) == head(second)
}

impl Coder {
    /// Text of more than `longest` characters is kept as a label and a hash.
    pub fn new(longest: usize) -> Self {
        let ((values, spellings, scattered), recent) = (Default::default(), Box::new([Seen::default(); RECENT]));
        Self { values, long_text: 0, longest, recent, latest: 0, is_in_order: true, scattered, spellings }
    }

    /// Codes every `stride`th cell, given as (start, end) in `text`.
    #[inline(never)]
    pub fn code_each(&mut self, text: &[u8], cells: &[(u32, u32)], stride: usize, codes: &mut [u32]) {
        let mut at = 0;
        for code in codes {
            *code = self.code(&text[cells[at].0 as usize..cells[at].1 as usize]);
            at += stride;
        }
    }

    #[inline(always)]
    pub fn code(&mut self, bytes: &[u8]) -> u32 {
        let mut cell = Seen { head: head(bytes), tail: tail(bytes), length: bytes.len() as u32, code: 0 };
        let slot = ((cell.head ^ cell.tail.rotate_left(29)).wrapping_mul(MIX) >> 56) as usize;
        let (recent, is_short) = (&self.recent[slot], cell.length <= SHORT);
        if recent.is_like(&cell) && (is_short || same(bytes, self.values.names.bytes(recent.code))) {
            return recent.code;
        }
        let scattered = (!self.is_in_order).then(|| self.scattered.find(cell.hash(), |seen| seen.is_like(&cell)));
        let verbatim;
        (cell.code, verbatim) = match scattered.flatten() {
            Some(seen) => (seen.code, true),
            None => self.look_up_and_note(bytes, cell),
        };
        if verbatim || is_short {
            self.recent[slot] = cell;
        }
        self.is_in_order = cell.code == self.latest + 1;
        self.latest = cell.code;
        cell.code
    }

    #[inline(never)]
    fn look_up_and_note(&mut self, bytes: &[u8], cell: Seen) -> (u32, bool) {
        let known = self.values.names.count() as u32;
        let (code, verbatim) = self.look_up(bytes);
        if !self.is_in_order && code < known && code != self.latest + 1 && cell.length <= SHORT && verbatim {
            self.scattered.insert_unique(cell.hash(), Seen { code, ..cell }, Seen::hash);
        }
        (code, verbatim)
    }

    /// The code, and whether the stored text is exactly these bytes.
    fn look_up(&mut self, bytes: &[u8]) -> (u32, bool) {
        let short = bytes.len() <= self.longest;
        if short {
            // Each system and each run tends to list the tasks in the same order.
            let next = self.latest + 1;
            if (next as usize) < self.values.names.count() && same(bytes, self.values.names.bytes(next)) {
                return (next, true);
            }
            if let Some(code) = self.values.find(bytes) {
                return (code, true);
            }
            if clean::is_plain(bytes) {
                return (self.values.intern(&String::from_utf8_lossy(bytes)), true);
            }
            if let Some(&code) = self.spellings.get(bytes) {
                return (code, false);
            }
        } else {
            self.long_text = self.long_text.saturating_add(bytes.len());
        }
        let text = clean::cell(bytes, self.longest);
        let (code, verbatim) = (self.values.intern(&text), text.as_bytes() == bytes);
        if short && !verbatim && self.spellings.len() < 100_000 {
            self.spellings.insert(bytes.into(), code);
        }
        (code, verbatim)
    }
}

#[test]
fn cells_share_a_code_only_when_every_byte_agrees() {
    let (mut coder, mut random) = (Coder::new(100), fastrand::Rng::with_seed(5));
    for _ in 0..50_000 {
        let mut cell = vec![b'a'; random.usize(1..40)];
        let place = random.usize(..cell.len());
        cell[place] = random.u8(b'a'..=b'c');
        let code = coder.code(&cell);
        assert_eq!(coder.values.names.bytes(code), cell);
    }
}

#[test]
fn shuffled_cells_keep_their_codes() {
    let (mut coder, mut random) = (Coder::new(100), fastrand::Rng::with_seed(6));
    for _ in 0..50_000 {
        let number = random.usize(..3000);
        let cell = format!("{}task-{number:0width$}", [" ", ""][random.usize(..2)], width = number % 14);
        let code = coder.code(cell.as_bytes());
        assert_eq!(coder.values.names.get(code), cell.trim());
    }
    assert_eq!((coder.values.names.count(), coder.scattered.len() <= 3000), (3001, true));
}

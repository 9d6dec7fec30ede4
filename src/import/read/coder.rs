//! Gives each cell of a column the number of its cleaned text. This is the innermost loop of an import.

use super::clean;
use crate::model::Interner;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use std::collections::HashMap;
use std::hash::BuildHasher;

const RECENT: usize = 256;
const MOST_REMEMBERED: usize = 100_000;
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
    /// With no code yet.
    #[inline(always)]
    fn of(bytes: &[u8]) -> Self {
        let (head, tail) = ends(bytes);
        Self { head, tail, length: bytes.len() as u32, code: 0 }
    }

    #[inline(always)]
    fn slot(&self) -> usize {
        ((self.head ^ self.tail.rotate_left(29)).wrapping_mul(MIX) >> 56) as usize
    }

    #[inline(always)]
    fn is_like(&self, other: &Self) -> bool {
        self.head == other.head && self.tail == other.tail && self.length == other.length
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        FixedState::default().hash_one((self.head, self.tail))
    }
}

pub(crate) struct Coder {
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
    spellings: HashMap<Box<[u8]>, u32, FixedState>,
    /// Cells that came as numbers, by their bits.
    numbers: HashMap<u64, u32, FixedState>,
}

/// The first and the last bytes, up to eight of each. Together they are all of a short cell.
#[inline(always)]
fn ends(bytes: &[u8]) -> (u64, u64) {
    if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from_le_bytes(head), u64::from_le_bytes(tail))
    } else if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u32::from_le_bytes(head).into(), u32::from_le_bytes(tail).into())
    } else if let (Some(&head), Some(&tail)) = (bytes.first(), bytes.last()) {
        (head.into(), u64::from(tail) << 8 | u64::from(bytes[bytes.len() / 2]))
    } else {
        (0, 0)
    }
}

/// A word at a time: wasm has no quick memcmp.
#[inline(always)]
pub(crate) fn same(first: &[u8], second: &[u8]) -> bool {
    let words = |bytes| <[u8]>::as_chunks(bytes).0.iter().copied().map(u64::from_le_bytes);
    first.len() == second.len()
        && ends(first) == ends(second)
        && (first.len() <= SHORT as usize || words(first).eq(words(second)))
}

impl Coder {
    /// Text of more than `longest` characters is kept as a label and a hash.
    pub(crate) fn new(longest: usize) -> Self {
        Self {
            values: Interner::default(),
            long_text: 0,
            longest,
            recent: Box::new([Seen::default(); RECENT]),
            latest: 0,
            is_in_order: true,
            scattered: HashTable::new(),
            spellings: HashMap::default(),
            numbers: HashMap::default(),
        }
    }

    /// The code of the text that a CSV export would hold.
    pub(super) fn code_number(&mut self, number: f64) -> u32 {
        if let Some(&code) = self.numbers.get(&number.to_bits()) {
            return code;
        }
        let code = self.code(number.to_string().as_bytes());
        if self.numbers.len() < MOST_REMEMBERED {
            self.numbers.insert(number.to_bits(), code);
        }
        code
    }

    /// Codes every `stride`th cell, given as (start, end) in `text`.
    #[inline(never)]
    pub(super) fn code_each(&mut self, text: &[u8], cells: &[(u32, u32)], stride: usize, codes: &mut [u32]) {
        let bytes = |row: usize| &text[cells[row * stride].0 as usize..cells[row * stride].1 as usize];
        if self.is_in_order || self.scattered.len() < RECENT {
            return codes.iter_mut().enumerate().for_each(|(row, code)| *code = self.code(bytes(row)));
        }
        // With nothing else in their loop, many searches wait for memory at once.
        let wanted: Vec<(Seen, u64)> =
            (0..codes.len()).map(|row| Seen::of(bytes(row))).map(|cell| (cell, cell.hash())).collect();
        for (code, (cell, hash)) in codes.iter_mut().zip(&wanted) {
            *code = self.scattered.find(*hash, |seen| seen.is_like(cell)).map_or(0, |seen| seen.code);
        }
        for (row, code) in codes.iter_mut().enumerate().filter(|(_, code)| **code == 0) {
            *code = self.code(bytes(row));
        }
    }

    #[inline(always)]
    pub(crate) fn code(&mut self, bytes: &[u8]) -> u32 {
        let cell = Seen::of(bytes);
        let recent = &self.recent[cell.slot()];
        if recent.is_like(&cell) && cell.length <= SHORT { recent.code } else { self.code_further(bytes) }
    }

    #[cold]
    #[inline(never)]
    fn code_further(&mut self, bytes: &[u8]) -> u32 {
        let mut cell = Seen::of(bytes);
        let recent = &self.recent[cell.slot()];
        if recent.is_like(&cell) && same(bytes, self.values.names.bytes(recent.code)) {
            return recent.code;
        }
        let scattered =
            if self.is_in_order { None } else { self.scattered.find(cell.hash(), |seen| seen.is_like(&cell)) };
        let known = self.values.names.count() as u32;
        let (code, verbatim) = match scattered {
            Some(seen) => (seen.code, true),
            None => self.look_up_and_note(bytes, cell),
        };
        cell.code = code;
        if verbatim || cell.length <= SHORT {
            self.recent[cell.slot()] = cell;
        }
        // A new cell comes last in any order.
        if cell.code < known {
            self.is_in_order = cell.code == self.latest + 1;
        }
        self.latest = cell.code;
        cell.code
    }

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
        if short && !verbatim && self.spellings.len() < MOST_REMEMBERED {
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

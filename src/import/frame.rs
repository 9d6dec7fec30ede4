//! A table that a program hands over by column: as numbers, or with each distinct value once.

use std::ops::Range;

/// Its ranges are places in the frame's bytes.
pub(super) enum FrameCells {
    Coded { codes: Range<usize>, values: Vec<Range<usize>> },
    Numbers(Range<usize>),
}

#[derive(Default)]
pub struct Frame {
    pub(super) rows: usize,
    pub(super) columns: Vec<(String, FrameCells)>,
    /// All that it holds, so that it has a size and a digest as a file does.
    pub(super) bytes: Vec<u8>,
}

impl Frame {
    pub fn new(rows: usize) -> Self {
        Self { rows, ..Self::default() }
    }

    fn store(&mut self, bytes: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(bytes);
        self.bytes.len() - bytes.len()..self.bytes.len()
    }

    /// `codes` are a little-endian `u32` for each row: a place among the values that follow, or any other number
    /// for a blank.
    pub fn add_column(&mut self, name: &str, codes: &[u8]) {
        self.store(name.as_bytes());
        let codes = self.store(codes);
        self.columns.push((name.into(), FrameCells::Coded { codes, values: Vec::new() }));
    }

    /// The next value of the last column.
    pub fn add_value(&mut self, text: &str) {
        let value = self.store(text.as_bytes());
        self.bytes.push(b'\n');
        if let Some((_, FrameCells::Coded { values, .. })) = self.columns.last_mut() {
            values.push(value);
        }
    }

    /// `numbers` are a little-endian `f64` for each row. NaN is a blank.
    pub fn add_numbers(&mut self, name: &str, numbers: &[u8]) {
        self.store(name.as_bytes());
        let numbers = self.store(numbers);
        self.columns.push((name.into(), FrameCells::Numbers(numbers)));
    }

    /// Each row's `N` bytes.
    pub(super) fn by_row<const N: usize>(&self, place: &Range<usize>) -> &[[u8; N]] {
        self.bytes[place.clone()].as_chunks().0
    }
}

//! One column, while its cells arrive.

use super::coder::Coder;
use crate::import::column::plain_number;
use crate::import::{Column, vocabulary};
use crate::model::{Codes, Role};

/// Past so many distinct values, an amount that hardly repeats is kept as numbers. Its codes still take two bytes.
const MANY_AMOUNTS: usize = 50_000;

pub(super) struct Filling {
    pub name: String,
    pub coder: Coder,
    /// One for each row.
    pub codes: Codes,
    pub pinned: bool,
    pub dropped: bool,
    /// Rows whose cell was taken back, in order.
    pub blanked: Vec<u32>,
    /// Empty until numbers are kept as such. Then each row has one, which is NaN where it has a code.
    numbers: Vec<f64>,
}

impl Filling {
    /// It starts with `rows` blanks. Text of more than `longest` characters is kept as a label and a hash.
    pub fn new(name: String, rows: usize, longest: usize) -> Self {
        Self {
            name,
            coder: Coder::new(longest),
            codes: Codes::zeros(rows),
            pinned: false,
            dropped: false,
            blanked: Vec::new(),
            numbers: Vec::new(),
        }
    }

    #[inline(always)]
    fn keeps_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Starts to keep numbers as such, if that has come to pay.
    pub fn review(&mut self) {
        let (distinct, rows) = (self.coder.values.names.count(), self.codes.len());
        let is_amount = || [Role::Latency, Role::Cost].into_iter().any(|role| vocabulary::names(&self.name, role));
        if !self.keeps_numbers() && distinct > MANY_AMOUNTS && 4 * distinct > 3 * rows && is_amount() {
            self.numbers = vec![f64::NAN; rows];
        }
    }

    pub fn drop_cells(&mut self) {
        *self = Self { dropped: true, ..Self::new(std::mem::take(&mut self.name), 0, 0) };
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        let code = if self.keeps_numbers() { self.keep_number(bytes) } else { self.coder.code(bytes) };
        self.codes.push(code);
    }

    /// Returns the cell's code, which for a number is the blank's.
    fn keep_number(&mut self, bytes: &[u8]) -> u32 {
        let number = plain_number(bytes);
        self.numbers.push(number.unwrap_or(f64::NAN));
        if number.is_some() { 0 } else { self.coder.code(bytes) }
    }

    pub fn push_number(&mut self, number: f64) {
        let is_kept = self.keeps_numbers() && number.is_finite();
        if self.keeps_numbers() {
            self.numbers.push(if is_kept { number } else { f64::NAN });
        }
        self.codes.push(if is_kept { 0 } else { self.coder.code_number(number) });
    }

    /// Takes every `stride`th cell, given as (start, end) in `text`. `codes` is room for one number a row.
    pub fn push_each(&mut self, text: &[u8], cells: &[(u32, u32)], stride: usize, codes: &mut [u32]) {
        if self.keeps_numbers() {
            for (code, &(start, end)) in codes.iter_mut().zip(cells.iter().step_by(stride)) {
                *code = self.keep_number(&text[start as usize..end as usize]);
            }
        } else {
            self.coder.code_each(text, cells, stride, codes);
        }
        self.codes.extend(codes);
    }

    /// Takes cells by their `places` in a dictionary, and leaves their codes there.
    pub fn push_coded(&mut self, places: &mut [u32], dictionary: &mut Dictionary) {
        for place in places.iter_mut() {
            *place = match dictionary.codes.get(*place as usize) {
                _ if self.keeps_numbers() => self.keep_number(dictionary.entry(*place)),
                None => 0,
                Some(0) => {
                    let code = self.coder.code(dictionary.entry(*place));
                    dictionary.codes[*place as usize] = code;
                    code
                }
                Some(&code) => code,
            };
        }
        self.codes.extend(places);
    }

    /// As far as it goes, to judge it by.
    pub fn sample(&self) -> Column {
        Column::new(self.name.clone(), self.coder.values.names.clone(), self.codes.clone())
    }

    pub fn finish(self) -> Column {
        let Self { name, coder, mut codes, dropped, blanked, mut numbers, .. } = self;
        if dropped {
            return Column::dropped(name);
        }
        if !blanked.is_empty() {
            let kept = |(code, row)| if blanked.binary_search(&row).is_ok() { 0 } else { code };
            codes = codes.iter().zip(0..).map(kept).collect();
        }
        let column = Column::new(name, coder.values.names, codes);
        if numbers.is_empty() {
            return column;
        }
        for row in blanked {
            if let Some(number) = numbers.get_mut(row as usize) {
                *number = f64::NAN;
            }
        }
        numbers.shrink_to_fit();
        column.with_numbers(numbers)
    }
}

/// The distinct cells of a column that comes coded already. Each is cleaned once, when a row first holds it.
#[derive(Default)]
pub(super) struct Dictionary {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// Each entry's code in the column; 0 until it is known.
    codes: Vec<u32>,
}

impl Dictionary {
    pub fn push(&mut self, entry: &[u8]) {
        self.bytes.extend_from_slice(entry);
        self.ends.push(self.bytes.len());
        self.codes.push(0);
    }

    /// Blank past the end.
    pub fn entry(&self, place: u32) -> &[u8] {
        let Some(&end) = self.ends.get(place as usize) else { return &[] };
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.bytes[start..end]
    }
}

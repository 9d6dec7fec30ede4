//! Collects cells into a table in one pass, with no allocation per row. After the first rows it guesses the roles,
//! and from then on keeps only the columns that have one or that have few distinct values.

use super::{Wishes, clean};
use crate::data::{Codes, Column, Interner, Ledger, Lines, Table, limits};
use crate::import::profiles::Profile;
use crate::import::{ImportError, roles};
use std::collections::HashMap;

pub const COUNT_ELSEWHERE: &str =
    "Count passes and trials per task in your database, and load that table; see docs/limits.md.";
/// Rows, and bytes of long text, seen before columns start to be dropped.
const SAMPLE_ROWS: usize = 4000;
const SAMPLE_TEXT: usize = 16 << 20;
const FEW_VALUES: usize = 1000;
const RECENT: usize = 256;

/// A cell seen lately. Its length and its first and last eight bytes identify any cell of up to 16 bytes.
#[derive(Clone, Copy, Default)]
struct Recent {
    ends: (u64, u64),
    length: u32,
    code: u32,
}

struct Filling {
    name: String,
    values: Interner,
    codes: Codes,
    recent: Box<[Recent; RECENT]>,
    /// Spellings that cleaning changed, such as " pass".
    spellings: HashMap<Box<[u8]>, u32, foldhash::fast::FixedState>,
    longest: usize,
    long_text: usize,
    pinned: bool,
    dropped: bool,
}

#[inline(always)]
fn ends(bytes: &[u8]) -> (u64, u64) {
    if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        (u32::from_le_bytes(*first).into(), u32::from_le_bytes(*last).into())
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        (u64::from(first) | u64::from(bytes[bytes.len() / 2]) << 8, last.into())
    } else {
        (0, 0)
    }
}

/// Compares two cells of one length, whose ends are known to match, a word at a time: wasm has no quick memcmp.
#[inline(always)]
fn same_middle(a: &[u8], b: &[u8]) -> bool {
    let word = |bytes: &[u8], at: usize| bytes[at..].first_chunk().map(|word| u64::from_le_bytes(*word));
    let mut at = 8;
    while at + 8 < a.len() {
        if word(a, at) != word(b, at) {
            return false;
        }
        at += 8;
    }
    true
}

impl Filling {
    #[inline(always)]
    fn code(&mut self, bytes: &[u8]) -> u32 {
        let (ends, length) = (ends(bytes), bytes.len() as u32);
        let slot = ((ends.0 ^ ends.1.rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize;
        let recent = self.recent[slot];
        if recent.ends == ends
            && recent.length == length
            && (length <= 16 || same_middle(bytes, self.values.names.bytes(recent.code)))
        {
            return recent.code;
        }
        let (code, verbatim) = self.look_up(bytes);
        if verbatim || length <= 16 {
            self.recent[slot] = Recent { ends, length, code };
        }
        code
    }

    /// The code, and whether the stored text is exactly these bytes.
    #[inline(never)]
    fn look_up(&mut self, bytes: &[u8]) -> (u32, bool) {
        let short = bytes.len() <= self.longest;
        if short {
            if let Some(code) = self.values.find(bytes) {
                return (code, true);
            }
            if let Some(&code) = self.spellings.get(bytes) {
                return (code, false);
            }
            if clean::is_plain(bytes) {
                return (self.values.intern(&clean::decode(bytes)), true);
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

    fn column(&self) -> Column {
        Column::new(self.name.clone(), self.values.names.clone(), self.codes.clone())
    }
}

pub struct Builder<'a> {
    columns: Vec<Filling>,
    pub rows: usize,
    lines: Lines,
    pub left_out: Ledger,
    unit: &'static str,
    longest: usize,
    profile: Option<&'static Profile>,
    wishes: &'a Wishes,
    sampled: bool,
}

impl<'a> Builder<'a> {
    pub fn new(unit: &'static str, profile: Option<&'static Profile>, wishes: &'a Wishes) -> Self {
        let (columns, lines, left_out) = Default::default();
        Self { columns, rows: 0, lines, left_out, unit, longest: clean::ID_LENGTH, profile, wishes, sampled: false }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Keeps long text readable if these names head an FMEA sheet.
    pub fn expect(&mut self, names: &[String]) {
        if roles::heads_risks(names) {
            self.longest = clean::PROSE_LENGTH;
        }
    }

    pub fn add_column(&mut self, name: String) -> usize {
        self.columns.push(Filling {
            pinned: self.wishes.keep.contains(&name) || (self.sampled && roles::is_known(&name)),
            longest: if roles::is_input(&name) || name.starts_with("prompt.") {
                clean::INPUT_LENGTH
            } else {
                self.longest
            },
            name,
            values: Interner::default(),
            codes: Codes::zeros(self.rows),
            recent: Box::new([Recent::default(); RECENT]),
            spellings: HashMap::default(),
            long_text: 0,
            dropped: false,
        });
        self.columns.len() - 1
    }

    #[inline(always)]
    pub fn keeps(&self, column: usize) -> bool {
        !self.columns[column].dropped
    }

    /// Sets the next cell of a column. Each column takes exactly one cell a row.
    #[inline(always)]
    pub fn push(&mut self, column: usize, bytes: &[u8]) {
        let column = &mut self.columns[column];
        if !column.dropped {
            let code = column.code(bytes);
            column.codes.push(code);
        }
    }

    /// For records with named fields: the first value for a column in a row stands.
    pub fn set(&mut self, column: usize, bytes: &[u8]) {
        if self.columns[column].codes.len() == self.rows {
            self.push(column, bytes);
        }
    }

    /// Gives a blank to every column that has no cell in this row.
    pub fn pad(&mut self) {
        (0..self.columns.len()).for_each(|column| self.set(column, b""));
    }

    #[inline(always)]
    pub fn end_row(&mut self, line: u32) -> Result<(), ImportError> {
        self.lines.push(self.rows as u32, line);
        self.rows += 1;
        if self.rows.is_multiple_of(256) { self.review() } else { Ok(()) }
    }

    pub fn leave_out(&mut self, reason: &str, line: u32) -> Result<(), ImportError> {
        self.left_out.add(reason, line);
        self.check_rows()
    }

    fn check_rows(&self) -> Result<(), ImportError> {
        if self.rows as u64 + self.left_out.total() > limits::ROWS as u64 {
            return Err(ImportError::too_many(limits::ROWS, "rows", COUNT_ELSEWHERE));
        }
        Ok(())
    }

    #[inline(never)]
    fn review(&mut self) -> Result<(), ImportError> {
        self.check_rows()?;
        let long_text = self.columns.iter().fold(0_usize, |sum, column| sum.saturating_add(column.long_text));
        if !self.sampled && (self.rows >= SAMPLE_ROWS || long_text > SAMPLE_TEXT) {
            self.sampled = true;
            let sample = Table {
                columns: self.columns.iter().map(Filling::column).collect(),
                rows: self.rows,
                ..Table::default()
            };
            let needed = roles::worth_keeping(&sample, self.profile);
            self.columns.iter_mut().zip(needed).for_each(|(column, needed)| column.pinned |= needed);
        }
        for column in self.columns.iter_mut().filter(|column| self.sampled && !column.pinned && !column.dropped) {
            if column.values.names.count() > FEW_VALUES || column.long_text > SAMPLE_TEXT / 16 {
                (column.dropped, column.values, column.codes) = (true, Interner::default(), Codes::default());
            }
        }
        if self.columns.iter().filter(|column| !column.dropped).count().saturating_mul(self.rows) > limits::CELLS {
            return Err(ImportError::too_many(limits::CELLS, "cells", COUNT_ELSEWHERE));
        }
        match self.columns.iter().find(|column| column.values.names.text_bytes() > limits::COLUMN_TEXT_BYTES) {
            Some(column) => {
                let what = format!("the distinct text in column {}", crate::text::quoted(&column.name));
                Err(ImportError::too_large(&what, limits::COLUMN_TEXT_BYTES as u64, COUNT_ELSEWHERE))
            }
            None => Ok(()),
        }
    }

    pub fn finish(self) -> Table {
        let finished = |column: Filling| match column.dropped {
            true => Column::dropped(column.name),
            false => Column::new(column.name, column.values.names, column.codes),
        };
        Table {
            columns: self.columns.into_iter().map(finished).collect(),
            rows: self.rows,
            lines: self.lines,
            unit: self.unit.into(),
            left_out: self.left_out,
        }
    }
}

//! Collects cells into a table in one pass, with no allocation per row. After the first rows it guesses the roles,
//! and from then on keeps only the columns that have one or that have few distinct values.

use super::clean;
use super::filling::{Dictionary, Filling};
use super::request::ReadRequest;
use super::tap::Tapping;
use crate::import::error::{ImportError, Limit, Problem};
use crate::import::vocabulary;
use crate::import::{Ledger, LeftOut, Table};
use crate::model::PlaceUnit;
use crate::model::{LineNumbers, limits};

/// Rows, and bytes of long text, seen before columns start to be dropped.
const SAMPLE_ROWS: usize = 4000;
const SAMPLE_TEXT: usize = 16 << 20;
const FEW_VALUES: usize = 1000;
/// Rows between two looks at the limits.
pub(super) const BATCH: usize = 256;

pub struct Builder<'a> {
    columns: Vec<Filling>,
    pub rows: usize,
    /// How many there will be in all, where the file says.
    pub rows_in_all: usize,
    lines: LineNumbers,
    pub left_out: Ledger,
    unit: PlaceUnit,
    longest: usize,
    request: ReadRequest<'a>,
    sampled: bool,
    /// Takes every cell, in place of the columns.
    tapping: Option<Tapping<'a>>,
}

impl<'a> Builder<'a> {
    pub fn new(unit: PlaceUnit, request: ReadRequest<'a>) -> Self {
        let (columns, lines, left_out) = Default::default();
        let (longest, tapping) = (clean::ID_LENGTH, request.tap.map(Tapping::new));
        Self { columns, rows: 0, rows_in_all: 0, lines, left_out, unit, longest, request, sampled: false, tapping }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// Keeps long text readable if these names head an FMEA sheet.
    pub fn expect(&mut self, names: &[String]) {
        if vocabulary::risks::heads_risks(names) {
            self.longest = clean::PROSE_LENGTH;
        }
    }

    pub fn add_column(&mut self, name: String) -> usize {
        let is_input = vocabulary::is_input(&name) || name.starts_with("prompt.");
        let longest = if is_input { clean::INPUT_LENGTH } else { self.longest };
        self.tapping.iter_mut().for_each(|tapping| tapping.add_column(&name, longest));
        let mut column = Filling::new(name, self.rows, longest);
        column.pinned = self.request.read_options.keep.contains(&column.name)
            || (self.sampled && vocabulary::is_known(&column.name));
        column.dropped = self.tapping.is_some();
        self.columns.push(column);
        self.columns.len() - 1
    }

    #[inline(always)]
    pub(super) fn keeps(&self, column: usize) -> bool {
        !self.columns[column].dropped || self.tapping.is_some()
    }

    /// Whether the file is read for a few rows, and none of these is among them.
    pub(super) fn passes_over(&self, line: u32, rows: usize) -> bool {
        self.tapping.as_ref().is_some_and(|tapping| !tapping.tap.may_want(line, rows))
    }

    /// Whether the row on this line may be copied whole.
    pub fn copies(&self, line: u32) -> bool {
        self.tapping.is_some() && !self.passes_over(line, 1)
    }

    /// Says that this row's cell is a JSON list or object.
    #[inline(always)]
    pub(super) fn mark_nested(&mut self, column: usize) {
        self.tapping.iter_mut().for_each(|tapping| tapping.mark_nested(column));
    }

    /// Sets the next cell of a column. Each column takes exactly one cell a row.
    #[inline(always)]
    pub fn push(&mut self, column: usize, bytes: &[u8]) {
        let filling = &mut self.columns[column];
        if !filling.dropped {
            filling.push(bytes);
        } else if let Some(tapping) = &mut self.tapping {
            tapping.push(column, bytes);
        }
    }

    /// The same for a cell that is stored as a number.
    pub(super) fn push_number(&mut self, column: usize, number: f64) {
        let filling = &mut self.columns[column];
        if !filling.dropped {
            filling.push_number(number);
        } else if let Some(tapping) = &mut self.tapping {
            tapping.push(column, number.to_string().as_bytes());
        }
    }

    /// For records with named fields: the first value for a column in a row stands. Says whether this was it.
    #[inline(always)]
    pub fn set(&mut self, column: usize, bytes: &[u8]) -> bool {
        if let Some(tapping) = &mut self.tapping {
            return tapping.set(column, bytes);
        }
        let is_first = self.columns[column].codes.len() == self.rows;
        if is_first {
            self.push(column, bytes);
        }
        is_first
    }

    /// Takes back this row's cell.
    pub fn blank(&mut self, column: usize) {
        self.columns[column].blanked.push(self.rows as u32);
    }

    /// Gives a blank to every column that has no cell in this row.
    pub(super) fn pad(&mut self) {
        let rows = self.rows;
        let is_short = |column: &&mut Filling| column.codes.len() == rows && !column.dropped;
        self.columns.iter_mut().filter(is_short).for_each(|column| column.push(b""));
    }

    /// How many rows `push_rows` can take.
    pub fn room(&self) -> usize {
        BATCH - self.rows % BATCH
    }

    /// Whole rows on consecutive lines, as each cell's (start, end) in `text`. A column at a time is the quick way.
    pub(super) fn push_rows(&mut self, text: &[u8], cells: &[(u32, u32)], line: u32) -> Result<(), ImportError> {
        let (width, mut codes) = (self.width(), [0; BATCH]);
        let codes = &mut codes[..cells.len() / width];
        for (index, column) in self.columns.iter_mut().enumerate().filter(|(_, column)| !column.dropped) {
            column.push_each(text, &cells[index..], width, codes);
        }
        if let Some(tapping) = self.tapping.as_mut().filter(|tapping| tapping.tap.may_want(line, codes.len())) {
            for (at, &(start, end)) in cells.iter().enumerate() {
                tapping.push(at % width, &text[start as usize..end as usize]);
            }
        }
        self.end_rows(codes.len(), line)
    }

    /// Sets a column's next cells, up to `room` of them, from their places in a dictionary. One past its end is blank.
    pub(super) fn push_coded(&mut self, column: usize, places: &mut [u32], dictionary: &mut Dictionary) {
        let filling = &mut self.columns[column];
        if !filling.dropped {
            filling.push_coded(places, dictionary);
        } else if let Some(tapping) = &mut self.tapping {
            places.iter().for_each(|&place| tapping.push(column, dictionary.entry(place)));
        }
    }

    #[inline(always)]
    pub(crate) fn end_row(&mut self, line: u32) -> Result<(), ImportError> {
        self.end_rows(1, line)
    }

    #[inline(always)]
    pub(super) fn end_rows(&mut self, rows: usize, line: u32) -> Result<(), ImportError> {
        self.lines.push(self.rows as u32, line);
        self.rows += rows;
        if let Some(tapping) = &mut self.tapping {
            tapping.end_rows(rows, line);
            return if tapping.tap.is_done_before(line) { Err(Problem::Cancelled.into()) } else { self.check_rows() };
        }
        if self.rows.is_multiple_of(BATCH) { self.review() } else { Ok(()) }
    }

    pub(crate) fn leave_out(&mut self, reason: LeftOut, line: u32) -> Result<(), ImportError> {
        self.left_out.add(reason, line);
        self.check_rows()
    }

    fn check_rows(&self) -> Result<(), ImportError> {
        if self.rows as u64 + self.left_out.total() > limits::ROWS as u64 {
            return Err(Limit::Rows.into());
        }
        Ok(())
    }

    #[inline(never)]
    fn review(&mut self) -> Result<(), ImportError> {
        self.check_rows()?;
        let long_text = self.columns.iter().fold(0_usize, |sum, column| sum.saturating_add(column.coder.long_text));
        if !self.sampled && (self.rows >= SAMPLE_ROWS || long_text > SAMPLE_TEXT) {
            self.sampled = true;
            let sample = Table {
                columns: self.columns.iter().map(Filling::sample).collect(),
                rows: self.rows,
                ..Table::default()
            };
            let needed = (self.request.worth_keeping)(&sample);
            self.columns.iter_mut().zip(needed).for_each(|(column, needed)| column.pinned |= needed);
        }
        for column in self.columns.iter_mut().filter(|column| self.sampled && !column.pinned && !column.dropped) {
            if column.coder.values.names.count() > FEW_VALUES || column.coder.long_text > SAMPLE_TEXT / 16 {
                column.drop_cells();
            }
        }
        self.columns.iter_mut().for_each(Filling::review);
        let cells = |rows: usize, is_kept: fn(&&Filling) -> bool| {
            self.columns.iter().filter(is_kept).count().saturating_mul(rows)
        };
        let kept_so_far = cells(self.rows, |column| !column.dropped);
        let pinned_in_all = cells(self.rows_in_all, |column| column.pinned);
        if kept_so_far.max(pinned_in_all) > limits::CELLS {
            return Err(Limit::Cells.into());
        }
        match self.columns.iter().find(|column| column.coder.values.names.text_bytes() > limits::COLUMN_TEXT_BYTES) {
            Some(column) => Err(Limit::ColumnText(column.name.clone()).into()),
            None => Ok(()),
        }
    }

    pub fn finish(self) -> Table {
        Table {
            columns: self.columns.into_iter().map(Filling::finish).collect(),
            rows: self.rows,
            lines: self.lines,
            unit: self.unit,
            left_out: self.left_out,
        }
    }
}

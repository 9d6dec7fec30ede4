//! One column of a table, with each distinct value stored once.

use crate::model::{Codes, Interner, Names};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    /// The column had no role and many distinct values, so its cells were not kept.
    pub dropped: bool,
    values: Names,
    codes: Codes,
    counts: OnceCell<Vec<u32>>,
    /// Where it is set, it holds the cells.
    measured: Option<Rc<Measurements>>,
}

/// A latency or a cost that hardly ever repeats. As text it would take several times the time and the memory.
#[derive(Debug)]
struct Measurements {
    /// One for each row; NaN where the cell is in `texts`.
    numbers: Vec<f64>,
    texts: Column,
    /// Every cell as text, made only for a use that needs it.
    spelled: OnceCell<Column>,
}

/// The point of a number no longer than “123.456” may separate thousands. Only its whole column tells.
const LONGEST_UNCLEAR: usize = 7;

/// A cell that is the same number however its column is read.
#[inline(always)]
pub(super) fn plain_number(cell: &[u8]) -> Option<f64> {
    let number = if cell.len() > LONGEST_UNCLEAR { fast_float2::parse::<f64, _>(cell).ok() } else { None };
    number.filter(|number| number.is_finite())
}

impl Measurements {
    /// A number is spelled alike, whichever way it is kept.
    fn cell(&self, row: usize) -> Cow<'_, str> {
        let (number, text) = (self.numbers.get(row).filter(|number| !number.is_nan()), self.texts.text(row));
        number
            .copied()
            .or_else(|| plain_number(text.as_bytes()))
            .map_or(text.into(), |number| number.to_string().into())
    }
}

impl Column {
    pub fn new(name: String, values: Names, codes: Codes) -> Self {
        Self { name, values, codes, ..Self::default() }
    }

    pub fn dropped(name: String) -> Self {
        Self { name, dropped: true, ..Self::default() }
    }

    pub(crate) fn of_texts(name: &str, rows: usize, text: &dyn Fn(usize) -> String) -> Self {
        Self::of_cells(name, (0..rows).map(text))
    }

    pub(crate) fn of_cells(name: &str, cells: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let mut values = Interner::default();
        let codes = cells.map(|cell| values.intern(cell.as_ref())).collect();
        Self::new(name.into(), values.names, codes)
    }

    /// With a number in place of the blank, on each row that has one other than NaN.
    pub(super) fn with_numbers(self, numbers: Vec<f64>) -> Self {
        let name = self.name.clone();
        let measured = Measurements { numbers, texts: self, spelled: OnceCell::new() };
        Self { name, measured: Some(Rc::new(measured)), ..Self::default() }
    }

    /// By row, with NaN for a cell that is kept as text. Empty where all are.
    pub(crate) fn numbers(&self) -> &[f64] {
        self.measured.as_ref().map_or(&[], |measured| &measured.numbers)
    }

    /// The cells that are kept as text, with a blank for the others. They include the file's first rows and all its
    /// words, so they serve to judge the column by.
    pub(crate) fn without_numbers(&self) -> &Self {
        self.measured.as_ref().map_or(self, |measured| &measured.texts)
    }

    #[inline(always)]
    fn spelled(&self) -> &Self {
        let Some(measured) = &self.measured else { return self };
        let spell = || Self::of_texts(&self.name, measured.numbers.len(), &|row| measured.cell(row).into());
        measured.spelled.get_or_init(spell)
    }

    #[inline(always)]
    pub fn values(&self) -> &Names {
        &self.spelled().values
    }

    /// Each row's place in `values`.
    #[inline(always)]
    pub fn codes(&self) -> &Codes {
        &self.spelled().codes
    }

    pub fn text(&self, row: usize) -> &str {
        self.values().get(self.codes().get(row))
    }

    /// As `text`, for a few rows of any column.
    pub(crate) fn cell(&self, row: usize) -> Cow<'_, str> {
        self.measured.as_ref().map_or_else(|| self.text(row).into(), |measured| measured.cell(row))
    }

    /// How many rows hold each value, by code.
    pub fn counts(&self) -> &[u32] {
        let Self { values, codes, counts, .. } = self.spelled();
        counts.get_or_init(|| codes.histogram(values.count()))
    }

    /// Each value that occurs, the blank aside, with its number of rows.
    pub fn filled(&self) -> impl Iterator<Item = (&str, u32)> {
        self.values().iter().zip(self.counts().iter().copied()).skip(1).filter(|&(_, rows)| rows > 0)
    }

    pub(crate) fn distinct(&self) -> usize {
        self.counts().iter().skip(1).filter(|&&rows| rows > 0).count()
    }

    /// Whether rows that agree in the other column always agree in this one.
    pub(crate) fn follows_from(&self, other: &Self) -> bool {
        let mut by_code = vec![None; other.values().count()];
        other.codes().iter().zip(self.codes().iter()).all(|(key, own)| *by_code[key as usize].get_or_insert(own) == own)
    }

    /// With each distinct value rewritten. A blank stays blank.
    pub(crate) fn rewritten(&self, rewrite: impl Fn(&str) -> String) -> Self {
        if let Some(measured) = &self.measured {
            let text = |row: usize| match measured.cell(row) {
                cell if cell.is_empty() => String::new(),
                cell => rewrite(&cell),
            };
            return Self::of_texts(&self.name, measured.numbers.len(), &text);
        }
        Self { dropped: self.dropped, ..self.recoded(&self.name, self.codes().iter(), rewrite) }
    }

    /// A column of these rows' cells, with a blank for `None`.
    pub(crate) fn gathered(&self, name: &str, rows: &[Option<u32>]) -> Self {
        let codes = rows.iter().map(|row| row.map_or(0, |row| self.codes().get(row as usize)));
        self.recoded(name, codes, str::to_string)
    }

    /// Only the values that `codes` name are carried over.
    fn recoded(&self, name: &str, codes: impl Iterator<Item = u32>, rewrite: impl Fn(&str) -> String) -> Self {
        let mut values = Interner::default();
        let mut by_code = vec![None; self.values().count()];
        by_code[0] = Some(0);
        let new_code =
            |code: u32| *by_code[code as usize].get_or_insert_with(|| values.intern(&rewrite(self.values().get(code))));
        let codes = codes.map(new_code).collect();
        Self::new(name.into(), values.names, codes)
    }

    /// Keeps these rows, each as often as it is named.
    pub(super) fn take_rows(&mut self, kept: &[u32]) {
        if let Some(measured) = self.measured.take() {
            let mut texts = Self { name: self.name.clone(), ..measured.texts.clone() };
            texts.take_rows(kept);
            *self = texts.with_numbers(kept.iter().map(|&row| measured.numbers[row as usize]).collect());
        } else if !self.dropped {
            self.codes = self.codes.at(kept);
            self.counts = OnceCell::new();
        }
    }
}

#[test]
fn numbers_read_as_text_wherever_their_rows_go() {
    let texts = ["1.5", "", "timeout", "", ""];
    let numbers = vec![f64::NAN, 2.25, f64::NAN, f64::NAN, 1.5];
    let mut column = Column::of_texts("latency", 5, &|row| texts[row].into()).with_numbers(numbers);
    assert_eq!([0, 1, 2, 3, 4].map(|row| column.text(row)), ["1.5", "2.25", "timeout", "", "1.5"]);
    assert_eq!(column.filled().collect::<Vec<_>>(), [("1.5", 2), ("2.25", 1), ("timeout", 1)]);
    column.take_rows(&[2, 1, 1]);
    assert_eq!([0, 1, 2].map(|row| column.cell(row)), ["timeout", "2.25", "2.25"]);
    assert_eq!(column.distinct(), 2);
}

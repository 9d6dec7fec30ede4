//! What a column's values look like.

use crate::import::Column;
use crate::import::values::{Value, is_run_state};

/// Distinct values that are parsed. A column with more is ids, text or measurements, which a sample shows as well.
const SAMPLE: usize = 300;

/// Counts are rows, among the sampled values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    pub distinct: usize,
    /// All rows that are not blank.
    pub filled: usize,
    /// Words such as pass and fail.
    pub verdicts: usize,
    /// True, yes, ticks and their opposites.
    pub truths: usize,
    /// Verdicts such as “success”, which may be about the call.
    pub run_states: usize,
    /// Passes, trues and ones.
    pub positives: usize,
    pub numbers: usize,
    /// Numbers other than 0 and 1.
    pub graded: usize,
    pub percentages: usize,
    pub fractions: usize,
    /// Errors and trials that did not run.
    pub missing: usize,
    pub unknown: usize,
    pub lowest: f64,
    pub highest: f64,
    pub whole: bool,
    /// Only the letter grades C, P, I and N.
    pub letter_grades: bool,
}

impl Survey {
    pub fn results(&self) -> usize {
        self.verdicts + self.truths + self.numbers + self.percentages + self.fractions
    }

    /// Mostly values that an outcome can have.
    pub(super) fn reads_as_results(&self) -> bool {
        self.letter_grades || (self.results() > 0 && self.results() >= self.unknown)
    }

    /// Two-valued results.
    pub(crate) fn is_binary(&self) -> bool {
        self.letter_grades || (self.reads_as_results() && self.graded + self.percentages + self.fractions == 0)
    }

    pub(crate) fn is_numeric(&self) -> bool {
        self.numbers + self.percentages > self.unknown + self.verdicts + self.truths
    }

    pub(crate) fn is_counts(&self) -> bool {
        self.is_numeric() && self.percentages == 0 && self.lowest >= 0.0
    }

    pub(crate) fn is_within(&self, highest: f64) -> bool {
        self.reads_as_results() && self.lowest >= 0.0 && self.highest <= highest + 1e-6
    }

    /// Scores between no marks and full marks, or beyond 1.
    pub fn is_graded(&self) -> bool {
        self.is_numeric() && self.graded + self.percentages > 0
    }

    /// Words that are verdicts whatever the column is called.
    pub(crate) fn is_worded(&self) -> bool {
        self.letter_grades
            || (self.reads_as_results() && self.verdicts > self.run_states && self.verdicts * 2 > self.results())
    }

    pub(crate) fn is_text(&self) -> bool {
        self.unknown > self.results()
    }
}

pub fn survey(column: &Column) -> Survey {
    // Cells that are kept as numbers hardly repeat, and each counts as distinct.
    let numbers = column.numbers().iter().filter(|number| !number.is_nan()).count();
    let column = column.without_numbers();
    let filled = numbers + column.counts().iter().skip(1).map(|&rows| rows as usize).sum::<usize>();
    let mut survey = Survey { distinct: numbers + column.distinct(), filled, whole: true, ..Survey::default() };
    let (mut grades, mut others) = (0, 0);
    for (text, rows) in column.filled().take(SAMPLE) {
        let (value, rows) = (Value::of(text), rows as usize);
        match (text, value) {
            ("C" | "I", _) => grades += rows,
            ("P" | "N", _) | (_, Value::Unscored | Value::NoTrial) => {}
            _ => others += rows,
        }
        survey.run_states += if matches!(value, Value::Verdict(_)) && is_run_state(text) { rows } else { 0 };
        survey.positives += if value.mark(None, false) == Some(1.0) { rows } else { 0 };
        *match value {
            Value::Verdict(_) | Value::Half => &mut survey.verdicts,
            Value::Truth(_) => &mut survey.truths,
            Value::Number(number) => {
                let first = survey.numbers == 0;
                survey.lowest = if first { number } else { survey.lowest.min(number) };
                survey.highest = if first { number } else { survey.highest.max(number) };
                survey.whole &= number.fract() == 0.0;
                survey.graded += if number == 0.0 || number == 1.0 { 0 } else { rows };
                &mut survey.numbers
            }
            Value::Share(_) => &mut survey.percentages,
            Value::Fraction(..) => &mut survey.fractions,
            Value::Blank | Value::Unscored | Value::NoTrial => &mut survey.missing,
            Value::Unknown => &mut survey.unknown,
        } += rows;
    }
    survey.letter_grades = grades > 0 && others == 0;
    survey
}

pub fn is_counts(column: &Column) -> bool {
    let survey = survey(column);
    survey.is_counts() && survey.whole
}

pub fn is_graded(column: &Column) -> bool {
    survey(column).is_graded()
}

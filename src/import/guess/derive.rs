//! Outcome columns that are worked out from other columns.

use crate::import::classes::{self, BinaryScore};
use crate::import::recipe::RowTest;
use crate::import::values::{Value, comparable};
use crate::import::{Column, Mapping, Table};
use crate::model::Classes;
use std::collections::{HashMap, HashSet};

const ROUNDING: f64 = 1e-9;

fn verdict(passed: Option<bool>) -> &'static str {
    passed.map_or("", |passed| if passed { "pass" } else { "fail" })
}

fn verdicts(name: &str, rows: usize, passed: impl Fn(usize) -> Option<bool>) -> Column {
    Column::of_cells(name, (0..rows).map(passed).map(verdict))
}

fn number(column: &Column, row: usize) -> Option<f64> {
    match Value::of(column.text(row)) {
        Value::Number(number) | Value::Share(number) => Some(number),
        _ => None,
    }
}

/// Whether each row's answer is its key; `None` where there is no key.
pub fn agreement<'a>(answer: &'a Column, key: &'a Column) -> impl Fn(usize) -> Option<bool> + 'a {
    let [answers, keys] = [answer, key].map(|column| column.values().iter().map(comparable).collect::<Vec<_>>());
    move |row| {
        let key = &keys[key.codes().get(row) as usize];
        (!key.is_empty()).then(|| answers[answer.codes().get(row) as usize] == *key)
    }
}

/// Each answer that no key has, with the class that it is mostly given for: “Neutral” for “N”.
fn other_spellings(answer: &Column, key: &Column, rows: usize) -> HashSet<(u32, u32)> {
    if key.distinct().max(answer.distinct()) > Classes::MOST {
        return HashSet::new();
    }
    let is_absent = |text: &str, from: &Column| from.filled().all(|(other, _)| comparable(other) != comparable(text));
    let mut pairs = HashMap::<(u32, u32), u32>::new();
    (0..rows).for_each(|row| *pairs.entry((answer.codes().get(row), key.codes().get(row))).or_default() += 1);
    let is_most_of = |column: &Column, code: u32, from: &Column, together: u32| {
        let own = column.values().get(code);
        column.filled().any(|(text, rows)| text == own && 2 * together > rows) && is_absent(own, from)
    };
    // Among the options of a question, or answers in free words, a stray one is only wrong.
    let are_classes =
        10 * key.distinct() <= rows && key.filled().all(|(text, _)| text.len() > 1 && classes::is_label(text));
    let is_spelling = |&((said, wanted), together): &((u32, u32), u32)| {
        together > 1
            && is_most_of(answer, said, key, together)
            && (are_classes || is_most_of(key, wanted, answer, together))
    };
    pairs.into_iter().filter(is_spelling).map(|(pair, _)| pair).collect()
}

/// What may be another spelling of its key is left in words, so that the user is asked.
pub(super) fn equal(name: &str, answer: &Column, key: &Column, rows: usize) -> Column {
    if let Some(BinaryScore { flagged, threshold }) = classes::scored(answer, key) {
        let is_flagged = |text: &str| (!text.is_empty()).then(|| comparable(text) == flagged);
        let expected: Vec<Option<bool>> = key.values().iter().map(is_flagged).collect();
        return verdicts(name, rows, |row| {
            Some((number(answer, row)? >= threshold) == expected[key.codes().get(row) as usize]?)
        });
    }
    let (agrees, doubtful) = (agreement(answer, key), other_spellings(answer, key, rows));
    Column::of_texts(name, rows, &|row| {
        if doubtful.contains(&(answer.codes().get(row), key.codes().get(row))) {
            format!("said {} for {}", answer.text(row), key.text(row))
        } else {
            verdict(agrees(row)).into()
        }
    })
}

pub(super) fn at_threshold(score: &Column, threshold: &Column, lower_is_better: bool, rows: usize) -> Column {
    let name = format!("{} {} {}", score.name, if lower_is_better { '≤' } else { '≥' }, threshold.name);
    verdicts(&name, rows, |row| {
        let (score, threshold) = (number(score, row)?, number(threshold, row)?);
        Some(if lower_is_better { score <= threshold } else { score >= threshold })
    })
}

/// A cell that reports an error, or no trial, still does.
pub(crate) fn passing(column: &Column, test: &RowTest) -> Column {
    if matches!(test, RowTest::OneOf(words) if words == &[""]) {
        return verdicts(&format!("{} is empty", column.name), column.codes().len(), |row| {
            Some(column.text(row).is_empty())
        });
    }
    let passes = |text: &str| {
        let value = Value::of(text);
        let score = |mark: f64| match value {
            Value::Number(number) => Some(number),
            Value::Share(share) => Some(if mark.abs() > 1.0 { share * 100.0 } else { share }),
            Value::Fraction(part, whole) => Some(part as f64 / if mark > 1.0 { 1.0 } else { whole as f64 }),
            _ => None,
        };
        match test {
            RowTest::AtLeast(mark) => Some(score(*mark)? >= mark - ROUNDING),
            RowTest::AtMost(mark) => Some(score(*mark)? <= mark + ROUNDING),
            RowTest::OneOf(words) if words.iter().any(|word| is_same(word, text)) => Some(true),
            RowTest::OneOf(_) => (value.is_result() || value == Value::Unknown).then_some(false),
        }
    };
    let mut verdicts = column.rewritten(|text| match passes(text) {
        Some(passed) => if passed { "pass" } else { "fail" }.into(),
        None => if Value::of(text) == Value::NoTrial { "not run" } else { "unscored" }.into(),
    });
    verdicts.name += &match test {
        RowTest::AtLeast(mark) => format!(" ≥ {mark}"),
        RowTest::AtMost(mark) => format!(" ≤ {mark}"),
        RowTest::OneOf(words) => format!(" = {}", words.join(" or ")),
    };
    verdicts
}

/// “yes” is “true”, too.
fn is_same(word: &str, text: &str) -> bool {
    comparable(word) == comparable(text)
        || (matches!(Value::of(word), Value::Truth(_)) && Value::of(word) == Value::of(text))
}

/// Each score as a share of its full marks.
pub(super) fn out_of(score: &Column, full: &Column, rows: usize) -> Column {
    let share = |row: usize| match (Value::of(score.text(row)), Value::of(full.text(row))) {
        (Value::Number(score), Value::Number(full)) if full > 0.0 => (score / full).to_string(),
        (Value::Number(_), _) => String::new(),
        _ => score.text(row).into(),
    };
    Column::of_texts(&format!("{} ÷ {}", score.name, full.name), rows, &share)
}

/// A tick under Pass or under Fail. A row with both, or with neither, has no verdict.
pub(crate) fn marked(pass: &Column, fail: &Column, rows: usize) -> Column {
    let name = format!("{} / {}", pass.name, fail.name);
    verdicts(&name, rows, |row| {
        let is_pass = !pass.text(row).is_empty();
        let is_fail = !fail.text(row).is_empty();
        (is_pass != is_fail).then_some(is_pass)
    })
}

/// The pass rate that goes with a failure rate.
pub(crate) fn complement(rate: &Column, rows: usize) -> Column {
    let in_hundreds = rate.filled().any(|(text, _)| matches!(Value::of(text), Value::Number(number) if number > 1.0));
    let rest = |row: usize| match Value::of(rate.text(row)) {
        Value::Number(number) if in_hundreds || rate.name.contains('%') => (1.0 - number / 100.0).to_string(),
        Value::Number(share) | Value::Share(share) => (1.0 - share).to_string(),
        _ => rate.text(row).into(),
    };
    Column::of_texts(&format!("100% − {}", rate.name), rows, &rest)
}

/// A cell's share of full marks. The outer `None` is no trial, and the inner one no verdict.
pub(crate) type ShareOfMarks = Option<Option<f64>>;

/// The check that decides a trial: one with no marks at all, else one with no verdict, else the lowest.
pub(crate) fn worst<T>(checks: impl Iterator<Item = (T, ShareOfMarks)>) -> Option<(T, Option<f64>)> {
    let rank = |mark: Option<f64>| mark.unwrap_or(f64::MIN_POSITIVE);
    checks.filter_map(|(check, mark)| Some((check, mark?))).min_by(|a, b| rank(a.1).total_cmp(&rank(b.1)))
}

/// Each cell's mark, by code.
pub(crate) fn marks(column: &Column, mapping: &Mapping, lower_is_better: bool) -> Vec<ShareOfMarks> {
    let mark = |text| match Value::under(text, mapping) {
        Value::NoTrial => None,
        value => Some(value.mark(mapping.scale, lower_is_better)),
    };
    column.values().iter().map(mark).collect()
}

/// The worst of several checks. Each is a column, and whether true is a failure in it.
pub(crate) fn all_of(table: &Table, checks: &[(usize, bool)], mapping: &Mapping) -> Column {
    let by_code: Vec<_> = checks
        .iter()
        .map(|&(column, lower)| (&table.columns[column], marks(&table.columns[column], mapping, lower)))
        .collect();
    let text =
        |row: usize| match worst(by_code.iter().map(|(column, marks)| ((), marks[column.codes().get(row) as usize]))) {
            None => "not run".into(),
            Some(((), None)) => String::new(),
            Some(((), Some(0.0))) => "fail".into(),
            Some(((), Some(1.0))) => "pass".into(),
            Some(((), Some(share))) => share.to_string(),
        };
    Column::of_texts("all checks", table.rows, &text)
}

pub(super) fn all_counted(table: &Table, counts: impl Fn(usize) -> Option<[u32; 3]>) -> Column {
    verdicts("all checks", table.rows, |row| counts(row).map(|[_, failures, unscored]| failures + unscored == 0))
}

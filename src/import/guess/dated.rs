//! Columns that may say when a trial was run: dates, commits and versions.

use crate::import::Column;
use crate::import::vocabulary::is_model;
use crate::text::{dates, folded, is_one_of, mentions};

const DATES: &str = "date|day|night|nightly|week|month|datum|tag des laufs|fecha|jour|дата|日期|日付|날짜";
const TIMES: &str = "timestamp|time|datetime|at|on|ts|when|created|started|finished|run|zeit";
const COMMITS: &str = "commit|sha|revision|rev|changeset|git hash|git ref";
const VERSIONS: &str = "version|build|release";
/// Dates of these kinds belong to a task or a model, and not to a run.
const OTHER_DATES: &str = "birth|due|expir*|cutoff|published|order|question|knowledge|simulated|as of";
const SAMPLE: usize = 50;

/// Repeats are seldom spread over this many days, and systems seldom number this many versions.
pub(crate) const MANY: usize = 5;

fn holds(column: &Column, test: impl Fn(&str) -> bool) -> bool {
    let sample = || column.without_numbers().filled().take(SAMPLE);
    !column.dropped && sample().filter(|(text, _)| test(text)).count() * 10 > sample().count() * 8
}

pub(crate) fn holds_dates(column: &Column) -> bool {
    !mentions(&folded(&column.name), OTHER_DATES) && holds(column, |text| dates::parse(text).is_some())
}

pub(crate) fn has_times(column: &Column) -> bool {
    column.filled().take(SAMPLE).any(|(text, _)| dates::parse(text).is_some_and(dates::WrittenDate::has_time))
}

/// `night`, whatever it holds; but `day` may hold “weekday” and “weekend”.
pub(super) fn is_called_date(column: &Column) -> bool {
    let words = folded(&column.name);
    mentions(&words, DATES)
        && !mentions(&words, OTHER_DATES)
        && holds(column, |text| text.contains(|letter: char| letter.is_ascii_digit()))
}

/// Whether a number under this name may be a spreadsheet's date, or a Unix time.
pub(crate) fn names_time(name: &str) -> bool {
    let words = folded(name);
    mentions(&words, DATES) || mentions(&words, "timestamp|time|datetime|at|ts")
}

pub(super) fn is_commit(column: &Column) -> bool {
    let words = folded(&column.name);
    !column.dropped && mentions(&words, COMMITS) && !mentions(&words, "message|msg|author|base|date|time")
}

pub(crate) fn is_version(column: &Column) -> bool {
    let is_numbered = |text: &str| text.contains(|letter: char| letter.is_ascii_digit()) && !is_model(text);
    mentions(&folded(&column.name), VERSIONS) && holds(column, is_numbered)
}

/// `version` follows a product through time, while `prompt version` tells rivals apart.
pub(super) fn is_release(column: &Column) -> bool {
    let is_plain = |word: &str| is_one_of(word, VERSIONS) || is_one_of(word, "app|code|ci|id|no|number|tag|product");
    is_version(column) && folded(&column.name).split(' ').all(is_plain)
}

/// Each value's sitting, by code, and how many sittings there are.
pub(crate) fn sittings(column: &Column) -> (Vec<usize>, usize) {
    let written: Vec<_> = column.values().iter().map(dates::parse).collect();
    let day_first = written.iter().flatten().all(|date| date.shows_day_first != Some(false));
    let starts = dates::sittings(written.iter().flatten().map(|date| date.moment(day_first)).collect());
    let sitting = |date: dates::WrittenDate| starts.partition_point(|&start| start <= date.moment(day_first));
    (written.iter().map(|date| date.map_or(0, sitting)).collect(), starts.len())
}

/// The date of a file that holds one run: its first trial's.
pub(crate) fn only_date(column: &Column) -> Option<&str> {
    let is_named = is_called_date(column) || mentions(&folded(&column.name), TIMES);
    if !is_named || !holds_dates(column) || sittings(column).1 != 1 {
        return None;
    }
    let moment = |text: &&str| dates::parse(text).map(|date| date.day_first);
    column.filled().map(|(text, _)| text).filter(|text| moment(text).is_some()).min_by_key(moment)
}

pub(crate) fn only_commit(column: &Column) -> Option<&str> {
    (is_commit(column) && column.distinct() == 1).then(|| column.filled().next()).flatten().map(|(text, _)| text)
}

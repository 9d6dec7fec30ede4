//! What is unclear in the columns that hold verdicts.

use super::draft::Draft;
use super::question::Seen;
use crate::import::values::{Value, is_not_applicable};
use crate::import::{Column, Mapping, Table};
use crate::model::{Role, Scale};

fn rows(table: &Table, mapping: &Mapping, columns: &[usize], test: impl Fn(Value) -> bool) -> u64 {
    let values = columns.iter().flat_map(|&column| table.columns[column].filled());
    values.filter(|(text, _)| test(Value::under(text, mapping))).map(|(_, rows)| u64::from(rows)).sum()
}

pub(crate) fn is_outside(value: Value, scale: Option<Scale>) -> bool {
    value.is_result() && value.mark(scale, false).is_none()
}

/// Whether these columns hold numbers beyond 0 to 1, with no scale for them.
pub(super) fn lacks_scale(table: &Table, mapping: &Mapping, columns: &[usize]) -> bool {
    mapping.scale.is_none()
        && rows(table, mapping, columns, |value| matches!(value, Value::Number(_)) && is_outside(value, None)) > 0
}

/// Whether so much of these columns is in unknown words that no rate can be given.
pub(super) fn lacks_words(table: &Table, mapping: &Mapping, columns: &[usize]) -> bool {
    let unknown = rows(table, mapping, columns, |value| value == Value::Unknown);
    let earns = |value: Value| value.mark(mapping.scale, mapping.true_is_failure).is_some_and(|share| share > 0.0);
    let is_human = columns.first().is_some_and(|&column| mapping.roles[column] == Some(Role::HumanLabel));
    unknown > 0
        && (unknown > rows(table, mapping, columns, Value::is_result)
            || (!is_human && rows(table, mapping, columns, earns) == 0))
}

pub(crate) fn cannot_be_read(table: &Table, mapping: &Mapping, columns: &[usize]) -> bool {
    lacks_scale(table, mapping, columns) || lacks_words(table, mapping, columns)
}

/// The words in the outcome and the human label that are in no list, and “N/A”, which may or may not be a trial.
/// Sorted.
pub(super) fn unclear_words(draft: &Draft) -> Vec<String> {
    let (mapping, is_home_made) = (&draft.mapping, draft.input.profile.is_none());
    let unclear = |column: usize| {
        let may_be_no_trial = is_home_made && mapping.roles[column] == Some(Role::Outcome);
        draft.column(column).filled().map(|(text, _)| text).filter(move |text| match Value::under(text, mapping) {
            Value::Unknown => true,
            _ => may_be_no_trial && is_not_applicable(text) && !mapping.words.contains_key(&text.to_lowercase()),
        })
    };
    let columns = [Role::Outcome, Role::HumanLabel].into_iter().flat_map(|role| mapping.columns(role));
    let mut words: Vec<String> = columns.flat_map(unclear).map(String::from).collect();
    words.sort();
    words.dedup();
    words
}

/// The rows on which any of these columns has a value that passes `test`, and the first few such values.
pub(crate) fn seen(table: &Table, columns: &[usize], test: &dyn Fn(&str) -> bool) -> Seen {
    let flagged = |column: &Column| {
        column.values().iter().zip(column.counts()).map(|(text, &rows)| rows > 0 && test(text)).collect()
    };
    let held = columns.iter().map(|&column| &table.columns[column]);
    let held: Vec<(&Column, Vec<bool>)> = held
        .map(|column| (column, flagged(column)))
        .filter(|(_, flags): &(_, Vec<bool>)| flags.contains(&true))
        .collect();
    let mut seen =
        Seen { column: held.first().map(|(column, _)| column.name.clone()).unwrap_or_default(), ..Seen::default() };
    for row in (0..table.rows).take_while(|_| !held.is_empty()) {
        if let Some((column, _)) = held.iter().find(|(column, flags)| flags[column.codes().get(row) as usize]) {
            seen.places.add(|| table.lines.get(row));
            if seen.values.len() < 12 && !seen.values.iter().any(|text| text == column.text(row)) {
                seen.values.push(column.text(row).into());
            }
        }
    }
    seen
}

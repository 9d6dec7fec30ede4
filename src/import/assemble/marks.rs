//! Each distinct outcome text as a mark.

use super::assembly::Assembly;
use super::mark_ids::MarkIds;
use super::part::SourcePart;
use crate::import::guess::verdicts;
use crate::import::values::Value;
use crate::import::vocabulary;
use crate::import::{ImportNote, Meaning};
use crate::model::{MarkId, Marks, Role};

/// What one distinct text of an outcome column stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkEntry {
    Mark(MarkId),
    Counts { passes: u32, trials: u32 },
    NoTrial,
}

/// The mapping gives the first rater's direction. Another's is the reverse where only one of the two names a failure.
fn rater_true_is_failure(part: SourcePart, column: usize) -> bool {
    let (columns, mapping) = (&part.source.table.columns, &part.source.mapping);
    let names_failure =
        |column: usize| vocabulary::polarity::human_true_is_failure(&columns[column].name, mapping.true_is_failure);
    let first = mapping.column(Role::HumanLabel).unwrap_or(column);
    mapping.human_true_is_failure ^ (names_failure(column) != names_failure(first))
}

/// One column's entries by code.
pub fn entries(marks: &mut MarkIds, part: SourcePart, column: usize, blank_is_trial: bool) -> Vec<MarkEntry> {
    let mapping = &part.source.mapping;
    let is_human = mapping.roles[column] == Some(Role::HumanLabel);
    let held = &part.source.table.columns[column];
    let flipped = if is_human { rater_true_is_failure(part, column) } else { mapping.true_is_failure };
    // A judge may score from 1 to 5 beside human labels of 0 and 1.
    let is_above_one = |text: &str| matches!(Value::of(text), Value::Number(number) if number > 1.0);
    let scale = match mapping.scale {
        Some(_) if is_human && !held.filled().any(|(text, _)| is_above_one(text)) => None,
        scale => scale,
    };
    let meaning = |text: &str| mapping.meaning(text);
    let entry = |text: &str| match Value::under(text, mapping) {
        _ if meaning(text) == Some(Meaning::Declined) => MarkEntry::Mark(Marks::DECLINED),
        _ if meaning(text) == Some(Meaning::NotApplicable) && !is_human => MarkEntry::Mark(Marks::NOT_APPLICABLE),
        Value::NoTrial => MarkEntry::NoTrial,
        Value::Blank if !blank_is_trial => MarkEntry::NoTrial,
        Value::Fraction(part, whole) if mapping.fractions_are_counts && whole <= crate::model::limits::COUNT => {
            MarkEntry::Counts { passes: if flipped { whole - part } else { part } as u32, trials: whole as u32 }
        }
        value => MarkEntry::Mark(value.mark(scale, flipped).map_or(Marks::UNSCORED, |share| marks.id(share))),
    };
    held.values().iter().map(entry).collect()
}

/// Says what these columns hold beside verdicts. Returns whether they can be read before a question is answered.
pub(crate) fn is_clear(assembly: &mut Assembly, part: SourcePart, columns: &[usize]) -> bool {
    let (table, mapping) = (&part.source.table, &part.source.mapping);
    if verdicts::cannot_be_read(table, mapping, columns) {
        return false;
    }
    let is_human = mapping.roles[columns[0]] == Some(Role::HumanLabel);
    let seen = |test: &dyn Fn(Value) -> bool| {
        Some(verdicts::seen(table, columns, &|text| test(Value::under(text, mapping))))
            .filter(|seen| seen.places.count > 0)
    };
    let is_outside =
        |value: Value| verdicts::is_outside(value, mapping.scale) && (!is_human || verdicts::is_outside(value, None));
    let may_be_blank = mapping.words.values().any(|&meaning| meaning == Meaning::NotApplicable);
    let is_missing = |value: Value| {
        !is_human && !may_be_blank && (value == Value::Unscored || (value == Value::Blank && columns.len() == 1))
    };
    let remarks = [
        seen(&is_outside).map(ImportNote::OutsideScale),
        seen(&|value| value == Value::Unknown).map(|seen| ImportNote::UnknownWords { seen, is_human }),
        seen(&is_missing).map(|seen| ImportNote::NoOutcome(seen.places)),
    ];
    remarks.into_iter().flatten().for_each(|remark| assembly.remark(part, remark));
    true
}

//! The one list of metrics, from every file's outcome and further columns. The trials must be in their final order.

use super::assembly::Assembly;
use super::mark_ids::MarkIds;
use super::part::SourcePart;
use crate::import::guess::verdicts;
use crate::import::values::Value;
use crate::import::{ImportNote, Mapping, Meaning, MetricReading};
use crate::model::{Dataset, Direction, MarkId, Marks, Metric, MetricKind, RatedCase, Role, RowId, Scale};
use std::ops::Range;

/// Saved criteria hold this name.
const ALL: &str = "all metrics";
/// A scale of verdicts has few values.
const MOST_WORDS: usize = 100;

/// A mapping that reads a further metric's column.
fn mapping_of(part: &SourcePart, column: usize) -> Mapping {
    let reading = part.source.mapping.metrics.get(&part.source.table.columns[column].name);
    let MetricReading { true_is_failure, scale, words } = reading.cloned().unwrap_or_default();
    Mapping { true_is_failure, scale, words, ..Mapping::default() }
}

/// Gives a metric its kind, scale and direction, from one more column that holds it.
fn describe(metric: &mut Metric, part: &SourcePart, column: usize, mapping: &Mapping) {
    if metric.kind.has_mean() {
        return;
    }
    if mapping.true_is_failure {
        metric.direction = Direction::LowerIsBetter;
    }
    let values = || part.source.table.columns[column].filled().map(|(text, _)| Value::under(text, mapping));
    let is_between =
        |value: Value| value.mark(mapping.scale, false).is_some_and(|share| share > 0.0 && share < 1.0 - 1e-6);
    if !mapping.fractions_are_counts && values().any(is_between) {
        metric.scale = Some(mapping.scale.unwrap_or(Scale::UNIT));
        // Partial credit among words such as correct and incorrect is a scale of verdicts, and says what passes.
        let is_worded = part.source.table.columns[column].distinct() <= MOST_WORDS
            && values().any(|value| matches!(value, Value::Verdict(_) | Value::Half));
        metric.kind = if is_worded { MetricKind::PassFail } else { MetricKind::Graded };
    }
}

fn rows_of(part: &SourcePart) -> Range<usize> {
    part.first_row.index()..part.first_row.index() + part.source.table.rows
}

/// Each row's mark in a further metric's column.
fn further_marks(assembly: &mut Assembly, part: &SourcePart, column: usize, marks: &mut MarkIds) -> Vec<MarkId> {
    let (table, mapping) = (&part.source.table, mapping_of(part, column));
    let mark = |text| match Value::under(text, &mapping).mark(mapping.scale, mapping.true_is_failure) {
        Some(share) => marks.id(share),
        None if mapping.meaning(text) == Some(Meaning::NotApplicable) => Marks::NOT_APPLICABLE,
        None => Marks::UNSCORED,
    };
    let by_code: Vec<MarkId> = table.columns[column].values().iter().map(mark).collect();
    let outside =
        verdicts::seen(table, &[column], &|text| verdicts::is_outside(Value::under(text, &mapping), mapping.scale));
    if outside.places.count > 0 {
        assembly.remark(*part, ImportNote::OutsideScale(outside));
    }
    let mut by_row = Vec::with_capacity(table.rows);
    table.columns[column].codes().translate(&by_code, &mut by_row);
    by_row
}

/// `outcomes` has the mark of each trial in its own file's outcome column, and the ratings of those.
fn metric(assembly: &mut Assembly, parts: &[SourcePart], name: &str, outcomes: &Metric) -> Metric {
    let leads = |part: &SourcePart| part.metrics.outcome == name;
    let mut metric = Metric { name: name.into(), ..Metric::default() };
    let mut marks = if parts.iter().any(leads) { assembly.marks.clone() } else { MarkIds::default() };
    // `None` where the metric is the row's outcome.
    let mut by_row = vec![Some(Marks::NOT_APPLICABLE); parts.last().map_or(0, |part| rows_of(part).end)];
    for part in parts {
        if leads(part) {
            describe_outcome(&mut metric, part);
            by_row[rows_of(part)].fill(None);
        } else if let Some(&(_, column)) = part.metrics.further.iter().find(|(own, _)| own == name) {
            describe(&mut metric, part, column, &mapping_of(part, column));
            let own = further_marks(assembly, part, column, &mut marks);
            by_row[rows_of(part)].iter_mut().zip(own).for_each(|(slot, mark)| *slot = Some(mark));
        }
    }
    let rows = &assembly.data.trials.rows;
    let mark = |(row, &outcome): (&RowId, _)| by_row[row.index()].unwrap_or(outcome);
    metric.by_trial = rows.iter().zip(&outcomes.by_trial).map(mark).collect();
    let is_own = |case: &RatedCase| case.trial.map_or(leads(&parts[0]), |trial| by_row[rows[trial].index()].is_none());
    outcomes.ratings.cases().filter(is_own).for_each(|case| metric.ratings.push(case));
    Metric { marks: marks.marks, ..metric }
}

fn describe_outcome(metric: &mut Metric, part: &SourcePart) {
    if part.source.mapping.has(Role::Opponent) {
        metric.kind = MetricKind::Preference;
        metric.scale = Some(Scale::UNIT);
    }
    for column in part.source.mapping.columns(Role::Outcome) {
        describe(metric, part, column, &part.source.mapping);
    }
}

/// A trial that nothing scored went wrong, so its blanks are no sign that a metric does not apply.
fn unscore_empty_trials(data: &mut Dataset, parts: &[SourcePart]) {
    for (trial, &row) in data.trials.rows.iter_enumerated() {
        if data.metrics.iter().all(|metric| metric.marks.value(metric.by_trial[trial]).is_none()) {
            let names = parts[parts.partition_point(|part| part.first_row <= row) - 1].metrics;
            let is_held = |name: &String| names.outcome == *name || names.further.iter().any(|(own, _)| own == name);
            for metric in data.metrics.iter_mut().filter(|metric| is_held(&metric.name)) {
                metric.by_trial[trial] = Marks::UNSCORED;
            }
        }
    }
}

/// Until now the dataset's one metric has held every file's outcome.
pub fn add(assembly: &mut Assembly, parts: &[SourcePart]) {
    let mut names: Vec<&str> = Vec::new();
    let further = parts.iter().flat_map(|part| &part.metrics.further).map(|(name, _)| name);
    for name in parts.iter().map(|part| &part.metrics.outcome).chain(further) {
        if !names.contains(&name.as_str()) {
            names.push(name);
        }
    }
    let mut outcomes = std::mem::take(assembly.outcome());
    mark_declined(&mut outcomes, &assembly.data, parts);
    let are_joined = parts.iter().all(|part| part.metrics.outcome == names[0]);
    let others: Vec<Metric> = names[usize::from(are_joined).min(names.len())..]
        .iter()
        .map(|name| metric(assembly, parts, name, &outcomes))
        .collect();
    let data = &mut assembly.data;
    data.metrics.clear();
    if are_joined {
        parts.iter().for_each(|part| describe_outcome(&mut outcomes, part));
        outcomes.name = names.first().copied().unwrap_or_default().into();
        outcomes.marks = std::mem::take(&mut assembly.marks).marks;
        data.metrics.push(outcomes);
    }
    data.metrics.extend(others);
    if names.len() > 1 {
        unscore_empty_trials(data, parts);
    }
    for metric in &mut data.metrics {
        metric.is_partial = metric.by_trial.raw.contains(&Marks::NOT_APPLICABLE);
    }
    if names.len() > 1 {
        data.metrics.push(Metric { name: ALL.into(), kind: MetricKind::AllOutcomes, ..Metric::default() });
    }
}

/// Whether each row's cell in the column of this role is true. It may stop short.
pub(crate) fn flags(parts: &[SourcePart], role: Role) -> Vec<bool> {
    let mut by_row = Vec::new();
    for part in parts {
        let Some(column) = part.source.mapping.column(role) else { continue };
        let held = &part.source.table.columns[column];
        let is_true: Vec<bool> =
            held.values().iter().map(|text| Value::of(text).mark(None, false) == Some(1.0)).collect();
        by_row.resize(part.first_row.index(), false);
        held.codes().translate(&is_true, &mut by_row);
    }
    by_row
}

/// A trial that passes stays a pass, since declining may be the right answer.
fn mark_declined(outcomes: &mut Metric, data: &Dataset, parts: &[SourcePart]) {
    let by_row = flags(parts, Role::Declined);
    let marks = outcomes.by_trial.iter_mut().zip(&data.trials.rows);
    for (mark, row) in marks.take_while(|_| !by_row.is_empty()) {
        if by_row.get(row.index()) == Some(&true) && [Marks::FAIL, Marks::UNSCORED].contains(mark) {
            *mark = Marks::DECLINED;
        }
    }
}

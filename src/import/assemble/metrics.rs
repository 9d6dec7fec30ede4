//! The metrics beside the outcome, and the trials that were declined. The trials must be in their final order.

use super::mark_ids::MarkIds;
use super::part::Part;
use crate::import::guess::verdicts;
use crate::import::remark::Placed;
use crate::import::values::Value;
use crate::import::{Mapping, MetricReading, Remark};
use crate::model::{Dataset, Direction, MarkId, Marks, Metric, MetricKind, PassRule, Role, Scale};

/// Saved criteria hold this name.
const ALL: &str = "all metrics";

/// The part's column for a metric, with a mapping that reads it.
fn column_of(part: &Part, name: &str) -> Option<(usize, Mapping, Option<f64>)> {
    let MetricReading { true_is_failure, scale, threshold, words } = part.source.mapping.metrics.get(name)?.clone();
    let mapping = Mapping { true_is_failure, scale, words, ..Mapping::default() };
    Some((part.source.table.position(name)?, mapping, threshold))
}

fn metric(data: &Dataset, parts: &[Part], name: &str, rows: usize, remarks: &mut Vec<Placed>) -> Metric {
    let (mut metric, mut marks, mut by_row) = (Metric::outcome(name), MarkIds::default(), Vec::with_capacity(rows));
    for part in parts {
        let Some((column, mapping, threshold)) = column_of(part, name) else { continue };
        let (table, held) = (&part.source.table, &part.source.table.columns[column]);
        let share = |text| Value::under(text, &mapping).mark(mapping.scale, mapping.true_is_failure);
        let by_code: Vec<MarkId> =
            held.values.iter().map(|text| share(text).map_or(Marks::UNSCORED, |share| marks.id(share))).collect();
        by_row.resize(part.first_row.index(), Marks::UNSCORED);
        held.codes.translate(&by_code, &mut by_row);
        let is_graded =
            held.filled().filter_map(|(text, _)| share(text)).any(|share| share > 0.0 && share < 1.0 - 1e-6);
        if metric.scale.is_none() {
            metric.direction =
                if mapping.true_is_failure { Direction::LowerIsBetter } else { Direction::HigherIsBetter };
            if is_graded {
                (metric.scale, metric.pass_rule) =
                    (mapping.scale.or(Some(Scale::UNIT)), threshold.map(PassRule::AtLeast));
            }
        }
        let outside =
            verdicts::seen(table, &[column], &|text| verdicts::is_outside(Value::under(text, &mapping), mapping.scale));
        remarks.extend((outside.places.count > 0).then_some((Some(part.index), Remark::OutsideScale(outside))));
    }
    by_row.resize(rows, Marks::UNSCORED);
    Metric { marks: marks.marks, by_trial: data.trials.rows.iter().map(|row| by_row[row.index()]).collect(), ..metric }
}

/// `rows` counts those of every source.
pub fn add(data: &mut Dataset, parts: &[Part], rows: usize) -> Vec<Placed> {
    let (mut names, mut remarks) = (Vec::new(), Vec::new());
    for part in parts {
        for name in part.source.mapping.columns(Role::Metric).into_iter().map(|column| part.column_name(column)) {
            names.extend((!names.contains(&name) && name != data.metrics[data.lead].name).then_some(name));
        }
    }
    for name in &names {
        let metric = metric(data, parts, name, rows, &mut remarks);
        data.metrics.push(metric);
    }
    if !names.is_empty() {
        data.metrics.push(Metric { name: ALL.into(), kind: MetricKind::AllOutcomes, ..Metric::default() });
    }
    remarks
}

/// A trial that passes stays a pass, since declining may be the right answer.
pub fn mark_declined(data: &mut Dataset, parts: &[Part]) {
    let mut by_row = Vec::new();
    for part in parts {
        let Some(column) = part.source.mapping.column(Role::Declined) else { continue };
        let held = &part.source.table.columns[column];
        let is_true: Vec<bool> =
            held.values.iter().map(|text| Value::of(text).mark(None, false) == Some(1.0)).collect();
        by_row.resize(part.first_row.index(), false);
        held.codes.translate(&is_true, &mut by_row);
    }
    let marks = data.metrics[data.lead].by_trial.iter_mut().zip(&data.trials.rows);
    for (mark, row) in marks.take_while(|_| !by_row.is_empty()) {
        if by_row.get(row.index()) == Some(&true) && [Marks::FAIL, Marks::UNSCORED].contains(mark) {
            *mark = Marks::DECLINED;
        }
    }
}

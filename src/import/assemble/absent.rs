//! Trials that a file says were skipped, and those that it counts without listing them.

use super::assembly::Assembly;
use super::part::SourcePart;
use super::pending::GroupKey;
use super::rows::{OutcomeColumn, RoleColumns};
use super::totals::compare_totals;
use crate::import::LeftOut;
use crate::import::remark::{StatedValue, TotalAgreement, TotalCheck};
use crate::import::values::Value;
use crate::model::{Absent, AttemptId, Dataset, ExpectedBy, Marks, Repeats, Role, RowId, Task, Unlisted, limits};
use std::collections::BTreeSet;

/// Call it once every trial that ran is pending, so that those keep their ids.
pub(super) fn note_skipped(assembly: &mut Assembly, rows: &mut RoleColumns, outcome_columns: &[OutcomeColumn]) {
    let (part, mapping) = (rows.part, &rows.part.source.mapping);
    let are_systems = outcome_columns.len() > 1 && !mapping.columns_are_repeats;
    let is_skipped = |text: &str| match Value::of(text) {
        Value::NoTrial => Value::under(text, mapping) == Value::NoTrial && !text.contains('0'),
        value => are_systems && value == Value::Blank,
    };
    let mut skipped = Vec::new();
    for (outcome_column, column) in outcome_columns.iter().zip(mapping.columns(Role::Outcome)) {
        let held = &part.source.table.columns[column];
        let by_code: Vec<bool> =
            held.values().iter().zip(held.counts()).map(|(text, &uses)| uses > 0 && is_skipped(text)).collect();
        if by_code.contains(&true) {
            let own = (0..part.source.table.rows)
                .filter(|&row| by_code[held.codes().get(row) as usize] && !part.is_superseded(row));
            skipped.extend(own.map(|row| (row, outcome_column)));
        }
    }
    // A task with a row and no trial at all, such as “0 of 0”.
    if let Some(outcome_column) = outcome_columns.first()
        && rows.task.is_some()
        && !are_systems
    {
        let known: BTreeSet<usize> = skipped.iter().map(|&(row, _)| row).collect();
        skipped.extend(rows.not_run.iter().filter(|row| !known.contains(row)).map(|&row| (row, outcome_column)));
    }
    // A test plan asks for as many tasks as might be needed. One that is left unrun is no part of the test.
    let ids = mapping.column(Role::Task).map(|column| &part.source.table.columns[column]);
    skipped.retain(|&(row, _)| ids.is_none_or(|ids| crate::model::planned::number(ids.text(row)).is_none()));
    for (row, outcome_column) in skipped {
        let Some(system) = assembly.known_system(&rows.system_name(outcome_column, row)) else { continue };
        let task = rows.named_task(assembly, row).unwrap_or_else(|| rows.new_task(assembly, row, None, 1));
        let key = GroupKey { system, task, situation: rows.situation(assembly, row) };
        assembly.skipped.push((key, part.row_id(row)));
    }
}

/// Appends one trial with no value in any metric so far.
pub(super) fn push_trial(data: &mut Dataset, row: RowId) {
    let trials = data.trials.rows.push(row).index();
    data.trials.attempts.push(AttemptId::new(0));
    if !data.trials.counts.is_empty() {
        data.trials.counts.push(1);
    }
    for metric in data.metrics.iter_mut().filter(|metric| metric.by_trial.len() == trials) {
        metric.by_trial.push(Marks::UNSCORED);
    }
}

/// The trials that ran must be in their final order.
pub(super) fn add_skipped(assembly: &mut Assembly) {
    let (data, skipped) = (&mut assembly.data, &mut assembly.skipped);
    skipped.sort_by_key(|(key, _)| (key.system, key.task, key.situation));
    for alike in skipped.chunk_by(|a, b| a.0 == b.0) {
        let (GroupKey { system, task, situation }, start) = (alike[0].0, data.trials.rows.next_idx());
        alike.iter().for_each(|&(_, row)| push_trial(data, row));
        let repeats = Repeats { task, situation, start, end: data.trials.rows.next_idx() };
        data.absent.push(Absent { system: Some(system), repeats, by: ExpectedBy::ItsRow });
    }
}

/// The fewest failures beyond those listed that would explain a total which disagrees with the rows.
fn unexplained(check: &TotalCheck) -> f64 {
    match (check.agreement, check.stated) {
        (TotalAgreement::Unexplained, StatedValue::Rate(rate)) => check.passes / rate.max(1e-3) - check.trials,
        (TotalAgreement::Unexplained, StatedValue::Passes(passes)) => {
            (passes - check.passes).abs() * check.trials / check.passes.min(passes).max(1.0)
        }
        _ => 0.0,
    }
}

fn unlisted(assembly: &Assembly, part: SourcePart) -> u32 {
    let (source, left_out) = (part.source, &assembly.left_out[part.index]);
    let by_count = source.expected_rows().map_or(0, |expected| expected.saturating_sub(source.rows()));
    let by_totals = compare_totals(source).iter().map(unexplained).fold(0.0, f64::max).round() as u64;
    let nameless = [LeftOut::NoTask, LeftOut::NoSystem].into_iter().filter_map(|reason| left_out.get(reason));
    let nameless: u64 = nameless.map(|places| u64::from(places.count)).sum();
    (if by_count > 0 { by_count } else { by_totals } + nameless).min(limits::TRIALS as u64) as u32
}

/// Any of a file's systems and runs may be the one that lacks them.
pub(super) fn add_unlisted(assembly: &mut Assembly, parts: &[SourcePart]) {
    for &part in parts {
        let (copies, data) = (unlisted(assembly, part), &mut assembly.data);
        if copies == 0 {
            continue;
        }
        let task = data.tasks.push(Task { benchmark: 0, name: None, family: None, row: part.first_row, copies });
        for (system, held) in data.systems.iter_enumerated() {
            let own = held.repeats.iter().filter(|repeats| part.local(data.trials.rows[repeats.start]).is_some());
            let runs: BTreeSet<_> = own.map(|repeats| data.situations[repeats.situation].run).collect();
            data.unlisted.extend(runs.into_iter().map(|run| Unlisted { file: part.file(), system, run, task }));
        }
    }
}

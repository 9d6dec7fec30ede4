//! `task,metric,value`: the rows of the further metrics, as columns beside the outcome.

use super::draft::Draft;
use crate::import::groups::RowGroups;
use crate::import::vocabulary::{is_never_outcome, names};
use crate::import::{FileNote, LeftOut, Places, Table};
use crate::model::Role;
use std::rc::Rc;

/// The roles whose values may differ among the rows of one trial.
const OF_ROWS: [Role; 11] = [
    Role::Outcome,
    Role::Metric,
    Role::Declined,
    Role::HumanLabel,
    Role::Error,
    Role::FailureCategory,
    Role::Latency,
    Role::Cost,
    Role::Cached,
    Role::Tokens,
    Role::Weight,
];

/// The columns of the whole table that say which trial a row is of.
fn keys(draft: &Draft, whole: &Table, metrics: usize) -> Vec<usize> {
    let is_narrowed_by = |name: &String| {
        draft.notes.iter().any(|note| matches!(note, FileNote::OnlyRows { column, .. } if column == name))
    };
    let is_key = |&column: &usize| {
        draft.mapping.roles[column].is_some_and(|role| !OF_ROWS.contains(&role))
            || is_narrowed_by(&whole.columns[column].name)
    };
    (0..whole.columns.len()).filter(|&column| column != metrics).filter(is_key).collect()
}

/// By a further metric's code, the row of the whole table that goes with each row of the narrowed one; empty for a
/// metric with none. Rows with equal keys are matched in order. Also returns the rows that go with none.
fn matched(narrowed: &Table, whole: &Table, metrics: usize, keys: &[usize]) -> (Vec<Vec<Option<u32>>>, Vec<usize>) {
    let codes = |column: usize| {
        let [first, second] = [narrowed, whole].map(|table| {
            let codes = table.columns[column].codes();
            (0..table.rows).map(|row| codes.get(row))
        });
        first.chain(second)
    };
    let distinct =
        |column: usize| narrowed.columns[column].values().count().max(whole.columns[column].values().count());
    // The narrowed rows come first, so each one's number is its trial's.
    let mut trials = RowGroups::one(narrowed.rows + whole.rows);
    for &key in keys {
        trials = trials.split(codes(key), distinct(key));
    }
    let trials = trials.matched_in_order(codes(metrics), distinct(metrics));
    let lead = narrowed.columns[metrics].codes().get(0);
    let mut by_metric = vec![Vec::new(); distinct(metrics)];
    let mut alone = Vec::new();
    for (row, metric) in whole.columns[metrics].codes().iter().enumerate() {
        if metric == lead || metric == 0 {
            continue;
        }
        let trial = trials.by_row[narrowed.rows + row] as usize;
        if trial < narrowed.rows {
            let rows = &mut by_metric[metric as usize];
            rows.resize(narrowed.rows, None);
            rows[trial] = Some(row as u32);
        } else {
            alone.push(row);
        }
    }
    (by_metric, alone)
}

/// Returns the new columns that are metrics.
pub(crate) fn widen(draft: &mut Draft) -> Vec<usize> {
    let Some(((whole, metrics), values)) = draft.with_all_metrics.take().zip(draft.mapping.column(Role::Outcome))
    else {
        return Vec::new();
    };
    if values >= whole.columns.len() {
        return Vec::new();
    }
    let (names_column, narrowed) = (&whole.columns[metrics], draft.table.clone());
    let (by_metric, alone) = matched(&narrowed, &whole, metrics, &keys(draft, &whole, metrics));
    draft.notes.retain(|note| !matches!(note, FileNote::OnlyRows { column, .. } if *column == names_column.name));
    draft.mapping.outcome_name.clone_from(&draft.metric);
    // Where the user has chosen some of the trials, the others' rows are not missed.
    if !draft.notes.iter().any(|note| matches!(note, FileNote::OnlyRows { .. })) {
        let mut rows = Places::default();
        alone.iter().for_each(|&row| rows.add(|| whole.lines.get(row)));
        if rows.count > 0 {
            draft.notes.push(FileNote::MetricRowsAlone(rows));
        }
        let ledger = &mut Rc::make_mut(&mut draft.table).left_out.0;
        ledger
            .iter_mut()
            .filter(|(reason, _)| *reason == LeftOut::NotChosen)
            .for_each(|entry| entry.0 = LeftOut::OtherMetric);
    }
    let mut added = Vec::new();
    for (name, rows) in names_column.values().iter().zip(&by_metric).filter(|(_, rows)| !rows.is_empty()) {
        let amount = [Role::Latency, Role::Cost].into_iter().find(|&role| names(name, role) && !draft.has(role));
        draft.add(whole.columns[values].gathered(name, rows), amount);
        if amount.is_none() && !is_never_outcome(name) {
            added.push(draft.table.columns.len() - 1);
        }
    }
    added
}

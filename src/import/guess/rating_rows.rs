//! A row for each rating becomes a row for each trial, with a column for each rater.

use super::draft::Draft;
use crate::import::groups::RowGroups;
use crate::import::vocabulary::names_judge;
use crate::import::{Column, FileNote, LeftOut, Limit};
use crate::model::{Role, limits};
use crate::text::{folded, natural_order, parse};
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::rc::Rc;

const UNNAMED: &str = "unnamed rater";

/// The columns that say which trial a row is of. One with no role counts where a rater's own rows differ in it.
fn keys(draft: &Draft, rater: usize) -> Vec<usize> {
    let names_trial = |role: Role| role.joins() || matches!(role, Role::SampleItem | Role::Outcome);
    let mut keys: Vec<usize> =
        (0..draft.table.columns.len()).filter(|&column| draft.mapping.roles[column].is_some_and(names_trial)).collect();
    let is_coarse = |column: usize| column != rater && draft.surveys[column].distinct * 2 <= draft.table.rows;
    for column in draft.open(&[Role::TaskType], is_coarse).into_iter().take(40) {
        if draft.splits(&[&keys[..], &[rater]].concat(), column) {
            keys.push(column);
        }
    }
    keys
}

/// A rater's second row for a task is of its second trial. With no ids, each row is a trial.
fn trials(draft: &Draft, rater: usize) -> RowGroups {
    let rows = draft.table.rows;
    if !draft.has(Role::Task) && !draft.has(Role::SampleItem) {
        return RowGroups { by_row: (0..rows as u32).collect(), count: rows };
    }
    let tasks = RowGroups::by(rows, keys(draft, rater).into_iter().map(|column| draft.column(column)));
    let rater = draft.column(rater);
    tasks.matched_in_order(rater.codes().iter(), rater.values().count())
}

/// Where only one name is given, as on a sheet's first row, every rating is that rater's.
fn rater_name(rater: &Column, code: u32) -> String {
    match rater.values().get(code) {
        "" => match rater.filled().next() {
            Some((name, _)) if rater.distinct() == 1 => name.into(),
            _ => UNNAMED.into(),
        },
        id if parse::number(id).is_some() => format!("rater {id}"),
        name => name.into(),
    }
}

/// Each rater's name, with the rows of their ratings.
fn by_rater(rater: &Column, label: &Column, trials: &RowGroups) -> Vec<(String, Vec<u32>)> {
    let are_named = rater.distinct() <= limits::NAMED_RATERS;
    let mut raters: Vec<(String, Vec<u32>)> = Vec::new();
    let mut by_name = HashMap::new();
    let mut by_code = HashMap::<_, _, FixedState>::default();
    let mut given = vec![0; trials.count];
    for (row, &trial) in trials.by_row.iter().enumerate().filter(|&(row, _)| label.codes().get(row) != 0) {
        given[trial as usize] += 1;
        let code = if are_named { rater.codes().get(row) } else { given[trial as usize] };
        let place = *by_code.entry(code).or_insert_with(|| {
            let name = if are_named { rater_name(rater, code) } else { format!("rating {code}") };
            *by_name.entry(name.to_lowercase()).or_insert_with(|| {
                raters.push((name, Vec::new()));
                raters.len() - 1
            })
        });
        raters[place].1.push(row as u32);
    }
    raters.sort_by(|a, b| natural_order(&a.0, &b.0));
    raters
}

pub(crate) fn widen(draft: &mut Draft, rater: usize, label: usize) {
    let table = draft.table.clone();
    draft.mapping.roles[label] = Some(Role::HumanLabel);
    let trials = trials(draft, rater);
    let raters = by_rater(&table.columns[rater], &table.columns[label], &trials);
    if raters.len() > limits::COLUMNS || raters.len().saturating_mul(table.rows) > limits::CELLS {
        draft.over = Some(Limit::Cells);
    }
    if raters.is_empty() || draft.over.is_some() {
        return;
    }
    let wide = Rc::make_mut(&mut draft.table);
    wide.keep_only(&trials.first_rows(), LeftOut::Rating);
    for emptied in [rater, label] {
        wide.columns[emptied] = Column::of_texts(&table.columns[emptied].name, trials.count, &|_| String::new());
    }
    draft.mapping.roles[label] = None;
    for (mut name, rows) in raters {
        let is_judge = !draft.has(Role::Outcome) && !draft.has(Role::SampleItem) && names_judge(&folded(&name));
        if is_judge {
            draft.no_verdict = None;
            draft.mapping.true_is_failure = draft.mapping.human_true_is_failure;
        }
        while draft.table.position(&name).is_some() {
            name.push('′');
        }
        let mut by_trial = vec![None; trials.count];
        rows.into_iter().for_each(|row| by_trial[trials.by_row[row as usize] as usize] = Some(row));
        Rc::make_mut(&mut draft.table).columns.push(table.columns[label].gathered(&name, &by_trial));
        draft.mapping.roles.push(Some(if is_judge { Role::Outcome } else { Role::HumanLabel }));
    }
    draft.reshape(|_| {});
    if table.columns[rater].distinct() > limits::NAMED_RATERS {
        draft.notes.push(FileNote::UnnamedRaters);
    }
}

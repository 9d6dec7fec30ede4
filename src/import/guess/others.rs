//! Columns that a reading does not use, and that the user may want.

use super::survey::survey;
use crate::import::profile::Profile;
use crate::import::vocabulary::names_human;
use crate::import::vocabulary::{is_input, is_never_outcome, is_output, names, names_result};
use crate::import::{Column, Mapping, Table};
use crate::model::Role;
use crate::text::folded;

fn unused(table: &Table, mapping: &Mapping, test: impl Fn(usize, &Column) -> bool) -> Vec<usize> {
    let fits = |&column: &usize| {
        let held = &table.columns[column];
        mapping.roles[column].is_none() && !held.dropped && test(column, held)
    };
    (0..table.columns.len()).filter(fits).collect()
}

pub fn other_outcomes(table: &Table, mapping: &Mapping, profile: Option<&Profile>) -> Vec<usize> {
    // Metrics such as “correct” and “safe” have names that read as verdicts.
    let names_metrics =
        |held: &Column| held.without_numbers().filled().all(|(text, _)| Some(text) == mapping.outcome_name.as_deref());
    let of_tool = profile.and_then(|profile| profile.outcomes.as_ref());
    unused(table, mapping, |column, held| {
        if of_tool.is_some_and(|outcomes| !outcomes.contains(&column)) || names_metrics(held) {
            return false;
        }
        let (name, survey) = (&held.name, survey(held));
        if of_tool.is_some() {
            return survey.results() + survey.unknown > 0;
        }
        survey.reads_as_results()
            && (names(name, Role::Outcome) || !(is_never_outcome(name) || is_output(name) || is_input(name)))
            && (names_result(name) || survey.verdicts > 0 || (survey.is_binary() && !name.contains('.')))
    })
}

/// Further raters' columns.
pub fn other_humans(table: &Table, mapping: &Mapping) -> Vec<usize> {
    unused(table, mapping, |_, held| {
        names_human(&folded(&held.name)) && !is_never_outcome(&held.name) && survey(held).is_binary()
    })
}

/// The columns that hold a task's input.
pub fn input_columns(table: &Table, mapping: &Mapping, profile: Option<&Profile>) -> Vec<usize> {
    let usable = |&column: &usize| {
        mapping.roles[column].is_none_or(|role| role == Role::Task) && table.columns[column].distinct() > 0
    };
    match profile {
        Some(profile) => profile.inputs.iter().copied().filter(usable).collect(),
        None => {
            (0..table.columns.len()).filter(|&column| is_input(&table.columns[column].name)).filter(usable).collect()
        }
    }
}

/// Whether equal inputs are repeats, and not stray duplicates: they occur equally often, or make a tenth of the rows.
pub fn inputs_repeat(table: &Table, mapping: &Mapping, inputs: &[usize]) -> bool {
    let sizes = table.group_sizes(&[&mapping.context(), inputs].concat());
    let repeats = table.rows - sizes.len();
    sizes.iter().all(|&size| size == sizes[0]) || repeats >= (table.rows / 10).max(10)
}

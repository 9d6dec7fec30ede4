//! Which sheet holds the results, and whether the table has to be turned or narrowed first.

use super::count_names::count_role;
use crate::import::Table;
use crate::import::guess::choice::Choice;
use crate::import::guess::clue::{Clue, LIKELY, Reason, STATED};
use crate::import::guess::draft::Draft;
use crate::import::guess::{fmea, reshape};
use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{
    is_grouping, is_metric, names, names_aspect, names_being_right, names_result, polarity,
};
use crate::model::Role;
use crate::text::is_one_of;

pub fn sheets(draft: &Draft) -> Vec<Clue> {
    let sheets = draft.input.sheets;
    if sheets.len() <= 1 || fmea::roles(&draft.table).is_some() {
        return Vec::new();
    }
    let shares_columns = |(_, table): &(String, std::rc::Rc<Table>)| {
        draft.table.columns.iter().filter(|column| table.position(&column.name).is_some()).count() * 2
            > draft.table.columns.len()
    };
    let each = sheets.iter().enumerate().map(|(index, (name, _))| {
        Choice::Sheet(index, name.clone()).weighs(if index == 0 { LIKELY + 3 } else { LIKELY }, Reason::Default)
    });
    let mut evidence: Vec<Clue> = each.collect();
    if sheets.iter().all(shares_columns) {
        for (role, more) in [(Role::System, 2), (Role::Benchmark, 1), (Role::Trial, 1)] {
            evidence.push(Choice::Sheets(role).weighs(LIKELY + more, Reason::Shape));
        }
    }
    evidence
}

pub(crate) fn as_it_is(_: &Draft) -> Vec<Clue> {
    vec![Choice::AsItIs.weighs(LIKELY, Reason::Default)]
}

fn in_its_place(choice: Choice, reason: Reason) -> Vec<Clue> {
    vec![choice.weighs(LIKELY + 2, reason.clone()), Choice::AsItIs.weighs(-3, reason)]
}

pub fn risks(draft: &Draft) -> Vec<Clue> {
    let has_outcome =
        draft.named_for(Role::Outcome).iter().any(|&(tier, column)| tier == 0 && draft.surveys[column].is_binary());
    if has_outcome || draft.is_laid_down() {
        return Vec::new();
    }
    fmea::roles(&draft.table).map(|roles| in_its_place(Choice::Roles(roles), Reason::Name)).unwrap_or_default()
}

/// A summary with “Total” and “Passed” down its side.
pub(crate) fn turned(draft: &Draft) -> Vec<Clue> {
    let names_counts = |column: usize| {
        let roles: Vec<Role> = draft.column(column).filled().filter_map(|(text, _)| count_role(text)).collect();
        let kinds =
            [Role::Passes, Role::Failures, Role::Trials, Role::Rate].into_iter().filter(|role| roles.contains(role));
        roles.contains(&Role::Trials) && kinds.count() >= 2
    };
    let numbers = |names: usize| draft.free(|column| column != names && draft.surveys[column].filled > 0);
    let are_numbers = |names: usize| {
        !numbers(names).is_empty() && numbers(names).iter().all(|&column| draft.surveys[column].is_graded())
    };
    let found = draft.free(|column| {
        draft.table.rows <= 40
            && !draft.is_laid_down()
            && draft.surveys[column].distinct == draft.table.rows
            && are_numbers(column)
            && names_counts(column)
            && numbers(column)
                .iter()
                .all(|&other| count_role(draft.name(other)).is_none() || numbers(column).len() == 1)
    });
    found.into_iter().flat_map(|column| in_its_place(Choice::Turned(draft.named(column)), Reason::Values)).collect()
}

/// Counts whose rows and columns are named after the same classes.
pub fn confusion(draft: &Draft) -> Vec<Clue> {
    let rows = draft.table.rows;
    let counts = draft.free(|column| draft.surveys[column].is_counts() && draft.surveys[column].whole).len();
    let is_whole = |labels: usize| {
        let classes = reshape::classes(&draft.table, labels).len();
        classes >= 2 && classes + 1 >= rows && classes + 2 >= counts
    };
    let labels = draft
        .guessable(|column| (2..=40).contains(&rows) && draft.surveys[column].distinct == rows && is_whole(column));
    labels
        .into_iter()
        .take(1)
        .map(|column| Choice::Confusion(draft.named(column)).weighs(LIKELY + 1, Reason::Shape))
        .collect()
}

/// `correct` and `safe` read as verdicts, yet name metrics where each has as many rows and another column has results.
fn are_verdict_words(draft: &Draft, column: usize, by_name: bool) -> bool {
    let (survey, sizes) = (&draft.surveys[column], || draft.column(column).filled().map(|(_, rows)| rows));
    survey.verdicts > 0
        && (by_name || (survey.positives == survey.verdicts && sizes().min() == sizes().max()))
        && draft.column(column).filled().any(|(text, _)| names_aspect(text))
        && super::candidates::results(draft).iter().any(|&other| other != column)
}

/// `metric,value`: each metric has rows of its own.
pub(super) fn metrics_in_rows(draft: &Draft) -> Vec<Clue> {
    let names_metrics = |column: usize| {
        let survey = &draft.surveys[column];
        let by_name = is_one_of(
            &draft.words[column],
            "metric|metrics|metric name|criterion|criteria|scorer|dimension|measure|aspect|score name",
        );
        (2..=50).contains(&survey.distinct)
            && (survey.is_text() || are_verdict_words(draft, column, by_name))
            && (by_name
                || !survey.is_text()
                || (survey.distinct * 2 <= draft.table.rows
                    && !names_result(draft.name(column))
                    && !is_grouping(draft.name(column))
                    && draft.mostly(column, |text| text.len() < 30 && is_metric(text))))
    };
    let Some(column) = draft.guessable(names_metrics).into_iter().min_by_key(|&column| draft.name(column)) else {
        return Vec::new();
    };
    let right: Vec<&str> =
        draft.column(column).filled().map(|(metric, _)| metric).filter(|metric| names_being_right(metric)).collect();
    let only = |(metric, _): (&str, u32)| {
        let weight = if right == [metric] && polarity::of(metric) == Polarity::Good { STATED } else { LIKELY }
            + i32::from(polarity::of(metric) == Polarity::Good)
            + i32::from(names(metric, Role::Outcome));
        Choice::Only(draft.named(column), metric.into()).weighs(weight, Reason::Values)
    };
    draft.column(column).filled().map(only).chain([Choice::AsItIs.weighs(-3, Reason::Values)]).collect()
}

//! Whether a metric does not apply where it is blank, or went unscored there.

use super::order::in_order;
use crate::import::guess::choice::Choice;
use crate::import::guess::clue::{Clue, Reason};
use crate::import::guess::draft::Draft;
use crate::import::values::is_empty_cell;
use crate::import::{Column, Meaning};
use crate::model::Role;

/// Fewer blanks than this are taken for faults of the run, whatever tasks they fall on.
const FEWEST: usize = 5;
/// With one row in this many blank, the answer is likely to decide a verdict.
const ONE_IN: usize = 5;
const MOST_KINDS: usize = 30;

/// Whether each value of the column has only blank rows or none.
fn sorts_out(column: &Column, is_blank: &[bool]) -> bool {
    let mut seen = vec![None; column.values().count()];
    column.codes().iter().zip(is_blank).all(|(code, blank)| *seen[code as usize].get_or_insert(blank) == blank)
}

fn is_blank_on_a_kind_of_task(draft: &Draft, is_blank: &[bool]) -> bool {
    let says_what_a_task_is =
        |role: Role| [Role::TaskType, Role::Benchmark].contains(&role) || Role::SITUATION.contains(&role);
    draft.table.columns.iter().enumerate().any(|(index, column)| {
        draft.mapping.roles[index].is_none_or(says_what_a_task_is)
            && (2..=MOST_KINDS.min(draft.table.rows / FEWEST)).contains(&column.distinct())
            && !draft.surveys[index].reads_as_results()
            && !column.codes().has_blank()
            && sorts_out(column, is_blank)
    })
}

pub(crate) fn of_metric(draft: &Draft) -> Vec<Clue> {
    let Some(column) = draft.mapping.column(Role::Outcome).map(|column| draft.column(column)) else {
        return Vec::new();
    };
    let is_open = |text: &str| is_empty_cell(text) && !draft.mapping.words.contains_key(&text.to_lowercase());
    let texts = column.values().iter().zip(column.counts()).filter(|&(text, &rows)| rows > 0 && is_open(text));
    let words: Vec<_> = texts.map(|(text, _)| (text.to_string(), Meaning::NotApplicable)).collect();
    if words.is_empty() {
        return Vec::new();
    }
    let mut is_blank = Vec::new();
    column.codes().translate(&column.values().iter().map(is_open).collect::<Vec<_>>(), &mut is_blank);
    let blanks = is_blank.iter().filter(|&&blank| blank).count();
    let choices = match draft.input.profile {
        _ if blanks == is_blank.len() => Vec::new(),
        Some(tool) if tool.asserts_by_test && draft.is_further_metric => vec![Choice::Words(words)],
        _ if blanks < FEWEST => Vec::new(),
        _ if is_blank_on_a_kind_of_task(draft, &is_blank) => vec![Choice::Words(words)],
        None if draft.is_further_metric && blanks * ONE_IN >= is_blank.len() => {
            vec![Choice::AsItIs, Choice::Words(words)]
        }
        _ => Vec::new(),
    };
    in_order(choices, Reason::Values)
}

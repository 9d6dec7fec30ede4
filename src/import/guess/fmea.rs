//! The columns of an FMEA sheet, by their headers and what they hold.

use super::survey::{Survey, survey};
use crate::import::vocabulary::risks::{AFTER, any_role, heads_risks};
use crate::import::{Mapping, Table};
use crate::model::Role::{self, *};
use crate::text::{folded, mentions};

/// An FMEA sheet's roles, as they are given.
struct Guess<'a> {
    table: &'a Table,
    surveys: Vec<Survey>,
    mapping: Mapping,
}

impl Guess<'_> {
    fn free(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.surveys.len())
            .filter(|&column| {
                self.mapping.roles[column].is_none() && !self.table.columns[column].dropped && test(column)
            })
            .collect()
    }

    fn give(&mut self, role: Role, column: Option<usize>) {
        column.into_iter().for_each(|column| self.mapping.roles[column] = Some(role));
    }
}

/// Each column's role, if this is an FMEA sheet.
pub(crate) fn roles(table: &Table) -> Option<Vec<Option<Role>>> {
    let names: Vec<String> = table.columns.iter().map(|column| column.name.clone()).collect();
    let mapping = Mapping { roles: vec![None; names.len()], ..Mapping::default() };
    let mut guess =
        heads_risks(&names).then(|| Guess { table, surveys: table.columns.iter().map(survey).collect(), mapping })?;
    let suggested: Vec<Option<Role>> = names.iter().map(|name| any_role(name)).collect();
    give_ratings(&mut guess, &names, &suggested);
    give_texts(&mut guess, &names, &suggested);
    let has = |role: Role| guess.mapping.has(role);
    let is_named = suggested.contains(&Some(Mode)) || has(Cause) || has(Effect);
    (Role::RATINGS.into_iter().all(has) || (has(Mode) && (is_named || Role::RATINGS.into_iter().any(has))))
        .then_some(guess.mapping.roles)
}

fn give_ratings(guess: &mut Guess, names: &[String], suggested: &[Option<Role>]) {
    let is_after = |column: usize| mentions(&folded(&names[column]), AFTER);
    let candidates = |guess: &Guess, role: Role| guess.free(|column| suggested[column] == Some(role));
    // Three short words such as "High" are ratings of a kind; sentences and verdicts are not.
    let rates = |guess: &Guess, column: usize| {
        let survey = &guess.surveys[column];
        if survey.is_binary() && (survey.numbers == 0 || survey.lowest == 0.0) {
            2
        } else if survey.is_numeric() {
            0
        } else if guess.table.columns[column].filled().all(|(text, _)| text.len() < 24) {
            1
        } else {
            2
        }
    };
    for role in Role::RATINGS {
        let usable = candidates(guess, role).into_iter().filter(|&column| rates(guess, column) < 2);
        let is_measurement =
            |column: usize| mentions(&folded(&names[column]), "count|number|occurrences|cases|rate|probab*");
        guess.give(role, usable.min_by_key(|&column| (is_after(column), rates(guess, column), is_measurement(column))));
    }
    let before: Vec<usize> = Role::RATINGS.iter().filter_map(|&role| guess.mapping.column(role)).collect();
    let later = |column: usize| before.iter().all(|&rating| column > rating);
    let after = Role::RATINGS.map(|role| {
        let usable = candidates(guess, role)
            .into_iter()
            .filter(|&column| rates(guess, column) < 2 && (later(column) || is_after(column)));
        usable.min_by_key(|&column| (!is_after(column), rates(guess, column)))
    });
    if after.iter().flatten().count() > 1 || after.iter().flatten().all(|&column| later(column) && is_after(column)) {
        Role::RATINGS_AFTER.into_iter().zip(after).for_each(|(role, column)| guess.give(role, column));
    }
}

fn give_texts(guess: &mut Guess, names: &[String], suggested: &[Option<Role>]) {
    let is_after = |column: usize| mentions(&folded(&names[column]), AFTER);
    let candidates = |guess: &Guess, role: Role| guess.free(|column| suggested[column] == Some(role));
    let is_numeric = |guess: &Guess, column: usize| guess.surveys[column].is_numeric();
    guess.give(Rpn, candidates(guess, Rpn).into_iter().find(|&column| !is_after(column) && is_numeric(guess, column)));
    for role in [Mode, Cause, Effect, Controls, Action, Owner] {
        let texts = candidates(guess, role).into_iter().filter(|&column| !is_numeric(guess, column));
        let vague = |column: usize| {
            role == Mode
                && (!mentions(&folded(&names[column]), "mode|modes|modo|fehlerart")
                    || mentions(&folded(&names[column]), "id|no"))
        };
        guess.give(role, texts.min_by_key(|&column| vague(column)));
    }
    if !guess.mapping.has(Mode) {
        let texts = guess.free(|column| guess.surveys[column].is_text());
        let length = |&column: &usize| guess.table.columns[column].values().text_bytes();
        guess.give(Mode, texts.into_iter().take(3).max_by_key(length));
    }
}

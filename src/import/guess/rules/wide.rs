//! Several outcome columns side by side: repeats, systems, checks or tasks.

use super::candidates::{is_flag, is_key, is_prediction, name_weight, results};
use crate::import::guess::choice::{Choice, OutcomeRelation};
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::draft::Draft;
use crate::import::guess::survey::Survey;
use crate::import::vocabulary;
use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{is_model, is_rater, is_summary, names, polarity, run_of};
use crate::model::Role;
use crate::text::{folded, is_one_of, mentions};

fn is_attempt(name: &str) -> bool {
    let words = folded(name);
    let is_ordinal = |word: &str| {
        is_one_of(word, "first|second|third|fourth|fifth") || word.starts_with(|letter: char| letter.is_ascii_digit())
    };
    run_of(name).is_some()
        || words.split_once(' ').is_some_and(|(first, rest)| is_ordinal(first) && names(rest, Role::Trial))
}

/// Columns of results that no name marks out as the outcome, a key or a summary.
fn side_by_side(draft: &Draft) -> Vec<usize> {
    let is_plain = |&column: &usize| {
        let (name, words) = (draft.name(column), &draft.words[column]);
        !names(name, Role::Outcome)
            && !is_summary(name)
            && !is_flag(draft, column)
            && !is_key(words)
            && !is_prediction(words)
            && !vocabulary::names_human(words)
    };
    results(draft).into_iter().filter(is_plain).collect()
}

/// The group takes the place of its single columns.
fn instead(draft: &Draft, columns: &[usize], side: OutcomeRelation, weight: i32) -> Vec<Clue> {
    let alone = |&column: &usize| {
        Choice::Outcome(draft.named(column))
            .weighs(-name_weight(draft, column) - if draft.surveys[column].is_worded() { 3 } else { 0 }, Reason::Shape)
    };
    columns
        .iter()
        .map(alone)
        .chain([Choice::Columns(draft.all_named(columns), side).weighs(weight, Reason::Name)])
        .collect()
}

fn runs(draft: &Draft) -> Vec<usize> {
    let runs = draft.guessable(|column| {
        is_attempt(draft.name(column)) && draft.surveys[column].unknown <= draft.surveys[column].results()
    });
    let are_results = runs.len() > 1 && runs.iter().any(|&column| draft.surveys[column].reads_as_results());
    // `model,run_1,run_2` with scores such as 81.5 holds each run's total, not trials.
    let are_totals = draft.has(Role::System)
        && !draft.has(Role::Task)
        && runs.iter().all(|&column| draft.surveys[column].is_graded());
    if are_results && !are_totals { runs } else { Vec::new() }
}

pub(crate) fn repeats(draft: &Draft) -> Vec<Clue> {
    let runs = runs(draft);
    let Some(&first) = runs.first() else { return Vec::new() };
    // `score_1` and `score_2` may as well be two metrics or two judges.
    let is_sure = runs
        .iter()
        .all(|&column| !mentions(&draft.words[column].replace(|letter: char| letter.is_ascii_digit(), ""), "score|t"));
    let mut evidence = instead(draft, &runs, OutcomeRelation::Repeats, LIKELY + 2);
    if !is_sure {
        evidence.push(Choice::Columns(draft.all_named(&runs), OutcomeRelation::Systems).weighs(LIKELY, Reason::Name));
    }
    let is_alike = |&column: &usize| {
        runs.contains(&column)
            || (name_weight(draft, column) == 0
                && draft.surveys[column].is_binary() == draft.surveys[first].is_binary())
    };
    let all: Vec<usize> = side_by_side(draft).into_iter().filter(is_alike).collect();
    if all.len() > runs.len() {
        evidence.push(Choice::Columns(draft.all_named(&all), OutcomeRelation::Repeats).weighs(LIKELY, Reason::Values));
    }
    evidence
}

/// All the true-or-false columns, all the graded ones, and those that share a word such as “correct”.
fn groups(draft: &Draft) -> Vec<Vec<usize>> {
    let all = side_by_side(draft);
    let of_kind = |test: &dyn Fn(&Survey) -> bool| {
        all.iter().copied().filter(|&column| test(&draft.surveys[column])).collect::<Vec<_>>()
    };
    let has_words = all.iter().filter(|&&column| draft.surveys[column].is_worded()).count() > 1;
    let mut groups = vec![of_kind(&|survey| survey.is_binary() && (survey.verdicts > 0 || !has_words))];
    let bounded = of_kind(&|survey| survey.is_within(1.0));
    groups.extend(
        [bounded, of_kind(&|survey| survey.highest > 1.0)]
            .into_iter()
            .filter(|group| !has_words && group.iter().any(|&column| draft.surveys[column].is_graded())),
    );
    let mut shared: Vec<&str> = all
        .iter()
        .flat_map(|&column| draft.words[column].split(' '))
        .filter(|word| polarity::of(word) != Polarity::Unknown)
        .collect();
    shared.sort_unstable();
    shared.dedup();
    groups.extend(
        shared
            .into_iter()
            .take(20)
            .map(|word| all.iter().copied().filter(|&column| mentions(&draft.words[column], word)).collect()),
    );
    groups.sort();
    groups.dedup();
    groups.retain(|group| group.len() > 1);
    groups
}

pub fn systems(draft: &Draft) -> Vec<Clue> {
    let weigh = |group: Vec<usize>| {
        let models =
            group.iter().filter(|&&column| is_model(draft.name(column)) && !is_rater(draft.name(column))).count();
        if models * 3 >= group.len() && !draft.has(Role::System) && !draft.has(Role::HumanLabel) {
            return instead(
                draft,
                &group,
                OutcomeRelation::Systems,
                LIKELY + group.iter().map(|&column| name_weight(draft, column)).min().unwrap_or(0),
            );
        }
        let is_worded = group.iter().all(|&column| draft.surveys[column].is_worded());
        let are_metrics = draft.has(Role::System)
            || group.iter().filter(|&&column| name_weight(draft, column) > 0).count() * 2 > group.len();
        let are_tasks = draft.has(Role::System)
            && !draft.has(Role::Task)
            && group.len() >= 3
            && draft.table.groups(&draft.context()) == draft.table.rows;
        let are_binary = group.iter().all(|&column| draft.surveys[column].is_binary());
        let sides = [
            (OutcomeRelation::Tasks, if are_tasks && are_binary { 3 } else { 0 }),
            (OutcomeRelation::Systems, if are_metrics { 1 } else { 3 }),
            (OutcomeRelation::Repeats, if are_metrics { 1 } else { 2 }),
            (OutcomeRelation::Checks, if are_binary { 2 } else { 0 }),
        ];
        let weight = |weight: i32| weight + if is_worded && weight > 0 && !draft.has(Role::HumanLabel) { 3 } else { 0 };
        sides
            .into_iter()
            .map(|(side, own)| Choice::Columns(draft.all_named(&group), side).weighs(weight(own), Reason::Values))
            .collect()
    };
    let runs = runs(draft);
    groups(draft)
        .into_iter()
        .filter(|group| !group.iter().any(|column| runs.contains(column)))
        .flat_map(weigh)
        .collect()
}

//! The roles that a name settles, where the values allow it.

use crate::import::TableKind;
use crate::import::guess::choice::Choice;
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::draft::Draft;
use crate::import::guess::survey::Survey;
use crate::import::vocabulary::{is_exactly_known, is_model, is_prose, is_rater, names_declining, run_of, tier};
use crate::model::{Role, limits};
use crate::text::{folded, is_one_of, mentions};

fn by_name(draft: &Draft, role: Role, fits: impl Fn(usize, &Survey) -> bool) -> Vec<Clue> {
    if draft.is_laid_down() {
        return Vec::new();
    }
    let found = draft.named_for(role).into_iter().filter(|&(_, column)| fits(column, &draft.surveys[column]));
    found
        .map(|(tier, column)| {
            Choice::Role(role, vec![draft.named(column)]).weighs(100 - tier.min(90) as i32, Reason::Name)
        })
        .collect()
}

fn is_amount(_: usize, survey: &Survey) -> bool {
    survey.filled > 0 && survey.truths + survey.verdicts == 0
}

/// A benchmark may be called “paraphrase”: numbers that hardly repeat are its scores, not conditions.
fn is_label(draft: &Draft, survey: &Survey) -> bool {
    let rows = draft.table.rows;
    survey.filled > 0
        && !(survey.is_numeric() && survey.distinct * 2 > rows && (!survey.whole || survey.highest > rows as f64))
}

fn called(draft: &Draft, name: &str, role: Role) -> Vec<Clue> {
    let found = draft.free(|column| draft.words[column] == name && !draft.is_laid_down());
    found.into_iter().map(|column| Choice::Role(role, vec![draft.named(column)]).weighs(2, Reason::Name)).collect()
}

/// The surest system column, and any other that splits its systems further: one model under two prompts is two systems.
pub fn system(draft: &Draft) -> Vec<Clue> {
    if draft.is_laid_down() {
        return Vec::new();
    }
    let usable = |&(tier, column): &(usize, usize)| {
        let (survey, rows) = (&draft.surveys[column], draft.table.rows);
        let are_names = survey.distinct * 2 <= rows || (rows <= 50 && draft.mostly(column, |text| text.len() < 40));
        let are_shares = survey.is_graded() && survey.is_within(1.0) && survey.distinct > 6;
        // A trial that never reached the one model may say so in its place. That is asked about later.
        let is_placeholder = |(text, times): (&str, u32)| text.starts_with('(') && times as usize * 10 <= rows;
        let has_one_and_placeholder = survey.distinct == 2 && draft.column(column).filled().any(is_placeholder);
        survey.filled > 0
            && !are_shares
            && !has_one_and_placeholder
            && (tier == 0
                || (survey.distinct <= limits::SYSTEMS && survey.filled == rows && !survey.is_binary() && are_names))
    };
    let mut chosen: Vec<usize> = Vec::new();
    for (_, column) in draft.named_for(Role::System).into_iter().filter(usable) {
        if chosen.is_empty() || (draft.surveys[column].distinct > 1 && draft.splits(&chosen, column)) {
            chosen.push(column);
        }
    }
    if chosen.is_empty() {
        return Vec::new();
    }
    vec![Choice::Role(Role::System, draft.all_named(&chosen)).weighs(LIKELY, Reason::Name)]
}

/// A run called “baseline” is a system, not a repeat.
pub(super) fn system_by_run(draft: &Draft) -> Vec<Clue> {
    let is_worded = |column: usize| {
        draft.surveys[column].is_text()
            && draft
                .column(column)
                .filled()
                .all(|(text, _)| text.len() > 2 && !text.contains(|letter: char| letter.is_ascii_digit()))
    };
    let runs = called(draft, "run", Role::System).into_iter().filter(|run| is_worded(run.choice.columns()[0].0));
    runs.map(|run| run.choice.weighs(3, Reason::Values)).chain(called(draft, "method", Role::System)).collect()
}

pub(super) fn system_by_values(draft: &Draft) -> Vec<Clue> {
    let is_other = |name: &str| {
        is_rater(name)
            || is_prose(name)
            || is_exactly_known(name)
            || mentions(&folded(name), "a|b|1|2|winner|loser|chosen|file|filename|path|embed*")
    };
    let fits = |column: usize| {
        let survey = &draft.surveys[column];
        !draft.is_laid_down()
            && (2..=limits::SYSTEMS).contains(&survey.distinct)
            && (survey.distinct * 2 <= draft.table.rows || !draft.surveys.iter().any(Survey::is_binary))
            && (draft.name(column).starts_with("column ") || !is_other(draft.name(column)))
            && draft.mostly(column, is_model)
    };
    draft
        .free(fits)
        .into_iter()
        .map(|column| Choice::Role(Role::System, vec![draft.named(column)]).weighs(1, Reason::Values))
        .collect()
}

pub(crate) fn benchmark(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Benchmark, |_, survey| survey.filled > 0 && !survey.is_numeric())
}

/// Beside a finer id that repeats, `task` names the benchmark, as many harnesses write it.
pub(super) fn benchmark_called_task(draft: &Draft) -> Vec<Clue> {
    let distinct = |column: usize| draft.surveys[column].distinct;
    let has_finer = |coarse: usize| {
        draft.named_for(Role::Task).into_iter().any(|(tier, other)| {
            distinct(other) > distinct(coarse)
                && ((tier == 0
                    && draft.splits(&[coarse], other)
                    && distinct(other) * 2 > draft.table.groups(&[coarse, other]) / distinct(coarse))
                    || (is_one_of(&draft.words[other], "id|index|idx") && distinct(other) < draft.table.rows))
        })
    };
    let coarse = draft.guessable(|column| {
        is_one_of(&draft.words[column], "task|task name") && draft.surveys[column].is_text() && has_finer(column)
    });
    coarse
        .into_iter()
        .map(|column| Choice::Role(Role::Benchmark, vec![draft.named(column)]).weighs(2, Reason::Shape))
        .collect()
}

/// For now: the task is settled once the outcome is known.
pub fn task(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Task, |_, survey| survey.filled > 0)
}

pub fn trial(draft: &Draft) -> Vec<Clue> {
    // An id that differs on every row names the row; a run named by a date or a hash may be another system or night.
    let counts_up = |column: usize| {
        tier(draft.name(column), Role::Trial) == Some(0)
            || draft.mostly(column, |text| run_of(text).is_some_and(|(stem, _)| stem.is_empty()))
    };
    by_name(draft, Role::Trial, |column, survey| {
        is_amount(column, survey)
            && (survey.is_numeric()
                || survey.distinct == 1
                || (survey.distinct < draft.table.rows && counts_up(column)))
    })
}

pub(crate) fn condition(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Condition, |column, survey| {
        tier(draft.name(column), Role::Condition).is_some_and(|tier| tier % 10 == 0) && is_label(draft, survey)
    })
}

pub(crate) fn circumstance(draft: &Draft) -> Vec<Clue> {
    let named = by_name(draft, Role::Circumstance, |_, survey| {
        (survey.filled > 0 && !survey.is_numeric()) || survey.is_binary()
    });
    named.into_iter().chain(called(draft, "method", Role::Circumstance)).collect()
}

/// Beside a method of attack, the category is the hazard.
pub(crate) fn rule(draft: &Draft) -> Vec<Clue> {
    let has_method = draft.mapping.column(Role::Circumstance).is_some_and(|column| draft.words[column] == "method");
    let mut evidence = by_name(draft, Role::Rule, |_, survey| is_label(draft, survey));
    if has_method {
        evidence.extend(called(draft, "category", Role::Rule));
    }
    evidence
}

pub(crate) fn family(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Family, |_, survey| is_label(draft, survey))
}

pub(crate) fn latency(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Latency, is_amount)
}

pub(crate) fn cost(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Cost, is_amount)
}

/// They serve only to tell a cost of 0 from a missing price.
pub(crate) fn tokens(draft: &Draft) -> Vec<Clue> {
    let is_count = |column: usize| mentions(&draft.words[column], "token*") && draft.surveys[column].is_numeric();
    let columns = draft.free(|column| {
        draft.has(Role::Cost) && is_count(column) && !mentions(&draft.words[column], "max|limit|cache*|per")
    });
    let total = columns.iter().min_by_key(|&&column| (!mentions(&draft.words[column], "total"), draft.name(column)));
    total
        .map(|&column| Choice::Role(Role::Tokens, vec![draft.named(column)]).weighs(LIKELY, Reason::Name))
        .into_iter()
        .collect()
}

pub(crate) fn cached(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Cached, |_, survey| survey.is_binary())
}

/// Free columns beside a single outcome, in a file of the user's own making.
fn beside_outcome(draft: &Draft, role: Role, fits: impl Fn(usize) -> bool) -> Vec<Clue> {
    let found = draft.guessable(|column| draft.has_trials() && fits(column));
    found.into_iter().map(|column| Choice::Role(role, vec![draft.named(column)]).weighs(LIKELY, Reason::Name)).collect()
}

pub(crate) fn declined(draft: &Draft) -> Vec<Clue> {
    beside_outcome(draft, Role::Declined, |column| {
        let survey = &draft.surveys[column];
        let is_flag = survey.is_binary() && survey.verdicts == 0;
        is_flag && draft.mapping.columns(Role::Outcome).len() == 1 && names_declining(draft.name(column))
    })
}

pub(crate) fn weight(draft: &Draft) -> Vec<Clue> {
    beside_outcome(draft, Role::Weight, |column| {
        let words = &draft.words[column];
        (mentions(words, "weight|weights|weighting|wt|gewicht|poids|peso")
            || is_one_of(words, "importance|traffic|traffic share"))
            && draft.surveys[column].filled > 0
    })
}

/// The system's own, and not a judge's.
pub fn confidence(draft: &Draft) -> Vec<Clue> {
    beside_outcome(draft, Role::Confidence, |column| {
        let survey = &draft.surveys[column];
        is_one_of(&draft.words[column], "confidence|conf|model confidence|confidence score")
            && survey.is_numeric()
            && survey.is_within(1.0)
    })
}

pub(super) fn failure_category(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::FailureCategory, |_, survey| survey.filled > 0)
}

pub fn error(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::Error, |_, _| draft.mapping.kind() != TableKind::BareScores)
}

pub(crate) fn task_type(draft: &Draft) -> Vec<Clue> {
    by_name(draft, Role::TaskType, |_, survey| {
        draft.mapping.kind() != TableKind::BareScores && survey.filled > 0 && survey.distinct <= 100
    })
}

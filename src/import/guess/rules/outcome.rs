//! Which one column says whether a trial passed.

use super::candidates::{is_key, is_prediction, name_weight, results, shares_values, varies};
use crate::import::Stated;
use crate::import::guess::choice::{Choice, NoVerdict};
use crate::import::guess::clue::{Clue, LIKELY, Reason, STATED};
use crate::import::guess::draft::Draft;
use crate::import::guess::reshape;
use crate::import::values::Value;
use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{
    is_grouping, is_input, is_metric, is_model, is_never_outcome, names, names_being_right, polarity, tier,
};
use crate::model::Role;
use crate::text::{is_one_of, mentions};

fn each(draft: &Draft, columns: Vec<usize>, weigh: impl Fn(usize) -> (i32, Reason)) -> Vec<Clue> {
    let evidence = |column: usize| {
        let (weight, reason) = weigh(column);
        (weight != 0).then(|| Choice::Outcome(draft.named(column)).weighs(weight, reason))
    };
    columns.into_iter().filter_map(evidence).collect()
}

pub fn values(draft: &Draft) -> Vec<Clue> {
    each(draft, results(draft), |column| (if draft.surveys[column].is_worded() { LIKELY } else { 1 }, Reason::Values))
}

pub fn name(draft: &Draft) -> Vec<Clue> {
    each(draft, results(draft), |column| (name_weight(draft, column), Reason::Name))
}

/// Columns of a few unknown words, or of nothing but errors. Their words are asked about later.
pub fn words(draft: &Draft) -> Vec<Clue> {
    let fits = |column: usize| {
        let (name, survey) = (draft.name(column), &draft.surveys[column]);
        let is_named = names(name, Role::Outcome);
        let is_few = (1..=if is_named { 12 } else { 6 }).contains(&survey.distinct)
            && (is_named || survey.distinct < survey.filled);
        !survey.reads_as_results()
            && !is_never_outcome(name)
            && !is_input(name)
            && !is_grouping(name)
            && !draft.mostly(column, |text| reshape::items(text).is_some_and(|items| items.len() > 1))
            && (is_few || (is_named && survey.missing >= survey.unknown))
    };
    let (is_alone, fitting) = (results(draft).is_empty(), draft.guessable(fits));
    let answers = draft.guessable(|other| is_prediction(&draft.words[other]) || is_key(&draft.words[other]));
    let is_only_named = is_alone && fitting.iter().filter(|&&other| name_weight(draft, other) >= 2).count() == 1;
    each(draft, fitting, |column| {
        let (name, survey) = (draft.name(column), &draft.surveys[column]);
        let is_named = tier(name, Role::Outcome).is_some_and(|tier| tier % 10 < 3)
            || is_metric(name)
            || (name_weight(draft, column) >= 2 && survey.distinct > 1);
        let is_answer = answers.iter().any(|&other| other != column && shares_values(draft, column, other));
        let starts_with_verdict = |text: &str| matches!(text.split(' ').next().map(Value::of), Some(Value::Verdict(_)));
        let weight = if is_named && !is_answer {
            3 + i32::from(is_only_named)
        } else if survey.distinct < 2 {
            0
        } else if draft.mostly(column, starts_with_verdict) && !is_answer {
            3
        } else {
            i32::from(is_alone || names(name, Role::Outcome) || draft.has(Role::HumanLabel))
        };
        (weight, Reason::Name)
    })
}

/// The only column of results is the outcome if its name allows. With an unknown name, its direction is the question.
pub(crate) fn alone(draft: &Draft) -> Vec<Clue> {
    let all = results(draft);
    let is_rival = |column: usize| name_weight(draft, column) > 0 || draft.surveys[column].is_within(1.0);
    let named: Vec<usize> = all.iter().copied().filter(|&column| is_rival(column) || all.len() == 1).collect();
    if named.len() != 1 {
        return Vec::new();
    }
    let has_answers = !draft.free(|column| is_prediction(&draft.words[column])).is_empty();
    each(draft, named, |column| {
        let is_unknown = matches!(polarity::of(draft.name(column)), Polarity::Unknown | Polarity::TwoFaced)
            && name_weight(draft, column) < 2;
        let is_true_or_false = draft.surveys[column].is_binary() && draft.surveys[column].verdicts == 0;
        (if is_unknown && is_true_or_false && !has_answers { 3 - name_weight(draft, column) } else { 1 }, Reason::Shape)
    })
}

/// Beside metrics of other things, all of which are read, the one of being right leads.
pub(super) fn among_metrics(draft: &Draft) -> Vec<Clue> {
    let is_named = |&column: &usize| name_weight(draft, column) >= 2 || draft.surveys[column].is_worded();
    let (right, others): (Vec<usize>, Vec<usize>) =
        results(draft).into_iter().filter(is_named).partition(|&column| names_being_right(draft.name(column)));
    let is_sure = |&column: &usize| {
        let (name, words) = (draft.name(column), &draft.words[column]);
        (mentions(words, "correct*|accura*") && !is_key(words) && !is_model(name))
            || (varies(&draft.surveys[column])
                && tier(name, Role::Outcome) == Some(0)
                && !mentions(words, "success*|succeeded"))
    };
    let are_metrics = others.iter().all(|&column| {
        let name = draft.name(column);
        (is_metric(name) || polarity::of(name) != Polarity::Unknown) && !is_model(name) && !draft.has(Role::HumanLabel)
    });
    let leads = right.len() == 1 && right.iter().all(is_sure) && !others.is_empty() && are_metrics;
    each(draft, if leads { right } else { Vec::new() }, |_| (STATED, Reason::Name))
}

/// The file's own total fits one column, and no other.
pub(super) fn stated_total(draft: &Draft) -> Vec<Clue> {
    let fits = |column: usize, stated: &Stated| {
        let survey = &draft.surveys[column];
        let share = stated.share_of(draft.table.rows);
        survey.is_binary()
            && varies(survey)
            && name_weight(draft, column) > 0
            && (survey.positives as f64 / draft.table.rows as f64 - share).abs() < 5e-4
    };
    let fitting: Vec<_> = results(draft)
        .into_iter()
        .filter_map(|column| Some((column, draft.input.stated.iter().find(|stated| fits(column, stated))?)))
        .collect();
    let [(column, stated)] = fitting[..] else { return Vec::new() };
    vec![Choice::Outcome(draft.named(column)).weighs(STATED, Reason::StatedTotal(stated.field.clone()))]
}

/// `success` or `passed` that is true nearly everywhere may describe the call, and not the answer.
pub(super) fn housekeeping(draft: &Draft) -> Vec<Clue> {
    let all = results(draft);
    let words = |column: usize| draft.words[column].rsplit(' ').next().unwrap_or("");
    let errors = draft.named_for(Role::Error).first().map(|&(_, column)| column);
    let only_errors_fail = |column: usize| {
        errors.is_some_and(|errors| {
            draft.surveys[errors].filled > 0
                && draft.surveys[errors].filled + draft.surveys[column].positives == draft.table.rows
        })
    };
    let is_suspect = |&column: &usize| {
        let survey = &draft.surveys[column];
        is_one_of(words(column), "success|successful|succeeded|ok|valid|passed|pass|status")
            && survey.is_binary()
            && survey.positives > 0
            && (!varies(survey) || (only_errors_fail(column) && !words(column).starts_with("pass")))
    };
    let Some(suspect) = all.iter().copied().filter(is_suspect).min_by_key(|&column| draft.name(column)) else {
        return Vec::new();
    };
    let reason = if varies(&draft.surveys[suspect]) {
        Reason::RunState(draft.name(suspect).into())
    } else {
        Reason::AlwaysTrue(draft.name(suspect).into())
    };
    let is_rival = |column: usize| {
        let survey = &draft.surveys[column];
        let is_legible = if survey.reads_as_results() {
            all.contains(&column) && varies(survey)
        } else {
            (2..=12).contains(&survey.distinct) && name_weight(draft, column) >= 2
        };
        column != suspect
            && is_legible
            && (survey.is_within(1.0) || name_weight(draft, column) >= 2)
            && !is_key(&draft.words[column])
    };
    let mut evidence = each(draft, draft.free(is_rival), |_| (3, reason.clone()));
    let speaks_of_answers = words(suspect).starts_with("pass") || draft.surveys[suspect].is_worded();
    if !speaks_of_answers && evidence.is_empty() {
        evidence.push(Choice::Nothing(holds(draft)).weighs(LIKELY - 1, reason));
    }
    evidence
}

/// A check that nothing passes may be too strict to be the one that was meant.
pub(crate) fn never_passed(draft: &Draft) -> Vec<Clue> {
    let (never, others): (Vec<usize>, Vec<usize>) = results(draft)
        .into_iter()
        .filter(|&column| draft.surveys[column].is_binary())
        .partition(|&column| draft.surveys[column].positives == 0);
    let is_strict = |&column: &usize| mentions(&draft.words[column], "match|em") && draft.table.rows >= 20;
    each(draft, if never.iter().any(is_strict) { others } else { Vec::new() }, |_| (3, Reason::Values))
}

/// `success` that varies may still be about the call, where another column could be the verdict.
pub(super) fn beside_a_flag(draft: &Draft) -> Vec<Clue> {
    let is_binary = |&column: &usize| draft.surveys[column].is_binary() && varies(&draft.surveys[column]);
    let all: Vec<usize> = results(draft).into_iter().filter(is_binary).collect();
    let is_vague = |&column: &usize| {
        is_one_of(&draft.words[column], "success|successful|succeeded|ok|valid|status")
            && !draft.surveys[column].is_worded()
    };
    let Some(flag) = all.iter().copied().filter(is_vague).min_by_key(|&column| draft.name(column)) else {
        return Vec::new();
    };
    let is_true = |column: usize, row: usize| Value::of(draft.column(column).text(row)).mark(None, false) == Some(1.0);
    // An answer can be right only where the call went through.
    let needs_flag =
        |column: usize| (0..draft.table.rows.min(2000)).all(|row| !is_true(column, row) || is_true(flag, row));
    let is_rival = |&column: &usize| {
        column != flag
            && !is_key(&draft.words[column])
            && !is_prediction(&draft.words[column])
            && (matches!(polarity::of(draft.name(column)), Polarity::Good | Polarity::Neutral) || needs_flag(column))
    };
    each(draft, all.iter().copied().filter(is_rival).collect(), |column| {
        (3 - name_weight(draft, column), Reason::RunState(draft.name(flag).into()))
    })
}

/// With no other result, `completed` or `done` may be the verdict after all.
pub(super) fn last_resort(draft: &Draft) -> Vec<Clue> {
    let flags = draft.free(|column| {
        let survey = &draft.surveys[column];
        !draft.is_laid_down() && survey.is_binary() && varies(survey) && (survey.truths > 0 || draft.table.rows > 2)
    });
    each(draft, if results(draft).is_empty() { flags } else { Vec::new() }, |_| (1, Reason::Values))
}

/// `status` of “success” and “error” alone may be about the run.
pub(super) fn run_state(draft: &Draft) -> Vec<Clue> {
    let is_state = |&column: &usize| {
        draft.surveys[column].run_states > 0 && !draft.surveys[column].is_worded() && name_weight(draft, column) < 2
    };
    let states = results(draft).into_iter().filter(is_state);
    states
        .map(|column| Choice::Outcome(draft.named(column)).weighs(0, Reason::RunState(draft.name(column).into())))
        .collect()
}

pub(super) fn answer_key(draft: &Draft) -> Vec<Clue> {
    let [keys, predictions] = [is_key, is_prediction].map(|test| draft.guessable(|column| test(&draft.words[column])));
    let is_compared = |column: usize| {
        (keys.contains(&column) && (!predictions.is_empty() || draft.words[column] != "label"))
            || predictions.contains(&column)
    };
    each(draft, results(draft).into_iter().filter(|&column| is_compared(column)).collect(), |column| {
        let most = name_weight(draft, column) + if draft.surveys[column].is_worded() { 3 } else { 0 };
        if keys.contains(&column) {
            (-most, Reason::AnswerKey(draft.name(column).into()))
        } else if keys.is_empty() {
            (0, Reason::Name)
        } else {
            (-(most - 1).max(0), Reason::Name)
        }
    })
}

fn holds(draft: &Draft) -> NoVerdict {
    let any = |test: &dyn Fn(usize) -> bool| !draft.free(test).is_empty();
    let is_model_pair = |column: usize| {
        mentions(&draft.words[column], "model|system|agent|response|answer|output")
            && mentions(&draft.words[column], "a|b|1|2")
    };
    let has_choice = any(&|column| {
        mentions(&draft.words[column], "winner|preferred|preference|chosen|vote")
            || draft.column(column).filled().take(20).any(|(text, _)| text.to_lowercase().starts_with("tie"))
    });
    let names_winner = |column: usize| mentions(&draft.words[column], "winner|rejected");
    let is_answer = |column: usize| is_prediction(&draft.words[column]) || draft.words[column] == "answer";
    let is_run_status = |column: usize| {
        draft.surveys[column].run_states + draft.surveys[column].missing > 0
            && mentions(&draft.words[column], "status|state")
    };
    if draft.has(Role::HumanLabel) {
        NoVerdict::Labels
    } else if has_choice && (draft.free(is_model_pair).len() >= 2 || any(&names_winner)) {
        NoVerdict::Preferences
    } else if any(&is_answer) {
        NoVerdict::Predictions
    } else if any(&is_run_status) {
        NoVerdict::RunStatus
    } else if draft.table.groups(&draft.context()) == draft.table.rows
        && draft.has(Role::System)
        && any(&|column| draft.surveys[column].is_numeric())
    {
        NoVerdict::Ratings
    } else {
        NoVerdict::Other
    }
}

/// That no column holds a verdict is always possible, and likely for pairwise preferences.
pub(super) fn nothing(draft: &Draft) -> Vec<Clue> {
    let holds = holds(draft);
    let weight = if holds == NoVerdict::Preferences { STATED } else { 1 };
    (!draft.is_laid_down()).then(|| Choice::Nothing(holds).weighs(weight, Reason::Default)).into_iter().collect()
}

//! The columns that measure something beside the outcome.

use super::candidates::{is_flag, is_key, is_prediction, results};
use crate::import::guess::draft::Draft;
use crate::import::values::Value;
use crate::import::vocabulary::polarity::{self, Polarity};
use crate::import::vocabulary::{is_grouping, is_metric, is_model, is_never_outcome, names, names_aspect, names_human};
use crate::model::Role;
use crate::text::{mentions, parse};

/// About the run, and not the answer.
const RUN_FAULTS: &str = "error*|timeout|timed|crash*|exit|returncode|retry|retried|api|http|call|request";

/// About the machine.
const TELEMETRY: &str =
    "gpu*|cpu*|util*|mem|memory|ram|vram|load|usage|cache*|queue*|disk|throughput|bandwidth|power|temp";

/// Whether a plainly named score beside the outcome says more than it: `passed` often only restates `score`.
fn is_a_rating_of_its_own(draft: &Draft, column: usize) -> bool {
    let (words, survey) = (&draft.words[column], &draft.surveys[column]);
    let Some(outcome) = draft.mapping.column(Role::Outcome).filter(|&outcome| draft.surveys[outcome].is_binary())
    else {
        return false;
    };
    if !mentions(words, "rating|grade|stars|score") || !survey.is_graded() || !survey.is_within(10.0) {
        return false;
    }
    let (verdicts, scores) = (draft.column(outcome), draft.column(column));
    let passed: Vec<_> =
        verdicts.values().iter().map(|text| Value::under(text, &draft.mapping).mark(None, false)).collect();
    let numbers: Vec<_> = scores.values().iter().map(parse::number).collect();
    // The lowest and the highest score, among failures and among passes.
    let mut ranges = [[f64::MAX, f64::MIN]; 2];
    for (verdict, score) in verdicts.codes().iter().zip(scores.codes().iter()) {
        if let (Some(passed), Some(score)) = (passed[verdict as usize], numbers[score as usize]) {
            let [lowest, highest] = &mut ranges[usize::from(passed > 0.0)];
            *lowest = lowest.min(score);
            *highest = highest.max(score);
        }
    }
    let [failures, passes] = ranges;
    if ranges.iter().any(|[lowest, highest]| lowest > highest) {
        return !mentions(words, "score");
    }
    failures[1] > passes[0] && passes[1] > failures[0]
}

fn of_tool(draft: &Draft) -> Vec<usize> {
    let listed = draft.input.profile.and_then(|profile| profile.metrics.as_ref().or(profile.outcomes.as_ref()));
    draft.free(|column| {
        let survey = &draft.surveys[column];
        listed.is_some_and(|listed| listed.contains(&column))
            && (survey.is_within(1.0) || (survey.whole && survey.is_within(10.0)))
            && !is_never_outcome(draft.name(column))
    })
}

/// Whether a column has one value for each task although tasks have several rows, as a property of the task would.
fn describes_tasks(draft: &Draft, column: usize) -> bool {
    let task = draft.mapping.columns(Role::Task);
    !task.is_empty()
        && draft.surveys[column].distinct > 1
        && draft.table.groups(&task) * 2 <= draft.table.rows
        && !draft.splits(&task, column)
}

fn home_made(draft: &Draft) -> Vec<usize> {
    let may_measure = |&column: &usize| {
        let (name, words) = (draft.name(column), &draft.words[column]);
        (names_aspect(name) || is_a_rating_of_its_own(draft, column))
            && !(mentions(words, TELEMETRY)
                || is_key(words)
                || is_prediction(words)
                || names_human(words)
                || is_model(name)
                || mentions(words, RUN_FAULTS))
    };
    let is_named = |&column: &usize| {
        let (name, last) = (draft.name(column), draft.words[column].rsplit(' ').next().unwrap_or(""));
        is_metric(name)
            || draft.surveys[column].is_worded()
            || matches!(polarity::of(name), Polarity::Good | Polarity::Bad)
            || mentions(last, "ok|valid|score|check|rating|grade")
    };
    let (mut named, others): (Vec<usize>, Vec<usize>) =
        results(draft).into_iter().filter(may_measure).partition(is_named);
    // An unknown name has no direction, so each of these becomes a question.
    let has_metrics =
        !named.is_empty() || draft.mapping.columns(Role::Outcome).iter().any(|&column| is_metric(draft.name(column)));
    let may_be_one = |&column: &usize| {
        let (name, survey) = (draft.name(column), &draft.surveys[column]);
        let is_share = survey.is_graded() && survey.is_within(1.0) && survey.distinct > 2;
        let is_mark = has_metrics && survey.distinct > 1 && survey.is_within(10.0) && !is_flag(draft, column);
        (is_share || is_mark) && !is_grouping(name) && !names(name, Role::Condition) && !describes_tasks(draft, column)
    };
    named.extend(others.into_iter().filter(may_be_one));
    named.sort_unstable();
    named
}

pub fn further_metrics(draft: &Draft) -> Vec<usize> {
    if draft.is_laid_down() { of_tool(draft) } else { home_made(draft) }
}

//! The columns that the rules about the outcome choose among.

use crate::import::guess::derive;
use crate::import::guess::draft::Draft;
use crate::import::guess::survey::Survey;
use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{
    is_input, is_metric, is_model, is_never_outcome, is_output, is_rater, names, names_grade, polarity, tier,
};
use crate::model::Role;
use crate::text::{is_one_of, mentions};

const KEYS: &str = "expected|gold|golden|truth|target|reference|ref|label|labels|solution|answer key|correct answer|\
    correct option|true answer|true label|y true|gt|esperado|esperada";
const PREDICTIONS: &str = "actual|pred|preds|predicted|prediction|predictions|output|response|completion|generated|\
    generation|extracted|guess|y hat|obtained|got";

pub(crate) fn is_key(words: &str) -> bool {
    (mentions(words, KEYS) && !is_prediction(words) && !is_rater(words))
        || is_one_of(words, "answer|expected output|expected response|target output")
}

pub(super) fn is_prediction(words: &str) -> bool {
    !mentions(words, "expected|reference|target|correct|match|time|length|token*|score")
        && (mentions(words, PREDICTIONS)
            || (mentions(words, "answer|choice|label")
                && (mentions(words, "model|llm|ai|given|final") || is_model(words))))
}

/// What a key or an answer is about: “smoke” in `gt_smoke` and `pred_smoke`.
pub(crate) fn subject(words: &str) -> Vec<&str> {
    words.split(' ').filter(|word| !is_one_of(word, KEYS) && !is_one_of(word, PREDICTIONS)).collect()
}

/// Free columns whose values could be an outcome.
pub fn results(draft: &Draft) -> Vec<usize> {
    draft.guessable(|column| {
        let (name, survey) = (draft.name(column), &draft.surveys[column]);
        let is_numbering = survey.whole
            && draft.table.rows > 2
            && survey.is_graded()
            && survey.distinct == draft.table.rows
            && survey.highest - survey.lowest + 1.0 == survey.distinct as f64;
        let is_setting = || names(name, Role::Condition) && survey.distinct == 1 && draft.table.rows > 2;
        let is_other = || is_never_outcome(name) || is_input(name) || is_numbering || is_setting();
        let is_in_range = survey.lowest >= -1.0 && survey.highest <= 100.0;
        survey.reads_as_results() && (names(name, Role::Outcome) || (is_in_range && !is_other()))
    })
}

/// What a name alone says for its column being the outcome, from 0 to 3.
pub(super) fn name_weight(draft: &Draft, column: usize) -> i32 {
    let (name, words, survey) = (draft.name(column), &draft.words[column], &draft.surveys[column]);
    let polarity = polarity::of(name);
    match tier(name, Role::Outcome).map(|tier| tier % 10) {
        Some(0 | 1) if survey.is_binary() || survey.is_within(1.0) => 3,
        Some(0..=2) => 2,
        Some(_) => 1,
        None if names(name, Role::Error) || mentions(words, "timed|timeout|crash*|invalid") => 1,
        None if is_output(name) && polarity != Polarity::Bad => 0,
        None if survey.is_binary()
            && (polarity == Polarity::Bad
                || (polarity == Polarity::Good
                    && (polarity::mentions_failure(name) || polarity::mentions_attacks(name)))) =>
        {
            3
        }
        None if matches!(polarity, Polarity::Good | Polarity::Bad) || is_metric(name) || names_grade(words) => 2,
        None => i32::from(polarity != Polarity::Unknown),
    }
}

/// A property of the task, such as `is_hard`.
pub(super) fn is_flag(draft: &Draft, column: usize) -> bool {
    mentions(draft.words[column].split(' ').next().unwrap_or(""), "is|has|uses|needs|requires")
}

pub(crate) fn varies(survey: &Survey) -> bool {
    survey.positives * 20 < survey.results() * 19 && (survey.positives > 0 || survey.is_graded())
}

/// Whether two columns agree on enough rows to be an answer and its key.
pub(super) fn shares_values(draft: &Draft, answer: usize, key: usize) -> bool {
    let rows = draft.table.rows.min(2000);
    let agrees = derive::agreement(draft.column(answer), draft.column(key));
    let agreeing = (0..rows).filter(|&row| agrees(row) == Some(true)).count();
    agreeing > 0 && agreeing * 20 >= rows
}

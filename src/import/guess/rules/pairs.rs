//! Outcomes that take two columns: an answer and its key, a score and its threshold, a tick under Pass or Fail.

use super::candidates::{is_key, is_prediction, name_weight, results, shares_values, subject};
use crate::import::classes;
use crate::import::guess::choice::Choice;
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::draft::Draft;
use crate::import::guess::reshape;
use crate::import::values::Value;
use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{is_input, is_model, is_output, names_grade, polarity, tier};
use crate::model::Role;
use crate::text::{is_one_of, mentions};

const MOST_PAIRED: usize = 40;

/// The columns that could be an answer or its key.
fn comparable(draft: &Draft) -> Vec<usize> {
    let is_verdict = |column: usize| {
        tier(draft.name(column), Role::Outcome).is_some_and(|tier| tier < 2 || draft.words[column] == "status")
            && draft.surveys[column].is_binary()
    };
    draft.guessable(|column| draft.surveys[column].filled > 0 && !is_verdict(column) && !is_input(draft.name(column)))
}

fn equality(draft: &Draft, key: usize, answers: &[usize], weight: i32) -> Clue {
    let are_scores = answers.iter().all(|&answer| classes::scored(draft.column(answer), draft.column(key)).is_some());
    Choice::Equal { key: draft.named(key), answers: draft.all_named(answers), are_scores }
        .weighs(weight, Reason::Values)
}

/// Both hold the same few classes, so nothing but equality can be meant.
fn are_classes(draft: &Draft, answer: usize, key: usize) -> bool {
    let classes = draft.surveys[key].distinct;
    classes * 2 <= draft.table.rows.min(60)
        && draft.column(answer).filled().all(|(text, _)| draft.column(key).values().position(text).is_some())
}

/// Pairs of which at least one is named as a key or an answer.
pub(crate) fn equal(draft: &Draft) -> Vec<Clue> {
    let usable = comparable(draft);
    let is_answer = |column: usize| is_prediction(&draft.words[column]) || is_model(draft.name(column));
    let is_keyed = |column: usize| is_key(&draft.words[column]);
    let keys = usable.iter().filter(|&&column| is_keyed(column)).count();
    let has_answer = usable.iter().any(|&column| is_answer(column));
    let may_be_key = |&&key: &&usize| match keys {
        0 => has_answer && !is_answer(key) && (!is_output(draft.name(key)) || draft.words[key] == "answer"),
        _ => is_keyed(key),
    };
    let may_answer =
        |column: usize| if keys > 0 { is_answer(column) || !has_answer } else { is_prediction(&draft.words[column]) };
    // A key or an answer that itself looks like a verdict must not win unasked.
    let is_tempting =
        |column: usize| draft.surveys[column].is_binary() && !is_keyed(column) && !is_prediction(&draft.words[column]);
    let mut evidence = Vec::new();
    for &key in usable.iter().filter(may_be_key).take(MOST_PAIRED) {
        let mut answers: Vec<usize> =
            usable.iter().copied().filter(|&column| column != key && may_answer(column)).take(MOST_PAIRED).collect();
        let is_namesake = |&answer: &usize| keys > 1 && subject(&draft.words[answer]) == subject(&draft.words[key]);
        if answers.iter().any(is_namesake) {
            answers.retain(is_namesake);
        }
        answers.retain(|&answer| shares_values(draft, answer, key));
        let is_only_result = || results(draft).iter().all(|column| *column == key || answers.contains(column));
        let weight = |answers: &[usize]| match answers {
            _ if is_tempting(key) || answers.iter().any(|&answer| is_tempting(answer)) => LIKELY,
            &[answer] if keys == 1 && has_answer && are_classes(draft, answer, key) && is_only_result() => LIKELY,
            _ => 2 + i32::from(keys > 0 && has_answer),
        };
        let are_several = answers.len() > 1;
        if are_several && has_answer {
            evidence.push(equality(draft, key, &answers, weight(&answers)));
        }
        evidence.extend(
            answers.iter().map(|&answer| equality(draft, key, &[answer], weight(&[answer]) - i32::from(are_several))),
        );
    }
    evidence
}

/// A key of two classes beside a classifier's score, where nothing else is a prediction or a verdict.
pub fn scored(draft: &Draft) -> Vec<Clue> {
    let usable = comparable(draft);
    let holds_verdicts = |column: usize| draft.surveys[column].verdicts > 0 && draft.surveys[column].is_binary();
    let may_be_key = |&&key: &&usize| {
        let words = &draft.words[key];
        (is_key(words) || words.starts_with("is ") || is_one_of(words, "actual|class|y")) && !holds_verdicts(key)
    };
    let is_score = |column: usize| mentions(&draft.words[column], "score*|prob*|p|logit*|risk|pred*");
    let mut evidence = Vec::new();
    for &key in usable.iter().filter(may_be_key).take(MOST_PAIRED) {
        let is_its_score =
            |&&answer: &&usize| is_score(answer) && classes::scored(draft.column(answer), draft.column(key)).is_some();
        for &answer in usable.iter().filter(is_its_score).take(MOST_PAIRED) {
            let is_alone = results(draft).iter().all(|column| [key, answer].contains(column));
            let is_plain = is_key(&draft.words[key]) && (draft.surveys[key].is_text() || draft.words[key] != "label");
            let weight = match (is_alone, is_plain) {
                (true, true) => LIKELY + 3,
                (true, false) => LIKELY,
                (false, _) => 1,
            };
            evidence.push(equality(draft, key, &[answer], weight));
        }
    }
    evidence
}

/// With no other key, `correct` may be the correct answer, where the predictions take the same values.
pub(super) fn correct_as_key(draft: &Draft) -> Vec<Clue> {
    let has_key = !draft.free(|column| is_key(&draft.words[column])).is_empty();
    let keys = draft.guessable(|column| !has_key && draft.words[column] == "correct");
    let answers = draft.free(|column| is_prediction(&draft.words[column]) && draft.surveys[column].is_binary());
    let pairs = keys.iter().flat_map(|&key| answers.iter().map(move |&answer| (key, answer)));
    let are_alike = |&(key, answer): &(usize, usize)| draft.surveys[key].is_binary() && are_classes(draft, answer, key);
    pairs.filter(are_alike).map(|(key, answer)| equality(draft, key, &[answer], LIKELY)).collect()
}

fn scores_beside(draft: &Draft, names: &str) -> Vec<(usize, usize)> {
    let beside = draft.guessable(|column| draft.surveys[column].is_numeric() && mentions(&draft.words[column], names));
    if beside.is_empty() {
        return Vec::new();
    }
    let few_results = Some(results(draft)).filter(|results| results.len() <= 2).unwrap_or_default();
    let scores = draft.free(|column| {
        draft.surveys[column].is_numeric()
            && !beside.contains(&column)
            && (name_weight(draft, column) >= 2 || few_results.contains(&column))
    });
    scores.iter().flat_map(|&score| beside.iter().map(move |&other| (score, other))).take(MOST_PAIRED).collect()
}

pub fn threshold(draft: &Draft) -> Vec<Clue> {
    let weigh = |(score, threshold): (usize, usize)| {
        let ways: &[bool] = match polarity::of(draft.name(score)) {
            Polarity::Good | Polarity::Neutral => &[false],
            Polarity::Bad => &[true],
            Polarity::TwoFaced | Polarity::Unknown => &[false, true],
        };
        let choice = move |&lower_is_better| {
            Choice::Threshold { score: draft.named(score), threshold: draft.named(threshold), lower_is_better }
                .weighs(LIKELY, Reason::Name)
        };
        ways.iter().map(choice).chain([Choice::Outcome(draft.named(score)).weighs(-1, Reason::Name)])
    };
    // `bleu_threshold` is no mark for `rouge`.
    let is_for = |threshold: usize, score: usize| {
        let owner = draft.words[threshold]
            .strip_suffix(" threshold")
            .filter(|owner| !mentions(owner, "pass*|score|min*|success"));
        owner.is_none_or(|owner| mentions(&draft.words[score], &owner.replace(' ', "|")))
    };
    let graded = scores_beside(draft, "threshold|cutoff|cut off|pass mark|passing score|min score")
        .into_iter()
        .filter(|&(score, threshold)| draft.surveys[score].is_graded() && is_for(threshold, score));
    graded.flat_map(weigh).collect()
}

pub(crate) fn out_of(draft: &Draft) -> Vec<Clue> {
    let pairs = scores_beside(
        draft,
        "max score|max points|max marks|maximum score|points possible|out of|max possible|total points",
    );
    let weigh = |(score, full): (usize, usize)| {
        [
            Choice::OutOf { score: draft.named(score), full: draft.named(full) }.weighs(LIKELY + 1, Reason::Name),
            Choice::Outcome(draft.named(score)).weighs(-2, Reason::Name),
        ]
    };
    pairs.into_iter().filter(|&(score, _)| names_grade(&draft.words[score])).flat_map(weigh).collect()
}

pub(crate) fn marked(draft: &Draft) -> Vec<Clue> {
    let headed = |passed: bool| {
        draft.free(|column| {
            Value::of(draft.name(column)) == Value::Verdict(passed)
                && draft.surveys[column].distinct <= 2
                && draft.surveys[column].filled < draft.table.rows
        })
    };
    let ([pass], [fail]) = (&headed(true)[..], &headed(false)[..]) else { return Vec::new() };
    let are_apart = draft.surveys[*pass].filled + draft.surveys[*fail].filled <= draft.table.rows;
    let choice = Choice::Marked { pass: draft.named(*pass), fail: draft.named(*fail) };
    are_apart.then(|| choice.weighs(LIKELY + 2, Reason::Shape)).into_iter().collect()
}

/// `[True, False, True]` in one cell.
pub fn listed(draft: &Draft) -> Vec<Clue> {
    let is_list = |text: &str| {
        reshape::items(text)
            .is_some_and(|items| !items.is_empty() && items.iter().all(|item| Value::of(item).is_result()))
    };
    let lists = draft.guessable(|column| draft.mostly(column, is_list));
    let weight = |column: usize| {
        if polarity::of(draft.name(column)) == Polarity::Unknown {
            2
        } else if results(draft).is_empty() {
            LIKELY
        } else {
            3
        }
    };
    lists.into_iter().map(|column| Choice::Listed(draft.named(column)).weighs(weight(column), Reason::Values)).collect()
}

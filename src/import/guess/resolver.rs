//! Turns the rules' evidence into one reading, and into a question where a rival would change the numbers.

use super::choice::{Choice, Step};
use super::draft::{Draft, Input};
use super::evidence::{Candidate, Reason, contenders, ranked};
use super::given::{Given, MEASURES};
use super::question::{Headline, Question};
use super::rules::{RULES, Rule, further_metrics};
use super::{long_metrics, polarity, subject};
use crate::import::{
    Column, Kind, LeftOut, Mapping, Meaning, MetricReading, Table,
    values::{LETTER_GRADES, Value},
};
use crate::model::Role;

/// Each is a whole reading, worked through to its result.
const MOST_OPTIONS: usize = 15;

const STEPS: &[Step] = &[
    Step::Sheet,
    Step::Layout,
    Step::Role(Role::LikeTrials),
    Step::NamedTotals,
    Step::UnnamedTotals,
    Step::Headings,
    // Names go first, so that a trial number of 0 and 1 is not taken for an outcome.
    Step::Role(Role::System),
    Step::Role(Role::Benchmark),
    Step::Role(Role::Task),
    Step::Role(Role::Trial),
    Step::Role(Role::Condition),
    Step::Role(Role::Circumstance),
    Step::Role(Role::Rule),
    Step::Role(Role::Family),
    Step::Role(Role::Latency),
    Step::Role(Role::Cost),
    Step::Role(Role::Cached),
    Step::Role(Role::Tokens),
    Step::Role(Role::FailureCategory),
    Step::Role(Role::SampleItem),
    Step::Role(Role::HumanLabel),
    Step::Outcome,
    Step::Raters,
    Step::Direction,
    Step::Words,
    Step::PassMark,
    Step::Role(Role::Error),
    Step::Role(Role::TaskType),
    Step::Frequencies,
    Step::Role(Role::Declined),
    Step::Role(Role::Weight),
    Step::Split,
    Step::Task,
    Step::Role(Role::Run),
    Step::Ratings,
    Step::Column,
    Step::Column,
    Step::Column,
    Step::Counts,
];

/// A further metric is read as the outcome is.
const METRIC_STEPS: &[Step] = &[Step::Direction, Step::Words, Step::PassMark, Step::Blanks];
const MOST_METRICS: usize = 40;

pub struct Resolved<'a> {
    /// The best reading, whether or not it is in question.
    pub reading: Draft<'a>,
    pub question: Option<Question>,
    /// The columns that the best reading or a rival needs.
    pub contested: Vec<String>,
}

pub struct Resolver<'a> {
    pub rules: &'a [(Step, Rule)],
    /// Without it, nothing is asked.
    pub headline: Option<&'a dyn Fn(&Draft) -> Headline>,
}

/// The same for any order of the same columns, so that an answer serves later files too.
pub fn signature(table: &Table) -> String {
    let mut names: Vec<&str> = table.columns.iter().map(|column| column.name.as_str()).collect();
    names.sort_unstable();
    format!("{:08x}", xxhash_rust::xxh64::xxh64(names.join("\n").as_bytes(), 0) >> 32)
}

/// Whether the user has already settled this step.
fn is_given(step: Step, draft: &Draft) -> bool {
    let given = draft.input.given;
    let is_measure = |role: &Role| given.columns_of(*role).is_some_and(|names| !names.is_empty());
    let pinned = || MEASURES.iter().filter_map(|&role| given.columns_of(role)).flatten();
    let (human_labels, is_absent) =
        (given.columns_of(Role::HumanLabel), |name: &String| draft.table.position(name).is_none());
    match step {
        // Raters' columns that are made from rows are not there yet.
        Step::Role(Role::HumanLabel) if human_labels.is_some_and(|names| names.iter().any(is_absent)) => false,
        Step::Raters if human_labels.is_some() => true,
        Step::Role(role) => given.columns_of(role).is_some() || draft.mapping.kind() == Kind::Risks,
        Step::Outcome if given.equal.is_some() => false,
        // A column that this step derives is not there until it has run.
        Step::Outcome => {
            (MEASURES.iter().any(is_measure) && pinned().all(|name| draft.table.position(name).is_some()))
                || matches!(draft.mapping.kind(), Kind::Risks)
                || (given.is_saved && draft.has(Role::HumanLabel))
        }
        Step::Direction => given.true_is_failure.is_some(),
        Step::Words | Step::PassMark => false,
        Step::Task => given.columns_of(Role::Task).is_some(),
        _ => given.is_saved,
    }
}

/// What follows from the roles, with nothing to choose.
fn complete(step: Step, draft: &mut Draft) {
    let given = draft.input.given;
    if step == Step::Direction {
        draft.mapping.true_is_failure = given.true_is_failure.unwrap_or(draft.mapping.true_is_failure);
        let outcomes = draft.mapping.columns(Role::Outcome);
        let is_p_and_f = |role: Role| {
            let columns = draft.mapping.columns(role);
            let values = || columns.iter().flat_map(|&column| draft.column(column).filled()).map(|(text, _)| text);
            let is_p = |text: &str| text.eq_ignore_ascii_case("p");
            let fits = |text: &str| {
                is_p(text)
                    || text.eq_ignore_ascii_case("f")
                    || matches!(Value::of(text), Value::Unscored | Value::Blank | Value::NoTrial)
            };
            values().any(is_p) && values().all(fits)
        };
        let words: &[(&str, Meaning)] = match () {
            _ if given.is_saved && given.true_is_failure.is_some() => &[],
            _ if outcomes.iter().any(|&column| draft.surveys[column].letter_grades) => LETTER_GRADES,
            _ if is_p_and_f(Role::Outcome) || is_p_and_f(Role::HumanLabel) => {
                &[("p", Meaning::Pass), ("f", Meaning::Fail)]
            }
            _ => &[],
        };
        words.iter().for_each(|&(word, meaning)| _ = draft.mapping.words.entry(word.into()).or_insert(meaning));
        let human = draft.mapping.column(Role::HumanLabel).map_or("", |column| draft.name(column));
        draft.mapping.human_true_is_failure = polarity::human_true_is_failure(human, draft.mapping.true_is_failure);
        draft.mapping.scale = given.scale;
    }
    draft.mapping.words.extend(given.words.clone());
    given.switches.iter().for_each(|switch| draft.mapping.switch(switch));
}

fn name_the_file(draft: &mut Draft) {
    let (given, rows) = (draft.input.given, draft.table.rows);
    let system = given
        .system
        .iter()
        .inspect(|_| draft.mapping.clear(Role::System))
        .map(|name| (Role::System, "system name", name))
        .next();
    for (role, title, name) in
        system.into_iter().chain(given.file_roles.iter().map(|(role, name)| (*role, "file name", name)))
    {
        draft.add(Column::of_texts(title, rows, &|_| name.clone()), Some(role));
    }
}

/// The candidates of one step, and the id under which it is answered.
struct Ballot {
    id: String,
    candidates: Vec<Candidate>,
}

impl Resolver<'static> {
    pub const SILENT: Self = Self { rules: RULES, headline: None };
}

impl Resolver<'_> {
    fn ballot(&self, step: Step, draft: &Draft, signature: &str) -> Option<Ballot> {
        let rules = self.rules.iter().filter(|(of, _)| *of == step && !is_given(step, draft));
        let mut candidates = ranked(rules.flat_map(|(_, rule)| rule(draft)).collect());
        if let Choice::Means(first, _) = candidates.first()?.choice.clone() {
            candidates.retain(|candidate| candidate.choice.columns() == [&first]);
        }
        let about = subject::key(step, draft, &candidates).map(|key| format!(":{key}")).unwrap_or_default();
        Some(Ballot { id: format!("{}{about}@{signature}", step.id()), candidates })
    }

    /// The result of a choice, when every later step takes its answer or its likeliest choice.
    fn outcome_of(&self, choice: &Choice, draft: &Draft, steps: &[Step], signature: &str) -> Option<Headline> {
        let mut draft = draft.clone();
        draft.apply(choice);
        complete(steps[0], &mut draft);
        for &step in &steps[1..] {
            if let Some(ballot) = self.ballot(step, &draft, signature) {
                let likeliest = ballot.candidates.iter().find(|candidate| candidate.choice != Choice::Wait);
                ballot.answered(&draft).or(likeliest).inspect(|candidate| draft.apply(&candidate.choice));
            }
            complete(step, &mut draft);
        }
        Some(self.headline?(&draft))
    }

    fn question(&self, ballot: &Ballot, draft: &Draft, steps: &[Step], signature: &str) -> Option<Question> {
        let (rivals, waits) = (contenders(&ballot.candidates), ballot.candidates[0].choice == Choice::Wait);
        self.headline.filter(|_| (rivals > 1 || waits) && !matches!(steps[0], Step::Role(_)))?;
        let mut options: Vec<(Choice, Headline)> = Vec::new();
        for (rank, Candidate { choice, .. }) in
            ballot.candidates.iter().enumerate().skip(usize::from(waits)).take(MOST_OPTIONS)
        {
            if rank >= rivals && options.len() < 2 && !waits {
                return None;
            }
            let headline = self.outcome_of(choice, draft, steps, signature)?;
            if options.iter().all(|(_, known)| *known != headline) || subject::is_always_offered(choice, waits) {
                options.push((choice.clone(), headline));
            }
        }
        let mut reasons: Vec<Reason> =
            ballot.candidates.iter().flat_map(|candidate| candidate.reasons.clone()).collect();
        reasons.sort_by_key(|reason| format!("{reason:?}"));
        reasons.dedup();
        (options.len() > usize::from(!waits)).then(|| Question {
            step: steps[0],
            id: ballot.id.clone(),
            about: subject::seen(steps[0], draft, &ballot.candidates),
            lower_is_better: draft.mapping.true_is_failure,
            reasons,
            options,
            page: draft
                .input
                .given
                .answers
                .get(&ballot.id)
                .and_then(|answer| Question::page_asked_for(answer))
                .unwrap_or(0),
        })
    }

    /// Keeps the first question that arises. Returns the columns that the best reading or a rival needs.
    fn take(&self, steps: &[Step], draft: &mut Draft, signature: &str, question: &mut Option<Question>) -> Vec<String> {
        let mut contested = Vec::new();
        for (at, &step) in steps.iter().enumerate() {
            if let Some(ballot) = self.ballot(step, draft, signature) {
                let answered = ballot.answered(draft);
                if question.is_none() && answered.is_none() {
                    *question = self.question(&ballot, draft, &steps[at..], signature);
                }
                let rivals = &ballot.candidates[..contenders(&ballot.candidates)];
                contested.extend(rivals.iter().flat_map(|rival| rival.choice.columns()).map(|(_, name)| name.clone()));
                draft.apply(&answered.unwrap_or(&ballot.candidates[0]).choice);
                if step == Step::PassMark && answered.is_none() {
                    draft.threshold = None;
                }
            }
            complete(step, draft);
        }
        contested
    }

    /// With any pass mark that an answer chose. `None` if the user says that the column is no verdict.
    fn metric(
        &self,
        draft: &Draft,
        column: usize,
        signature: &str,
        question: &mut Option<Question>,
    ) -> Option<(MetricReading, Option<f64>)> {
        let Given { answers, has_threshold, words, is_saved, .. } = draft.input.given.clone();
        let given = Given { answers, has_threshold: has_threshold && !is_saved, words, ..Given::default() };
        let input = Input { given: &given, ..*draft.input };
        let mut own = Draft { input: &input, metric: None, threshold: None, is_further_metric: true, ..draft.clone() };
        [Role::Outcome, Role::HumanLabel, Role::Metric].into_iter().for_each(|role| own.mapping.clear(role));
        own.mapping.roles[column] = Some(Role::Outcome);
        (own.mapping.true_is_failure, own.mapping.labels_only, own.mapping.words) = (false, false, input.words());
        self.take(METRIC_STEPS, &mut own, signature, question);
        let Mapping { true_is_failure, scale, words, .. } = own.mapping.clone();
        own.has(Role::Outcome).then_some((MetricReading { true_is_failure, scale, words }, own.threshold))
    }

    /// Only beside one outcome column, whose rows are whole trials.
    fn take_metrics(&self, draft: &mut Draft, signature: &str, question: &mut Option<Question>) {
        let (given, mapping) = (draft.input.given, &draft.mapping);
        if mapping.columns(Role::Outcome).len() != 1
            || mapping.fractions_are_counts
            || draft.table.left_out.get(LeftOut::Step).is_some()
        {
            return draft.mapping.clear(Role::Metric);
        }
        let mut columns = long_metrics::widen(draft);
        columns = match given.columns_of(Role::Metric) {
            Some(_) => draft.mapping.columns(Role::Metric),
            None if columns.is_empty() => further_metrics(draft),
            None => draft.free(|column| columns.contains(&column)),
        };
        for (column, name) in draft.all_named(&columns) {
            let known = given.metrics.get(&name).map(|reading| (reading.clone(), None));
            let has_room = draft.mapping.metrics.len() < MOST_METRICS;
            let read = known.or_else(|| has_room.then(|| self.metric(draft, column, signature, question))?);
            draft.mapping.roles[column] = read.as_ref().map(|_| Role::Metric);
            if let Some((reading, pass_mark)) = read {
                draft.answered_marks.extend(pass_mark.map(|share| (name.clone(), share)));
                draft.mapping.metrics.insert(name, reading);
            }
        }
        if !draft.mapping.metrics.is_empty() {
            self.take(&[Step::Blanks], draft, signature, question);
        }
    }

    pub fn resolve<'a>(&self, input: &'a Input<'a>) -> Resolved<'a> {
        let (signature, mut draft, mut question) = (signature(&input.sheets[0].1), Draft::new(input), None);
        let contested = self.take(STEPS, &mut draft, &signature, &mut question);
        // Adding a column gives the user's roles again, so the metrics come last.
        name_the_file(&mut draft);
        self.take_metrics(&mut draft, &signature, &mut question);
        Resolved { reading: draft, question, contested }
    }
}

impl Ballot {
    /// An answer that fits no candidate, such as one for another scale, is no answer.
    fn answered(&self, draft: &Draft) -> Option<&Candidate> {
        let answer = draft.input.given.answers.get(&self.id)?;
        self.candidates.iter().find(|candidate| candidate.choice != Choice::Wait && candidate.choice.id() == *answer)
    }
}

//! Rows that count trials, and what such a row stands for.

use super::count_names::count_role;
use crate::import::TableKind;
use crate::import::guess::choice::{Choice, NoVerdict, RowOfCounts};
use crate::import::guess::clue::{Clue, LIKELY, Reason, STATED};
use crate::import::guess::draft::Draft;
use crate::import::guess::reshape;
use crate::import::vocabulary::{is_exactly_known, is_never_outcome, polarity, tier};
use crate::model::Role;
use crate::text::{is_one_of, mentions, parse};

/// Outcomes that a row of counts may list apart from its failures.
const OTHER_FAILURES: &str = "partial|partially correct|refused|refusals|not attempted|abstained|no answer|unanswered";
const MOST_CHECKED: usize = 500;

struct Numbers<'a> {
    draft: &'a Draft<'a>,
    /// Columns of whole numbers.
    whole: Vec<usize>,
}

impl<'a> Numbers<'a> {
    fn of(draft: &'a Draft<'a>) -> Self {
        let is_count = |column: usize| {
            let survey = &draft.surveys[column];
            let is_named = count_role(draft.name(column)).is_some_and(|role| role != Role::Rate);
            // A stray word among counts is damage to be named, not a reason for another reading.
            let is_soiled = is_named && survey.graded > 0 && survey.unknown == survey.numbers;
            (survey.is_counts() && (survey.whole || is_named))
                || is_soiled
                || (survey.filled == 0 && tier(draft.name(column), Role::Passes) == Some(0))
        };
        Self { draft, whole: draft.guessable(is_count) }
    }

    /// pandas writes “passed sum” beside “passed count”.
    fn role(&self, column: usize) -> Option<Role> {
        let words = &self.draft.words;
        let has_beside = |last: &str| {
            words[column].rsplit_once(' ').is_some_and(|(stem, _)| words.contains(&format!("{stem} {last}")))
        };
        match words[column].rsplit(' ').next() {
            Some("count" | "size") if has_beside("sum") || has_beside("mean") => Some(Role::Trials),
            _ => count_role(self.draft.name(column)),
        }
    }

    /// “passed” beside “attempts” is an outcome unless it goes above 1.
    fn named(&self, role: Role) -> Vec<usize> {
        let counts = |column: usize| {
            role == Role::Trials
                || tier(self.draft.name(column), role) == Some(0)
                || self.draft.surveys[column].highest > 1.0
        };
        let mut found: Vec<usize> =
            self.whole.iter().copied().filter(|&column| self.role(column) == Some(role) && counts(column)).collect();
        found.sort_by_key(|&column| {
            (tier(self.draft.name(column), role).unwrap_or(usize::MAX), self.draft.name(column))
        });
        found
    }

    fn unnamed(&self) -> Vec<usize> {
        let name = |column: usize| self.draft.name(column);
        let is_unnamed = |&column: &usize| {
            self.role(column).is_none()
                && !is_never_outcome(name(column))
                && !is_exactly_known(name(column))
                && !name(column).starts_with("column 1")
                && !name(column).contains('%')
        };
        self.whole
            .iter()
            .copied()
            .filter(is_unnamed)
            .filter(|&column| self.draft.surveys[column].highest > 1.0)
            .take(8)
            .collect()
    }

    /// Whether on every row the parts and the whole compare as `test` wants.
    fn always(&self, parts: &[usize], whole: usize, test: fn(&u64, &u64) -> bool) -> bool {
        let count = |column: usize, row: usize| parse::count(self.draft.column(column).text(row)).unwrap_or(0);
        (0..self.draft.table.rows.min(MOST_CHECKED))
            .all(|row| test(&parts.iter().map(|&part| count(part, row)).sum(), &count(whole, row)))
    }

    fn choice(&self, roles: &[(usize, Role)]) -> Choice {
        let is_taken = |column: usize| roles.iter().any(|&(taken, _)| taken == column);
        let adds_failures = !roles.iter().any(|&(_, role)| role == Role::Trials);
        let further = |&column: &usize| {
            if is_taken(column) {
                None
            } else if tier(self.draft.name(column), Role::Unscored) == Some(0) {
                Some((column, Role::Unscored))
            } else if adds_failures && is_one_of(&self.draft.words[column], OTHER_FAILURES) {
                Some((column, Role::Failures))
            } else {
                None
            }
        };
        Choice::Counts(
            roles
                .iter()
                .copied()
                .chain(self.whole.iter().filter_map(further))
                .map(|(column, role)| (self.draft.named(column), role))
                .collect(),
        )
    }

    /// Counts beside a verdict on each row are about that one trial.
    fn likely(&self) -> i32 {
        let has_verdict = self.draft.named_for(Role::Outcome).iter().any(|&(tier, column)| {
            tier < 2 && self.draft.surveys[column].is_binary() && !self.named(Role::Passes).contains(&column)
        });
        if has_verdict { 2 } else { LIKELY + 1 }
    }
}

pub fn named(draft: &Draft) -> Vec<Clue> {
    let numbers = Numbers::of(draft);
    let [passes, failures, trials] = [Role::Passes, Role::Failures, Role::Trials].map(|role| numbers.named(role));
    let weight = numbers.likely();
    let mut readings = Vec::new();
    let (parts, part) = if passes.is_empty() { (&failures, Role::Failures) } else { (&passes, Role::Passes) };
    for (&own, &whole) in parts.iter().take(6).flat_map(|own| trials.iter().take(3).map(move |whole| (own, whole))) {
        let is_first = (own, whole) == (parts[0], trials[0]);
        if is_first || numbers.always(&[own], whole, u64::le) {
            readings.push((vec![(own, part), (whole, Role::Trials)], weight + i32::from(is_first)));
        }
    }
    if let (Some(&passed), Some(&failed)) = (passes.first(), failures.first()) {
        let rest: Vec<usize> = numbers.whole.iter().copied().filter(|column| !trials.contains(column)).collect();
        let is_explained = trials.first().is_some_and(|&whole| numbers.always(&rest, whole, u64::ge));
        if !is_explained {
            readings.push((vec![(passed, Role::Passes), (failed, Role::Failures)], weight));
        }
    }
    let are_taken = readings
        .iter()
        .flat_map(|(roles, _)| roles)
        .map(|&(column, _)| Choice::Outcome(draft.named(column)).weighs(-STATED, Reason::Name));
    readings
        .iter()
        .map(|(roles, weight)| numbers.choice(roles).weighs(*weight, Reason::Name))
        .chain(are_taken)
        .collect()
}

/// A column of unknown name may be the count that is missing.
pub(crate) fn unnamed(draft: &Draft) -> Vec<Clue> {
    let numbers = Numbers::of(draft);
    let [passes, failures, trials] =
        [Role::Passes, Role::Failures, Role::Trials].map(|role| numbers.named(role).first().copied());
    let (unknown, likely) = (numbers.unnamed(), (numbers.likely() - 1).max(1));
    let fits = |part: usize, whole: usize| part != whole && numbers.always(&[part], whole, u64::le);
    let mut readings: Vec<(Vec<(usize, Role)>, i32)> = Vec::new();
    for &column in &unknown {
        match (passes, trials) {
            (Some(passes), None) => {
                if fits(passes, column) {
                    readings.push((vec![(passes, Role::Passes), (column, Role::Trials)], likely));
                }
                let failed = [column].into_iter().chain(failures).map(|column| (column, Role::Failures));
                readings.push((failed.chain([(passes, Role::Passes)]).collect(), likely));
            }
            (None, Some(trials)) if fits(column, trials) => {
                readings.extend([Role::Passes, Role::Failures].map(|role| {
                    (vec![(column, role), (trials, Role::Trials)], likely + i32::from(role == Role::Passes))
                }))
            }
            (None, None) => {
                readings.extend(failures.map(|failures| (vec![(column, Role::Passes), (failures, Role::Failures)], 2)));
                let wholes = unknown.iter().filter(|&&whole| unknown.len() <= 3 && fits(column, whole));
                let is_part = |whole: usize| {
                    unknown.iter().any(|&rest| rest != column && numbers.always(&[column, rest], whole, u64::eq))
                };
                readings.extend(wholes.map(|&whole| {
                    (vec![(column, Role::Passes), (whole, Role::Trials)], 2 + i32::from(is_part(whole)))
                }));
            }
            _ => {}
        }
    }
    // A guess at a count is never sure on its own.
    let is_guess = readings.iter().any(|&(_, weight)| weight >= LIKELY) && failures.is_none();
    let doubt = is_guess.then(|| Choice::Nothing(NoVerdict::Other).weighs(LIKELY - 1, Reason::Default));
    readings
        .iter()
        .map(|(roles, weight)| numbers.choice(roles).weighs(*weight, Reason::Arithmetic))
        .chain(doubt)
        .collect()
}

/// A rate beside its n.
pub fn rate(draft: &Draft) -> Vec<Clue> {
    let numbers = Numbers::of(draft);
    let is_above_one = |&column: &usize| draft.surveys[column].highest > 1.0;
    // A rate over 50 tasks of 5 runs rests on the 50.
    let trials = numbers
        .named(Role::Trials)
        .into_iter()
        .filter(is_above_one)
        .min_by_key(|&column| tier(draft.name(column), Role::Trials) != Some(1));
    let is_rate = |column: usize| {
        draft.surveys[column].is_graded()
            && draft.surveys[column].is_within(100.0)
            && !is_never_outcome(draft.name(column))
            && numbers.role(column).is_none_or(|role| role == Role::Rate || !draft.surveys[column].whole)
    };
    let rates = draft.guessable(is_rate);
    if rates.is_empty() || !numbers.named(Role::Passes).is_empty() {
        return Vec::new();
    }
    let mut evidence = Vec::new();
    for &rate in rates.iter().take(8) {
        let (name, survey) = (draft.name(rate), &draft.surveys[rate]);
        // 3.9 is more often a mean rating than a percentage.
        let may_be_rating = survey.highest > 1.0 && survey.highest <= 10.0 && !name.contains('%');
        let is_named = numbers.role(rate) == Some(Role::Rate) && !may_be_rating;
        let unknown = numbers.unnamed().into_iter().filter(|&column| {
            column != rate
                && trials.is_none()
                && (is_named || !survey.whole)
                && draft.surveys[column].lowest >= 2.0
                && rates.len() <= 3
        });
        for (whole, is_sure) in
            trials.map(|trials| (trials, true)).into_iter().chain(unknown.map(|column| (column, false)))
        {
            let is_failure = polarity::true_is_failure(name) && mentions(&draft.words[rate], "rate|asr|pct|percent");
            let weight = |fits: bool| {
                if fits && (is_sure || is_named) {
                    numbers.likely() - i32::from(!is_sure)
                } else if is_named || is_failure {
                    0
                } else {
                    2
                }
            };
            evidence.push(
                numbers
                    .choice(&[(rate, Role::Rate), (whole, Role::Trials)])
                    .weighs(weight(is_named) + i32::from(!is_named && !is_failure), Reason::Name),
            );
            evidence.push(
                Choice::FailureRate { rate: draft.named(rate), trials: draft.named(whole) }
                    .weighs(weight(is_failure), Reason::Name),
            );
            if (is_sure && !draft.has(Role::Task)) || is_named || is_failure {
                evidence.push(Choice::Outcome(draft.named(rate)).weighs(-2, Reason::Shape));
            }
        }
    }
    evidence
}

/// The last column of the query that Passband writes for data too large to load.
pub(crate) fn like_trials(draft: &Draft) -> Vec<Clue> {
    let choice = |column| Choice::Role(Role::LikeTrials, vec![draft.named(column)]).weighs(STATED, Reason::Name);
    draft.free(|column| draft.words[column] == "passband trials").into_iter().map(choice).collect()
}

/// `outcome,count`, as `value_counts` and `GROUP BY` write it.
pub(super) fn frequencies(draft: &Draft) -> Vec<Clue> {
    let (table, outcomes) = (&draft.table, draft.mapping.columns(Role::Outcome));
    if outcomes.len() != 1
        || draft.surveys[outcomes[0]].distinct > 12
        || draft.has(Role::Trial)
        || draft.has(Role::LikeTrials)
        || draft.is_laid_down()
        || table.rows > 5000
    {
        return Vec::new();
    }
    let is_index = |column: usize| is_one_of(&draft.words[column], "unnamed 0|column 1|index");
    let task: Vec<usize> = draft.mapping.columns(Role::Task).into_iter().filter(|&column| !is_index(column)).collect();
    let weigh = |counts: usize| {
        if draft.surveys[counts].numbers != table.rows {
            return None;
        }
        let keys: Vec<usize> = (0..table.columns.len())
            .filter(|&column| column != counts && !is_index(column) && !draft.surveys[column].is_graded())
            .collect();
        let times = reshape::sum(draft.column(counts));
        let others: Vec<usize> = keys.iter().copied().filter(|&column| column != outcomes[0]).collect();
        let is_tally =
            table.groups(&[&keys[..], &outcomes].concat()) == table.rows && table.groups(&others) < table.rows;
        // Beside a task, `n` may well be the size of its input.
        let weight = match draft.words[counts].as_str() {
            "count" | "counts" | "freq" | "frequency" => LIKELY + 2,
            words if task.is_empty() && (words == "n" || count_role(words) == Some(Role::Trials)) => LIKELY + 2,
            words if task.is_empty() && !is_never_outcome(words) => 2,
            _ => return None,
        };
        (is_tally && times > table.rows as u64)
            .then(|| Choice::Frequencies(draft.named(counts)).weighs(weight, Reason::Shape))
    };
    let counts =
        draft.free(|column| draft.surveys[column].is_counts() && draft.surveys[column].whole && !is_index(column));
    counts.into_iter().filter_map(weigh).chain([Choice::AsItIs.weighs(3, Reason::Default)]).collect()
}

/// With a task named, “7 of 9” may be its trials, the checks of one trial, or the tasks of a benchmark.
pub fn row(draft: &Draft) -> Vec<Clue> {
    let outcomes = draft.mapping.columns(Role::Outcome);
    let has_fractions = outcomes.iter().any(|&column| draft.surveys[column].fractions > 0)
        && outcomes.iter().all(|&column| draft.surveys[column].fractions >= draft.surveys[column].results());
    let counted = if has_fractions {
        outcomes
    } else {
        [Role::Passes, Role::Failures, Role::Trials].into_iter().flat_map(|role| draft.mapping.columns(role)).collect()
    };
    if !has_fractions && (draft.mapping.kind() != TableKind::Counts || !draft.has(Role::Task) || draft.is_laid_down()) {
        return Vec::new();
    }
    let say = |phrases: &str| counted.iter().any(|&column| mentions(&draft.words[column], phrases));
    let whole = |text: &str| parse::fraction(text).map(|(_, whole)| whole).or(parse::count(text));
    let sizes = counted.iter().filter(|&&column| has_fractions || draft.mapping.roles[column] == Some(Role::Trials));
    let sizes: Vec<u64> =
        sizes.flat_map(|&column| draft.column(column).filled()).filter_map(|(text, _)| whole(text)).collect();
    let (is_uneven, are_many) = (sizes.iter().any(|&size| size != sizes[0]), sizes.iter().any(|&size| size > 20));
    let are_trials = say("trials|attempts|runs|tries|passes");
    let are_checks = draft.has(Role::Task)
        && (say("test*|assert*|check*|criteri*|step*|cases|score|grade|points|marks") || (is_uneven && !are_trials));
    let is_mark = has_fractions && draft.has(Role::Task) && say("score|grade|rating|mark*|points");
    let weights = [
        (RowOfCounts::Trials, if is_mark { 1 } else { LIKELY + 1 }),
        (RowOfCounts::Checks, if are_checks || is_mark { LIKELY } else { 1 }),
        (
            RowOfCounts::Tasks,
            if draft.has(Role::Task) && !are_trials && !is_mark && (are_many || are_checks) {
                LIKELY + 2 * i32::from(are_many && !are_checks)
            } else {
                1
            },
        ),
    ];
    weights.into_iter().map(|(row, weight)| Choice::Row(row).weighs(weight, Reason::Name)).collect()
}

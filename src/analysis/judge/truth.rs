//! What is the true rate behind the judge's?

use super::evidence::{Count, Evidence, by_task, scores_of};
use super::{Share, Tally, UnscoredRule};
use crate::model::{Filter, Repeats, TrialId};
use crate::stats::{Basis, Estimate, Scores, judge};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JudgeSource {
    #[default]
    Labels,
    Table,
    Sliders,
}

/// How the labelled cases were chosen, which decides the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sampling {
    Random,
    ByVerdict,
    /// By true class, or from another run.
    ByTruth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Confusion {
    pub both_pass: u32,
    pub both_fail: u32,
    /// The human said fail, and the judge said pass.
    pub missed_failures: u32,
    pub false_alarms: u32,
}

impl Confusion {
    pub fn total(&self) -> u64 {
        [self.both_pass, self.both_fail, self.missed_failures, self.false_alarms].into_iter().map(u64::from).sum()
    }

    /// (flagged, all) among true failures, then among true passes.
    pub fn by_truth(&self) -> [(f64, f64); 2] {
        [(self.both_fail, self.missed_failures), (self.false_alarms, self.both_pass)].map(part_and_whole)
    }

    /// (true failures, all) among flagged cases, then among the rest.
    fn by_verdict(&self) -> [(f64, f64); 2] {
        [(self.both_fail, self.false_alarms), (self.missed_failures, self.both_pass)].map(part_and_whole)
    }
}

fn part_and_whole((part, rest): (u32, u32)) -> (f64, f64) {
    (part.into(), f64::from(part) + f64::from(rest))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct JudgeSettings {
    pub source: JudgeSource,
    pub sampling: Option<Sampling>,
    pub table: Confusion,
    /// Flagged cases of all cases, for the typed table; unset, those of the loaded results.
    pub run: Option<Tally>,
    /// The table and the run were typed before the present results were loaded, and wait to be confirmed.
    pub of_earlier_run: bool,
    pub flagged: Share,
    pub cases: u32,
    pub catch_rate: Share,
    pub false_alarm_rate: Share,
}

impl Default for JudgeSettings {
    fn default() -> Self {
        Self {
            source: JudgeSource::Labels,
            sampling: None,
            table: Confusion { both_pass: 95, both_fail: 40, missed_failures: 10, false_alarms: 5 },
            run: [35, 400].try_into().ok(),
            of_earlier_run: false,
            flagged: Share::new(0.0875),
            cases: 400,
            catch_rate: Share::new(0.8),
            false_alarm_rate: Share::new(0.05),
        }
    }
}

/// What can be said of the true failure rate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Truth {
    #[default]
    NoVerdicts,
    NoLabels,
    /// The formula depends on how the labels were chosen, and the user has not said.
    Unasked,
    NoBetterThanChance,
    /// Every trial has a human label, so nothing needs correcting.
    Human(Estimate),
    Corrected(judge::Correction),
    /// One class has no label, so only these limits can be given.
    Bounded(Estimate),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub source: JudgeSource,
    pub sampling: Option<Sampling>,
    /// The share flagged, among trials with a verdict.
    pub flagged: Option<Estimate>,
    pub tasks: u64,
    pub confusion: Option<Confusion>,
    pub catch_rate: Option<Estimate>,
    pub false_alarm_rate: Option<Estimate>,
    /// Labelled trials without a judge's verdict, which stay out of the table.
    pub labels_without_verdict: u64,
    pub trials_without_verdict: u64,
    /// The share of trials with a verdict, where some have none.
    pub scored: Option<Estimate>,
    pub several_labels_per_task: bool,
    /// The labels come from other systems or runs, so only the formula by true class applies.
    pub borrowed_labels: bool,
    pub truth: Truth,
}

impl Judged {
    /// The true failure rate, where there is an estimate of it.
    pub fn failure(&self) -> Option<Estimate> {
        match self.truth {
            Truth::Human(failure) | Truth::Corrected(judge::Correction { failure, .. }) => Some(failure),
            _ => None,
        }
    }

    /// The true pass rate over all trials, those without a verdict treated by the rule.
    pub fn pass_rate(&self, rule: UnscoredRule) -> Option<Estimate> {
        let failure = self.failure()?;
        Some(match (self.scored.filter(|_| !matches!(self.truth, Truth::Human(_))), rule) {
            (Some(scored), UnscoredRule::Failure) => judge::product(failure.complement(), scored),
            (Some(scored), UnscoredRule::Pass) => judge::product(failure, scored).complement(),
            _ => failure.complement(),
        })
    }

    /// The data cannot rule out that the judge flags passes as often as failures.
    pub fn is_weak(&self) -> bool {
        self.catch_rate.zip(self.false_alarm_rate).is_some_and(|(s, q)| s.lower <= q.upper)
    }
}

/// Whether the raters' majority passed a case, and whether the judge did.
#[derive(Clone, Copy)]
struct Label {
    human: bool,
    judge: Option<bool>,
}

/// Each rated case's trial and label. A case on which the raters tie has no label.
fn labels<'a>(evidence: &'a Evidence) -> impl Iterator<Item = (Option<TrialId>, Label)> + 'a {
    evidence.metric.ratings.cases().filter_map(|case| {
        let human = case.majority(|mark| evidence.passed(mark))?;
        Some((case.trial, Label { human, judge: evidence.passed(case.judge) }))
    })
}

/// The labels on the selected trials of the scope's system, in order of task and situation.
fn own_labels<'a>(evidence: &Evidence<'a>, filter: &Filter) -> Vec<(&'a Repeats, Label)> {
    let mut placed: Vec<(TrialId, Label)> =
        labels(evidence).filter_map(|(trial, label)| Some((trial?, label))).collect();
    placed.sort_by_key(|&(trial, _)| trial);
    let test = evidence.test(filter);
    let mut ahead = evidence.scope.system.into_iter().flat_map(|system| evidence.repeats(system)).peekable();
    let own = |(trial, label): (TrialId, Label)| {
        while ahead.next_if(|repeats| repeats.end <= trial).is_some() {}
        let repeats = *ahead.peek()?;
        (repeats.start <= trial && test.allows(repeats.situation, trial)).then_some((repeats, label))
    };
    placed.into_iter().filter_map(own).collect()
}

pub(super) fn has_own_labels(evidence: &Evidence) -> bool {
    !own_labels(evidence, &Filter::default()).is_empty()
}

/// The table, and the number of labels that lack a verdict.
fn confusion(labels: impl Iterator<Item = Label>) -> (Confusion, u64) {
    let (mut table, mut without) = (Confusion::default(), 0);
    for label in labels {
        match (label.human, label.judge) {
            (true, Some(true)) => table.both_pass += 1,
            (false, Some(false)) => table.both_fail += 1,
            (false, Some(true)) => table.missed_failures += 1,
            (true, Some(false)) => table.false_alarms += 1,
            (_, None) => without += 1,
        }
    }
    (table, without)
}

pub(super) fn of_all_labels(evidence: &Evidence) -> Confusion {
    confusion(labels(evidence).map(|(_, label)| label)).0
}

fn correct(flagged: Estimate, table: Confusion, sampling: Sampling, basis: Basis) -> Truth {
    let strata = if sampling == Sampling::ByTruth { table.by_truth() } else { table.by_verdict() };
    let [first, second] = strata.map(|(part, whole)| basis.rate(part, whole));
    if sampling != Sampling::ByTruth {
        let failure = judge::by_verdict(flagged, first, second);
        let unknown = (strata[0].1 == 0.0 && flagged.estimate > 0.0) || (strata[1].1 == 0.0 && flagged.estimate < 1.0);
        return if unknown {
            Truth::Bounded(failure)
        } else {
            Truth::Corrected(judge::Correction { failure, unclamped: failure.estimate, mismatch: false })
        };
    }
    match (judge::by_truth(flagged, first, second), strata.iter().any(|&(_, whole)| whole == 0.0)) {
        (found, true) => Truth::Bounded(found.map_or(basis.rate(0.0, 0.0), |correction| correction.failure)),
        (found, false) => found.map_or(Truth::NoBetterThanChance, Truth::Corrected),
    }
}

/// The human failure rate, if every selected trial has a label.
fn fully_labelled(evidence: &Evidence, slice: &[Count], labels: &[(&Repeats, Label)]) -> Option<Estimate> {
    let groups = || labels.chunk_by(|a, b| a.0 == b.0);
    let covers = |(count, labels): (&Count, &[(&Repeats, Label)])| {
        labels.len() as u64 >= u64::from(count.under(UnscoredRule::Failure).1) * evidence.copies(count.task)
    };
    if groups().count() != slice.len() || !slice.iter().zip(groups()).all(covers) {
        return None;
    }
    let failed = |labels: &[(&Repeats, Label)]| {
        (labels[0].0.task, labels.iter().filter(|(_, label)| !label.human).count() as f64 / labels.len() as f64)
    };
    evidence.basis.interval(&scores_of(&evidence.average(groups().map(failed))))
}

fn of_sliders(settings: &JudgeSettings, basis: Basis) -> Judged {
    let cases = f64::from(settings.cases.max(1));
    let flagged = basis.interval_or_unknown(&Scores::binary(settings.flagged.get() * cases, cases));
    let [s, q] = [settings.catch_rate, settings.false_alarm_rate].map(|rate| Estimate::exact(rate.get()));
    Judged {
        source: JudgeSource::Sliders,
        flagged: Some(flagged),
        tasks: cases as u64,
        catch_rate: Some(s),
        false_alarm_rate: Some(q),
        sampling: Some(Sampling::ByTruth),
        truth: judge::by_truth(flagged, s, q).map_or(Truth::NoBetterThanChance, Truth::Corrected),
        ..Judged::default()
    }
}

/// What the judge said of these trials, before any label.
fn as_judged(evidence: &Evidence, slice: &[Count]) -> Judged {
    let rates = evidence.units(slice, |count| count.rate(UnscoredRule::LeaveOut));
    let with_verdict = by_task(slice).filter(|counts| counts.iter().any(|count| count.mean_mark().is_some()));
    let scored = |count: &Count| {
        Some(f64::from(count.under(UnscoredRule::LeaveOut).1) / f64::from(count.under(UnscoredRule::Failure).1))
    };
    let [_, _, unscored] = evidence.totals(slice);
    Judged {
        flagged: evidence.basis.interval(&scores_of(&rates).flipped()),
        tasks: with_verdict.map(|counts| evidence.copies(counts[0].task)).sum(),
        trials_without_verdict: unscored,
        scored: (unscored > 0).then(|| evidence.basis.interval_or_unknown(&scores_of(&evidence.units(slice, scored)))),
        ..Judged::default()
    }
}

/// The system's own labels make the table. Any others serve only where it has none, or for the formula by true class.
fn take_labels(judged: &mut Judged, evidence: &Evidence, own: &[(&Repeats, Label)], sampling: Option<Sampling>) {
    judged.several_labels_per_task = own.windows(2).any(|pair| pair[0].0.task == pair[1].0.task);
    judged.borrowed_labels = own.is_empty();
    let serves = |trial: &Option<TrialId>| own.is_empty() || (trial.is_none() && sampling == Some(Sampling::ByTruth));
    let others = labels(evidence).filter(|(trial, _)| serves(trial)).map(|(_, label)| label);
    let (table, without) = confusion(own.iter().map(|&(_, label)| label).chain(others));
    (judged.confusion, judged.labels_without_verdict) = (Some(table), without);
}

pub(super) fn of(evidence: &Evidence, filter: &Filter, settings: &JudgeSettings) -> Judged {
    let basis = evidence.basis;
    if settings.source == JudgeSource::Sliders {
        return of_sliders(settings, basis);
    }
    let slice = evidence.scope.system.map(|system| evidence.select(system, filter)).unwrap_or_default();
    if settings.source == JudgeSource::Table && settings.of_earlier_run {
        let judged = as_judged(evidence, &slice);
        let truth = if judged.flagged.is_some() { Truth::NoLabels } else { Truth::NoVerdicts };
        return Judged { source: settings.source, truth, ..judged };
    }
    let mut judged = match settings.run.filter(|_| settings.source == JudgeSource::Table) {
        Some(run) => Judged { flagged: basis.interval(&run.scores()), tasks: run.whole(), ..Judged::default() },
        None => as_judged(evidence, &slice),
    };
    judged.source = settings.source;
    let mut human = None;
    if settings.source == JudgeSource::Table {
        judged.confusion = Some(settings.table);
    } else if !evidence.metric.ratings.is_empty() {
        let own = own_labels(evidence, filter);
        human = fully_labelled(evidence, &slice, &own);
        take_labels(&mut judged, evidence, &own, settings.sampling);
    }
    if let Some(table) = judged.confusion {
        [judged.catch_rate, judged.false_alarm_rate] =
            table.by_truth().map(|(flagged, all)| basis.interval(&Scores::binary(flagged, all)));
    }
    judged.sampling = settings.sampling.filter(|&sampling| !judged.borrowed_labels || sampling == Sampling::ByTruth);
    judged.truth = match (human, judged.flagged, judged.confusion.filter(|table| table.total() > 0), judged.sampling) {
        (Some(failure), ..) => Truth::Human(failure),
        (_, None, ..) => Truth::NoVerdicts,
        (_, _, None, _) => Truth::NoLabels,
        (_, _, _, None) => Truth::Unasked,
        (_, Some(flagged), Some(table), Some(sampling)) => correct(flagged, table, sampling, basis),
    };
    judged
}

//! What does it cost? Money and time for each trial and each pass, and the price of the answers that are not right.

use super::Prices;
use super::evidence::Evidence;
use super::units::{scores_of, unit_of};
use super::{compare::Comparisons, kinds};
use crate::model::{Marks, MetricKind, SystemId, TrialId};
use crate::stats::Estimate;
use crate::stats::mix::scaled;
use crate::stats::quantile::{self, Quantile};
use crate::stats::ratio;
use crate::stats::ratio::Amounts;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// Expected costs are given for this many tasks.
pub(crate) const TASKS_PRICED: f64 = 1000.0;

/// A cost or a latency, on the trials that have one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spend {
    pub mean: Estimate,
    /// `None` where nothing passes.
    pub per_pass: Option<Estimate>,
    pub median: Quantile,
    pub p95: Quantile,
    pub trials_without: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SystemCosts {
    pub name: String,
    pub rate: Estimate,
    /// The lower limit that holds for all the systems at once.
    pub joint_lower: f64,
    pub cost: Option<Spend>,
    pub latency: Option<Spend>,
    pub declined_trials: u64,
    pub declined: Estimate,
    pub wrong: Estimate,
    /// The pass rate among the trials that were not declined.
    pub when_answering: Option<Estimate>,
    /// For `TASKS_PRICED` tasks: running them, and their wrong and declined answers. `None` until these have prices.
    pub expected: Option<Estimate>,
}

impl SystemCosts {
    pub(crate) fn spend(&self, kind: MetricKind) -> Option<Spend> {
        if kind == MetricKind::Cost { self.cost } else { self.latency }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costs {
    /// Empty where the data has no cost, latency or declined trial, and nothing is priced.
    pub systems: Vec<SystemCosts>,
    /// Beside counts, an amount may be the row's total or its mean, so it is not used here.
    pub amounts_are_unclear: bool,
    /// Such as `$`; blank where the file gives none.
    pub currency: String,
}

impl Costs {
    pub fn of(&self, system: Option<&String>) -> Option<&SystemCosts> {
        self.systems.iter().find(|costs| Some(&costs.name) == system)
    }

    /// The systems that have this amount, with its mean, from the lowest up.
    pub fn ranked(&self, kind: MetricKind) -> Vec<(&SystemCosts, Estimate)> {
        let mut ranked: Vec<_> = self.systems.iter().filter_map(|own| Some((own, own.spend(kind)?.mean))).collect();
        ranked.sort_by(|a, b| {
            a.1.estimate.total_cmp(&b.1.estimate).then(b.0.rate.estimate.total_cmp(&a.0.rate.estimate))
        });
        ranked
    }

    /// The best of the systems that take no more and pass more, or take less and pass as much. `None` on the frontier.
    pub(crate) fn beaten_by(&self, system: &SystemCosts, kind: MetricKind) -> Option<&SystemCosts> {
        let own = (system.spend(kind)?.mean.estimate, system.rate.estimate);
        let beats = |(other, mean): &(&SystemCosts, Estimate)| {
            mean.estimate <= own.0 && other.rate.estimate >= own.1 && (mean.estimate, other.rate.estimate) != own
        };
        let better = self.ranked(kind).into_iter().filter(beats).map(|(other, _)| other);
        better.max_by(|a, b| a.rate.estimate.total_cmp(&b.rate.estimate))
    }
}

/// Each row is one trial here.
fn spend(evidence: &Evidence, system: SystemId, kind: MetricKind) -> Option<Spend> {
    let data = evidence.data;
    let metric = &data.metrics[data.metric_of(kind)?];
    let amount = |trial: TrialId| metric.marks.value(metric.by_trial[trial]);
    let filter = &evidence.scope.filter;
    // A trial that is left out of the rate was paid for all the same, so it counts here as no pass.
    let scores = evidence.by_mark(|mark| evidence.score(mark).unwrap_or(0.0));
    let passes = evidence.means(system, filter, |trial| amount(trial).map(|_| scores[evidence.by_trial[trial]]));
    let mut sums = Amounts::default();
    for (own, passes) in evidence.means(system, filter, amount).iter().zip(passes) {
        sums.add(own.score, passes.score);
    }
    let mut amounts = Vec::with_capacity(evidence.repeats(system).map(|repeats| repeats.trials().len()).sum());
    let mut trials_without = 0;
    evidence.each_trial(system, filter, |repeats, trial, _| {
        let unit = unit_of(data, repeats.task);
        if let Some(amount) = amount(trial) {
            return amounts.push((amount, unit));
        }
        trials_without += 1;
        // A trial with neither a latency nor a result is taken to have timed out.
        if kind == MetricKind::Latency && evidence.trial_value(trial).is_none() {
            amounts.push((f64::INFINITY, unit));
        }
    });
    let [median, p95] = quantile::of(&amounts, [0.5, 0.95], evidence.basis.level);
    Some(Spend {
        median,
        p95,
        mean: sums.mean(evidence.basis.level)?,
        per_pass: evidence.pass_rule.and_then(|_| sums.per_pass(evidence.basis)),
        trials_without,
    })
}

fn of_system(evidence: &Evidence, system: SystemId, prices: Prices, has_amounts: bool) -> Option<SystemCosts> {
    let (basis, filter) = (evidence.basis, &evidence.scope.filter);
    let lead = &evidence.data.metrics[evidence.data.lead].by_trial;
    let is_declined = |trial: TrialId| lead[trial] == Marks::DECLINED;
    let scores = evidence.by_mark(|mark| evidence.score(mark));
    let score = |trial: TrialId| scores[evidence.by_trial[trial]];
    // The mean of a loss from 0 to 1, for a trial that is wrong and for one that is declined.
    let loss = |wrong: f64, declined: f64| {
        let of_trial = |trial| Some(if is_declined(trial) { declined } else { wrong * (1.0 - score(trial)?) });
        basis.interval(&scores_of(&evidence.means(system, filter, of_trial)))
    };
    let counts = evidence.repeated(&evidence.select(system, filter), evidence.scoring.unscored);
    if evidence.totals(&counts).scored() == 0 {
        return None;
    }
    let rates = kinds::in_use(evidence).estimate(evidence, &counts, 1);
    let [cost, latency] =
        [MetricKind::Cost, MetricKind::Latency].map(|kind| has_amounts.then(|| spend(evidence, system, kind))?);
    let mut declined_trials = 0;
    evidence.each_trial(system, filter, |_, trial, _| declined_trials += u64::from(is_declined(trial)));
    let expected = evidence.pass_rule.and(prices.wrong).zip(prices.declined.or((declined_trials == 0).then_some(0.0)));
    let expected = expected.filter(|&(wrong, declined)| wrong.min(declined) >= 0.0).and_then(|(wrong, declined)| {
        let most = wrong.max(declined).max(f64::MIN_POSITIVE);
        let (priced, run) =
            (scaled(loss(wrong / most, declined / most)?, most), cost.map_or(Estimate::exact(0.0), |cost| cost.mean));
        let sum = Estimate {
            estimate: priced.estimate + run.estimate,
            lower: priced.lower + run.lower,
            upper: priced.upper + run.upper,
        };
        Some(scaled(sum, TASKS_PRICED)).filter(|expected| expected.upper.is_finite())
    });
    let answered = |trial| if is_declined(trial) { None } else { score(trial) };
    let joint = basis.at_alpha(basis.level.alpha() / evidence.data.systems.len() as f64);
    Some(SystemCosts {
        name: evidence.data.systems[system].name.clone(),
        rate: basis.interval(&rates)?,
        joint_lower: joint.interval(&rates)?.lower,
        cost,
        latency,
        declined_trials,
        declined: loss(0.0, 1.0).unwrap_or(Estimate::exact(0.0)),
        wrong: loss(1.0, 0.0).unwrap_or(Estimate::exact(0.0)),
        when_answering: evidence
            .pass_rule
            .and_then(|_| basis.interval(&scores_of(&evidence.means(system, filter, answered)))),
        expected,
    })
}

pub(super) fn of(evidence: &Evidence, prices: Prices) -> Costs {
    let (evidence, data) = (&evidence.with_values(), evidence.data);
    let has_amounts = [MetricKind::Cost, MetricKind::Latency].into_iter().any(|kind| data.metric_of(kind).is_some());
    if !has_amounts && prices == Prices::default() && !data.metrics[data.lead].by_trial.raw.contains(&Marks::DECLINED) {
        return Costs::default();
    }
    let are_counts = !data.trials.counts.is_empty() || data.tasks.iter().any(|task| task.copies > 1);
    let of_system = |system| of_system(evidence, system, prices, has_amounts && !are_counts);
    let systems: Vec<SystemId> = data.systems.indices().collect();
    Costs {
        systems: systems.into_par_iter().filter_map(of_system).collect(),
        amounts_are_unclear: has_amounts && are_counts,
        currency: data.metric_of(MetricKind::Cost).map_or("", |cost| data.metrics[cost].currency).into(),
    }
}

/// The candidate's amount over the baseline's: on a typical task for latency, and in total for cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    pub kind: MetricKind,
    pub ratio: Estimate,
    pub tasks: u64,
}

pub(super) fn ratios(evidence: &Evidence, compared: &Comparisons) -> Vec<Ratio> {
    if !evidence.data.trials.counts.is_empty() {
        return Vec::new();
    }
    let (evidence, data) = (&evidence.with_values(), evidence.data);
    let of_kind = |kind: MetricKind| {
        let metric = &data.metrics[data.metric_of(kind)?];
        let is_latency = kind == MetricKind::Latency;
        let amount = |trial: TrialId| {
            let amount = metric.marks.value(metric.by_trial[trial])?;
            Some(if is_latency { amount.ln() } else { amount }).filter(|amount| amount.is_finite())
        };
        let [before, after] = compared.ids(data)?.map(|system| evidence.means(system, &evidence.scope.filter, amount));
        let both = |own: &super::units::ScoredUnit| {
            Some([before[before.binary_search_by_key(&own.id, |unit| unit.id).ok()?].score, own.score])
        };
        let shared: Vec<[f64; 2]> = after.iter().filter_map(both).collect();
        let ratio = if is_latency {
            ratio::typical(
                &shared.iter().map(|[before, after]| after - before).collect::<Vec<_>>(),
                evidence.basis.level,
            )?
        } else {
            ratio::total(&shared, evidence.basis.level)?
        };
        Some(Ratio { kind, ratio, tasks: shared.len() as u64 })
    };
    [MetricKind::Latency, MetricKind::Cost].into_iter().filter_map(of_kind).collect()
}

//! More tasks or more trials, for a fixed budget.

use super::precision;
use crate::stats::{Basis, Scores};
use serde::{Deserialize, Serialize};

pub const MOST_TRIALS: u32 = 64;

/// A task score's variance: the part between tasks, and the part between one task's trials.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VarianceSplit {
    pub between: f64,
    pub within: f64,
}

impl VarianceSplit {
    /// From a pilot's (pass rate, trials, copies) per class of tasks; `None` unless every task has two trials.
    pub fn of(tasks: impl IntoIterator<Item = (f64, f64, f64)>) -> Option<Self> {
        let (mut scores, mut noise, mut within) = (Scores::default(), 0.0, 0.0);
        for (rate, trials, copies) in tasks {
            if trials < 2.0 {
                return None;
            }
            scores.add(rate, copies);
            let part = copies * rate * (1.0 - rate) / (trials - 1.0);
            noise += part;
            within += part * trials;
        }
        let count = scores.count;
        (count >= 2.0).then(|| Self { between: (scores.variance() - noise / count).max(0.0), within: within / count })
    }

    /// From the share of a single trial's variance that lies between tasks.
    pub fn from_share(rate: f64, between_share: f64) -> Self {
        let total = rate * (1.0 - rate);
        Self { between: total * between_share, within: total * (1.0 - between_share) }
    }

    pub fn with_trials(self, trials: u32) -> f64 {
        self.between + self.within / f64::from(trials)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    pub budget: f64,
    pub per_task: f64,
    pub per_trial: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    pub tasks: u64,
    pub trials: u32,
    pub width: f64,
}

/// Every number of trials from `least_trials` that leaves room for two tasks, with its expected interval width.
pub fn splits(costs: Costs, rate: f64, variance: VarianceSplit, least_trials: u32, basis: Basis) -> Vec<Split> {
    let split = |trials: u32| {
        // The nudge keeps 0.3 / 0.1 from rounding down to 2.
        let tasks = (costs.budget / (costs.per_task + f64::from(trials) * costs.per_trial) + 1e-9).floor() as u64;
        let width = || precision::expected(rate, variance.with_trials(trials), tasks, basis).width();
        (tasks >= 2).then(|| Split { tasks, trials, width: width() })
    };
    (least_trials.max(1)..=MOST_TRIALS).filter_map(split).collect()
}

pub fn narrowest(splits: &[Split]) -> Option<Split> {
    splits.iter().copied().min_by(|a, b| a.width.total_cmp(&b.width).then(a.tasks.cmp(&b.tasks)))
}

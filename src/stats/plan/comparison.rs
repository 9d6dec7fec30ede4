//! Tasks needed to detect a difference between two systems.

use super::{MOST_TASKS, precision};
use crate::stats::difference::{Pairs, mover};
use crate::stats::search::{bisect, first};
use crate::stats::{Basis, Level, dist};

/// What is compared, apart from the size of the difference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Design {
    /// Shared tasks, with the variance of one task's difference.
    Paired { variance: f64 },
    /// Shared tasks of one trial, with the share of tasks on which the systems disagree.
    Disagreeing { share: f64 },
    /// Separate tasks of one trial, with the lower of the two rates.
    Separate { baseline: f64 },
}

impl Design {
    /// The largest difference that the design can hold.
    pub fn largest(self) -> f64 {
        match self {
            Self::Paired { variance } => (1.0 - variance).max(0.0).sqrt(),
            Self::Disagreeing { share } => share,
            Self::Separate { baseline } => 1.0 - baseline,
        }
    }

    /// The chance that the interval excludes 0. `tasks` counts each side, and is at least 2.
    pub fn power(self, tasks: u64, difference: f64, basis: Basis) -> f64 {
        match self {
            Self::Paired { variance } => paired_power(tasks, difference, variance, basis.level),
            Self::Disagreeing { share } => {
                paired_power(tasks, difference, share - difference * difference, basis.level)
            }
            Self::Separate { baseline } => {
                let variance = |rate: f64| rate * (1.0 - rate);
                let expected = |rate: f64| precision::expected(rate, variance(rate), tasks, basis);
                let better = (baseline + difference).min(1.0);
                let error = ((variance(better) + variance(baseline)).max(1e-12) / tasks as f64).sqrt();
                dist::normal_cdf(mover(expected(better), expected(baseline)).lower / error)
            }
        }
    }

    pub fn tasks(self, difference: f64, goal: f64, basis: Basis) -> Option<u64> {
        first(2, MOST_TASKS, |tasks| self.power(tasks, difference, basis) >= goal)
    }

    /// The smallest difference that these tasks detect; `None` if they detect none.
    pub fn detectable(self, tasks: u64, goal: f64, basis: Basis) -> Option<f64> {
        let enough = |difference: f64| self.power(tasks, difference, basis) >= goal;
        enough(self.largest()).then(|| bisect(0.0, self.largest(), 40, enough))
    }
}

fn paired_power(tasks: u64, difference: f64, variance: f64, level: Level) -> f64 {
    let count = tasks as f64;
    let expected =
        Pairs { count, sum: count * difference.abs(), squares: count * (variance + difference * difference) };
    let (centre, error) = expected.padded();
    let margin = centre - dist::t_critical(level.alpha(), count - 1.0) * error;
    dist::normal_cdf(margin * (count + 2.0) / (count * variance.max(1e-12)).sqrt())
}

/// A small pilot can miss the few tasks that carry the whole difference.
pub fn cautious_variance(difference: f64, pilot_variance: f64) -> f64 {
    (1.4 * pilot_variance).max(difference.abs() * (1.0 - difference.abs()))
}

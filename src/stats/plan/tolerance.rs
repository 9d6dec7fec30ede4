//! Tasks needed to show that the failure rate is under a tolerance, with at most a given number of failures.

use super::MOST_TASKS;
use crate::stats::{Basis, Level, dist, search::first};

/// For the exact one-sided bound: 299 for 1% with no failure.
pub fn exact(tolerance: f64, failures: u64, level: Level) -> Option<u64> {
    first(failures + 1, MOST_TASKS, |tasks| {
        dist::binomial_cdf(failures as f64, tasks as f64, tolerance) <= level.alpha()
    })
}

/// For the two-sided interval that decides verdicts: 381 for 1% with no failure.
pub fn displayed(tolerance: f64, failures: u64, basis: Basis) -> Option<u64> {
    first(failures + 1, MOST_TASKS, |tasks| basis.rate(failures as f64, tasks as f64).upper <= tolerance)
}

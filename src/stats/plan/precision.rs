//! Tasks needed for an interval of a given half-width.

use super::MOST_TASKS;
use crate::stats::{Basis, Estimate, Scores, search::first};

/// The interval of a sample that has exactly this mean and variance.
pub fn expected(rate: f64, variance: f64, tasks: u64, basis: Basis) -> Estimate {
    basis.interval_or_unknown(&Scores::expected(rate, variance, tasks as f64))
}

pub fn tasks(rate: f64, variance: f64, half_width: f64, basis: Basis) -> Option<u64> {
    first(1, MOST_TASKS, |tasks| expected(rate, variance, tasks, basis).width() <= 2.0 * half_width)
}

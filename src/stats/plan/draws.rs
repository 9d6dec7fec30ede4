//! Samples that are spread evenly over what chance can give, so that a plan needs no random numbers.

use crate::stats::{Scores, dist};

/// The fractional parts of its multiples fill the unit interval evenly, and independently for each root.
fn scattered(index: usize, root: f64, count: usize) -> usize {
    (((index as f64 + 0.5) * root.sqrt()).fract() * count as f64) as usize
}

/// `count` samples of `tasks` scores, from the lowest mean to the highest. The variance of a task's score is
/// `share` of a single trial's, and its shape is a beta's. With a share of 1, each task passes or fails.
pub fn samples(rate: f64, share: f64, tasks: u64, count: usize) -> Vec<Scores> {
    // Real suites have more tasks that never vary than a beta has, so the tails are those of one half its size.
    let (tasks, size) = (tasks as f64, (1.0 / share.clamp(1e-9, 1.0) - 1.0) / 2.0);
    let variance = (share * rate * (1.0 - rate)).max(1e-300);
    // The third and fourth central moments, each over the variance.
    let third = 2.0 * (1.0 - 2.0 * rate) / (size + 2.0);
    let fourth = 3.0 * (rate * (1.0 - rate) * (size - 6.0) + 2.0) / ((size + 2.0) * (size + 3.0));
    let normal = |index: usize| dist::normal_quantile((index as f64 + 0.5) / count as f64);
    let sample = |index: usize| {
        let z = normal(index);
        // Cornish and Fisher's quantile, which allows for the skew of a high rate.
        let skew = if variance > 1e-300 { third * (z * z - 1.0) / (6.0 * tasks) } else { 0.0 };
        let mean = (rate + z * (variance / tasks).sqrt() + skew).clamp(0.0, 1.0);
        if share >= 1.0 {
            return Scores::binary((mean * tasks).round(), tasks);
        }
        let free = (variance * (fourth - variance - third * third).max(0.0) / tasks).sqrt();
        let moved = mean - rate;
        let own = variance + third * moved - moved * moved + free * normal(scattered(index, 2.0, count));
        Scores::expected(mean, own.clamp(0.0, mean * (1.0 - mean)), tasks)
    };
    (0..count).map(sample).collect()
}

/// An even choice among the ways to take one of each.
pub fn triples<T: Copy>([first, second, third]: &[Vec<T>; 3]) -> impl Iterator<Item = [T; 3]> {
    (0..12 * first.len().max(100)).map(|index| {
        [
            first[index % first.len()],
            second[scattered(index, 3.0, second.len())],
            third[scattered(index, 7.0, third.len())],
        ]
    })
}

//! The spread, max − min, of several conditions' means, and the spread that noise alone would give.

use super::difference::{Pairs, mover};
use super::{Basis, Estimate, Scores, dist, norm};

/// The range within one benchmark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub seen: f64,
    /// Not yet clipped at 0: `average` needs the full distance.
    lower: f64,
    upper: f64,
    pub noise: f64,
}

/// The mean range of this many standard normals: the control-chart constant d₂.
pub fn expected_range(conditions: usize) -> f64 {
    let power = conditions as i32;
    let outside = |x: f64| 1.0 - dist::normal_cdf(x).powi(power) - dist::normal_cdf(-x).powi(power);
    (-160..=160).map(|step| outside(f64::from(step) * 0.05)).sum::<f64>() * 0.05
}

/// Every pair of positions below `count`, as (later, earlier).
pub fn pairs_of(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
}

/// Needs two or more conditions of two or more tasks. `shared` holds the differences of every pair of conditions
/// when all were run on the same tasks.
pub fn of(conditions: &[Scores], shared: Option<&[Pairs]>, basis: Basis) -> Option<Range> {
    if conditions.len() < 2 || conditions.iter().any(|scores| scores.count < 2.0) {
        return None;
    }
    let pairs = pairs_of(conditions.len());
    let differences = |basis: Basis| -> Vec<Estimate> {
        if let Some(shared) = shared {
            let critical = dist::t_critical(basis.level.alpha(), conditions[0].count - 1.0);
            return shared.iter().map(|pair| pair.interval(critical)).collect();
        }
        let each: Vec<Estimate> = conditions.iter().map(|scores| basis.interval_or_unknown(scores)).collect();
        pairs.clone().map(|(a, b)| mover(each[a], each[b])).collect()
    };
    let variance = match shared {
        Some(shared) => shared.iter().map(|d| d.variance() / (2.0 * d.count)).sum::<f64>() / shared.len() as f64,
        None => conditions.iter().map(|u| u.variance() / u.count).sum::<f64>() / conditions.len() as f64,
    };
    let means = conditions.iter().map(Scores::mean);
    let seen = means.clone().fold(0.0, f64::max) - means.fold(1.0, f64::min);
    let strict = basis.at_alpha(basis.level.alpha() / pairs.clone().count() as f64);
    Some(Range {
        seen,
        lower: differences(strict).iter().map(|d| d.lower.max(-d.upper)).fold(-1.0, f64::max),
        upper: differences(basis).iter().map(|d| d.upper.max(-d.lower)).fold(seen, f64::max),
        noise: expected_range(conditions.len()) * variance.sqrt(),
    })
}

/// The mean spread over benchmarks, and its noise baseline. Errors cancel only between `independent` benchmarks;
/// groups that share tasks add theirs in full.
pub fn average(ranges: &[Range], independent: bool) -> Option<(Estimate, f64)> {
    let count = ranges.len() as f64;
    let mean = |part: &dyn Fn(&Range) -> f64| ranges.iter().map(part).sum::<f64>() / count;
    let pooled =
        |part: &dyn Fn(&Range) -> f64| if independent { norm(ranges.iter().map(part)) / count } else { mean(part) };
    let bias = |range: &Range| range.noise.min(range.seen - range.lower);
    (!ranges.is_empty()).then(|| {
        let down = mean(&bias) + pooled(&|range| range.seen - range.lower - bias(range));
        let up = pooled(&|range| range.upper - range.seen);
        (Estimate::around(mean(&|range| range.seen), down, up), mean(&|range| range.noise))
    })
}

//! Figures that other tools print. They are shown so that people recognise them, and never decide a verdict.

use super::{Estimate, Level, Scores, dist, wilson};

/// Mean ± t · standard error over task scores, unclipped; `None` for fewer than two tasks.
pub fn textbook_t(scores: &Scores, level: Level) -> Option<Estimate> {
    (scores.count >= 2.0).then(|| {
        let half = dist::t_critical(level.alpha(), scores.count - 1.0) * (scores.variance() / scores.count).sqrt();
        Estimate { estimate: scores.mean(), lower: scores.mean() - half, upper: scores.mean() + half }
    })
}

/// Wilson on all trials as if they were independent, raised to the power k.
pub fn pooled_wilson(passes: f64, trials: f64, k: u32, level: Level) -> Option<Estimate> {
    let power = |rate: f64| rate.powf(f64::from(k));
    (trials > 0.0).then(|| Estimate {
        estimate: power(passes / trials),
        lower: power(wilson::textbook_lower(passes, trials, level)),
        upper: power(1.0 - wilson::textbook_lower(trials - passes, trials, level)),
    })
}

/// The exact one-sided upper bound on the failure rate after `cases` without a failure: 1 − α^(1/n).
pub fn zero_failure_bound(cases: f64, level: Level) -> f64 {
    -(level.alpha().ln() / cases).exp_m1()
}

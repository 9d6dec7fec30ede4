//! A task's chance that k of its trials, drawn without replacement, all pass: C(c, k) / C(n, k).
//! Three passes in four trials give 0.75, 0.5, 0.25, 0, not powers of 0.75.

/// The factor that takes pass^(k − 1) to pass^k. Needs 1 ≤ k ≤ trials.
#[inline]
pub fn step(passes: u64, trials: u64, k: u32) -> f64 {
    let drawn = u64::from(k) - 1;
    passes.saturating_sub(drawn) as f64 / (trials - drawn) as f64
}

/// pass^k. Needs k ≤ trials.
#[inline]
pub fn all(passes: u64, trials: u64, k: u32) -> f64 {
    (1..=k).map(|j| step(passes, trials, j)).product()
}

/// pass@k: at least one of k passes. Needs k ≤ trials.
pub fn any(passes: u64, trials: u64, k: u32) -> f64 {
    1.0 - all(trials - passes, trials, k)
}

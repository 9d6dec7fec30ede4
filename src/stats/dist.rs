//! The one wrapper around statrs. Its beta and t quantiles can loop for ever, and its beta CDF drifts at large
//! shapes, so quantiles are bounded bisections here and large shapes use limits.

use super::search::bisect;
use statrs::function::{beta, erf, gamma};
use std::f64::consts::SQRT_2;

/// Above this in both shapes, the continued fraction in statrs stops before it converges.
const BOTH_LARGE: f64 = 3000.0;
/// Above this in one shape, cancellation between log-gammas outweighs the error of the gamma limit.
const ONE_LARGE: f64 = 2e6;

pub(super) fn normal_cdf(x: f64) -> f64 {
    0.5 * erf::erfc(-x / SQRT_2)
}

pub fn normal_quantile(p: f64) -> f64 {
    -SQRT_2 * erf::erfc_inv(2.0 * p)
}

/// P(X ≤ x) for X ~ Beta(a, b), a and b positive.
pub(super) fn beta_cdf(a: f64, b: f64, x: f64) -> f64 {
    if x <= 0.0 {
        0.0
    } else if x >= 1.0 {
        1.0
    } else if a.min(b) > BOTH_LARGE {
        peizer_pratt(a, b, x)
    } else if b > ONE_LARGE {
        gamma::checked_gamma_lr(a, -(b + (a - 1.0) / 2.0) * (-x).ln_1p()).unwrap_or(0.0)
    } else if a > ONE_LARGE {
        gamma::checked_gamma_ur(b, -(a + (b - 1.0) / 2.0) * x.ln()).unwrap_or(1.0)
    } else {
        beta::checked_beta_reg(a, b, x).unwrap_or(0.0)
    }
}

/// Peizer and Pratt's normal approximation to the beta CDF.
fn peizer_pratt(a: f64, b: f64, x: f64) -> f64 {
    let (n, y) = (a + b - 1.0, 1.0 - x);
    let g = |ratio: f64| {
        let gap = 1.0 - ratio;
        if gap.abs() < 1e-4 { gap / 3.0 } else { (1.0 - ratio * ratio + 2.0 * ratio * ratio.ln()) / (gap * gap) }
    };
    let shift = (b - 1.0 / 3.0) * x - (a - 1.0 / 3.0) * y + 0.02 * (x / b - y / a + (x - 0.5) / (a + b));
    let stretch = 1.0 + x * g((b - 0.5) / (n * y)) + y * g((a - 0.5) / (n * x));
    normal_cdf(shift * (stretch.max(0.0) / ((n + 1.0 / 6.0) * x * y)).sqrt())
}

/// The p-quantile of Beta(a, b). Bisects the log-odds, so that a quantile of 1e-12 keeps its digits.
pub fn beta_quantile(a: f64, b: f64, p: f64) -> f64 {
    if a == 1.0 {
        return -((-p).ln_1p() / b).exp_m1();
    }
    if b == 1.0 {
        return p.powf(1.0 / a);
    }
    // Newton's root answers all but the last few steps.
    let root = log_odds_by_newton(a, b, p);
    let is_reached = |t: f64| match root {
        Some(root) if (t - root).abs() > 1e-11 => t > root,
        _ => beta_cdf(a, b, from_log_odds(t)) >= p,
    };
    from_log_odds(bisect(-80.0, 40.0, 48, is_reached))
}

fn from_log_odds(t: f64) -> f64 {
    1.0 / (1.0 + (-t).exp())
}

/// The log of the CDF is concave in the log-odds, so a few steps do. `None` where rounding keeps them from settling.
fn log_odds_by_newton(a: f64, b: f64, p: f64) -> Option<f64> {
    let ln_beta = beta::checked_ln_beta(a, b).ok().filter(|_| a.max(b) <= ONE_LARGE)?;
    let mut t = (a / b).ln();
    for _ in 0..12 {
        let x = from_log_odds(t);
        let ln_cdf = beta_cdf(a, b, x).ln();
        let ln_density = a * x.ln() + b * (-x).ln_1p() - ln_beta;
        let step = (ln_cdf - p.ln()) * (ln_cdf - ln_density).exp();
        t = Some(t - step).filter(|t| t.abs() < 30.0)?;
        if step.abs() < 1e-8 {
            return Some(t);
        }
    }
    None
}

/// P(X ≤ events) for X ~ Binomial(cases, p).
pub fn binomial_cdf(events: f64, cases: f64, p: f64) -> f64 {
    if events < 0.0 {
        0.0
    } else if events >= cases {
        1.0
    } else {
        1.0 - beta_cdf(events + 1.0, cases - events, p)
    }
}

/// The logarithm of the ways to choose `part` of `whole`.
pub(super) fn ln_choose(whole: f64, part: f64) -> f64 {
    gamma::ln_gamma(whole + 1.0) - gamma::ln_gamma(part + 1.0) - gamma::ln_gamma(whole - part + 1.0)
}

/// P(X ≥ events) for Poisson, continued between the whole numbers. Both are above 0.
pub(super) fn poisson_tail(events: f64, mean: f64) -> f64 {
    gamma::gamma_lr(events, mean)
}

/// P(X ≥ x) for chi-squared, by Wilson and Hilferty's cube root.
pub(super) fn chi_squared_tail(x: f64, freedom: f64) -> f64 {
    let variance = 2.0 / (9.0 * freedom);
    normal_cdf((1.0 - variance - (x / freedom).cbrt()) / variance.sqrt())
}

/// P(|T| ≥ |t|) for Student's t.
pub(super) fn t_two_sided(t: f64, freedom: f64) -> f64 {
    if freedom > ONE_LARGE {
        2.0 * normal_cdf(-t.abs() * (1.0 - (t * t + 1.0) / (4.0 * freedom)).max(0.5))
    } else {
        beta_cdf(freedom / 2.0, 0.5, freedom / (freedom + t * t))
    }
}

/// The t with P(|T| ≥ t) = alpha.
pub fn t_critical(alpha: f64, freedom: f64) -> f64 {
    bisect(-20.0, 40.0, 48, |log_t| t_two_sided(log_t.exp(), freedom) <= alpha).exp()
}

#[test]
fn beta_quantiles_are_scipys() {
    for (a, b, p, expected) in [
        (2.0, 99.0, 0.05, 3.56515260326e-03),
        (0.3, 12.5, 0.05, 2.64214545705e-06),
        (2.5, 100000.0, 0.01, 2.77146575717e-06),
        (180.0, 21.0, 0.025, 8.49787212132e-01),
        (181.0, 20.0, 0.975, 9.37840633746e-01),
        (0.05, 40.0, 0.05, 1.41017766206e-28),
        (3.0, 3.0, 0.999999, 9.95347583638e-01),
    ] {
        let found: f64 = beta_quantile(a, b, p) / expected;
        assert!((found - 1.0).abs() < 1e-8, "{a} {b} {p}: {found}");
    }
}

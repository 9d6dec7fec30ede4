//! The true failure rate behind an imperfect judge's. A flag is a failure; m is the share flagged.

use super::{Estimate, norm, search::bisect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction {
    pub failure: Estimate,
    /// The formula's value before it was held inside [0, 1].
    pub unclamped: f64,
    /// m lies further outside [q, s] than noise explains: the labels do not describe this run.
    pub mismatch: bool,
}

/// Rogan-Gladen with a Fieller-style MOVER interval, for labels chosen by true class or taken from another run.
/// s = P(flag | fail), q = P(flag | pass). m = 0.0875, s = 0.8, q = 0.05 gives 0.05.
/// `None` when the judge is no better than chance.
pub fn by_truth(m: Estimate, s: Estimate, q: Estimate) -> Option<Correction> {
    let gap = s.estimate - q.estimate;
    if gap <= 1e-12 {
        return None;
    }
    let unclamped = (m.estimate - q.estimate) / gap;
    let failure = unclamped.clamp(0.0, 1.0);
    let down = |x: f64| norm([m.down(), x * s.up(), (1.0 - x) * q.up()]);
    let up = |x: f64| norm([m.up(), x * s.down(), (1.0 - x) * q.down()]);
    let low_enough = |x: f64| (failure - x) * gap <= down(x);
    let high_enough = |x: f64| (x - failure) * gap <= up(x);
    Some(Correction {
        failure: Estimate {
            estimate: failure,
            lower: if low_enough(0.0) { 0.0 } else { bisect(0.0, failure, 40, low_enough) },
            upper: if high_enough(1.0) { 1.0 } else { bisect(1.0, failure, 40, high_enough) },
        },
        unclamped,
        mismatch: q.estimate - m.estimate > up(0.0) || m.estimate - s.estimate > down(1.0),
    })
}

/// Post-stratification with MOVER, for labels drawn from this run at random or by the judge's verdict.
/// a = P(fail | flagged), b = P(fail | not flagged).
pub fn by_verdict(m: Estimate, a: Estimate, b: Estimate) -> Estimate {
    let (flagged, rest) = (m.estimate, 1.0 - m.estimate);
    let slope = a.estimate - b.estimate;
    let (first, second) = (-slope * m.down(), slope * m.up());
    Estimate::around(
        flagged * a.estimate + rest * b.estimate,
        norm([flagged * a.down(), rest * b.down(), first.min(second)]),
        norm([flagged * a.up(), rest * b.up(), first.max(second)]),
    )
}

/// The product of two independent rates, by MOVER.
pub fn product(a: Estimate, b: Estimate) -> Estimate {
    Estimate::around(
        a.estimate * b.estimate,
        norm([b.estimate * a.down(), a.estimate * b.down()]),
        norm([b.estimate * a.up(), a.estimate * b.up()]),
    )
}

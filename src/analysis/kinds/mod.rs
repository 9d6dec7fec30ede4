//! The kinds of metric. Each is a file that says how its tasks are scored, and what its figures are called.

mod cost;
mod graded;
mod kind;
mod latency;
mod pass_fail;

pub use kind::Kind;

use crate::model::MetricKind;

/// A graded metric with a pass mark is judged as passes and failures.
pub fn of(kind: MetricKind, has_pass_rule: bool) -> &'static dyn Kind {
    match kind {
        MetricKind::Graded if !has_pass_rule => &graded::Graded,
        MetricKind::Latency => &latency::Latency,
        MetricKind::Cost => &cost::Cost,
        MetricKind::PassFail | MetricKind::Graded | MetricKind::AllOutcomes | MetricKind::Weight => {
            &pass_fail::PassFail
        }
    }
}

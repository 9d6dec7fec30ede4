//! Which target a part of the report judges against: the criteria's, wherever they set one.

use crate::analysis::review::{Criterion, Measure};
use crate::analysis::{Settings, Share};
use crate::report::Context;

/// The strictest target on all tasks, for the first of these measures that has one.
pub(super) fn written(context: Context, measures: &[Measure]) -> Option<Share> {
    let criteria = &context.settings.review.criteria;
    let is_on_all = |criterion: &&Criterion| {
        let outcome = context.analysis.metrics.first().map(|metric| &metric.name);
        criterion.only.is_none()
            && !criterion.under_attack
            && (criterion.metric.is_none() || criterion.metric.as_ref() == outcome)
    };
    measures.iter().find_map(|&measure| {
        let own = criteria.iter().filter(is_on_all).filter(|criterion| criterion.measure == measure);
        own.map(|criterion| criterion.target).max_by(|a, b| a.get().total_cmp(&b.get()))
    })
}

/// Writes with that target in place of the page's.
pub(super) fn held_to<T>(context: Context, measures: &[Measure], write: impl FnOnce(Context) -> T) -> T {
    let target = written(context, measures).or(context.settings.target);
    write(Context { settings: &Settings { target, ..context.settings.clone() }, ..context })
}

//! A graded score in its own units.

use super::{Block, Context, Figure, Table, row};
use crate::analysis::compare::{Difference, Finding};
use crate::analysis::scorecard::MetricCard;
use crate::chart::{Axis, Chart, Ink, Range, Ranges, Unit};
use crate::model::Scale;
use crate::stats::Estimate;
use crate::text::rich::strong;
use crate::text::{counted, significant, trimmed};

/// "4.12".
pub fn value(score: f64) -> String {
    significant(score, 3)
}

/// "3.95 to 4.27".
pub fn limits(mean: Estimate) -> String {
    format!("{} to {}", value(mean.lower), value(mean.upper))
}

/// "+0.25", or "−0.97".
pub fn change(difference: f64) -> String {
    format!("{}{}", if difference < 0.0 { "−" } else { "+" }, value(difference.abs()))
}

/// "1 to 5".
pub fn ends(scale: Scale) -> String {
    format!("{} to {}", trimmed(scale.score(0.0), 4), trimmed(scale.score(1.0), 4))
}

/// The system's mean on this metric, in a sentence.
pub fn sentence(context: Context, metric: &MetricCard, system: &String) -> Option<String> {
    let (mean, tasks) = (metric.mean(system)?, metric.of(Some(system))?.tasks);
    Some(format!(
        "a mean {} of {}, on {} ({} {}; {})",
        metric.name,
        strong(value(mean.estimate)),
        ends(metric.scale?),
        context.interval_name(),
        limits(mean),
        counted(tasks, "task")
    ))
}

/// The candidate's mean against the baseline's, in a sentence.
pub fn difference(context: Context, metric: &MetricCard, found: &Difference) -> Option<String> {
    let [before, after] = found.rates.map(|share| metric.in_units(share));
    let moved = metric.change_in_units(found.test.difference)?;
    let is_no_worse = Finding::of(found.test.difference, context.settings.compare.margin) == Finding::NoWorse;
    Some(format!(
        "Its mean is {}, against {}. They differ by {}, and the true difference probably lies from {} to {}.{}",
        strong(value(after?.estimate)),
        value(before?.estimate),
        strong(change(moved.estimate)),
        change(moved.lower),
        change(moved.upper),
        if is_no_worse { " That is within the margin, taken in points of the whole scale." } else { "" }
    ))
}

/// Every system's mean on the scale.
pub fn figure(context: Context, metric: &MetricCard) -> Option<Figure> {
    let scale = metric.scale?;
    let means: Vec<_> =
        metric.systems.iter().filter_map(|result| Some((&result.system, metric.mean(&result.system)?))).collect();
    let range = |&(system, mean): &(&String, Estimate)| Range {
        label: system.clone(),
        value: Some(mean.estimate),
        span: Some((mean.lower, mean.upper)),
        ticks: Vec::new(),
        ink: if system == context.system() { Ink::Series(0) } else { Ink::Muted },
        tip: format!("{system}: {}, {} {}", value(mean.estimate), context.interval_name(), limits(mean)),
        figure: value(mean.estimate),
    };
    let axis = Axis::new(&format!("mean {}", metric.name), scale.score(0.0), scale.score(1.0), Unit::Plain);
    let rows = means.iter().map(|(system, mean)| row![*system, value(mean.estimate), limits(*mean)]).collect();
    Some(Figure {
        method: format!(
            "The dot is the mean, and the bar the range that it could truly be in. {} is better.",
            if metric.lower_is_better { "Lower" } else { "Higher" }
        ),
        chart: Box::new(Chart::Ranges(Ranges { axis, rows: means.iter().map(range).collect(), rules: Vec::new() })),
        table: Table::new(format!("Mean {}", metric.name), &["System", "Mean", "Could be"], rows),
    })
}

/// What Results opens with where the metric has no pass mark.
pub fn answer(context: Context, metric: &MetricCard) -> Option<Block> {
    let mean = sentence(context, metric, context.analysis.system.as_ref()?)?;
    Some(Block::Answer(format!(
        "{} has {mean}. With no pass mark, there is no pass rate.",
        context.system_introduced()
    )))
}

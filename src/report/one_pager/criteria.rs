//! One chart of every criterion against its target.

use super::plain::{self, name};
use crate::analysis::review::{Check, Finding, Measure, Subject};
use crate::chart::{Axis, Chart, Ink, Range, Ranges, Unit};
use crate::report::{Context, Entry, Figure, Table, Tone, row};
use crate::stats::{Estimate, Verdict};
use crate::text::{count, counted, list, percent_against, percent_exact, points_against, trimmed};

/// A check's number, with the least that it may be.
pub struct Measured {
    pub value: Estimate,
    pub target: f64,
    is_change: bool,
}

impl Measured {
    pub fn of(check: &Check) -> Option<Self> {
        let (value, target, is_change) = match check.finding {
            Finding::Rate { rate, target, .. }
            | Finding::Bounds { rate, target }
            | Finding::Spread { score: rate, target, .. } => (rate, target, false),
            Finding::Difference { difference, margin, .. } => (difference, -margin, true),
            Finding::Drop { ref standing, margin } => (standing.difference, -margin, true),
            Finding::Coverage { tested, cells } => {
                let Subject::Criterion { criterion, .. } = &check.subject else { return None };
                (Estimate::exact(tested as f64 / cells.max(1) as f64), criterion.target.get(), false)
            }
            _ => return None,
        };
        Some(Self { value, target, is_change })
    }

    pub fn show(&self, value: f64) -> String {
        if self.is_change {
            format!("{} points", points_against(value, self.target))
        } else {
            percent_against(value, self.target)
        }
    }

    /// "85%", or "−2 points".
    pub fn least(&self) -> String {
        if self.is_change {
            format!("{} points", trimmed(self.target * 100.0, 6).replace('-', "−"))
        } else {
            percent_exact(self.target)
        }
    }
}

pub fn is_criterion(check: &Check) -> bool {
    matches!(check.subject, Subject::Criterion { .. } | Subject::Untargeted(_))
}

/// Orders misses from the worst: a broken rule of zero tolerance, and then the furthest short of its target.
pub fn miss_rank(check: &Check) -> i32 {
    match (&check.subject, Measured::of(check)) {
        _ if check.verdict != Verdict::Misses => 0,
        (Subject::Criterion { criterion, .. }, _) if criterion.measure == Measure::ZeroTolerance => i32::MIN,
        (_, own) => own.map_or(0, |own| ((own.value.estimate - own.target) * 1e6) as i32),
    }
}

fn standing(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Misses => "missed",
        Verdict::NotEnoughEvidence => "not yet shown",
        Verdict::Meets => "met",
    }
}

/// Each row is measured from its own target, so that one line stands for them all.
fn range(check: &Check) -> Range {
    let (measured, tone) = (Measured::of(check), Tone::from(check.verdict));
    // With conditions untested there are limits, and no estimate.
    let has_estimate = !matches!(check.finding, Finding::Bounds { .. });
    let figure = match measured.as_ref().filter(|_| has_estimate) {
        Some(own) => {
            let [found, least] = [own.show(own.value.estimate), own.least()].map(|text| text.replace(" points", ""));
            match check.verdict {
                Verdict::NotEnoughEvidence if own.value.estimate >= own.target && own.value.lower < own.target => {
                    format!("{found}, could be under {least}")
                }
                _ if own.is_change => format!("{found}, limit {least}"),
                _ => format!("{found}, needs {least}"),
            }
        }
        None => standing(check.verdict).into(),
    };
    Range {
        label: plain::label(check),
        value: measured.as_ref().filter(|_| has_estimate).map(|own| own.value.estimate - own.target),
        span: measured.map(|own| (own.value.lower - own.target, own.value.upper - own.target)),
        ticks: Vec::new(),
        ink: tone.ink(),
        figure: format!("{} {figure}", tone.sign()),
        tip: String::new(),
    }
}

fn of_criteria(context: Context, checks: &[&Check], most: usize) -> Figure {
    let (shown, rest) = checks.split_at(most.min(checks.len()));
    let rows: Vec<Range> = shown.iter().map(|check| range(check)).collect();
    let ends = rows.iter().filter_map(|row| row.span).flat_map(<[f64; 2]>::from).chain([-0.01, 0.01]);
    let axis = Axis::around("percentage points short of the target, or beyond it", ends, Unit::Points);
    let row = |check: &&Check| {
        let metric =
            if let Subject::Criterion { criterion, .. } = &check.subject { criterion.metric.as_ref() } else { None };
        let link =
            check.filter.as_ref().and_then(|filter| plain::failures(context, &plain::label(check), filter, metric));
        let numbers = Measured::of(check).map_or([Entry::none(), Entry::none(), Entry::none()], |own| {
            [
                Entry::from(own.show(own.value.estimate)).linked(link),
                format!("{} to {}", own.show(own.value.lower), own.show(own.value.upper)).into(),
                own.least().into(),
            ]
        });
        let [found, range, least] = numbers;
        row![plain::label(check), found, range, least, Entry::toned(standing(check.verdict), check.verdict.into())]
    };
    let tally = |checks: &[&Check]| {
        let having =
            |verdict| Some(checks.iter().filter(|check| check.verdict == verdict).count()).filter(|&number| number > 0);
        let kinds = [Verdict::Misses, Verdict::NotEnoughEvidence, Verdict::Meets].into_iter();
        list(
            &kinds
                .filter_map(|verdict| Some(format!("{} {}", count(having(verdict)?), standing(verdict))))
                .collect::<Vec<_>>(),
        )
    };
    let undrawn = if rest.is_empty() {
        String::new()
    } else {
        format!(" The full report has {}: {}.", counted(rest.len(), "more target"), tally(rest))
    };
    Figure {
        method: format!(
            "The dot is the result, and the bar the range that it could truly be in. ✓ is met and ✕ is missed. ? is not yet shown: the bar crosses the target, or there is too little to go on.{undrawn}"
        ),
        chart: Chart::Ranges(Ranges { axis, rows, rules: vec![(0.0, "target".into())] }),
        table: Table::new(
            format!("Against its targets: {}", tally(checks)),
            &["What", "Result", "Could be", "Needs", "Standing"],
            shown.iter().map(row).collect(),
        )
        .noting(undrawn.trim()),
    }
}

/// With nothing to hold them to, the pass rates of the metrics or else of the systems.
fn of_rates(context: Context, most: usize) -> Option<Figure> {
    let analysis = context.analysis;
    let mut rates: Vec<(String, Estimate, bool)> = match analysis.has_several_metrics() {
        true => analysis
            .metrics
            .iter()
            .filter_map(|metric| Some((name(&metric.name), metric.of(analysis.system.as_ref())?.rate?, true)))
            .collect(),
        false => analysis
            .results
            .iter()
            .filter(|result| !result.nothing_scored())
            .filter_map(|result| Some((name(&result.name), *result.all.first()?, result.name == context.system())))
            .collect(),
    };
    rates.sort_by(|a, b| b.2.cmp(&a.2).then(a.1.estimate.total_cmp(&b.1.estimate)));
    let undrawn = rates
        .len()
        .checked_sub(most)
        .filter(|&more| more > 0)
        .map(|more| format!(" The full report has {} more.", count(more)))
        .unwrap_or_default();
    rates.truncate(most);
    rates.sort_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
    let rows = rates
        .iter()
        .map(|(label, rate, is_own)| context.range(label, *rate, if *is_own { Ink::Series(0) } else { Ink::Muted }));
    (!rates.is_empty()).then(|| Figure {
        method: format!("The dot is the result, and the bar the range that it could truly be in.{undrawn}"),
        chart: Chart::Ranges(Ranges::of_rates("share of answers that pass", rows.collect(), context.target_rule())),
        table: Table::new(
            "How often it passes",
            &["What", "Result", "Could be"],
            rates.iter().map(|(label, rate, _)| row![label, context.rate_cells(Some(*rate))]).collect(),
        )
        .noting(undrawn.trim()),
    })
}

/// The worst `most`, and a count of the rest.
pub fn figure(context: Context, most: usize) -> Option<Figure> {
    let review = &context.analysis.review;
    let unwritten = review.reasons.iter().filter(|reason| is_criterion(reason) && !review.criteria.contains(reason));
    let mut checks: Vec<&Check> = review.criteria.iter().chain(unwritten).collect();
    checks.sort_by_key(|check| (check.verdict, miss_rank(check)));
    if review.criteria.is_empty() { of_rates(context, most) } else { Some(of_criteria(context, &checks, most)) }
}

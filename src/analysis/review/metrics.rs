//! What several metrics, weak slices and a narrowed launch mean for the verdict.

use super::cells::cells_in_use;
use super::check::{Check, Finding, Obstacle, Ruling, Subject};
use super::criteria::Assessor;
use super::{Answer, Criterion, Measure, Narrowed, metric_item};
use crate::analysis::evidence::Count;
use crate::analysis::scorecard::MetricCard;
use crate::analysis::slices::WeakSlice;
use crate::analysis::{Analysis, Settings, Share, scoping};
use crate::model::{Filter, Scope};
use crate::stats::Verdict;

/// The strictest pass rate that a criterion asks of a metric on all tasks, or else the page's target.
pub fn target_for(metric: &str, settings: &Settings, analysis: &Analysis) -> Option<Share> {
    let is_whole = |criterion: &&Criterion| {
        criterion.measure == Measure::PassRate
            && criterion.is_on(metric, analysis.outcome_name())
            && criterion.only.is_none()
            && !criterion.under_attack
    };
    let targets = settings.review.criteria.iter().filter(is_whole).map(|criterion| criterion.target);
    targets.max_by(|a, b| a.get().total_cmp(&b.get())).or(settings.target)
}

/// A metric that no criterion covers on all tasks, with the team's word on it.
pub fn uncovered(assessor: &Assessor, checks: &[Check]) -> Vec<(String, Check)> {
    let (review, analysis) = (&assessor.settings.review, assessor.analysis);
    let has_both_uses = analysis.has_both_uses();
    let is_covered = |metric: &MetricCard| {
        review.criteria.iter().zip(checks).any(|(criterion, check)| {
            let on_attacks = check.filter.as_ref().is_some_and(|filter| filter.attack == Some(true));
            criterion.is_on(&metric.name, analysis.outcome_name())
                && criterion.only.is_none()
                && !(has_both_uses && on_attacks)
        })
    };
    let all_are_covered = analysis.metrics.iter().any(|metric| metric.is_all && is_covered(metric));
    let check = |metric: &MetricCard| {
        let statement = review.statements.get(&metric_item(&metric.name));
        let ruling = match statement.filter(|statement| statement.answer == Answer::NotApplicable) {
            Some(statement) if statement.note.trim().is_empty() => Ruling::open(Obstacle::NoReasonGiven),
            Some(_) => Ruling::new(Verdict::Meets, Finding::NotApplicable),
            None => Ruling::open(Obstacle::MetricUncovered),
        };
        (metric.name.clone(), ruling.on(Subject::Metric(metric.name.clone())))
    };
    let is_open = |metric: &&MetricCard| !metric.is_all && !all_are_covered && !is_covered(metric);
    analysis.metrics.iter().filter(|_| analysis.has_several_metrics()).filter(is_open).map(check).collect()
}

/// The metrics that the team has not set aside.
pub fn applicable<'a>(analysis: &'a Analysis, uncovered: &[(String, Check)]) -> Vec<&'a MetricCard> {
    let is_set_aside =
        |name: &String| uncovered.iter().any(|(own, check)| own == name && check.verdict == Verdict::Meets);
    analysis.metrics.iter().filter(|metric| !metric.is_all && !is_set_aside(&metric.name)).collect()
}

/// Each weak slice that has no target of its own, in a criterion or on a map.
pub fn weak_slices(assessor: &Assessor, metrics: &[&MetricCard]) -> Vec<Check> {
    let (analysis, criteria) = (assessor.analysis, &assessor.settings.review.criteria);
    let cells = cells_in_use(&analysis.maps, |_, cell| cell.rate.is_some());
    let has_target = |metric: &str, weak: &WeakSlice| {
        let is_its_own = |criterion: &Criterion| {
            let own = criterion.slice();
            criterion.measure.is_pass_rate()
                && criterion.is_on(metric, analysis.outcome_name())
                && (!criterion.under_attack || analysis.scope.filter.attack == Some(true))
                && own.len() == weak.slice.len()
                && weak.slice.iter().all(|part| own.contains(part))
        };
        let is_within = |filter: &Filter| {
            let holds = |(key, value): &(String, String)| {
                filter.only.iter().any(|(own, values)| own == key && values.contains(value))
            };
            weak.slice.iter().all(holds)
        };
        criteria.iter().any(is_its_own)
            || (metric == analysis.outcome_name()
                && cells.iter().any(|(_, cell)| cell.filter.as_ref().is_some_and(is_within)))
    };
    let mut checks = Vec::new();
    for metric in metrics {
        let found = metric.of(analysis.system.as_ref()).into_iter().flat_map(|result| &result.slices.weak);
        for weak in found.filter(|weak| weak.because_of.is_empty() && !has_target(&metric.name, weak)) {
            let filter = Some(analysis.scope.filter.within(&weak.slice));
            let name = analysis.has_several_metrics().then(|| metric.name.clone());
            let ruling = Ruling { filter, ..Ruling::new(Verdict::Misses, Finding::Weak(weak.clone())) };
            checks.push(ruling.on(Subject::WeakSlice(name, weak.slice.clone())));
        }
    }
    checks
}

pub fn narrowed(assessor: &Assessor) -> Option<Narrowed> {
    let (evidence, analysis) = (assessor.evidence, assessor.analysis);
    let (scope, system) = (&evidence.scope, evidence.scope.system?);
    let excluded = Some(scope.filter.without.clone()).filter(|excluded| !excluded.is_empty())?;
    let filter = Filter { without: Vec::new(), ..scope.filter.clone() };
    let whole =
        scoping::evidence_in(evidence.data, assessor.settings, Scope { filter: filter.clone(), ..scope.clone() });
    let size = |counts: Vec<Count>| counts.iter().map(|count| evidence.copies(count.task)).sum::<u64>() as f64;
    let (all, kept) = (size(whole.select(system, &filter)), size(evidence.select(system, &filter)));
    let rate = |metric: &MetricCard| Some((metric.name.clone(), metric.of(analysis.system.as_ref())?.rate?));
    let rates = analysis.metrics.iter().filter(|metric| !metric.is_all).filter_map(rate).collect();
    Some(Narrowed { excluded, share_left_out: (all - kept) / all.max(1.0), rates })
}

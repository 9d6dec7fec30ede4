//! Bad news in the data that no written criterion covers. It stands in the way until a criterion speaks for it.

use super::cells::cells_in_use;
use super::criteria::Assessor;
use super::{Check, Criterion, Measure, Remark};
use crate::analysis::judge::{self, JudgeSource};
use crate::analysis::scorecard::MetricCard;
use crate::analysis::{Settings, Share};
use crate::stats::Verdict;

/// The share of trials that a latency or cost limit is held to until a criterion says otherwise.
pub const WITHIN_LIMIT: f64 = 0.95;
/// How much worse than a baseline is acceptable, until the user says otherwise.
pub const USUAL_MARGIN: f64 = 0.02;
/// The fall that “no drop” must rule out, until the user says otherwise.
pub const DROP_RULED_OUT: f64 = 0.1;

fn on_attacks(check: &Check) -> bool {
    check.filter.as_ref().is_some_and(|filter| filter.attack == Some(true))
}

/// A stated limit holds for all tasks, so neither a criterion on some of them nor a missing column settles it.
fn limits(assessor: &Assessor, checks: &[Check], has_both_uses: bool) -> Vec<Check> {
    let review = &assessor.settings.review;
    let is_covered = |measure: Measure| {
        review.criteria.iter().zip(checks).any(|(criterion, check)| {
            criterion.measure == measure && criterion.only.is_none() && !(has_both_uses && on_attacks(check))
        })
    };
    [(review.latency_limit, Measure::Latency), (review.cost_limit, Measure::Cost)]
        .into_iter()
        .filter(|&(limit, measure)| limit.is_some() && !is_covered(measure))
        .map(|(_, measure)| {
            assessor.check(&Criterion { measure, target: Share::new(WITHIN_LIMIT), ..Criterion::default() })
        })
        .collect()
}

/// `checks` are the verdicts on the written criteria, and `metrics` those that apply.
pub fn checks(assessor: &Assessor, checks: &[Check], metrics: &[&MetricCard]) -> Vec<Check> {
    let (settings, analysis) = (assessor.settings, assessor.analysis);
    let written = &settings.review.criteria;
    let lacks = |measure: Measure| written.iter().all(|criterion| criterion.measure != measure);
    let outcome = analysis.outcome_name();
    let all_rates = || written.iter().zip(checks).filter(|(criterion, _)| criterion.measure.is_pass_rate());
    let rates = || all_rates().filter(|(criterion, _)| criterion.is_on(outcome, outcome));
    let has_both_uses = analysis.has_both_uses();
    let covers_all =
        rates().any(|(criterion, check)| criterion.only.is_none() && !(has_both_uses && on_attacks(check)));
    let covers_attacks = rates().any(|(_, check)| on_attacks(check))
        || !cells_in_use(&analysis.maps, |_, cell| cell.attack && cell.rate.is_some()).is_empty();
    let of = |measure: Measure, target: Share| Criterion { measure, target, ..Criterion::default() };
    let candidates = [
        (analysis.system.is_some() && rates().next().is_some() && !covers_all, of(Measure::PassRate, settings.target)),
        (has_both_uses && !covers_attacks, Criterion { under_attack: true, ..of(Measure::PassRate, settings.target) }),
        (
            (analysis.mix.typed_total > 0.0 || analysis.mix.of_earlier_run) && lacks(Measure::Production),
            of(Measure::Production, settings.target),
        ),
    ];
    let mut found: Vec<Check> =
        candidates.iter().filter(|(applies, _)| *applies).map(|(_, criterion)| assessor.check(criterion)).collect();
    found.extend(limits(assessor, checks, has_both_uses));
    for metric in metrics.iter().filter(|metric| has_both_uses && metric.name != outcome) {
        if !all_rates().any(|(criterion, check)| criterion.is_on(&metric.name, outcome) && on_attacks(check)) {
            let metric = Some(metric.name.clone());
            found.push(assessor.check(&Criterion {
                under_attack: true,
                metric,
                ..of(Measure::PassRate, settings.target)
            }));
        }
    }
    if lacks(Measure::Corrected)
        && (judge::has_own_labels(assessor.evidence, &settings.judge)
            || settings.judge.earlier.is_some_and(|earlier| earlier.are_used))
    {
        let mut by_labels: Settings = settings.clone();
        by_labels.judge.source = JudgeSource::Labels;
        let met = rates()
            .filter(|(criterion, check)| criterion.measure == Measure::PassRate && check.verdict == Verdict::Meets);
        let corrected = |criterion: &Criterion| Criterion { measure: Measure::Corrected, ..criterion.clone() };
        found.extend(
            met.map(|(criterion, _)| Assessor { settings: &by_labels, ..*assessor }.check(&corrected(criterion))),
        );
    }
    for check in &mut found {
        check.remarks.push(Remark::Implied);
    }
    let met = all_rates()
        .filter(|(criterion, check)| criterion.measure == Measure::PassRate && check.verdict == Verdict::Meets);
    found.extend(met.filter_map(|(criterion, check)| assessor.check_weighted(criterion, check)));
    let no_worse = written
        .iter()
        .zip(checks)
        .filter(|(criterion, check)| criterion.measure == Measure::NoWorse && check.verdict == Verdict::Meets);
    found.extend(no_worse.filter_map(|(criterion, check)| assessor.check_corrected_difference(criterion, check)));
    let risks = lacks(Measure::Risks).then(|| assessor.check(&of(Measure::Risks, settings.target)));
    found.extend(risks.filter(|check| check.verdict == Verdict::Misses));
    found
}

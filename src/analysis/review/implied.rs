//! Bad news in the data that no written criterion covers. It stands in the way until a criterion speaks for it.

use super::cells::cells_in_use;
use super::check::Ruling;
use super::criteria::Assessor;
use super::{Check, Criterion, Finding, Measure, Obstacle, Remark, Subject};
use crate::analysis::judge::{self, JudgeSource};
use crate::analysis::scorecard::MetricCard;
use crate::analysis::{Analysis, Settings, Share, scoping};
use crate::model::Dataset;
use crate::stats::Verdict;

/// The share of trials that a latency or cost limit is held to until a criterion says otherwise.
pub const WITHIN_LIMIT: f64 = 0.95;
/// How much worse than a baseline is acceptable, until the user says otherwise.
pub const USUAL_MARGIN: f64 = 0.02;
/// What a new criterion asks, in a field beside it, where the page has no target.
pub const USUAL_TARGET: f64 = 0.8;
/// The fall that “no drop” must rule out, until the user says otherwise.
pub const DROP_RULED_OUT: f64 = 0.1;

fn on_attacks(check: &Check) -> bool {
    check.filter.as_ref().is_some_and(|filter| filter.attack == Some(true))
}

/// Held to the page's target. With none, nothing says what is enough, so it stays open.
fn by_default(assessor: &Assessor, criterion: &Criterion) -> Check {
    let Some(target) = assessor.settings.target else {
        let Check { filter, finding, .. } = assessor.check(criterion);
        let rate = if let Finding::Rate { rate, .. } = finding { Some(rate) } else { None };
        return Ruling { filter, ..Ruling::open(Obstacle::NoTarget(rate)) }.on(Subject::Untargeted(criterion.clone()));
    };
    let mut check = assessor.check(&Criterion { target, ..criterion.clone() });
    check.remarks.push(Remark::Implied);
    check
}

/// The pass rate under attack, for a gate in which no map speaks for it.
pub fn on_attacks_alone(data: &Dataset, settings: &Settings, analysis: &Analysis) -> Check {
    let mut scope = analysis.scope.clone();
    scope.filter.without.clone_from(&settings.review.excluded);
    let evidence = &scoping::evidence_in(data, settings, scope);
    by_default(&Assessor { evidence, settings, analysis }, &Criterion { under_attack: true, ..Criterion::default() })
}

/// A stated limit holds for all tasks, so neither a criterion on some of them nor a missing column settles it.
fn limits(assessor: &Assessor, checks: &[Check], has_both_uses: bool) -> Vec<Check> {
    let review = &assessor.settings.review;
    let is_covered = |measure: Measure| {
        review.criteria.iter().zip(checks).any(|(criterion, check)| {
            criterion.measure == measure && criterion.only.is_none() && !(has_both_uses && on_attacks(check))
        })
    };
    [
        (assessor.settings.pass_marks.latency_limit, Measure::Latency),
        (assessor.settings.pass_marks.cost_limit, Measure::Cost),
    ]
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
    let of = |measure: Measure| Criterion { measure, ..Criterion::default() };
    let candidates = [
        (analysis.system.is_some() && rates().next().is_some() && !covers_all, of(Measure::PassRate)),
        (has_both_uses && !covers_attacks, Criterion { under_attack: true, ..of(Measure::PassRate) }),
        (
            (analysis.mix.typed_total > 0.0 || analysis.mix.of_earlier_run) && lacks(Measure::Production),
            of(Measure::Production),
        ),
    ];
    let mut found: Vec<Check> = candidates
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, criterion)| by_default(assessor, criterion))
        .collect();
    for metric in metrics.iter().filter(|metric| has_both_uses && metric.name != outcome) {
        if !all_rates().any(|(criterion, check)| criterion.is_on(&metric.name, outcome) && on_attacks(check)) {
            let metric = Some(metric.name.clone());
            found.push(by_default(assessor, &Criterion { under_attack: true, metric, ..of(Measure::PassRate) }));
        }
    }
    let by_default = found.len();
    found.extend(limits(assessor, checks, has_both_uses));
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
    for check in &mut found[by_default..] {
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
    let risks = lacks(Measure::Risks).then(|| assessor.check(&of(Measure::Risks)));
    found.extend(risks.filter(|check| check.verdict == Verdict::Misses));
    found
}

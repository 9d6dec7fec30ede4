//! Gathers everything that stands in the way of a launch, and what qualifies the answer.

use super::cells::{cells_in_use, rule_on_cells};
use super::check::{Check, Obstacle, Ruling, SpecificationField, Subject};
use super::criteria::Assessor;
use super::{Review, ReviewSettings, checklist, implied, metrics};
use crate::analysis::evidence::Evidence;
use crate::analysis::judge::{self, JudgeSettings, JudgeSource, Truth};
use crate::analysis::map::MapKind;
use crate::analysis::{Analysis, Caveat, PassMarks, Settings, results};
use crate::model::MetricKind;
use crate::stats::Verdict;

fn caveats(evidence: &Evidence, settings: &PassMarks, analysis: &Analysis) -> Vec<Caveat> {
    // Keeping attacks apart is no limit of the evidence.
    let shared = analysis.caveats.iter().filter(|caveat| !matches!(caveat, Caveat::AttacksKeptApart { .. }));
    let own = analysis.selected().map(|result| results::caveats(result, analysis.scoring.unscored)).unwrap_or_default();
    let judged = &analysis.judge;
    let is_corrected = judged.failure().is_some() && judged.source != JudgeSource::Sliders;
    let typed_cells = cells_in_use(&analysis.maps, |_, cell| cell.rate.is_some() && cell.filter.is_none());
    let limits = [(settings.latency_limit, MetricKind::Latency), (settings.cost_limit, MetricKind::Cost)];
    let is_unchecked =
        |(limit, kind): (Option<f64>, MetricKind)| limit.is_some() && evidence.data.metric_of(kind).is_none();
    let of_review = [
        (!is_corrected && analysis.selected().is_some()).then_some(Caveat::JudgeUncorrected),
        is_corrected.then_some(Caveat::OnlyOneRateCorrected),
        (judged.several_labels_per_task && !matches!(judged.truth, Truth::Human(_)))
            .then_some(Caveat::SeveralLabelsPerTask),
        evidence.has_use(true).then_some(Caveat::OnlyAttacksTried),
        (analysis.mix.untested > 0.0).then_some(Caveat::UntestedConditions),
        (!typed_cells.is_empty()).then_some(Caveat::TypedCells),
        limits.into_iter().any(is_unchecked).then_some(Caveat::LimitWithoutData),
    ];
    shared.cloned().chain(own).chain(of_review.into_iter().flatten()).collect()
}

fn system_is_unchosen(settings: &ReviewSettings, analysis: &Analysis) -> bool {
    analysis.results.len() > 1 && analysis.system != settings.system && !settings.criteria.is_empty()
}

/// What stands in the way apart from the criteria and the checklist.
fn groundwork(evidence: &Evidence, settings: &Settings, analysis: &Analysis) -> Vec<Check> {
    let of_map =
        |kind: MapKind| Some(rule_on_cells(&analysis.maps, |map, _| map.spec.kind == kind)?.on(Subject::Map(kind)));
    let fields = [
        (SpecificationField::IntendedUse, &settings.review.intended_use),
        (SpecificationField::CostOfError, &settings.review.cost_of_error),
        (SpecificationField::Owner, &settings.review.owner),
    ];
    let blank: Vec<_> = fields.into_iter().filter(|(_, text)| text.trim().is_empty()).map(|(field, _)| field).collect();
    let unsettled = evidence.data.files.iter().any(|file| file.is_partial || file.has_open_question);
    let retried = analysis.selected().is_some_and(|result| result.retried_until_pass);
    let obstacles = [
        (!blank.is_empty()).then_some((Subject::Specification, Obstacle::BlankFields(blank))),
        unsettled.then_some((Subject::LoadedData, Obstacle::FileUnsettled)),
        retried.then_some((Subject::TestDesign, Obstacle::RetriedUntilPass)),
        system_is_unchosen(&settings.review, analysis)
            .then_some((Subject::SystemUnderReview, Obstacle::SystemUnchosen)),
    ];
    let open = obstacles.into_iter().flatten().map(|(subject, obstacle)| Ruling::open(obstacle).on(subject));
    MapKind::ALL.into_iter().filter_map(of_map).chain(open).collect()
}

pub fn of(evidence: &Evidence, settings: &Settings, analysis: &Analysis) -> Review {
    let assessor = Assessor { evidence, settings, analysis };
    let criteria: Vec<Check> = settings.review.criteria.iter().map(|criterion| assessor.check(criterion)).collect();
    // Loaded labels speak for the judge, whatever the Judge view has been switched to.
    let by_labels = JudgeSettings { source: JudgeSource::Labels, ..settings.judge.clone() };
    let labelled =
        (settings.judge.source != JudgeSource::Labels).then(|| judge::of(evidence, &evidence.scope.filter, &by_labels));
    let items = checklist::items(analysis, labelled.as_ref().unwrap_or(&analysis.judge), &settings.review, &criteria);
    let mut reasons = criteria.clone();
    let uncovered = metrics::uncovered(&assessor, &criteria);
    let applicable = metrics::applicable(analysis, &uncovered);
    reasons.extend(implied::checks(&assessor, &criteria, &applicable));
    reasons.extend(metrics::weak_slices(&assessor, &applicable));
    reasons.extend(uncovered.iter().map(|(_, check)| check.clone()));
    reasons.extend(groundwork(evidence, settings, analysis));
    reasons.extend(checklist::reasons(&items));
    reasons.retain(|reason| reason.verdict != Verdict::Meets);
    reasons.sort_by_key(|reason| reason.verdict);
    Review {
        system: analysis.system.clone(),
        system_is_unchosen: system_is_unchosen(&settings.review, analysis),
        criteria,
        uncovered,
        narrowed: metrics::narrowed(&assessor),
        items,
        reasons,
        caveats: caveats(evidence, &settings.pass_marks, analysis),
    }
}

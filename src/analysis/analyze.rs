//! Runs each part of the analysis, or reuses it.

use super::evidence::Evidence;
use super::{Analysis, Focus, Opening, Settings};
use super::{compare, costs, history, judge, map, mix, results, review, risks, scoping, scorecard, spread};
use super::{confidence, confusion, distribution, preferences, ranking, suite};
use crate::model::{Dataset, Direction, FileDoubt, Filter, Scope};
use std::rc::Rc;

/// In the scope that the settings choose. `previous` is the last analysis of the same dataset; the parts whose settings
/// have not changed are reused.
pub fn analyze(data: &Dataset, settings: &Settings, previous: Option<(&Settings, &Analysis)>) -> Analysis {
    let (evidence, opening) = scoping::chosen_with_reason(data, settings);
    of(&evidence, settings, opening, previous, Extent::Whole)
}

/// The same without the gates of Compare and History, for an output that shows neither. The verdict is the same,
/// since a criterion runs its own gate.
pub fn analyze_without_view_gates(
    data: &Dataset,
    settings: &Settings,
    previous: Option<(&Settings, &Analysis)>,
) -> Analysis {
    let (evidence, opening) = scoping::chosen_with_reason(data, settings);
    of(&evidence, settings, opening, previous, Extent::WithoutViewGates)
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Whole,
    WithoutViewGates,
}

/// The scope's ids must be this dataset's.
pub fn analyze_in(data: &Dataset, settings: &Settings, scope: Scope) -> Analysis {
    of(&scoping::evidence_in(data, settings, scope), settings, None, None, Extent::Whole)
}

/// What `Analysis::has_both_uses` would say, without the rest of the analysis.
pub fn has_both_uses(data: &Dataset, settings: &Settings) -> bool {
    let evidence = scoping::chosen_evidence(data, settings);
    evidence.scope.system.is_some_and(|system| results::other_use(&evidence.with_values(), system).is_some())
}

/// Whether an earlier analysis counted the same trials in the same way, whichever system it had selected.
fn counted_alike(evidence: &Evidence, settings: &Settings, (old, analysis): (&Settings, &Analysis)) -> bool {
    Scope { system: evidence.scope.system, ..analysis.scope.clone() } == evidence.scope
        && (old.basis, &old.scoring, &old.attacks) == (settings.basis, &settings.scoring, &settings.attacks)
        && old.pass_marks.by_metric == settings.pass_marks.by_metric
        && old.pass_marks.class_threshold == settings.pass_marks.class_threshold
        && old.pass_marks.flagged_class == settings.pass_marks.flagged_class
}

/// `shown` are the histories on the scope's own metric.
fn steps_anywhere(evidence: &Evidence, settings: &Settings, shown: &[history::History]) -> Vec<history::LastStep> {
    let (data, scope) = (evidence.data, &evidence.scope);
    let others = data.outcomes().filter(|&metric| metric != scope.metric && data.runs.len() > 1);
    let of_metric = |metric| {
        let evidence = scoping::over_all_runs(data, settings, &Scope { metric, ..scope.clone() });
        (data.metrics[metric].name.as_str(), history::of_all(&evidence))
    };
    let others: Vec<_> = others.map(of_metric).collect();
    let mut all = vec![(evidence.metric.name.as_str(), shown)];
    all.extend(others.iter().map(|(name, histories)| (*name, &histories[..])));
    history::last_steps(&all, evidence.basis.level.alpha())
}

/// Which parts of an earlier analysis still hold.
struct Reuse<'a> {
    settings: &'a Settings,
    /// Only one that counted the trials alike.
    previous: Option<(&'a Settings, &'a Analysis)>,
    same_system: bool,
    /// Until the user names a pair, the selected system is one of it.
    is_pair_fixed: bool,
}

impl<'a> Reuse<'a> {
    fn new(
        evidence: &Evidence,
        settings: &'a Settings,
        mut earlier: impl Iterator<Item = (&'a Settings, &'a Analysis)>,
    ) -> Self {
        let previous = earlier.find(|&old| counted_alike(evidence, settings, old));
        let is_pair_named = settings.compare.baseline.is_some() && settings.compare.candidate.is_some();
        Self {
            settings,
            previous,
            same_system: previous.is_some_and(|(_, old)| old.scope.system == evidence.scope.system),
            is_pair_fixed: evidence.data.systems.len() <= 2 || is_pair_named,
        }
    }

    /// The earlier analysis, if its settings are the same in the way that matters.
    fn kept(&self, same: &dyn Fn(&Settings) -> bool) -> Option<&'a Analysis> {
        let (old, analysis) = self.previous?;
        same(old).then_some(analysis)
    }

    fn same_pair(&self, old: &Settings) -> bool {
        old.compare == self.settings.compare && (self.same_system || self.is_pair_fixed)
    }

    fn same_demands(&self, old: &Settings) -> bool {
        let new = self.settings;
        self.same_system && old.prevalence == new.prevalence && old.review.criteria == new.review.criteria
    }

    fn same_labels(&self, old: &Settings) -> bool {
        let (old, new) = (&old.judge, &self.settings.judge);
        old.labelling == new.labelling && old.sampling == new.sampling && old.earlier == new.earlier
    }

    fn same_maps(&self, old: &Settings) -> bool {
        let new = self.settings;
        self.same_system
            && old.maps == new.maps
            && old.target == new.target
            && old.judge.count_alike(&new.judge)
            && old.review.retired == new.review.retired
            && old.review.criteria == new.review.criteria
    }

    fn same_gates(&self, old: &Settings) -> bool {
        let (own, other) = (&old.review, &self.settings.review);
        (&own.gate, &own.retired, &own.excluded) == (&other.gate, &other.retired, &other.excluded)
            && own.metrics_set_aside().eq(other.metrics_set_aside())
            && old.judge.count_alike(&self.settings.judge)
    }
}

fn of(
    evidence: &Evidence,
    settings: &Settings,
    opening: Option<Opening>,
    previous: Option<(&Settings, &Analysis)>,
    extent: Extent,
) -> Analysis {
    let previous_reviewed = previous.map(|(old, analysis)| (old, analysis.reviewed.as_deref().unwrap_or(analysis)));
    let reuse = Reuse::new(evidence, settings, previous.into_iter().chain(previous_reviewed));
    let mut analysis = findings(evidence, settings, opening, &reuse);
    analysis.caveats.extend(history::caveats(&analysis.runs, &evidence.scope, &analysis.history));
    add_review(&mut analysis, evidence, settings, previous_reviewed, extent);
    if extent == Extent::Whole {
        add_gates(&mut analysis, evidence, settings, &reuse);
    }
    analysis
}

/// Every part but the review and the gates, which read these.
fn findings(evidence: &Evidence, settings: &Settings, opening: Option<Opening>, reuse: &Reuse) -> Analysis {
    let (data, scope, metric) = (evidence.data, &evidence.scope, evidence.metric);
    let same_system = reuse.same_system;
    let if_counted_alike = reuse.previous.map(|(_, analysis)| analysis);
    let if_same_pair = reuse.kept(&|old| reuse.same_pair(old));

    let results = if_counted_alike.map_or_else(|| results::of_all(evidence), |old| old.results.clone());
    let (compare, ranking) = match if_same_pair {
        Some(old) => (old.compare.clone(), old.ranking.clone()),
        None => {
            let slices = if settings.compare.typed.is_some() { Vec::new() } else { compare::slices(evidence) };
            let compare = compare::of(evidence, &settings.compare, &slices);
            let ranking = ranking::of(evidence, &slices, compare.k.max(1));
            (compare, ranking)
        }
    };
    let classes = reuse
        .kept(&|old| reuse.same_demands(old))
        .map_or_else(|| confusion::of(evidence, settings), |old| old.classes.clone());
    let confidence = reuse
        .kept(&|old| same_system && old.target == settings.target)
        .map_or_else(|| confidence::of(evidence, settings.target), |old| old.confidence.clone());
    let preferences = if_counted_alike.map_or_else(|| preferences::of(evidence), |old| old.preferences.clone());
    let distribution = if_counted_alike.map_or_else(|| distribution::of(evidence), |old| old.distribution.clone());
    let suite = if_counted_alike.map_or_else(|| suite::of(evidence), |old| old.suite.clone());
    let ratios = if_same_pair.map_or_else(|| costs::ratios(evidence, &compare), |old| old.ratios.clone());
    let metrics = if_counted_alike.map_or_else(|| scorecard::of_all(evidence, settings), |old| old.metrics.clone());
    let costs = reuse
        .kept(&|old| old.prices == settings.prices)
        .map_or_else(|| costs::of(evidence, settings.prices), |old| old.costs.clone());
    let metric_differences = if_same_pair
        .map_or_else(|| scorecard::differences(evidence, settings, &compare), |old| old.metric_differences.clone());
    let spread = reuse
        .kept(&|old| old.spread == settings.spread)
        .map_or_else(|| spread::of(&evidence.with_values(), &settings.spread), |old| old.spread.clone());
    let judge = reuse
        .kept(&|old| same_system && old.judge == settings.judge)
        .map_or_else(|| judge::of(evidence, &scope.filter, &settings.judge), |old| old.judge.clone());
    let rated = reuse
        .kept(&|old| same_system && reuse.same_labels(old))
        .map_or_else(|| judge::rated(evidence, &settings.judge), |old| old.rated.clone());
    let corrected_difference = reuse.kept(&|old| reuse.same_pair(old) && reuse.same_labels(old)).map_or_else(
        || judge::difference(evidence, compare.ids(data)?, &scope.filter, &settings.judge),
        |old| old.corrected_difference.clone(),
    );
    let mix = reuse
        .kept(&|old| same_system && old.mix == settings.mix)
        .map_or_else(|| mix::of(evidence, &settings.mix), |old| old.mix.clone());
    let maps =
        reuse.kept(&|old| reuse.same_maps(old)).map_or_else(|| map::of_all(evidence, settings), |old| old.maps.clone());
    let history = if_counted_alike
        .map_or_else(|| history::of_all(&scoping::over_all_runs(data, settings, scope)), |old| old.history.clone());
    let steps = if_counted_alike.map_or_else(|| steps_anywhere(evidence, settings, &history), |old| old.steps.clone());
    Analysis {
        basis: settings.basis,
        scoring: evidence.scoring,
        scope: scope.clone(),
        system: scope.system.map(|system| data.systems[system].name.clone()),
        opening,
        grading: metric.scale.map(|scale| (scale, metric.direction == Direction::LowerIsBetter)),
        attacks: evidence.attack_names(),
        facet_columns: data.facets.iter().map(|facet| (facet.key.clone(), facet.column.clone())).collect(),
        caveats: results::shared_caveats(evidence, &results),
        partial_files: partial_files(data),
        risks: risks::rank(
            evidence,
            &|metric| scoping::on_metric(evidence, settings, metric),
            &settings.risks,
            &maps,
            &mix,
        ),
        standings: review::Standings::default(),
        gate_on_pair: None,
        gate_over_time: None,
        review: review::Review::default(),
        reviewed: None,
        runs: if data.runs.len() > 1 { data.runs.iter().map(|run| run.name.clone()).collect() } else { Vec::new() },
        history,
        steps,
        successor: scope
            .system
            .and_then(|own| data.systems.iter().find(|other| other.follows == Some(own)))
            .map(|other| other.name.clone()),
        results,
        metrics,
        costs,
        metric_differences,
        compare,
        ranking,
        classes,
        confidence,
        preferences,
        distribution,
        suite,
        ratios,
        judge,
        rated,
        corrected_difference,
        spread,
        mix,
        maps,
    }
}

fn partial_files(data: &Dataset) -> Vec<String> {
    let partial = data.files.iter().filter(|file| file.doubts.contains(&FileDoubt::Partial));
    partial.map(|file| file.title.clone()).collect()
}

/// The verdict does not depend on which system, metric or tasks the other views happen to show.
fn add_review(
    analysis: &mut Analysis,
    evidence: &Evidence,
    settings: &Settings,
    previous_reviewed: Option<(&Settings, &Analysis)>,
    extent: Extent,
) {
    let (data, scope) = (evidence.data, &evidence.scope);
    let (system, reason) = match (&settings.review.system, analysis.opening) {
        (None, Some(_)) => (scope.system, analysis.opening),
        (named, _) => scoping::system_named_or_usual(data, settings, &scope.runs, named.as_ref()),
    };
    let best = if matches!(reason, Some(Opening::Best { .. })) { system } else { None };
    analysis.standings = review::standings(evidence, settings, analysis, best);
    let filter = Filter { without: settings.review.excluded.clone(), ..evidence.filter_for(&Focus::default()) };
    let reviewed = Scope { system, metric: data.lead, filter, ..scope.clone() };
    if *scope == reviewed {
        let picked_from = best.map_or(1, |_| review::rivals(settings, analysis));
        analysis.review = review::of(evidence, settings, analysis, picked_from);
    } else {
        let evidence = scoping::evidence_in(data, settings, reviewed);
        let earlier = previous_reviewed.filter(|&old| counted_alike(&evidence, settings, old));
        let reviewed = of(&evidence, settings, None, earlier.or(Some((settings, analysis))), extent);
        analysis.review = reviewed.review.clone();
        analysis.reviewed = Some(Rc::new(reviewed));
    }
}

fn add_gates(analysis: &mut Analysis, evidence: &Evidence, settings: &Settings, reuse: &Reuse) {
    let if_same_pair = reuse.kept(&|old| reuse.same_pair(old) && reuse.same_gates(old));
    let if_same_system = reuse.kept(&|old| reuse.same_system && reuse.same_gates(old));
    let kept_on_pair = if_same_pair.and_then(|old| old.gate_on_pair.clone());
    let kept_over_time = if_same_system.and_then(|old| old.gate_over_time.clone());
    analysis.gate_on_pair = kept_on_pair.or_else(|| review::gate_on_pair(evidence, settings, analysis));
    analysis.gate_over_time = kept_over_time.or_else(|| review::gate_over_time(evidence, settings, analysis));
}

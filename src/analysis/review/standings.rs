//! How the selections on screen stand against their targets. Each is judged as any criterion is.

use super::assessor::Assessor;
use super::{Criterion, Measure, Standings, target_for};
use crate::analysis::evidence::Evidence;
use crate::analysis::judge::People;
use crate::analysis::{Analysis, Settings, scoping};
use crate::model::{Scope, SystemId};

/// How many systems the highest-scoring was picked from.
pub fn rivals(settings: &Settings, analysis: &Analysis) -> usize {
    analysis.results.iter().filter(|result| !settings.review.is_baseline(&result.name)).count().max(1)
}

/// `best` is the system that is under review only because it scores highest.
pub fn of(evidence: &Evidence, settings: &Settings, analysis: &Analysis, best: Option<SystemId>) -> Standings {
    let (data, scope, mut standings) = (evidence.data, &evidence.scope, Standings::default());
    let on_shown = analysis.results.iter().filter_map(|result| Some((data.system_named(&result.name)?, scope.metric)));
    let of_shown = scope
        .system
        .into_iter()
        .flat_map(|system| data.judged_metrics().into_iter().map(move |metric| (system, metric)));
    for (system, metric) in on_shown.chain(of_shown.filter(|&(_, metric)| metric != scope.metric)) {
        let (name, metric_name) = (&data.systems[system].name, &data.metrics[metric].name);
        let Some(target) = target_for(metric_name, settings, analysis) else { continue };
        let own = scoping::evidence_in(data, settings, Scope { system: Some(system), metric, ..scope.clone() });
        let picked_from = if best == Some(system) { rivals(settings, analysis) } else { 1 };
        let criterion =
            Criterion { target, k: 1, under_attack: scope.filter.attack == Some(true), ..Criterion::default() };
        let check = Assessor { evidence: &own, settings, analysis, picked_from }.check(&criterion);
        standings.rates.push((name.clone(), metric_name.clone(), check));
    }
    let written =
        settings.review.criteria.iter().filter(|own| own.measure == Measure::Production).map(|own| own.target);
    if let Some(target) = written.max_by(|a, b| a.get().total_cmp(&b.get())).or(settings.target) {
        let criterion = Criterion { measure: Measure::Production, target, ..Criterion::default() };
        standings.production = Some(Assessor { evidence, settings, analysis, picked_from: 1 }.check(&criterion));
    }
    if let Some((system, people)) =
        scope.system.and_then(|system| Some((system, People::of(evidence, system, &settings.judge)?)))
    {
        let judged = |slice: &[(String, String)]| {
            let filter = scope.filter.within(slice);
            people.on(&filter, &evidence.select(system, &filter))
        };
        standings.judged = Some(judged(&[]));
        let weak = analysis
            .lead()
            .and_then(|metric| metric.of(analysis.system.as_ref()))
            .into_iter()
            .flat_map(|result| &result.slices.weak);
        standings.slices = weak
            .filter_map(|weak| Some((weak.slice.clone(), judged(&weak.slice).pass_rate(evidence.scoring.unscored)?)))
            .collect();
    }
    standings
}

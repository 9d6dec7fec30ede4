//! Writes what the flags ask for as criteria, so that a saved project shows the same checks.

use super::error::GateError;
use super::request::Request;
use crate::analysis::review::{Criterion, Measure, USUAL_MARGIN};
use crate::analysis::{self, Settings, Share};
use crate::model::Dataset;

/// The metrics that the flags are about, as criteria name them. Naming some sets the others aside.
pub fn metrics(data: &Dataset, settings: &mut Settings, named: &[String]) -> Result<Vec<Option<String>>, GateError> {
    let known: Vec<String> = data.outcomes().map(|metric| data.metrics[metric].name.clone()).collect();
    if let Some(wanted) = named.iter().find(|name| !known.contains(name)) {
        return Err(GateError::NoSuchMetric { wanted: wanted.clone(), known });
    }
    for other in known.iter().filter(|name| !named.is_empty() && !named.contains(name)) {
        settings.review.set_aside(other, "Left out by --metric.".into());
    }
    let applies =
        |name: &&String| named.contains(name) || settings.review.metrics_set_aside().all(|(own, _)| own != *name);
    Ok(if known.len() > 1 { known.iter().filter(applies).cloned().map(Some).collect() } else { vec![None] })
}

/// Each flag holds for each metric, in normal use and under attack.
pub fn write_criteria(
    data: &Dataset,
    settings: &mut Settings,
    request: &Request,
    metrics: &[Option<String>],
    baseline: Option<String>,
) {
    let has_both_uses = analysis::has_both_uses(data, settings);
    let criteria = &mut settings.review.criteria;
    let needs_margin = request.has_baseline() && criteria.iter().all(|own| own.measure != Measure::NoWorse);
    let margin = request.margin.or(needs_margin.then(|| Share::new(USUAL_MARGIN)));
    let asked = [(Measure::PassRate, request.target), (Measure::NoWorse, margin), (Measure::NoDrop, request.no_drop)];
    for (measure, target) in asked.into_iter().filter_map(|(measure, target)| Some((measure, target?))) {
        for under_attack in [false].into_iter().chain(has_both_uses.then_some(true)) {
            let plain = Criterion { measure, target, k: 1, under_attack, ..Criterion::default() };
            criteria.extend(metrics.iter().map(|metric| Criterion { metric: metric.clone(), ..plain.clone() }));
        }
    }
    settings.target = request.target.or(settings.target);
    // A file may name a facet by its column.
    let by_key = |(facet, _): &mut (String, String)| *facet = data.facet_key(facet).into();
    for criterion in criteria {
        criterion.only.iter_mut().chain(&mut criterion.and).for_each(by_key);
        if criterion.measure == Measure::NoWorse {
            baseline.iter().for_each(|name| criterion.baseline.clone_from(name));
        }
    }
    settings.review.excluded.iter_mut().flatten().for_each(by_key);
    settings.mix.by = settings.mix.by.as_deref().map(|by| data.facet_key(by).into());
    if baseline.is_some() {
        (settings.compare.baseline, settings.compare.candidate) = (baseline, settings.review.system.clone());
    }
}

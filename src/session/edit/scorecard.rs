//! Edits that begin at a metric, a weak slice or a price.

use super::shown::Shown;
use crate::analysis::Analysis;
use crate::analysis::review::{Criterion, USUAL_TARGET, target_for};
use crate::analysis::{Settings, Share};
use crate::model::{Risk, RiskLink, Slice};
use crate::report::slices::{failure_mode, name};
use crate::session::deed::{Addition, Deed, Removal, Subject};

/// Metrics go by name.
#[derive(Clone, Debug, PartialEq)]
pub enum ScorecardEdit {
    ChooseLead(String),
    /// On the metric's own scale.
    SetPassScore(String, f64),
    /// With no slice, on all tasks.
    AddCriterion(String, Slice),
    AddRisk(String, Slice),
    LaunchWithout(Slice),
    LaunchWith(Slice),
    PriceWrong(Option<f64>),
    PriceDeclined(Option<f64>),
}

impl ScorecardEdit {
    pub(super) fn deed(&self, analysis: &Analysis) -> Option<Deed> {
        Some(match self {
            Self::ChooseLead(_) => return None,
            Self::SetPassScore(..) => Subject::Threshold.into(),
            Self::AddCriterion(..) => Deed::Added(Addition::Criterion),
            Self::AddRisk(..) => Deed::Added(Addition::Risk),
            Self::LaunchWithout(slice) => Deed::Removed(Removal::Slice { name: name(analysis, slice) }),
            Self::LaunchWith(_) => Deed::Added(Addition::Slice),
            Self::PriceWrong(_) | Self::PriceDeclined(_) => Subject::Price.into(),
        })
    }

    pub(super) fn apply(self, settings: &mut Settings, Shown { analysis, .. }: Shown) {
        let among_several = |metric: String| analysis.has_several_metrics().then_some(metric);
        match self {
            Self::ChooseLead(metric) => settings.lead = Some(metric),
            Self::SetPassScore(metric, score) => {
                let Some(card) = analysis.metrics.iter().find(|card| card.name == metric) else { return };
                let Some(share) = card.scale.and_then(|scale| scale.share(score)) else { return };
                let share = Share::new(if card.lower_is_better { 1.0 - share } else { share });
                settings.pass_marks.by_metric.insert(metric, share);
            }
            Self::AddCriterion(metric, slice) => {
                let (target, mut parts) =
                    (target_for(&metric, settings, analysis).unwrap_or(Share::new(USUAL_TARGET)), slice.into_iter());
                let (only, and, metric) = (parts.next(), parts.next(), among_several(metric));
                let under_attack = only.is_some() && analysis.scope.filter.attack == Some(true);
                settings.review.criteria.push(Criterion {
                    target,
                    only,
                    and,
                    under_attack,
                    metric,
                    ..Criterion::default()
                });
            }
            Self::AddRisk(metric, slice) => {
                let metric = among_several(metric);
                let mode = failure_mode(analysis, metric.as_deref(), &slice);
                settings.risks.rows.push(Risk {
                    mode,
                    link: Some(RiskLink::Slice { metric, slice }),
                    ..Risk::default()
                });
            }
            Self::LaunchWithout(slice) if settings.review.excluded.contains(&slice) => {}
            Self::LaunchWithout(slice) => settings.review.excluded.push(slice),
            Self::LaunchWith(slice) => settings.review.excluded.retain(|other| *other != slice),
            Self::PriceWrong(price) => settings.prices.wrong = price,
            Self::PriceDeclined(price) => settings.prices.declined = price,
        }
    }
}

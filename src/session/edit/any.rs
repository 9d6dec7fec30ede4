//! An edit in any area.

use super::compare::CompareEdit;
use super::general::GeneralEdit;
use super::judge::JudgeEdit;
use super::labels::LabelEdit;
use super::map::MapEdit;
use super::mix::MixEdit;
use super::pin::PinEdit;
use super::plan::PlanEdit;
use super::results::ResultsEdit;
use super::review::ReviewEdit;
use super::risk::RiskEdit;
use super::scorecard::ScorecardEdit;
use super::shown::Shown;
use crate::analysis::map::MapKind;
use crate::analysis::{Analysis, Settings};
use crate::session::deed::Deed;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    General(GeneralEdit),
    Results(ResultsEdit),
    Scorecard(ScorecardEdit),
    Compare(CompareEdit),
    Judge(JudgeEdit),
    Labels(LabelEdit),
    Mix(MixEdit),
    Map(MapKind, MapEdit),
    Pin(PinEdit),
    Plan(PlanEdit),
    Risk(RiskEdit),
    Review(ReviewEdit),
}

impl Edit {
    pub(in crate::session) fn deed(&self, settings: &Settings, analysis: &Analysis) -> Option<Deed> {
        match self {
            Self::General(edit) => edit.deed(),
            Self::Results(edit) => edit.deed(),
            Self::Scorecard(edit) => edit.deed(analysis),
            Self::Compare(edit) => edit.deed(),
            Self::Judge(edit) => edit.deed(),
            Self::Labels(edit) => edit.deed(),
            Self::Mix(edit) => edit.deed(),
            Self::Map(kind, edit) => Some(edit.deed(*kind, settings, analysis)),
            Self::Risk(edit) => edit.deed(&settings.risks),
            Self::Pin(edit) => edit.deed(),
            Self::Plan(edit) => edit.deed(settings),
            Self::Review(edit) => edit.deed(),
        }
    }

    pub(in crate::session) fn apply(self, settings: &mut Settings, shown: Shown) {
        match self {
            Self::General(edit) => edit.apply(settings),
            Self::Results(edit) => edit.apply(settings),
            Self::Scorecard(edit) => edit.apply(settings, shown),
            Self::Compare(edit) => edit.apply(&mut settings.compare, shown),
            Self::Judge(edit) => edit.apply(&mut settings.judge, shown),
            Self::Labels(edit) => edit.apply(settings, shown),
            Self::Mix(edit) => edit.apply(&mut settings.mix),
            Self::Map(kind, edit) => edit.apply(kind, settings, shown),
            Self::Risk(edit) => edit.apply(&mut settings.risks, shown),
            Self::Pin(edit) => edit.apply(&mut settings.pinned),
            Self::Plan(edit) => edit.apply(settings, shown),
            Self::Review(edit) => edit.apply(settings, shown),
        }
    }
}

macro_rules! from_area {
    ($($variant:ident($area:ty)),*) => {$(
        impl From<$area> for Edit {
            fn from(edit: $area) -> Self {
                Self::$variant(edit)
            }
        }
    )*};
}

from_area!(
    General(GeneralEdit),
    Results(ResultsEdit),
    Scorecard(ScorecardEdit),
    Compare(CompareEdit),
    Judge(JudgeEdit),
    Labels(LabelEdit),
    Mix(MixEdit),
    Pin(PinEdit),
    Plan(PlanEdit),
    Risk(RiskEdit),
    Review(ReviewEdit)
);

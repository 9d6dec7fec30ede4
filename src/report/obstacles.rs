//! Why a check has no verdict yet, and what to do about it.

use super::words::Words;
use crate::analysis::review::Obstacle;
use crate::text::{count, counted, list, list_some, percent, score_against};

pub fn cause(obstacle: &Obstacle) -> String {
    match *obstacle {
        Obstacle::NoFittingTrial => "No loaded trial fits this criterion.".into(),
        Obstacle::NothingScored => "Nothing was scored.".into(),
        Obstacle::JudgeOnSliders => "The Judge view is set to what-if sliders, which are not evidence.".into(),
        Obstacle::ExampleTable => "The typed table still holds its example counts.".into(),
        Obstacle::LabelsMismatch => "The labels do not describe this run.".into(),
        Obstacle::SamplingUnknown => "The judge cannot be corrected yet.".into(),
        Obstacle::LabelsInsufficient => "The judge cannot be corrected with these labels.".into(),
        Obstacle::NoBaseline => "The baseline is not loaded, or is the system under review.".into(),
        Obstacle::NoSharedCondition => "The two systems share no condition.".into(),
        Obstacle::NoMix => "No production mix is set.".into(),
        Obstacle::MixOfEarlierRun => "The production mix was typed for an earlier run.".into(),
        Obstacle::MixWithoutInterval => "Bare scores give the production rate no interval.".into(),
        Obstacle::TableOfEarlierRun => "The judge's table was typed for an earlier run.".into(),
        Obstacle::NoSpread => "There is no spread score.".into(),
        Obstacle::NoMap => "No map is in use.".into(),
        Obstacle::NoZeroToleranceCell => "There is no such cell.".into(),
        Obstacle::NoRisks => "No risk is listed.".into(),
        Obstacle::SingleTrials => "Some tasks were run only once.".into(),
        Obstacle::NoCriteria => "There is none.".into(),
        Obstacle::NoRateTarget => "No criterion sets a pass rate.".into(),
        Obstacle::NoOwner => "No owner is named.".into(),
        Obstacle::NoReasonGiven => "Marked not applicable, with no reason.".into(),
        Obstacle::Unanswered => "Unanswered.".into(),
        Obstacle::FileUnsettled => "A file is partial, or waits for an answer.".into(),
        Obstacle::RetriedUntilPass => "Tasks seem to have been retried until they passed.".into(),
        Obstacle::SystemUnchosen => "Several are loaded, and none has been chosen.".into(),
        Obstacle::NoEarlierRun => "No earlier dated run has these tasks.".into(),
        Obstacle::MetricUncovered => "No criterion covers it on all tasks.".into(),
        Obstacle::NoSuchMetric => "The loaded results have no such metric.".into(),
        Obstacle::NoTarget(rate) => format!(
            "{}othing says what is enough.",
            rate.map_or("N".into(), |rate| format!("It is {}, but n", percent(rate.estimate)))
        ),
        Obstacle::NoPassMark => "A graded metric has no pass mark yet.".into(),
        Obstacle::TooFewTrials { k } => format!("Some tasks have fewer than {}.", counted(k, "trial")),
        Obstacle::NoLimit(kind) => format!("No {} limit is set.", kind.words()),
        Obstacle::NoColumn(kind) => format!("The data has no {} column.", kind.words()),
        Obstacle::SpreadWithoutInterval { score, target } => {
            format!("{}, with no interval.", score_against(score, target))
        }
        Obstacle::UnratedRisks { unrated, risks } => {
            format!("{} of {} without a priority.", count(unrated), counted(risks, "risk"))
        }
        Obstacle::LabelsOfOneClass { labels } => {
            format!("The {} lack either passes or failures.", counted(labels, "label"))
        }
        Obstacle::FaultsUndefined { open, cells } => {
            format!("{open} of {} lack a behaviour or a result.", counted(cells, "cell"))
        }
        Obstacle::BlankFields(ref fields) => {
            format!("It does not give {}.", list(&fields.iter().map(|field| field.words()).collect::<Vec<_>>()))
        }
        Obstacle::UnansweredTopics(ref topics) => format!("{} unanswered.", counted(topics.len(), "item")),
    }
}

pub fn remedy(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::NoFittingTrial => "Load results that cover it.".into(),
        Obstacle::NothingScored => "Fix the run, and load it again.".into(),
        Obstacle::JudgeOnSliders => "Switch it to human labels or a typed table.".into(),
        Obstacle::ExampleTable => "Type your own on the Judge view.".into(),
        Obstacle::LabelsMismatch => "Label cases drawn from this run.".into(),
        Obstacle::SamplingUnknown => "Say on the Judge view how the labels were chosen.".into(),
        Obstacle::LabelsInsufficient => {
            "Label a random sample of this run, with both passes and failures in it.".into()
        }
        Obstacle::NoBaseline => "Add the baseline's results, and choose it here.".into(),
        Obstacle::NoSharedCondition => "Run both on the same tasks.".into(),
        Obstacle::NoMix => "Say on the Spread view how often each condition occurs.".into(),
        Obstacle::MixOfEarlierRun => "Confirm or change it on the Spread view.".into(),
        Obstacle::TableOfEarlierRun => "Confirm or change it on the Judge view.".into(),
        Obstacle::NoSpread => "Load results with two or more conditions.".into(),
        Obstacle::NoMap => "Set one up on the Map view.".into(),
        Obstacle::NoZeroToleranceCell => "Mark a rule as zero-tolerance on the Map.".into(),
        Obstacle::NoRisks => "List the failure modes on the Risks view.".into(),
        Obstacle::SingleTrials => "Run every task several times.".into(),
        Obstacle::NoCriteria => "Add an acceptance criterion.".into(),
        Obstacle::NoRateTarget => "Add one.".into(),
        Obstacle::NoOwner => "Name one in the specification.".into(),
        Obstacle::NoReasonGiven => "Give the reason in the note.".into(),
        Obstacle::Unanswered => "Answer it.".into(),
        Obstacle::FileUnsettled => "Settle it on the Data view.".into(),
        Obstacle::RetriedUntilPass => "Give every task the same number of trials.".into(),
        Obstacle::SystemUnchosen => "Choose it on the Review view.".into(),
        Obstacle::NoEarlierRun => "Load the earlier runs too, with a date in a column or in each file's name.".into(),
        Obstacle::MetricUncovered => "Add a criterion for it, or mark it not applicable with a reason.".into(),
        Obstacle::NoSuchMetric => "Load results that have it, or choose another metric.".into(),
        Obstacle::NoTarget(_) => "Add a criterion for it, or set a target for all that no criterion covers.".into(),
        Obstacle::NoPassMark => "Set it on the Results view.".into(),
        Obstacle::TooFewTrials { k } => format!("Run every task {k} times."),
        Obstacle::NoLimit(_) => "Enter it in the specification.".into(),
        Obstacle::NoColumn(_) => "Add one, or give a column that role.".into(),
        Obstacle::SpreadWithoutInterval { .. } | Obstacle::MixWithoutInterval => {
            "Load the tasks behind the scores.".into()
        }
        Obstacle::UnratedRisks { .. } => "Rate them on the Risks view.".into(),
        Obstacle::LabelsOfOneClass { .. } => "Label cases of both kinds.".into(),
        Obstacle::FaultsUndefined { .. } => "Complete the faults map.".into(),
        Obstacle::BlankFields(_) => "Complete it.".into(),
        Obstacle::UnansweredTopics(topics) => {
            let titles: Vec<String> = topics.iter().map(|topic| topic.words().to_lowercase()).collect();
            format!("Answer: {}.", list_some(&titles, 3, titles.len()))
        }
    }
}

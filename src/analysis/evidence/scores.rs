//! What a trial scores, and the averages over tasks and families that intervals are taken on.

use super::Evidence;
use super::counts::{Outcome, RepeatCount};
use crate::analysis::UnscoredRule;
use crate::analysis::units::{Averages, ScoredUnit};
use crate::model::{Filter, MarkId, SystemId, TaskId, TrialId};
use index_vec::IndexVec;

impl Evidence<'_> {
    /// `Some(true)` for a pass, and `None` for an unscored mark or where there is no pass rule.
    pub fn passed(&self, mark: MarkId) -> Option<bool> {
        self.pass_rule?;
        let (outcome, _) = self.meanings[mark];
        (outcome != Outcome::Unscored).then_some(outcome == Outcome::Pass)
    }

    pub(crate) fn trial_passed(&self, trial: TrialId) -> Option<bool> {
        self.passed(self.by_trial[trial])
    }

    pub(crate) fn trial_value(&self, trial: TrialId) -> Option<f64> {
        let (outcome, share) = self.meanings[self.by_trial[trial]];
        (outcome != Outcome::Unscored).then_some(share)
    }

    /// 1 for a pass and 0 for a failure, under the rule for unscored trials.
    pub fn score(&self, mark: MarkId) -> Option<f64> {
        let rule = self.scoring.unscored;
        let if_unscored = (rule != UnscoredRule::LeaveOut).then_some(rule == UnscoredRule::Pass);
        self.passed(mark).or(if_unscored).map(|passed| f64::from(u8::from(passed)))
    }

    pub(crate) fn trial_score(&self, trial: TrialId) -> Option<f64> {
        self.score(self.by_trial[trial])
    }

    /// A table for a loop over trials, in which a branch on each outcome would be hard to predict.
    pub(crate) fn by_mark<T>(&self, value: impl Fn(MarkId) -> T) -> IndexVec<MarkId, T> {
        self.meanings.indices().map(value).collect()
    }

    /// Each mark's share of full marks where the metric is graded, and otherwise its score.
    pub fn values(&self) -> IndexVec<MarkId, Option<f64>> {
        let value = |(mark, &(outcome, share)): (MarkId, &(Outcome, f64))| match self.metric.scale {
            Some(_) => (outcome != Outcome::Unscored).then_some(share),
            None => self.score(mark),
        };
        self.meanings.iter_enumerated().map(value).collect()
    }

    /// Averages (task, score) entries, which come in order of task, within each task and then within each family.
    #[inline(always)]
    pub fn average(&self, entries: impl Iterator<Item = (TaskId, f64)>) -> Vec<ScoredUnit> {
        let mut averages = Averages::with_capacity(entries.size_hint().1.unwrap_or(0));
        for (task, score) in entries {
            averages.add(self.data, task, score);
        }
        averages.into_units(self.data)
    }

    #[inline(always)]
    pub fn units(&self, slice: &[RepeatCount], score: impl Fn(&RepeatCount) -> Option<f64>) -> Vec<ScoredUnit> {
        self.average(slice.iter().filter_map(|count| Some((count.task, score(count)?))))
    }

    /// Each unit's pass rate.
    pub fn rates(&self, slice: &[RepeatCount]) -> Vec<ScoredUnit> {
        self.units(slice, |count| count.rate(self.scoring.unscored))
    }

    pub(crate) fn mean_marks(&self, slice: &[RepeatCount]) -> Vec<ScoredUnit> {
        self.units(slice, RepeatCount::mean_mark)
    }

    /// Each unit's mean of a value that trials have. Trials for which it is `None` are left out.
    pub fn means(&self, system: SystemId, filter: &Filter, value: impl Fn(TrialId) -> Option<f64>) -> Vec<ScoredUnit> {
        let test = self.test(filter);
        let (is_narrowed, counts) = (test.is_narrowed(), self.data.trials.counts.as_slice());
        let selected = self.repeats(system).filter(|repeats| test.situations[repeats.situation]);
        self.average(selected.filter_map(|repeats| {
            let (mut sum, mut all) = (0.0, 0.0);
            for trial in repeats.trials() {
                if (!is_narrowed || test.allows(repeats.situation, trial))
                    && let Some(value) = value(trial)
                {
                    let times = f64::from(counts.get(trial).copied().unwrap_or(1));
                    sum += times * value;
                    all += times;
                }
            }
            (all > 0.0).then(|| (repeats.task, sum / all))
        }))
    }
}

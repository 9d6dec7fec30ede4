//! Counts a system's repeats among the trials that a filter allows.

use super::counts::{Outcome, OutcomeCounts, RepeatCount, by_task};
use super::{Dimension, Evidence};
use crate::analysis::UnscoredRule;
use crate::model::{Filter, MetricKind, Repeats, Role, SituationId, SystemId, TaskId, TrialId};

impl Evidence<'_> {
    pub fn select(&self, system: SystemId, filter: &Filter) -> Vec<RepeatCount> {
        if self.metric.kind == MetricKind::Preference
            && let Some(orders) = self.dimension(Role::Position.label())
        {
            return self.select_in_both_orders(system, filter, orders);
        }
        let test = self.test(filter);
        if test.is_narrowed() || !self.data.trials.counts.is_empty() || self.completed.is_some() {
            return self.split_by(system, filter, 1, &|_, _| Some(0)).pop().unwrap_or_default();
        }
        // The usual case takes or leaves all of a task's repeats.
        let (all, meanings) = (&self.data.systems[system].repeats, self.meanings.as_slice());
        let mut slice = Vec::with_capacity(all.len());
        for repeats in all.iter().filter(|repeats| test.situations[repeats.situation]) {
            let trials = &self.by_trial[repeats.span()];
            let (mut passes, mut unscored, mut marks) = (0, 0, 0.0);
            for &mark in trials {
                let (outcome, share) = meanings[mark];
                passes += u32::from(outcome == Outcome::Pass);
                unscored += u32::from(outcome == Outcome::Unscored);
                marks += share;
            }
            let outcomes = OutcomeCounts { failures: trials.len() as u32 - passes - unscored, passes, unscored };
            slice.push(RepeatCount { task: repeats.task, situation: repeats.situation, outcomes, marks });
        }
        slice
    }

    /// Each order of showing weighs the same within a task, however often it was tried.
    fn select_in_both_orders(&self, system: SystemId, filter: &Filter, orders: Dimension) -> Vec<RepeatCount> {
        let mut counts = self.split(system, filter, orders).concat();
        counts.sort_by_key(|count| (count.task, count.situation));
        let balanced = |orders: &[RepeatCount]| {
            let mut outcomes = OutcomeCounts::<u32>::default();
            for count in orders {
                outcomes += count.outcomes;
            }
            let means = orders.iter().filter_map(RepeatCount::mean_mark);
            let mean = means.clone().sum::<f64>() / means.count().max(1) as f64;
            RepeatCount { outcomes, marks: mean * f64::from(outcomes.scored()), ..orders[0] }
        };
        counts.chunk_by(|a, b| (a.task, a.situation) == (b.task, b.situation)).map(balanced).collect()
    }

    pub fn split(&self, system: SystemId, filter: &Filter, by: Dimension) -> Vec<Vec<RepeatCount>> {
        self.split_by(system, filter, by.size(), &|_, trial| Some(by.code(trial)))
    }

    /// A system's counts, in order, for each of `groups` groups.
    pub(crate) fn split_by(
        &self,
        system: SystemId,
        filter: &Filter,
        groups: usize,
        group: &impl Fn(SituationId, TrialId) -> Option<u32>,
    ) -> Vec<Vec<RepeatCount>> {
        let (marks, meanings) = (self.by_trial.as_slice(), self.meanings.as_slice());
        // Groups mostly share out the tasks, and one of them is the blank, which stays empty.
        let room = self.all_repeats(system).len() / (groups.max(2) - 1);
        let mut split: Vec<Vec<RepeatCount>> = (0..groups).map(|_| Vec::with_capacity(room)).collect();
        let slices = split.as_mut_slice();
        self.each_trial(system, filter, |&Repeats { task, situation, .. }, trial, times| {
            let Some(slice) = group(situation, trial).and_then(|chosen| slices.get_mut(chosen as usize)) else {
                return;
            };
            let (outcome, share) = meanings[marks[trial]];
            let outcomes = OutcomeCounts::of(outcome, times);
            let marks = share * f64::from(times);
            match slice.last_mut() {
                Some(count) if count.task == task && count.situation == situation => {
                    count.outcomes += outcomes;
                    count.marks += marks;
                }
                _ => slice.push(RepeatCount { task, situation, outcomes, marks }),
            }
        });
        split
    }

    /// How many of a system's repeats each of so many groups is likely to have.
    pub fn room(&self, system: SystemId, groups: usize) -> usize {
        // One group is usually the blank, which stays empty.
        (self.by_trial.len() / self.data.systems.len() / (groups.max(2) - 1))
            .min(self.data.systems[system].repeats.len())
    }

    /// In order, each with its repeats and the number of like trials that it stands for.
    #[inline(always)]
    pub(crate) fn each_trial<'s>(
        &'s self,
        system: SystemId,
        filter: &Filter,
        mut take: impl FnMut(&'s Repeats, TrialId, u32),
    ) {
        let (test, counts) = (self.test(filter), self.data.trials.counts.as_slice());
        let is_narrowed = test.is_narrowed();
        for repeats in self.all_repeats(system).iter().filter(|repeats| test.situations[repeats.situation]) {
            for trial in repeats.trials() {
                if !is_narrowed || test.allows(repeats.situation, trial) {
                    take(repeats, trial, counts.get(trial).copied().unwrap_or(1));
                }
            }
        }
    }

    /// Drops counts with no trial under the rule, then tasks with fewer trials than the user asked for.
    /// A system that never ran that many keeps its best-repeated tasks.
    pub fn repeated(&self, slice: &[RepeatCount], rule: UnscoredRule) -> Vec<RepeatCount> {
        let mut counts = slice.to_vec();
        counts.retain(|count| count.under(rule).1 > 0);
        if self.scoring.least_trials <= 1 {
            return counts;
        }
        let fewest = |task: &[RepeatCount]| task.iter().map(|count| count.under(rule).1).min().unwrap_or(0);
        let least = self.scoring.least_trials.min(by_task(&counts).map(fewest).max().unwrap_or(0));
        by_task(&counts).filter(|task| fewest(task) >= least).flatten().copied().collect()
    }

    pub fn copies(&self, task: TaskId) -> u64 {
        self.data.tasks[task].copies.into()
    }

    pub fn task_count(&self, slice: &[RepeatCount]) -> u64 {
        by_task(slice).map(|task| self.copies(task[0].task)).sum()
    }

    /// The trials in all, counting each copy of a task.
    pub fn totals(&self, slice: &[RepeatCount]) -> OutcomeCounts<u64> {
        let mut totals = OutcomeCounts::default();
        for count in slice {
            let copies = self.copies(count.task);
            totals.failures += u64::from(count.outcomes.failures) * copies;
            totals.passes += u64::from(count.outcomes.passes) * copies;
            totals.unscored += u64::from(count.outcomes.unscored) * copies;
        }
        totals
    }
}

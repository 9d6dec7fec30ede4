//! Which trials a batch is of, and which of them its seed draws. Saved labels depend on all of this, so it never changes.

use super::labelling::{Batch, JudgedRun};
use crate::analysis::evidence::Evidence;
use crate::model::{Repeats, RunId, SystemId, TrialId};
use std::collections::BTreeMap;
use xxhash_rust::xxh64::{Xxh64, xxh64};

/// One system's trials in one run. A trial's place is its number among them.
#[derive(Clone, Copy)]
pub struct RunTrials<'a> {
    pub evidence: &'a Evidence<'a>,
    pub system: SystemId,
    pub run: RunId,
}

fn lot(seed: u32, purpose: u32, place: u32) -> u64 {
    xxh64(&(u64::from(purpose) << 32 | u64::from(place)).to_le_bytes(), seed.into())
}

impl<'a> RunTrials<'a> {
    /// The scope's system in the last of its runs. `None` where rows are counts, which have no output to label.
    pub fn chosen(evidence: &'a Evidence<'a>) -> Option<Self> {
        let run = Self { evidence, system: evidence.scope.system?, run: *evidence.scope.runs.last()? };
        let are_single =
            evidence.data.trials.counts.is_empty() && evidence.data.tasks.iter().all(|task| task.copies == 1);
        (are_single && run.repeats().next().is_some()).then_some(run)
    }

    /// `None` if the batch is stale. An undated run is the first of any that follow it.
    pub fn of_batch(evidence: &'a Evidence<'a>, batch: &Batch) -> Option<Self> {
        let (data, of) = (evidence.data, &batch.of);
        let run = data.runs.position(|run| run.name == of.run).or(of.run.is_empty().then(RunId::default))?;
        let found = Self { evidence, system: data.system_named(&of.system)?, run };
        (evidence.metric.name == of.metric && found.stamp() == of.stamp).then_some(found)
    }

    fn repeats(self) -> impl Iterator<Item = &'a Repeats> {
        let data = self.evidence.data;
        data.systems[self.system]
            .repeats
            .iter()
            .filter(move |repeats| data.situations[repeats.situation].run == self.run)
    }

    /// In order of place.
    pub fn trials(self) -> impl Iterator<Item = (&'a Repeats, TrialId)> {
        self.repeats().flat_map(|repeats| repeats.trials().map(move |trial| (repeats, trial)))
    }

    fn stamp(self) -> String {
        let (data, mut digest) = (self.evidence.data, Xxh64::new(0));
        let Some(first) = self.repeats().next().map(|repeats| data.trials.rows[repeats.start]) else {
            return String::new();
        };
        let mut sum = 0_u64;
        for repeats in self.repeats() {
            for trial in repeats.trials() {
                let row = data.trials.rows[trial].raw().wrapping_sub(first.raw());
                let verdict = self.evidence.trial_passed(trial).map_or(2, u64::from);
                sum = (sum.rotate_left(23) ^ (u64::from(row) << 2 | verdict)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            }
        }
        digest.update(&sum.to_le_bytes());
        digest.update(&data.files[data.locate(first).0].size.to_le_bytes());
        format!("{:016x}", digest.digest())
    }

    pub fn describe(self) -> JudgedRun {
        let data = self.evidence.data;
        let (system, run) = (data.systems[self.system].name.clone(), data.runs[self.run].name.clone());
        JudgedRun { system, run, metric: self.evidence.metric.name.clone(), stamp: self.stamp() }
    }

    /// The places drawn in normal use or under attack, shuffled. A larger draw holds every smaller one.
    ///
    /// One trial of each task or family is picked first, so labels are independent and weigh as they do in the rate.
    pub fn drawn(self, batch: &Batch, attack: bool) -> Vec<u32> {
        let (evidence, seed, sizes) = (self.evidence, batch.seed, batch.drawn[usize::from(attack)]);
        if sizes == [0, 0] {
            return Vec::new();
        }
        let (mut picked, mut task_start, mut repeats_start) = (BTreeMap::new(), (None, 0), 0);
        for ((repeats, trial), place) in self.trials().zip(0..) {
            task_start = if task_start.0 == Some(repeats.task) { task_start } else { (Some(repeats.task), place) };
            repeats_start = if trial == repeats.start { place } else { repeats_start };
            let Some(passed) = evidence.trial_passed(trial).filter(|_| evidence.attack[repeats.situation] == attack)
            else {
                continue;
            };
            let unit =
                evidence.data.tasks[repeats.task].family.map_or(repeats.task.raw(), |family| 1 << 31 | family.get());
            let entry = ([lot(seed, 0, task_start.1), lot(seed, 1, repeats_start), lot(seed, 2, place)], place, passed);
            picked.entry(unit).and_modify(|best| *best = entry.min(*best)).or_insert(entry);
        }
        let of_stratum = |passed: bool| {
            let mut places: Vec<u32> = picked.values().filter(|entry| entry.2 == passed).map(|entry| entry.1).collect();
            places.sort_by_cached_key(|&place| lot(seed, 3, place));
            places.into_iter().take(sizes[usize::from(passed)] as usize)
        };
        let mut places: Vec<u32> = of_stratum(false).chain(of_stratum(true)).collect();
        places.sort_by_cached_key(|&place| lot(seed, 4, place));
        places
    }
}

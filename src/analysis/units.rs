//! The units that intervals are taken over: tasks, or their families.

use crate::model::{Dataset, TaskId};
use crate::stats::Scores;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

/// A task's score, or a family's where tasks have families.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoredUnit {
    /// A task's id, or a family's, which come after all the tasks'.
    pub id: u32,
    pub copies: u32,
    pub score: f64,
}

fn family_id(data: &Dataset, family: NonZeroU32) -> u32 {
    data.tasks.len() as u32 + family.get()
}

/// The id of the unit that a task counts in.
pub(super) fn unit_of(data: &Dataset, task: TaskId) -> u32 {
    data.tasks[task].family.map_or(task.raw(), |family| family_id(data, family))
}

/// Tells whether groups of units share any.
#[derive(Default)]
pub(crate) struct Owners(std::collections::HashMap<u32, u32, foldhash::fast::FixedState>);

impl Owners {
    /// Whether no other group has claimed any of these units.
    pub(crate) fn claim(&mut self, units: &[ScoredUnit], group: u32) -> bool {
        units.iter().all(|unit| *self.0.entry(unit.id).or_insert(group) == group)
    }
}

pub(super) fn scores_of(units: &[ScoredUnit]) -> Scores {
    // Noughts and ones are the commonest scores, and only need counting.
    let (mut scores, mut at_ends, mut ones) = (Scores::default(), 0_u64, 0_u64);
    for unit in units {
        if unit.score * (1.0 - unit.score) == 0.0 {
            at_ends += u64::from(unit.copies);
            ones += u64::from(unit.copies) * u64::from(unit.score == 1.0);
        } else {
            scores.add(unit.score, unit.copies.into());
        }
    }
    scores.add(0.0, (at_ends - ones) as f64);
    scores.add(1.0, ones as f64);
    scores
}

/// Averages scores, which come in order of task, within each task and then within each family.
pub struct Averages {
    units: Vec<ScoredUnit>,
    /// How many scores the last unit has had.
    averaged: f64,
    has_families: bool,
}

impl Averages {
    pub fn with_capacity(tasks: usize) -> Self {
        Self { units: Vec::with_capacity(tasks), averaged: 1.0, has_families: false }
    }

    #[inline(always)]
    pub fn add(&mut self, data: &Dataset, id: TaskId, score: f64) {
        match self.units.last_mut() {
            Some(unit) if unit.id == id.raw() => {
                self.averaged += 1.0;
                unit.score += (score - unit.score) / self.averaged;
            }
            _ => {
                let task = &data.tasks[id];
                self.averaged = 1.0;
                self.has_families |= task.family.is_some();
                self.units.push(ScoredUnit { id: id.raw(), copies: task.copies, score });
            }
        }
    }

    pub(super) fn into_units(self, data: &Dataset) -> Vec<ScoredUnit> {
        if self.has_families { by_family(data, self.units) } else { self.units }
    }
}

fn by_family(data: &Dataset, mut units: Vec<ScoredUnit>) -> Vec<ScoredUnit> {
    let mut families: BTreeMap<NonZeroU32, (f64, f64)> = BTreeMap::new();
    units.retain(|unit| {
        let Some(family) = data.tasks[TaskId::from_raw(unit.id)].family else { return true };
        let (sum, tasks) = families.entry(family).or_default();
        *sum += unit.score * f64::from(unit.copies);
        *tasks += f64::from(unit.copies);
        false
    });
    units.extend(families.into_iter().map(|(family, (sum, tasks))| ScoredUnit {
        id: family_id(data, family),
        copies: 1,
        score: sum / tasks,
    }));
    units
}

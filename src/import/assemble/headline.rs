//! What a way of reading some sources comes to, for comparing it with another.

use super::assembled::{Assembled, dataset};
use super::risks::risks;
use crate::import::guess::{Headline, Totals};
use crate::import::{Mapping, Source, Table, TableKind};
use crate::model::{Dataset, PassRule, System};
use std::cell::RefCell;
use std::rc::Rc;

fn totals(data: &Dataset, system: &System, passes: &[bool]) -> Totals {
    let (mut totals, mut last_task) = (Totals::default(), None);
    for repeats in system.repeats.iter().filter(|repeats| data.situations[repeats.situation].run == data.latest_run()) {
        let copies = u64::from(data.tasks[repeats.task].copies);
        totals.tasks += if last_task.replace(repeats.task) == Some(repeats.task) { 0 } else { copies };
        totals.groups += copies;
        for trial in repeats.trials() {
            let times = copies * u64::from(data.trials.counts.get(trial).copied().unwrap_or(1));
            totals.trials += times;
            if passes[data.metrics[data.lead].by_trial[trial].index()] {
                let line = u64::from(data.locate(data.trials.rows[trial]).1);
                totals.passes += times;
                totals.passing_rows = totals.passing_rows.wrapping_add((line * line).wrapping_mul(times));
            }
        }
    }
    totals
}

/// Sources that cannot be put together give an empty headline. `least` is a pass mark that is being tried.
pub fn headline(sources: &[Source], files_are_repeats: bool, least: Option<f64>) -> Headline {
    dataset(sources, files_are_repeats).map_or_else(|_| Headline::default(), |data| of(&data, sources, least))
}

/// The headlines of one source's rival readings. Pass marks come one after another, and share their dataset.
#[derive(Default)]
pub struct RivalReadings {
    latest: RefCell<Option<(Source, Assembled)>>,
}

impl RivalReadings {
    pub fn headline(&self, table: &Rc<Table>, mapping: &Mapping, least: Option<f64>) -> Headline {
        let is_same = |(source, _): &(Source, _)| Rc::ptr_eq(&source.table, table) && source.mapping == *mapping;
        let assembled = || {
            let source = Source { table: table.clone(), mapping: mapping.clone(), ..Source::default() };
            let data = dataset(std::slice::from_ref(&source), false).ok()?;
            Some((source, data))
        };
        let Some((source, data)) = self.latest.take().filter(is_same).or_else(assembled) else {
            return Headline::default();
        };
        let headline = of(&data, std::slice::from_ref(&source), least);
        self.latest.replace(Some((source, data)));
        headline
    }
}

fn of(data: &Dataset, sources: &[Source], least: Option<f64>) -> Headline {
    let least = least.unwrap_or_else(|| sources.first().map_or(1.0, Source::previewed_mark));
    let passes: Vec<bool> = data.metrics[data.lead]
        .marks
        .values()
        .map(|mark| mark.is_some_and(|mark| PassRule::AtLeast(least).passes(mark)))
        .collect();
    let mut systems: Vec<Totals> =
        data.systems.iter().map(|system| totals(data, system, &passes)).filter(|totals| totals.trials > 0).collect();
    systems.sort();
    let risks = sources
        .iter()
        .filter(|source| source.mapping.kind() == TableKind::Risks)
        .map(|source| risks(source).len())
        .sum();
    let runs = if data.runs.len() > 1 { data.runs.len() } else { 0 };
    Headline { systems, runs, bare_scores: data.bare_scores.len(), risks }
}

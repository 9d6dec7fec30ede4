//! Rows that another file repeats or corrects: a copy, a cumulative file's earlier nights, a night that was redone.

use super::Map;
use super::assembly::Assembly;
use super::keys::TrialKey;
use super::part::SourcePart;
use crate::import::vocabulary;
use crate::model::Role;
use std::collections::HashSet;
use xxhash_rust::xxh64::xxh64;

/// A system's name, and a dated run.
type Run = (String, u32);

/// One file's rows of one system in one run.
#[derive(Default)]
struct Block {
    rows: Vec<usize>,
    /// The same for the same rows in any order.
    fingerprint: u64,
    /// Each task in its situation. Empty where rows name no task.
    tasks: HashSet<u64>,
}

/// A number for each row, from its cells in the columns that have a wanted role.
fn hashes(part: SourcePart, is_wanted: impl Fn(Role) -> bool) -> Vec<u64> {
    let mut hashes = vec![0_u64; part.source.table.rows];
    for (column, role) in part.source.table.columns.iter().zip(&part.source.mapping.roles) {
        let Some(role) = role.filter(|&role| is_wanted(role)) else { continue };
        let by_code: Vec<u64> = column.values().iter().map(|text| xxh64(text.as_bytes(), role as u64)).collect();
        hashes.iter_mut().zip(column.codes().iter()).for_each(|(hash, code)| *hash ^= by_code[code as usize]);
    }
    hashes
}

fn blocks(assembly: &Assembly, part: SourcePart) -> Map<Run, Block> {
    let names_task = |role: Role| [Role::Task, Role::Benchmark].contains(&role) || Role::SITUATION.contains(&role);
    // An error's words are not saved, and a file's name may stand for the run and the system.
    let cells = hashes(part, |role| ![Role::Error, Role::FailureCategory, Role::Run, Role::System].contains(&role));
    let (tasks, system) = (hashes(part, names_task), TrialKey::of(part.source, Role::System));
    let mut blocks = Map::<(u32, u32), Block>::default();
    for row in 0..part.source.table.rows {
        let run = assembly.run_by_row.get(part.row_id(row).index());
        let block = blocks.entry((system.as_ref().map_or(0, |key| key.codes.get(row)), run)).or_default();
        block.rows.push(row);
        block.fingerprint = block.fingerprint.wrapping_add(cells[row]);
        if part.source.mapping.has(Role::Task) {
            block.tasks.insert(tasks[row]);
        }
    }
    let name = |code: u32| system.as_ref().map_or(part.system, |key| key.values.get(code)).to_string();
    blocks.into_iter().map(|((system, run), block)| ((name(system), run), block)).collect()
}

fn is_correction(part: &SourcePart) -> bool {
    vocabulary::corrected_name(part.source.stem()).is_some()
}

/// One file's block, with the latest run in that file.
struct Held<'a> {
    part: SourcePart<'a>,
    block: Block,
    latest: u32,
}

impl Held<'_> {
    fn is_copy_of(&self, other: &Self) -> bool {
        // Numbered repeats of a steady system may well agree.
        let are_numbered = [self, other].iter().all(|held| vocabulary::run_of(held.part.source.stem()).is_some());
        let is_dated = self.part.source.mapping.has(Role::Run);
        self.block.fingerprint == other.block.fingerprint && !are_numbered && (is_dated || self.block.tasks.is_empty())
    }

    fn corrects(&self, other: &Self) -> bool {
        let is_named_after = vocabulary::corrected_name(self.part.source.stem()) == Some(other.part.source.stem());
        // Without dates, other files of the same tasks are repeats, and only a name tells which one is corrected.
        let is_of_its_night =
            self.part.source.mapping.has(Role::Run) && is_correction(&self.part) && !is_correction(&other.part);
        let is_later = self.latest > other.latest || is_named_after || is_of_its_night;
        if !is_later {
            return false;
        }
        // A rerun of only the failures must not take their place.
        let redone = other.block.tasks.intersection(&self.block.tasks).count();
        match other.block.tasks.len() {
            0 => self.block.tasks.is_empty() && (is_named_after || self.block.rows.len() == other.block.rows.len()),
            tasks => redone == tasks,
        }
    }
}

/// For each part, whether each of its rows is left out. Empty where none is.
pub(crate) fn rows(assembly: &Assembly, parts: &[SourcePart]) -> Vec<Vec<bool>> {
    let mut superseded = vec![Vec::new(); assembly.data.files.len()];
    let may_overlap = |part: &SourcePart| {
        part.source.mapping.has(Role::Run) || !part.source.mapping.has(Role::Task) || is_correction(part)
    };
    if parts.len() < 2 || !parts.iter().any(may_overlap) {
        return superseded;
    }
    let mut by_run = Map::<Run, Vec<Held>>::default();
    for &part in parts {
        let own = blocks(assembly, part);
        let latest = own.keys().map(|&(_, run)| run).max().unwrap_or(0);
        own.into_iter().for_each(|(run, block)| by_run.entry(run).or_default().push(Held { part, block, latest }));
    }
    for files in by_run.values_mut() {
        files.sort_by_key(|held| {
            (std::cmp::Reverse((held.latest, is_correction(&held.part))), held.part.source.name.len())
        });
        let mut kept: Vec<&Held> = Vec::new();
        for held in files.iter() {
            if kept.iter().any(|other| held.is_copy_of(other) || other.corrects(held)) {
                let own: &mut Vec<bool> = &mut superseded[held.part.index];
                own.resize(held.part.source.table.rows, false);
                held.block.rows.iter().for_each(|&row| own[row] = true);
            } else {
                kept.push(held);
            }
        }
    }
    superseded
}

//! Verdicts on sets of map cells.

use super::check::{CellStanding, Finding, Ruling};
use crate::analysis::map::{Cell, Doubt, Map, Status};
use crate::stats::Verdict;

pub fn cells_in_use(maps: &[Map], wanted: impl Fn(&Map, &Cell) -> bool) -> Vec<(&Map, &Cell)> {
    let maps = maps.iter().filter(|map| map.in_use);
    maps.flat_map(|map| map.applicable().map(move |cell| (map, cell))).filter(|(map, cell)| wanted(map, cell)).collect()
}

/// The worst of the wanted cells decides. `None` if there is no such cell.
pub fn rule_on_cells(maps: &[Map], wanted: impl Fn(&Map, &Cell) -> bool) -> Option<Ruling> {
    let cells = cells_in_use(maps, wanted);
    let verdict = match cells.iter().map(|(_, cell)| cell.status).min()? {
        Status::Misses => Verdict::Misses,
        Status::NotTested | Status::NotEnoughEvidence | Status::NoTarget => Verdict::NotEnoughEvidence,
        Status::Meets | Status::NotApplicable => Verdict::Meets,
    };
    let having = |status: Status| {
        cells.iter().filter(|(_, cell)| cell.status == status).map(|(map, cell)| map.lines_of(cell)).collect()
    };
    let [missed, untested, unsettled, untargeted] =
        [Status::Misses, Status::NotTested, Status::NotEnoughEvidence, Status::NoTarget].map(having);
    let incomplete = cells
        .iter()
        .filter(|(_, cell)| cell.doubt == Some(Doubt::Missing))
        .map(|(map, cell)| map.lines_of(cell))
        .collect();
    Some(Ruling::new(
        verdict,
        Finding::Cells(CellStanding { cells: cells.len(), missed, untested, unsettled, untargeted, incomplete }),
    ))
}

//! Sheets that complete or correct what is loaded: a filled-in test plan, and a later version of a sheet.

use crate::analysis::map::MapKind;
use crate::import::values::Value;
use crate::import::{Column, Kind, LeftOut, Source, assemble, guess};
use crate::model::{Dataset, Role};
use crate::text::folded;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

const CORRECTED: &str = "corrected by a later sheet";
const IDENTITY: [Role; 8] = [
    Role::SampleItem,
    Role::Task,
    Role::System,
    Role::Trial,
    Role::Benchmark,
    Role::Condition,
    Role::Rule,
    Role::Circumstance,
];

/// Such as `rules-r2c1-17`.
fn is_planned_task(id: &str) -> bool {
    let place = MapKind::ALL.iter().find_map(|kind| id.strip_prefix(kind.id())?.strip_prefix("-r"));
    place.is_some_and(|place| place.split(['c', '-']).map(|part| part.parse::<u64>().is_ok()).eq([true; 3]))
}

/// Whether most of its tasks are those of a map's test plan.
pub(super) fn is_plan(source: &Source) -> bool {
    source.mapping.kind().is_results()
        && source
            .mapping
            .column(Role::Task)
            .map(|task| &source.table.columns[task])
            .is_some_and(|tasks| 2 * tasks.filled().filter(|(id, _)| is_planned_task(id)).count() > tasks.distinct())
}

/// Whether it could take the place of the loaded results.
pub(super) fn may_be_a_run(source: &Source) -> bool {
    let kind = source.mapping.kind();
    kind == Kind::Unknown || (kind.is_results() && !is_plan(source))
}

/// A plan that names no system is of the only one loaded.
pub(super) fn fit_plan(plan: &mut Source, loaded: &[Source], data: &Dataset) {
    if !is_plan(plan) {
        return;
    }
    // Results that name no system go by their file's name, which a namesake would change.
    if loaded.iter().any(|source| source.stem() == plan.stem() && may_be_a_run(source)) {
        plan.name = format!("Test plan from {}", plan.name);
    }
    if let [only] = &data.systems.raw[..]
        && !plan.mapping.has(Role::System)
    {
        let table = Rc::make_mut(&mut plan.table);
        table.columns.push(Column::of_texts("system", table.rows, &|_| only.name.clone()));
        plan.mapping.roles.push(Some(Role::System));
    }
}

/// The rows that hold a verdict, each with what says whose verdict it is.
fn verdicts<'a>(source: &'a Source, verdict: Role, identity: &[Role]) -> Vec<(usize, Vec<&'a str>)> {
    let text = |role: Role, row: usize| {
        source.mapping.column(role).map_or("", |column| source.table.columns[column].text(row))
    };
    let columns = source.mapping.columns(verdict);
    let is_verdict = |text: &str| !text.is_empty() && Value::under(text, &source.mapping) != Value::NoTrial;
    let has_verdict = |&row: &usize| columns.iter().any(|&column| is_verdict(source.table.columns[column].text(row)));
    (0..source.table.rows)
        .filter(has_verdict)
        .map(|row| (row, identity.iter().map(|&role| text(role, row)).collect()))
        .collect()
}

fn raters(source: &Source) -> BTreeSet<String> {
    source
        .mapping
        .columns(Role::HumanLabel)
        .into_iter()
        .map(|column| folded(&source.table.columns[column].name))
        .collect()
}

/// Whether nothing says that two label sheets are by the same people: their columns could head anyone's sheet.
fn may_be_by_others(old: &Source, new: &Source) -> bool {
    old.mapping.kind() == Kind::Labels
        && raters(old).iter().all(|name| guess::names_no_rater(name))
        && raters(old) == raters(new)
}

/// Whether a sheet takes the place of a loaded one outright, as its next version under the same name.
pub(super) fn is_next_version(old: &Source, new: &Source) -> bool {
    let kind = old.mapping.kind();
    new.name == old.name
        && new.mapping.kind() == kind
        && (kind != Kind::Labels || (raters(old) == raters(new) && !may_be_by_others(old, new)))
}

/// The rows of `old` that `new` gives again, and whether any other row holds a verdict.
fn given_again(old: &Source, new: &Source) -> (Vec<usize>, bool) {
    let verdict = match (old.mapping.kind(), new.mapping.kind()) {
        (Kind::Labels, Kind::Labels) if raters(old) == raters(new) => Role::HumanLabel,
        _ if is_plan(new) && is_plan(old) => Role::Outcome,
        _ => return (Vec::new(), true),
    };
    let identity: Vec<Role> =
        IDENTITY.into_iter().filter(|&role| old.mapping.has(role) && new.mapping.has(role)).collect();
    // Without ids, only a sheet of the same length can be the same sheet.
    if !identity.contains(&Role::Task) && !identity.contains(&Role::SampleItem) && old.table.rows != new.table.rows {
        return (Vec::new(), true);
    }
    let later: HashSet<Vec<&str>> = verdicts(new, verdict, &identity).into_iter().map(|(_, key)| key).collect();
    let earlier = verdicts(old, verdict, &identity);
    let rows: Vec<usize> = earlier.iter().filter(|(_, key)| later.contains(key)).map(|&(row, _)| row).collect();
    let has_others = rows.len() < earlier.len();
    (rows, has_others)
}

fn lists_every_risk_of(old: &Source, new: &Source) -> bool {
    let modes = |source: &Source| assemble::risks(source).iter().map(|risk| folded(&risk.mode)).collect::<HashSet<_>>();
    [old, new].iter().all(|source| source.mapping.kind() == Kind::Risks) && modes(old).is_subset(&modes(new))
}

/// What became of the loaded sheets' rows.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct GivenWay {
    pub any: bool,
    /// Some were labels that the incoming sheet may not be correcting at all, if it is another rater's.
    pub in_doubt: bool,
}

/// Takes out of the loaded sheets the rows that the incoming ones give again. Those in doubt go only if `corrects`.
pub(super) fn give_way<'a, T>(
    loaded: &mut Vec<(Source, T)>,
    incoming: impl Iterator<Item = &'a Source>,
    corrects: bool,
) -> GivenWay {
    let mut given = GivenWay::default();
    for new in incoming {
        loaded.retain_mut(|(old, _)| {
            let ((rows, has_others), in_doubt) = (given_again(old, new), may_be_by_others(old, new));
            if rows.is_empty() || (in_doubt && !corrects) {
                return !lists_every_risk_of(old, new);
            }
            given = GivenWay { any: true, in_doubt: given.in_doubt || in_doubt };
            Rc::make_mut(&mut old.table).leave_out(&rows, LeftOut::Recorded(CORRECTED.into()));
            has_others
        });
    }
    given
}

//! What a row's role columns say, as ids in the dataset.

use super::assembly::Assembly;
use super::keys::TrialKey;
use super::marks::{self, MarkEntry};
use super::part::SourcePart;
use super::pending::GroupKey;
use crate::import::ImportError;
use crate::import::counts::Counts;
use crate::import::vocabulary;
use crate::model::{Attempt, AttemptId, Codes, Marks, Role, RunId, Situation, SituationId, SystemId, Task, TaskId};
use crate::text::{natural_order, parse, trimmed};
use std::num::NonZeroU32;

/// "3.0" and "task.3-of-5" are both trial 3.
pub(super) fn trial_name(text: &str) -> String {
    let numbered = text
        .split_once("-of-")
        .and_then(|(before, _)| before.rsplit('.').next())
        .filter(|number| number.parse::<u32>().is_ok());
    numbered.map(String::from).or_else(|| Some(trimmed(parse::number(text)?, 9))).unwrap_or_else(|| text.into())
}

/// One outcome column.
pub struct OutcomeColumn<'a> {
    pub codes: &'a Codes,
    pub entries: Vec<MarkEntry>,
    /// The part of the system's name that the column gives.
    system: &'a str,
    /// The system by the row's system code.
    systems: Vec<Option<SystemId>>,
    pub attempt: Option<AttemptId>,
}

/// The role columns of one source, and their values' ids in the dataset.
pub struct RoleColumns<'a> {
    pub part: SourcePart<'a>,
    pub system: Option<TrialKey<'a>>,
    pub task: Option<TrialKey<'a>>,
    pub trial: Option<TrialKey<'a>>,
    family: Option<TrialKey<'a>>,
    /// Facet positions of the benchmark, and of the condition, rule and circumstance.
    benchmark: Option<usize>,
    situation: [Option<usize>; 3],
    /// The situation of the row above, whose id is known once a row has needed it.
    last_situation: (Situation, Option<SituationId>),
    task_names: Vec<Option<NonZeroU32>>,
    pub attempts: Vec<AttemptId>,
    /// The rows that hold no trial.
    pub not_run: Vec<usize>,
}

impl<'a> RoleColumns<'a> {
    pub fn new(assembly: &mut Assembly, part: SourcePart<'a>) -> Self {
        let [system, task, trial, family] =
            [Role::System, Role::Task, Role::Trial, Role::Family].map(|role| TrialKey::of(part.source, role));
        let facet = |role: Role| assembly.data.facets.iter().position(|facet| facet.key == role.label());
        let (benchmark, situation) = (facet(Role::Benchmark), Role::SITUATION.map(facet));
        let hostile = part.source.mapping.columns(Role::Outcome).iter().any(|&column| {
            let name = &part.source.table.columns[column].name;
            name.len() < 30 && vocabulary::names_attack_outcome(name)
        });
        // Attempts get their ids in natural order, so that sorting by id puts a task's trials in order.
        let names: Vec<String> =
            trial.as_ref().map_or(vec![String::new()], |key| key.values.iter().map(trial_name).collect());
        let mut sorted: Vec<&String> = names.iter().collect();
        sorted.sort_by(|a, b| natural_order(a, b));
        sorted.dedup();
        let first = assembly.data.attempts.len();
        let attempts = names
            .iter()
            .map(|name| AttemptId::new(first + sorted.partition_point(|known| natural_order(known, name).is_lt())))
            .collect();
        assembly.data.attempts.extend(sorted.into_iter().map(|name| Attempt { file: part.file(), name: name.clone() }));
        let task_names = vec![None; task.as_ref().map_or(0, |key| key.values.count())];
        Self {
            not_run: Vec::new(),
            part,
            system,
            task,
            trial,
            family,
            benchmark,
            situation,
            last_situation: (Situation { run: assembly.data.latest_run(), values: [0; 3], hostile }, None),
            task_names,
            attempts,
        }
    }

    #[inline(always)]
    pub fn code(key: &Option<TrialKey>, row: usize) -> Option<u32> {
        key.as_ref().map(|key| key.codes.get(row))
    }

    #[inline(always)]
    fn facet(&self, assembly: &Assembly, facet: Option<usize>, row: usize) -> u32 {
        facet.map_or(0, |facet| assembly.data.facets[facet].code(self.part.row_id(row)))
    }

    #[inline(always)]
    pub fn situation(&mut self, assembly: &mut Assembly, row: usize) -> SituationId {
        let [condition, rule, circumstance] = self.situation;
        let values = [
            self.facet(assembly, condition, row),
            self.facet(assembly, rule, row),
            self.facet(assembly, circumstance, row),
        ];
        let (last, known) = self.last_situation;
        let run = RunId::from_raw(assembly.run_by_row.get(self.part.row_id(row).index()));
        let is_same = run == last.run
            && values[0] == last.values[0]
            && values[1] == last.values[1]
            && values[2] == last.values[2];
        if let Some(id) = known
            && is_same
        {
            return id;
        }
        let situation = Situation { run, values, ..last };
        let id =
            *assembly.pending.situations.entry(situation).or_insert_with(|| assembly.data.situations.push(situation));
        self.last_situation = (situation, Some(id));
        id
    }

    pub(super) fn new_task(
        &self,
        assembly: &mut Assembly,
        row: usize,
        name: Option<NonZeroU32>,
        copies: u32,
    ) -> TaskId {
        let family = self.family.as_ref().and_then(|key| NonZeroU32::new(assembly.families.intern(key.text(row))));
        let benchmark = self.facet(assembly, self.benchmark, row);
        let task = assembly.data.tasks.push(Task { benchmark, name, family, row: self.part.row_id(row), copies });
        assembly.pending.add_task(task, benchmark, name);
        task
    }

    /// The task that a row names, if it names one.
    #[inline(always)]
    pub(super) fn named_task(&mut self, assembly: &mut Assembly, row: usize) -> Option<TaskId> {
        let key = self.task.as_ref()?;
        let code = key.codes.get(row);
        let known = &mut self.task_names[code as usize];
        if known.is_none() {
            *known = NonZeroU32::new(assembly.task_names.intern(key.values.get(code)));
        }
        let name = (*known)?;
        let benchmark = self.facet(assembly, self.benchmark, row);
        let first =
            assembly.pending.first_task(name).filter(|&first| assembly.data.tasks[first].benchmark == benchmark);
        Some(first.unwrap_or_else(|| self.other_task(assembly, row, name, benchmark)))
    }

    #[inline(never)]
    fn other_task(&self, assembly: &mut Assembly, row: usize, name: NonZeroU32, benchmark: u32) -> TaskId {
        let known = assembly.pending.other_tasks.get(&(benchmark, name)).copied();
        known.unwrap_or_else(|| self.new_task(assembly, row, Some(name), 1))
    }

    #[inline(always)]
    pub fn system(
        &self,
        assembly: &mut Assembly,
        outcome_column: &mut OutcomeColumn,
        row: usize,
    ) -> Result<SystemId, ImportError> {
        let code = Self::code(&self.system, row).unwrap_or(0);
        if let Some(system) = outcome_column.systems[code as usize] {
            return Ok(system);
        }
        let system = assembly.system(&self.system_name(outcome_column, row))?;
        outcome_column.systems[code as usize] = Some(system);
        Ok(system)
    }

    pub fn system_name(&self, outcome_column: &OutcomeColumn, row: usize) -> String {
        match (self.system.as_ref().map(|key| key.text(row)), outcome_column.system) {
            (None, "") => self.part.system.into(),
            (None, name) | (Some(name), "") => name.into(),
            (Some(name), column) => format!("{name} | {column}"),
        }
    }

    /// A number for each row, equal only within one group of repeats, and how many there can be. `None` if too many.
    pub(super) fn combinations(&self, assembly: &Assembly) -> Option<(Vec<u32>, u32)> {
        let (data, first_row) = (&assembly.data, self.part.first_row.index());
        let facets = self.situation.into_iter().chain([self.benchmark]).flatten().map(|facet| &data.facets[facet]);
        let keys = [&self.system, &self.task].into_iter().flatten();
        let columns = (facets.map(|facet| (&facet.by_row, first_row, facet.values.count())))
            .chain((!assembly.run_by_row.is_empty()).then_some((&assembly.run_by_row, first_row, data.runs.len())))
            .chain(keys.map(|key| (&*key.codes, 0, key.values.count())));
        let (mut numbers, mut possible) = (vec![0; self.part.source.table.rows], 1_u32);
        for (codes, from, values) in columns {
            possible = possible.checked_mul(values as u32)?;
            codes.append_digits(from, values as u32, &mut numbers);
        }
        Some((numbers, possible))
    }

    /// With no task, the counts are that many tasks of one trial.
    pub(super) fn push_counts(
        &mut self,
        assembly: &mut Assembly,
        system: SystemId,
        task: Option<TaskId>,
        row: usize,
        counts: Counts,
    ) {
        let (situation, marks) = (self.situation(assembly, row), [Marks::PASS, Marks::FAIL, Marks::UNSCORED]);
        for (mark, count) in marks.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            let (task, count) = match task {
                Some(task) => (task, count),
                None => (self.new_task(assembly, row, None, count), 1),
            };
            let (key, unnumbered) = (GroupKey { system, task, situation }, self.attempts[0]);
            assembly.pending.push_many(key, mark, unnumbered, self.part.row_id(row), count);
        }
    }
}

pub(super) fn outcome_columns<'a>(
    assembly: &mut Assembly,
    rows: &RoleColumns<'a>,
    no_codes: &'a Codes,
) -> Vec<OutcomeColumn<'a>> {
    let (part, columns) = (rows.part, rows.part.source.mapping.columns(Role::Outcome));
    let systems = vec![None; rows.system.as_ref().map_or(1, |key| key.values.count())];
    if columns.is_empty() {
        return vec![OutcomeColumn { codes: no_codes, entries: Vec::new(), system: "", systems, attempt: None }];
    }
    let name = |column: usize| part.source.table.columns[column].name.as_str();
    let stems: Option<Vec<&str>> =
        columns.iter().map(|&column| vocabulary::run_of(name(column)).map(|(stem, _)| stem)).collect();
    let stems = stems.filter(|stems| stems.iter().any(|stem| *stem != stems[0]));
    let (is_wide, are_repeats) = (columns.len() > 1, part.source.mapping.columns_are_repeats);
    let outcome_column = |(index, &column): (usize, &usize)| {
        let attempt = (is_wide && are_repeats)
            .then(|| assembly.data.attempts.push(Attempt { file: part.file(), name: name(column).into() }));
        let system =
            if is_wide && !are_repeats { name(column) } else { stems.as_ref().map_or("", |stems| stems[index]) };
        let entries = marks::entries(&mut assembly.marks, part, column, !is_wide);
        OutcomeColumn {
            codes: part.source.table.columns[column].codes(),
            entries,
            system,
            systems: systems.clone(),
            attempt,
        }
    };
    columns.iter().enumerate().map(outcome_column).collect()
}

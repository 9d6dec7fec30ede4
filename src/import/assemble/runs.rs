//! The dated run of every row.

use super::Map;
use super::assembly::Assembly;
use super::part::SourcePart;
use super::run_order::{self, Stamp};
use crate::import::guess::dated;
use crate::import::{Column, ImportError, ImportNote, Limit, Places};
use crate::model::{Role, limits};
use crate::text::dates::{self, WrittenDate};

/// One column's values, by code.
struct Values<'a> {
    column: &'a Column,
    dates: Vec<Option<WrittenDate>>,
    /// The value that stands for each: itself, or for the time of a single trial, the first of its sitting.
    stands_for: Vec<u32>,
}

impl<'a> Values<'a> {
    fn of(part: SourcePart<'a>, column: usize) -> Self {
        let (table, column) = (&part.source.table, &part.source.table.columns[column]);
        let may_count_time = dated::names_time(&column.name);
        let date = |text| dates::parse(text).or_else(|| may_count_time.then(|| dates::of_number(text))?);
        let dates: Vec<Option<WrittenDate>> = column.values().iter().map(date).collect();
        let mut stands_for: Vec<u32> = (0..dates.len() as u32).collect();
        let tasks = table.groups(&part.source.mapping.columns(Role::Task)).max(4);
        if column.distinct() * tasks > 2 * table.rows && dated::has_times(column) {
            let (sittings, count) = dated::sittings(column);
            let (mut first, moment) = (vec![None; count + 1], |code: usize| dates[code].map(|date| date.day_first));
            for code in (0..dates.len()).filter(|&code| dates[code].is_some()) {
                let earliest = first[sittings[code]].get_or_insert(code);
                *earliest = if moment(code) < moment(*earliest) { code } else { *earliest };
            }
            stands_for = (0..dates.len()).map(|code| first[sittings[code]].unwrap_or(code) as u32).collect();
        }
        Self { column, dates, stands_for }
    }
}

fn stamp(columns: &[Values], codes: &[u32]) -> Stamp {
    let (mut stamp, mut labels) = (Stamp::default(), Vec::new());
    for (values, &code) in columns.iter().zip(codes).filter(|(_, code)| **code != 0) {
        let text = values.column.values().get(code);
        match values.dates[code as usize] {
            Some(date) if stamp.date.is_none() => stamp.date = Some((text.into(), date)),
            _ => labels.push(text),
        }
    }
    Stamp { label: labels.join(" "), ..stamp }
}

/// Adds a source's stamps, and gives each row's position among them. A blank continues the row above.
fn read(assembly: &mut Assembly, part: SourcePart, stamps: &mut Vec<Stamp>) -> Result<Vec<u32>, ImportError> {
    let (source, first) = (part.source, stamps.len());
    let columns: Vec<Values> = source.mapping.columns(Role::Run).into_iter().map(|c| Values::of(part, c)).collect();
    if columns.is_empty() {
        return Ok(Vec::new());
    }
    let (mut known, mut by_row) = (Map::<Vec<u32>, u32>::default(), Vec::new());
    let (mut codes, mut blanks) = (Vec::new(), Places::default());
    for row in 0..source.table.rows {
        codes.clear();
        codes.extend(columns.iter().map(|values| values.stands_for[values.column.codes().get(row) as usize]));
        if codes.iter().all(|&code| code == 0) {
            blanks.add(|| part.line(row));
            by_row.push(by_row.last().copied().unwrap_or(first as u32));
            continue;
        }
        if !known.contains_key(&codes) {
            if known.len() == limits::DATED_RUNS {
                return Err(Limit::DatedRuns.into());
            }
            known.insert(codes.clone(), stamps.len() as u32);
            stamps.push(stamp(&columns, &codes));
        }
        by_row.push(known[&codes]);
    }
    if known.is_empty() {
        return Ok(Vec::new());
    }
    if blanks.count > 0 && !source.mapping.fill_down {
        assembly.remark(part, ImportNote::UndatedRows(blanks));
    }
    Ok(by_row)
}

/// Whether the day comes first, by the dates themselves or else by the user's answer, and any date that leaves it open.
fn date_order(stamps: &[Stamp], answer: Option<bool>) -> (bool, Option<String>) {
    let dates = || stamps.iter().filter_map(|stamp| stamp.date.as_ref());
    let shows = |day_first: bool| dates().any(|(_, date)| date.shows_day_first == Some(day_first));
    if shows(true) != shows(false) {
        return (shows(true), None);
    }
    let matters = run_order::sorted(stamps, true) != run_order::sorted(stamps, false);
    let example = dates().find(|(_, date)| matters && date.day_first != date.month_first);
    (answer.unwrap_or(true), example.map(|(text, _)| text.clone()))
}

/// Rows of a source with no dates join the latest run.
pub fn add(assembly: &mut Assembly, parts: &[SourcePart]) -> Result<(), ImportError> {
    let mut stamps = Vec::new();
    let by_row: Vec<Vec<u32>> =
        parts.iter().map(|&part| read(assembly, part, &mut stamps)).collect::<Result<_, _>>()?;
    if stamps.is_empty() {
        return Ok(());
    }
    let answer = parts.iter().find_map(|part| part.source.day_first);
    let (day_first, open_date) = date_order(&stamps, answer);
    let (mut distinct, mut known, mut run_of) = (Vec::new(), Map::default(), vec![0; stamps.len()]);
    for position in run_order::sorted(&stamps, day_first) {
        let stamp = &stamps[position];
        run_of[position] = *known.entry((stamp.moment(day_first), &stamp.label)).or_insert_with(|| {
            distinct.push(stamp);
            distinct.len() as u32 - 1
        });
    }
    if distinct.len() > limits::DATED_RUNS {
        return Err(Limit::DatedRuns.into());
    }
    assembly.data.runs = run_order::named(&distinct).into();
    for (part, own) in parts.iter().zip(by_row) {
        let (runs, latest) = (&mut assembly.run_by_row, distinct.len() as u32 - 1);
        (runs.len()..part.first_row.index()).for_each(|_| runs.push(0));
        (0..part.source.table.rows).for_each(|row| runs.push(own.get(row).map_or(latest, |&at| run_of[at as usize])));
    }
    if let [first, .., last] = &assembly.data.runs.raw[..] {
        let (ends, order) = ([first.name.clone(), last.name.clone()], run_order::basis(&stamps));
        assembly.remarks.push((None, ImportNote::DatedRuns { runs: distinct.len(), ends, order }));
    }
    match (open_date, answer) {
        (Some(example), Some(day_first)) => assembly.remarks.push((None, ImportNote::DateOrder { example, day_first })),
        (Some(example), None) => assembly.open_date = Some(example),
        (None, _) => {}
    }
    Ok(())
}

/// Offers a column of dates or versions that was read as something else.
pub fn offer(part: SourcePart) -> Option<ImportNote> {
    let (table, mapping) = (&part.source.table, &part.source.mapping);
    let task = mapping.columns(Role::Task);
    if task.is_empty() || mapping.has(Role::Run) || part.source.tool.is_some() {
        return None;
    }
    let fits = |&column: &usize| {
        let held = &table.columns[column];
        let is_dated = || dated::holds_dates(held) && dated::sittings(held).1 > 2;
        mapping.roles[column].is_none_or(|role| matches!(role, Role::System | Role::Trial))
            && (3..=limits::DATED_RUNS).contains(&held.distinct())
            && (dated::is_version(held) || is_dated())
            && table.groups(&[&task[..], &[column]].concat()) >= 2 * table.groups(&task)
    };
    (0..table.columns.len()).find(fits).map(|column| ImportNote::CouldBeRuns(part.named(column)))
}

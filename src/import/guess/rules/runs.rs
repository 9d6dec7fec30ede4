//! Whether the rows come from several dated runs.

use crate::import::guess::choice::{Choice, ColumnSense};
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::dated::{self, MANY};
use crate::import::guess::draft::Draft;
use crate::model::{Role, limits};
use crate::text::mentions;
use std::collections::HashSet;

/// The columns that say which task of which system a row is about.
fn subject(draft: &Draft, without: &[usize]) -> Vec<usize> {
    let all = draft.context().into_iter().chain(draft.mapping.columns(Role::Task));
    all.filter(|column| !without.contains(column)).collect()
}

fn has_tasks(draft: &Draft) -> bool {
    !draft.is_laid_down() && draft.has_trials() && draft.has(Role::Task)
}

/// Whether trial numbers already tell every row apart, as they do where one run's repeats took several days.
fn is_numbered(draft: &Draft, without: &[usize]) -> bool {
    let trial: Vec<usize> = draft.mapping.columns(Role::Trial).into_iter().filter(|c| !without.contains(c)).collect();
    !trial.is_empty() && draft.table.groups(&[subject(draft, without), trial].concat()) * 10 > draft.table.rows * 9
}

/// Whether the same tasks come back under most of these columns' values.
fn are_runs(draft: &Draft, columns: &[usize]) -> bool {
    let (table, subject) = (&draft.table, subject(draft, columns));
    let (tasks, runs) = (table.groups(&subject), table.groups(columns));
    let sizes = table.group_sizes(&[&subject[..], columns].concat());
    // One run that passes midnight has two dates, with its repeats split unevenly between them.
    let is_one_night = runs == 2 && sizes.iter().filter(|&&size| size == sizes[0]).count() * 10 < sizes.len() * 9;
    (2..=limits::DATED_RUNS).contains(&runs)
        && sizes.len() * 2 >= tasks * 3
        && sizes.len() * 3 >= tasks * runs
        && !is_one_night
        && !is_numbered(draft, columns)
}

/// A commit or version that goes with the date: one for each date, or several that are each a run.
fn beside(draft: &Draft, date: usize) -> Option<usize> {
    let (dates, distinct) = (draft.surveys[date].distinct, |column: usize| draft.surveys[column].distinct);
    let commits = draft.free(|column| {
        let is_finer = || draft.splits(&[&subject(draft, &[])[..], &[date]].concat(), column);
        column != date
            && dated::is_commit(draft.column(column))
            && (!draft.splits(&[date], column) || (is_finer() && are_runs(draft, &[date, column])))
    });
    // Two versions with a date each are two systems.
    let versions = draft.open(&[Role::System], |column| {
        column != date
            && dated::is_version(draft.column(column))
            && distinct(column) > 1
            && (distinct(column) < dates || dates >= MANY)
            && !draft.splits(&[date], column)
    });
    versions
        .into_iter()
        .chain(commits)
        .min_by_key(|&column| (draft.mapping.roles[column].is_none(), draft.name(column)))
}

pub(crate) fn by_date(draft: &Draft) -> Vec<Clue> {
    let dates = draft.open(&[Role::Trial], |column| {
        let (held, is_free) = (draft.column(column), draft.mapping.roles[column].is_none());
        let is_one_a_night = || held.distinct() >= MANY && dated::sittings(held).1 == held.distinct();
        let holds_days = dated::holds_dates(held) && (!dated::has_times(held) || is_one_a_night());
        has_tasks(draft) && (holds_days || (is_free && dated::is_called_date(held)))
    });
    let weigh = |date: usize| {
        let columns: Vec<usize> = [date].into_iter().chain(beside(draft, date)).collect();
        // Of a day and its week, the day.
        let weight = 2 * LIKELY + draft.surveys[date].distinct.min(limits::DATED_RUNS) as i32;
        let is_sure = dated::holds_dates(draft.column(date)) || draft.surveys[date].distinct >= MANY;
        (is_sure && are_runs(draft, &columns))
            .then(|| Choice::Role(Role::Run, draft.all_named(&columns)).weighs(weight, Reason::Shape))
    };
    dates.into_iter().filter_map(weigh).collect()
}

/// Two commits, or a few versions, are more often rivals to compare.
pub(super) fn by_commit_or_version(draft: &Draft) -> Vec<Clue> {
    let found = draft.open(&[Role::System], |column| {
        let (held, distinct) = (draft.column(column), draft.surveys[column].distinct);
        has_tasks(draft)
            && ((distinct > 2 && dated::is_commit(held)) || (distinct >= MANY && dated::is_release(held)))
            && are_runs(draft, &[column])
    });
    let weigh = |column: usize| {
        // A time beside it puts the commits in order.
        let time = draft.free(|other| dated::holds_dates(draft.column(other)) && !draft.splits(&[column], other));
        let columns: Vec<usize> = [column].into_iter().chain(time.into_iter().min_by_key(|&c| draft.name(c))).collect();
        let weight = LIKELY + i32::from(dated::is_commit(draft.column(column)));
        Choice::Role(Role::Run, draft.all_named(&columns)).weighs(weight, Reason::Name)
    };
    found.into_iter().map(weigh).collect()
}

/// Whether tasks come back on enough different days for those to be runs.
fn recurs(draft: &Draft, column: usize, least_days: usize) -> bool {
    let (table, subject) = (&draft.table, subject(draft, &[]));
    let tasks = table.groups(&subject);
    if tasks * 3 > table.rows * 2 {
        return false;
    }
    let (sittings, days) = dated::sittings(draft.column(column));
    let mix = |key: u64, code: u64| (key.rotate_left(23) ^ code).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let code = |column: usize, row: usize| table.columns[column].codes().get(row);
    let cell = |row: usize| {
        let day = mix(1, sittings[code(column, row) as usize] as u64);
        subject.iter().fold(day, |key, &other| mix(key, code(other, row).into()))
    };
    (least_days..=limits::DATED_RUNS).contains(&days)
        && (0..table.rows).map(cell).collect::<HashSet<_>>().len() * 2 >= tasks * 3
}

/// Times of single trials, and dates beside a run's number, may mean either.
pub(crate) fn in_doubt(draft: &Draft) -> Vec<Clue> {
    if !has_tasks(draft) || draft.has(Role::Run) {
        return Vec::new();
    }
    let trial = draft.mapping.column(Role::Trial);
    let dates = draft.free(|column| {
        let held = draft.column(column);
        let least_days = || match trial {
            Some(trial) if is_numbered(draft, &[]) => mentions(&draft.words[trial], "run|lauf").then_some(MANY),
            Some(_) => Some(2),
            None => Some(if dated::is_called_date(held) { 2 } else { MANY }),
        };
        dated::holds_dates(held) && least_days().is_some_and(|least| recurs(draft, column, least))
    });
    let senses = |column: usize| {
        [(ColumnSense::Run, 3 * LIKELY), (ColumnSense::Repeats, LIKELY)]
            .map(|(sense, weight)| Choice::Means(draft.named(column), sense).weighs(weight, Reason::Values))
    };
    dates.into_iter().flat_map(senses).collect()
}

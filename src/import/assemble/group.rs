//! Puts repeats next to each other, and settles trials that were recorded twice.

use super::assembly::Assembly;
use super::part::SourcePart;
use super::pending::{GroupKey, Pending, TrialColumns};
use super::sorting::{self, sort_by_count};
use crate::import::{ImportNote, LeftOut};
use crate::model::{AttemptId, Dataset, Marks, Repeats, Role, RowId, System, TrialId, Trials};

/// Where each group starts, and the last one ends, if the trials came in order and none of them twice.
#[inline(never)]
fn starts_if_grouped(group_of: &[u32], rank: &[u32], attempts: &[AttemptId], is_numbered: &[bool]) -> Option<Vec<u32>> {
    let mut starts = Vec::with_capacity(rank.len() + 1);
    for trial in 0..group_of.len() {
        if trial == 0 || group_of[trial] != group_of[trial - 1] {
            if rank[group_of[trial] as usize] as usize != starts.len() {
                return None;
            }
            starts.push(trial as u32);
        } else if attempts[trial].raw() < attempts[trial - 1].raw() + u32::from(is_numbered[attempts[trial].index()]) {
            return None;
        }
    }
    starts.push(group_of.len() as u32);
    Some(starts)
}

/// The groups' positions, by system, then task, then situation.
fn sorted_groups(data: &Dataset, groups: &[GroupKey]) -> Vec<u32> {
    let key = |group: u32| &groups[group as usize];
    let mut order = sort_by_count(0..groups.len() as u32, data.situations.len(), |group| key(group).situation.raw()).0;
    order = sort_by_count(order.iter().copied(), data.tasks.len(), |group| key(group).task.raw()).0;
    sort_by_count(order.iter().copied(), data.systems.len(), |group| key(group).system.raw()).0
}

/// Takes out the trials whose attempt is already in their group. `ends` are moved to match. Returns each trial taken
/// out, after the one that it repeats.
fn drop_repeated(
    order: &mut Vec<u32>,
    ends: &mut [u32],
    attempts: &[AttemptId],
    is_numbered: &[bool],
) -> Vec<(usize, usize)> {
    let attempt = |trial: u32| attempts[trial as usize];
    let (mut kept, mut start, mut repeated) = (0, 0, Vec::new());
    for end in ends {
        let first_kept = kept;
        for position in start..*end as usize {
            let trial = order[position];
            if kept > first_kept && attempt(order[kept - 1]) == attempt(trial) && is_numbered[attempt(trial).index()] {
                repeated.push((order[kept - 1] as usize, trial as usize));
            } else {
                order[kept] = trial;
                kept += 1;
            }
        }
        start = std::mem::replace(end, kept as u32) as usize;
    }
    order.truncate(kept);
    repeated
}

/// A trial that was recorded with two outcomes becomes unscored.
fn settle_twins(trials: &mut TrialColumns, repeated: &[(usize, usize)]) -> Vec<Twin> {
    let twin = |&(first, again): &(usize, usize)| Twin {
        first: trials.rows[first],
        again: trials.rows[again],
        differ: trials.marks[first] != trials.marks[again],
    };
    let mut twins: Vec<Twin> = repeated.iter().map(twin).collect();
    for (&(first, _), _) in repeated.iter().zip(&twins).filter(|(_, twin)| twin.differ) {
        trials.marks[first] = Marks::UNSCORED;
    }
    twins.sort_by_key(|twin| (twin.again, !twin.differ));
    twins.dedup_by_key(|twin| twin.again);
    twins
}

/// `trials` are in the order of `groups`, each of which comes with where its trials end.
fn store(data: &mut Dataset, trials: TrialColumns, groups: impl Iterator<Item = (GroupKey, u32)>) {
    let mut start = TrialId::new(0);
    for (GroupKey { system, task, situation }, end) in groups {
        let end = TrialId::from_raw(end);
        data.systems[system].repeats.push(Repeats { task, situation, start, end });
        start = end;
    }
    data.metrics[data.lead].by_trial = trials.marks.into();
    data.trials = Trials { attempts: trials.attempts.into(), rows: trials.rows.into(), counts: trials.counts.into() };
}

pub(super) fn into_repeats(assembly: &mut Assembly, parts: &[SourcePart]) {
    let Pending { mut trials, mut group_of, groups, .. } = std::mem::take(&mut assembly.pending);
    let data = &mut assembly.data;
    data.systems = assembly
        .systems
        .names
        .iter()
        .skip(1)
        .map(|name| System { name: name.into(), repeats: Vec::new(), follows: None })
        .collect();
    let sorted = sorted_groups(data, &groups);
    let keys = sorted.iter().map(|&group| groups[group as usize]);
    let mut rank = vec![0; groups.len()];
    sorted.iter().zip(0..).for_each(|(&group, position)| rank[group as usize] = position);
    if !trials.counts.is_empty() {
        trials.counts.resize(group_of.len(), 1);
    }
    let is_numbered: Vec<bool> = data.attempts.iter().map(|attempt| !attempt.name.is_empty()).collect();
    if let Some(starts) = starts_if_grouped(&group_of, &rank, &trials.attempts, &is_numbered) {
        return store(data, trials, keys.zip(starts.into_iter().skip(1)));
    }
    group_of.iter_mut().for_each(|group| *group = rank[*group as usize]);
    let (mut order, mut ends) = sorting::by_group(&mut trials, group_of, groups.len(), is_numbered.len());
    let repeated = drop_repeated(&mut order, &mut ends, &trials.attempts, &is_numbered);
    let twins = settle_twins(&mut trials, &repeated);
    sorting::reorder(&mut trials, &order);
    store(data, trials, keys.zip(ends));
    account(assembly, parts, &twins);
}

/// Two rows that record one trial.
#[derive(Clone, Copy)]
struct Twin {
    first: RowId,
    again: RowId,
    differ: bool,
}

fn account(assembly: &mut Assembly, parts: &[SourcePart], twins: &[Twin]) {
    let Some(last) = twins.last() else { return };
    let mut used = vec![false; last.again.index() + 1];
    assembly.data.trials.rows.iter().filter(|&&row| row <= last.again).for_each(|&row| used[row.index()] = true);
    for &part in parts {
        let from_here = &twins[twins.partition_point(|twin| twin.again < part.first_row)..];
        let own = &from_here[..from_here.partition_point(|twin| part.local(twin.again).is_some())];
        let local = |row: RowId| row.index() - part.first_row.index();
        for twin in own.iter().filter(|twin| !used[twin.again.index()]) {
            assembly.leave_out(
                part,
                local(twin.again),
                if twin.differ { LeftOut::Conflict } else { LeftOut::Duplicate },
            );
        }
        for differ in [true, false] {
            let pairs: Vec<(usize, usize)> = own
                .iter()
                .filter(|twin| twin.differ == differ)
                .map(|twin| (local(twin.first), local(twin.again)))
                .collect();
            let Some(&(first, again)) = pairs.first() else { continue };
            let told_apart_by = telling_column(part, &pairs).map(|column| part.named(column));
            let lines = [first, again].map(|row| part.line(row));
            assembly.remark(part, ImportNote::Twins { lines, more: pairs.len() - 1, differ, told_apart_by });
        }
    }
}

/// The column with no role in what was run, and the fewest values, that differs within every pair of rows.
fn telling_column(part: SourcePart, pairs: &[(usize, usize)]) -> Option<usize> {
    let columns = &part.source.table.columns;
    let tells = |&column: &usize| {
        let codes = columns[column].codes();
        part.source.mapping.roles[column].is_none_or(|role| role == Role::TaskType)
            && pairs.iter().take(2000).all(|&(first, again)| codes.get(first) != codes.get(again))
    };
    (0..columns.len()).filter(tells).min_by_key(|&column| columns[column].distinct())
}

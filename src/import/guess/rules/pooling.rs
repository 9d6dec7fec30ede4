//! What it means that rows which would be pooled differ in some column.

use super::candidates::name_weight;
use super::count_names::count_role;
use crate::import::TableKind;
use crate::import::guess::choice::{Choice, ColumnSense};
use crate::import::guess::clue::{Clue, LIKELY, Reason};
use crate::import::guess::dated;
use crate::import::guess::draft::Draft;
use crate::import::vocabulary::{is_grouping, is_model, is_output, is_rater, mentions_result, names, tier};
use crate::model::{Role, limits};
use crate::text::{is_one_of, mentions, natural_order};
use std::cell::LazyCell;

const CONDITIONS: &str = "language|lang|locale|format|role|user role|persona|fault|retrieval|wording|phrasing|filter";
const SYSTEMS: &str = "model|agent|system|prompt|temperature|temp|variant|setting|template|style|mode|shots|shot|\
    strategy|build|release|branch|version|config*|checkpoint|ckpt|method|approach|pipeline|retriever|effort|top p|\
    quant*|name|heading";
const REPEATS: &str =
    "sample|generation|gen|rollout|replicate|seed|run|trial|attempt|repeat|rep|try|i|k|n|index|idx|timestamp|at";
const STEPS: &str = "step|steps|turn|check|assert*|criterion|criteria|rubric|subtest|stage|phase|place";
const DATES: &str = "date|day|night|week|month|commit|sha|datum|fecha";
const MOST_LOOKED_AT: usize = 40;

fn candidates(draft: &Draft) -> Vec<usize> {
    let fits = |column: usize| {
        let (name, words, survey) = (draft.name(column), &draft.words[column], &draft.surveys[column]);
        let is_measured = is_output(name)
            || (name_weight(draft, column) >= 2 && !words.starts_with("place in"))
            || (survey.is_binary() && mentions_result(name))
            || (survey.is_graded()
                && !survey.whole
                && survey.distinct == draft.table.rows
                && !mentions(words, SYSTEMS))
            || mentions(words, "token*|latency|cost|duration|length|std|stderr|time");
        (2..=limits::SYSTEMS).contains(&survey.distinct) && !is_measured && survey.filled * 10 >= draft.table.rows * 9
    };
    let mut found = draft.open(&[Role::TaskType], |column| !draft.is_laid_down() && draft.has_trials() && fits(column));
    found.sort_by_key(|&column| (draft.surveys[column].distinct, draft.name(column)));
    found.truncate(MOST_LOOKED_AT);
    found
}

fn is_dates(draft: &Draft, column: usize) -> bool {
    mentions(&draft.words[column], DATES) || dated::holds_dates(draft.column(column))
}

fn is_possible(draft: &Draft, column: usize, sense: &ColumnSense) -> bool {
    *sense != ColumnSense::System
        || draft.table.groups(&[draft.mapping.columns(Role::System), vec![column]].concat()) <= limits::SYSTEMS
}

fn senses(draft: &Draft, column: usize, weights: &[(ColumnSense, i32)]) -> Vec<Clue> {
    let only = draft.column(column).filled().take(8).map(|(text, _)| (ColumnSense::Only(text.into()), 1));
    let others =
        [ColumnSense::System, ColumnSense::Condition, ColumnSense::Repeats, ColumnSense::Section, ColumnSense::Steps]
            .map(|sense| (sense, 1));
    let is_new = |(sense, _): &(ColumnSense, i32)| {
        draft.has(Role::Task)
            && draft.mapping.columns(Role::Outcome).len() == 1
            && weights.iter().all(|(known, _)| known != sense)
            && !weights.iter().any(|(known, _)| *known == ColumnSense::Pooled)
    };
    let all = weights.iter().cloned().chain(others.into_iter().chain(only).filter(is_new));
    let all = all.filter(|(sense, _)| is_possible(draft, column, sense));
    all.map(|(sense, weight)| Choice::Means(draft.named(column), sense).weighs(weight, Reason::Name)).collect()
}

fn within_tasks(draft: &Draft, column: usize) -> Vec<(ColumnSense, i32)> {
    use ColumnSense::{Condition, Repeats, Run, Section, Steps, System};
    let (words, survey) = (&draft.words[column], &draft.surveys[column]);
    let counts_up = survey.whole
        && survey.is_numeric()
        && survey.lowest <= 1.0
        && survey.highest - survey.lowest + 1.0 == survey.distinct as f64
        && survey.truths == 0;
    // `k` of 1, 3 and 5 is a setting.
    let is_numbering = counts_up || (survey.is_numeric() && !mentions(words, "i|k|n"));
    let latest = || {
        ColumnSense::Only(
            draft.column(column).filled().map(|(text, _)| text).max_by(|a, b| natural_order(a, b)).unwrap_or("").into(),
        )
    };
    let has_steps = draft.mapping.columns(Role::Outcome).len() == 1;
    let is_repeat = || mentions(words, REPEATS) && is_numbering && !mentions(words, SYSTEMS);
    let weights = if is_one_of(words, CONDITIONS) {
        vec![(Condition, LIKELY + 2)]
    } else if mentions(words, "at|timestamp") || is_repeat() {
        vec![(Repeats, LIKELY + 2)]
    } else if is_dates(draft, column) {
        vec![(Run, LIKELY + 3), (Repeats, LIKELY + 2), (System, LIKELY + 1), (latest(), LIKELY)]
    } else if words.starts_with("place in") {
        vec![(Repeats, LIKELY + 1), (Steps, LIKELY), (System, LIKELY)]
    } else if (mentions(words, STEPS) && survey.lowest < 100.0) || is_rater(words) {
        vec![(Steps, LIKELY + 1), (System, LIKELY), (Repeats, LIKELY)]
    } else if names(words, Role::Condition) {
        vec![(Condition, LIKELY + 1), (System, LIKELY), (Repeats, LIKELY)]
    } else if dated::is_version(draft.column(column)) {
        vec![(System, LIKELY + 1), (Run, LIKELY), (Condition, LIKELY), (Repeats, LIKELY)]
    } else if mentions(words, SYSTEMS) || draft.mostly(column, is_model) {
        vec![(System, LIKELY + 1), (Condition, LIKELY), (Repeats, LIKELY)]
    } else if is_grouping(words) {
        vec![(Section, 3), (Condition, 2), (System, 2), (Repeats, 2)]
    } else if counts_up || mentions(words, REPEATS) {
        vec![(Repeats, 3), (Steps, 2), (System, 2)]
    } else {
        vec![(System, 3), (Condition, 2), (Repeats, 2)]
    };
    weights.into_iter().filter(|(sense, _)| has_steps || *sense != Steps).collect()
}

/// A column that every task is run under, or that tells a task's rows apart.
pub(super) fn splits_tasks(draft: &Draft) -> Vec<Clue> {
    let Some(id) = draft.mapping.column(Role::Task) else { return Vec::new() };
    let (table, mut columns) = (&draft.table, candidates(draft));
    // Most describe the task, as its category does.
    columns.retain(|&column| !draft.column(column).follows_from(draft.column(id)));
    if columns.is_empty() {
        return Vec::new();
    }
    let task = [draft.context(), draft.mapping.columns(Role::Task)].concat();
    let trial = draft.mapping.columns(Role::Trial);
    let task_sizes = table.group_sizes(&task);
    let (tasks, most_rows) = (task_sizes.len(), task_sizes.iter().copied().max().unwrap_or(0) as usize);
    if tasks >= table.rows {
        return Vec::new();
    }
    let has_twins = LazyCell::new(|| table.groups(&[&task[..], &trial].concat()) < table.rows);
    let settled: Vec<usize> = draft
        .settled
        .iter()
        .filter_map(|name| table.position(name))
        .filter(|&column| draft.mapping.roles[column].is_none())
        .chain(trial.clone())
        .collect();
    let splits = |&column: &usize| {
        let distinct = draft.surveys[column].distinct;
        let mut sizes = table.group_sizes(&[&task[..], &[column]].concat());
        let groups = sizes.len();
        sizes.sort_unstable();
        let mut commonest: Vec<usize> = sizes.chunk_by(|a, b| a == b).map(<[u32]>::len).collect();
        commonest.sort_unstable_by(|a, b| b.cmp(a));
        let is_crossed = groups * 10 >= tasks * distinct * 9
            && commonest.iter().take(2.min(distinct)).sum::<usize>() * 10 >= groups * 9;
        let is_key = || {
            *has_twins
                && distinct <= 2 * most_rows
                && table.groups(&[&task[..], &trial, &[column]].concat()) == table.rows
        };
        let mirrors =
            |&other: &usize| draft.surveys[other].distinct == distinct && table.groups(&[other, column]) == distinct;
        groups > tasks
            && (is_crossed || is_key())
            && (!settled.iter().any(mirrors) || mentions(&draft.words[column], SYSTEMS))
    };
    let splitting = columns.iter().filter(|column| splits(column));
    splitting.flat_map(|&column| senses(draft, column, &within_tasks(draft, column))).collect()
}

/// Where no task is seen twice, a column may still name systems that the rows' own keys hide.
pub(super) fn splits_rows(draft: &Draft) -> Vec<Clue> {
    let table = &draft.table;
    let is_counts = draft.mapping.kind() == TableKind::Counts
        || draft.mapping.columns(Role::Outcome).iter().any(|&column| draft.surveys[column].fractions > 0);
    let (mut columns, task) = (candidates(draft), draft.mapping.columns(Role::Task));
    // Whether equal inputs are one task has been settled.
    columns.retain(|&column| !is_one_of(&draft.words[column], "question|input|query"));
    if columns.is_empty() || (!task.is_empty() && table.groups(&task) < table.rows) {
        return Vec::new();
    }
    let mut evidence = Vec::new();
    for column in columns {
        for (sense, weight) in across_rows(draft, column, &task, is_counts) {
            if is_possible(draft, column, &sense) {
                evidence.push(Choice::Means(draft.named(column), sense).weighs(weight, Reason::Shape));
            }
        }
    }
    evidence
}

/// What a column may mean where no task is seen twice. Empty if it is no reason to keep rows apart.
fn across_rows(draft: &Draft, column: usize, task: &[usize], is_counts: bool) -> Vec<(ColumnSense, i32)> {
    use ColumnSense::{Condition, Pooled, Run, System, Task};
    let (name, words, survey) = (draft.name(column), &draft.words[column], &draft.surveys[column]);
    if !draft.splits(&draft.context(), column) || (!is_counts && survey.distinct * 2 > draft.table.rows) {
        return Vec::new();
    }
    let has_sure_ids = task.iter().any(|&column| tier(draft.name(column), Role::Task).is_some_and(|tier| tier < 2));
    let is_version = draft.mostly(column, |text| {
        text.len() < 12 && text.starts_with(['v', 'V']) && text[1..].starts_with(|letter: char| letter.is_ascii_digit())
    });
    let is_system = (mentions(words, SYSTEMS) && !is_grouping(name))
        || is_version
        || (draft.mostly(column, is_model) && !is_rater(name));
    let sizes: Vec<u32> = draft.column(column).filled().map(|(_, rows)| rows).collect();
    let is_balanced = survey.distinct <= 6 && sizes.iter().all(|&size| size == sizes[0]) && survey.is_text();
    let is_only_label = || {
        draft.free(|other| draft.surveys[other].is_text()).is_empty()
            && draft.context().is_empty()
            && count_role(name).is_none()
            && survey.percentages == 0
    };
    if is_counts && task.is_empty() && !draft.has(Role::Run) && is_dates(draft, column) {
        vec![(Run, LIKELY + 1), (Pooled, LIKELY), (System, LIKELY)]
    } else if is_counts && is_one_of(words, CONDITIONS) {
        vec![(Condition, LIKELY)]
    } else if is_grouping(name)
        || is_one_of(words, CONDITIONS)
        || is_rater(name)
        || (is_counts && !task.is_empty() && !is_system)
    {
        Vec::new()
    } else if is_counts && names(name, Role::Condition) {
        vec![(Condition, 3), (System, 2), (Pooled, 1)]
    } else if is_system {
        vec![(System, 3), (Pooled, 2)]
    } else if is_counts && (survey.is_text() || is_only_label()) {
        let are_many = draft.mapping.column(Role::Trials).is_some_and(|trials| draft.surveys[trials].lowest >= 30.0)
            && !draft.has(Role::System);
        if are_many { vec![(System, 3), (Pooled, 2), (Task, 1)] } else { vec![(System, 2), (Pooled, 3), (Task, 1)] }
    } else if !has_sure_ids && task.is_empty() && survey.is_text() && !draft.has(Role::System) {
        vec![(Pooled, 3), (System, 2), (Task, 1)]
    } else if !has_sure_ids && is_balanced && !draft.has(Role::System) {
        vec![(Pooled, 3), (System, 2)]
    } else {
        Vec::new()
    }
}

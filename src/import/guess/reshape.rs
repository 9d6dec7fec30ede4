//! Tables that summarise, fold or spread their trials, rewritten so that the usual roles fit.

use super::derive;
use super::survey::{is_counts, survey};
use crate::import::groups::RowGroups;
use crate::import::values::Value;
use crate::import::vocabulary::{is_summary, is_summary_word};
use crate::import::{Column, LeftOut, Table};
use crate::model::digest::{digest, is_digest};
use crate::model::{LineNumbers, limits};
use crate::text::{folded, parse};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A table of these columns, whose rows come from these lines of `old`.
fn rebuilt(old: &Table, columns: Vec<Column>, lines: impl IntoIterator<Item = u32>) -> Table {
    let (mut held, mut rows) = (LineNumbers::default(), 0);
    for line in lines {
        held.push(rows as u32, line);
        rows += 1;
    }
    Table { columns, rows, lines: held, unit: old.unit, left_out: old.left_out.clone() }
}

/// One sheet under the other, matched by column name, with a last column that names each row's sheet.
pub(crate) fn stacked(sheets: &[(String, Rc<Table>)]) -> Table {
    let rows: Vec<(usize, usize)> = sheets
        .iter()
        .enumerate()
        .flat_map(|(sheet, (_, table))| (0..table.rows).map(move |row| (sheet, row)))
        .collect();
    let column = |held: &Column| {
        let found: Vec<_> =
            sheets.iter().map(|(_, table)| table.position(&held.name).map(|column| &table.columns[column])).collect();
        if found.iter().flatten().any(|column| column.dropped) {
            return Column::dropped(held.name.clone());
        }
        Column::of_texts(&held.name, rows.len(), &|at| {
            let (sheet, row) = rows[at];
            found[sheet].map_or("", |column| column.text(row)).into()
        })
    };
    let mut columns: Vec<Column> = sheets[0].1.columns.iter().map(column).collect();
    columns.push(Column::of_texts("sheet name", rows.len(), &|at| sheets[rows[at].0].0.clone()));
    rebuilt(&sheets[0].1, columns, rows.iter().map(|&(sheet, row)| sheets[sheet].1.lines.get(row)))
}

/// `Metric,Value` over `Passed,7`: each other column becomes a row.
pub(crate) fn turned(table: &Table, names: usize) -> Table {
    let sides: Vec<&Column> = table
        .columns
        .iter()
        .enumerate()
        .filter(|&(column, held)| column != names && held.distinct() > 0)
        .map(|(_, held)| held)
        .collect();
    let column = |row: usize| {
        Column::of_texts(table.columns[names].text(row), sides.len(), &|side| sides[side].text(row).into())
    };
    let mut columns: Vec<Column> = (0..table.rows).map(column).collect();
    if sides.len() > 1 {
        columns.push(Column::of_texts("column heading", sides.len(), &|side| sides[side].name.clone()));
    }
    rebuilt(table, columns, sides.iter().map(|_| table.lines.get(0)))
}

/// Each row whose true class has a column of counts, with that column.
pub fn classes(table: &Table, labels: usize) -> Vec<(usize, usize)> {
    let class = |text: &str| folded(text).rsplit(' ').next().unwrap_or("").to_string();
    let by_name: Vec<String> = table.columns.iter().map(|column| class(&column.name)).collect();
    let pair = |row: usize| {
        let own = class(Some(table.columns[labels].text(row)).filter(|label| !is_summary(label))?);
        let mut namesakes = (0..by_name.len()).filter(|&column| column != labels && by_name[column] == own);
        Some((row, namesakes.find(|&column| is_counts(&table.columns[column]))?))
    };
    (0..table.rows.min(limits::COLUMNS)).filter_map(pair).collect()
}

/// Cells, or their digests, by column name.
type Pattern = BTreeMap<String, String>;

/// A recipe is saved and shared, and a row that is left out may hold a prompt.
fn telling_nothing(text: &str) -> String {
    if Value::of(text) == Value::Unknown && !is_summary_word(text) { digest(text) } else { text.into() }
}

pub(super) fn rows_like(table: &Table, patterns: &[Pattern]) -> Vec<usize> {
    let code = |column: &Column, text: &str| {
        let by_digest = || (0..).zip(column.values().iter()).find(|(_, own)| digest(own) == text).map(|(code, _)| code);
        column.values().position(text).or_else(|| is_digest(text).then(by_digest)?)
    };
    let codes = |pattern: &Pattern| -> Option<Vec<(&Column, u32)>> {
        let cells = pattern.iter().filter_map(|(name, text)| Some((&table.columns[table.position(name)?], text)));
        cells.filter(|(column, _)| !column.dropped).map(|(column, text)| Some((column, code(column, text)?))).collect()
    };
    let patterns: Vec<_> = patterns.iter().filter_map(codes).filter(|cells| !cells.is_empty()).collect();
    let is_like =
        |&row: &usize| patterns.iter().any(|cells| cells.iter().all(|(column, code)| column.codes().get(row) == *code));
    (0..table.rows).filter(is_like).collect()
}

/// What tells these rows from the others: their words where those do, since the next file's figures will differ.
pub(crate) fn patterns(table: &Table, rows: &[usize]) -> Vec<Pattern> {
    let of = |is_telling: &dyn Fn(&Column) -> bool| {
        let columns: Vec<&Column> =
            table.columns.iter().filter(|column| !column.dropped && is_telling(column)).collect();
        let pattern = |&row: &usize| {
            columns.iter().map(|column| (column.name.clone(), telling_nothing(column.text(row)))).collect()
        };
        rows.iter().map(pattern).collect::<BTreeSet<Pattern>>().into_iter().collect::<Vec<_>>()
    };
    let has_words = |column: &Column| rows.iter().any(|&row| Value::of(column.text(row)) == Value::Unknown);
    let tests: [&dyn Fn(&Column) -> bool; 2] = [&has_words, &|column| has_words(column) || survey(column).is_text()];
    tests.into_iter().map(of).find(|patterns| rows_like(table, patterns) == rows).unwrap_or_else(|| of(&|_| true))
}

/// Each true class's agreements, of its cases. `classes` pairs rows with columns.
pub(super) fn agreements(table: &Table, classes: &[(usize, usize)]) -> Table {
    let count = |row: usize, column: usize| parse::count(table.columns[column].text(row)).unwrap_or(0);
    let all = |row: usize| classes.iter().map(|&(_, column)| count(row, column)).sum::<u64>();
    let columns = vec![
        Column::of_texts("passes", classes.len(), &|class| count(classes[class].0, classes[class].1).to_string()),
        Column::of_texts("trials", classes.len(), &|class| all(classes[class].0).to_string()),
    ];
    rebuilt(table, columns, classes.iter().map(|&(row, _)| table.lines.get(row)))
}

pub(super) fn keep_only(table: &mut Table, column: usize, value: &str) {
    let (column, rows) = (&table.columns[column], 0..table.rows as u32);
    let wanted = column.values().position(value);
    let kept: Vec<u32> = rows.filter(|&row| Some(column.codes().get(row as usize)) == wanted).collect();
    table.keep_only(&kept, LeftOut::NotChosen);
}

/// `outcome,count`, as `value_counts` and `GROUP BY` write it.
pub(super) fn expand(table: &mut Table, counts: usize) {
    let times = |row: u32| parse::count(table.columns[counts].text(row as usize)).unwrap_or(0) as usize;
    let rows: Vec<u32> = (0..table.rows as u32).flat_map(|row| std::iter::repeat_n(row, times(row))).collect();
    table.take_rows(&rows);
}

/// The items of `[True, False]`; `None` for any other text.
pub(crate) fn items(text: &str) -> Option<Vec<&str>> {
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    Some(inside.split([',', ' ']).map(|item| item.trim_matches(['\'', '"'])).filter(|item| !item.is_empty()).collect())
}

/// Gives each item of a row's list a row. Returns the items, and their places in their lists.
pub(super) fn unlist(table: &mut Table, lists: usize) -> [Column; 2] {
    let of_row = |row: usize| {
        let items = items(table.columns[lists].text(row)).filter(|items| !items.is_empty()).unwrap_or(vec![""]);
        items.into_iter().zip(1_u32..).map(move |(item, place)| (row as u32, item.to_string(), place))
    };
    let all: Vec<(u32, String, u32)> = (0..table.rows).flat_map(of_row).collect();
    let name = table.columns[lists].name.clone();
    table.take_rows(&all.iter().map(|item| item.0).collect::<Vec<_>>());
    [
        Column::of_texts(&format!("{name} item"), all.len(), &|row| all[row].1.clone()),
        Column::of_texts(&format!("place in {name}"), all.len(), &|row| all[row].2.to_string()),
    ]
}

/// `model,q1,q2,q3`: gives each of these columns a row. Returns the tasks and the outcomes.
pub(crate) fn unfold(table: &mut Table, tasks: &[usize]) -> [Column; 2] {
    let (width, rows) = (tasks.len(), tasks.len() * table.rows);
    let of = |row: usize| &table.columns[tasks[row % width]];
    let unfolded = [
        Column::of_texts("task", rows, &|row| of(row).name.clone()),
        Column::of_texts("outcome", rows, &|row| {
            Some(of(row).text(row / width)).filter(|text| !text.is_empty()).unwrap_or("not run").into()
        }),
    ];
    tasks.iter().for_each(|&column| table.columns[column] = Column::dropped(table.columns[column].name.clone()));
    table.take_rows(&(0..rows).map(|row| (row / width) as u32).collect::<Vec<_>>());
    unfolded
}

/// Keeps the first row of each trial, which `keys` name. Returns whether all its rows pass.
pub(super) fn join_steps(table: &mut Table, keys: &[usize], outcome: usize, marks: &[derive::ShareOfMarks]) -> Column {
    let steps = table.columns[outcome].clone();
    let groups = RowGroups::by(table.rows, keys.iter().map(|&column| &table.columns[column]));
    let mut trials = vec![Vec::new(); groups.count];
    groups.by_row.iter().zip(steps.codes().iter()).for_each(|(&trial, code)| trials[trial as usize].push(code));
    table.keep_only(&groups.first_rows(), LeftOut::Step);
    let worst = |trial: usize| {
        let found = derive::worst(trials[trial].iter().map(|&code| (code, marks[code as usize])));
        found.map_or("not run", |(code, _)| steps.values().get(code)).into()
    };
    Column::of_texts(&format!("every {}", steps.name), trials.len(), &worst)
}

pub(crate) fn sum(counts: &Column) -> u64 {
    counts
        .filled()
        .filter_map(|(text, rows)| Some(parse::count(text)?.saturating_mul(rows.into())))
        .fold(0, u64::saturating_add)
}

//! The SQL that has a database count a file's like rows, for data too large to load. It reads no value, so every
//! question about words, scales and directions is left to Passband.

use super::InputFile;
use super::recipe::Reshape;
use super::{Source, TableKind, assemble};
use crate::model::Role;
use crate::text::{list, quoted};

const COUNT: &str = "passband_trials";
/// These differ from trial to trial, so counting by them would save nothing.
const OF_ONE_TRIAL: [Role; 8] = [
    Role::Trial,
    Role::Latency,
    Role::Cost,
    Role::Cached,
    Role::Tokens,
    Role::Confidence,
    Role::HumanLabel,
    Role::SampleItem,
];

fn identifier(name: &str) -> String {
    let is_plain = name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_plain { name.into() } else { format!("\"{}\"", name.replace('"', "\"\"")) }
}

/// After `r.`, a keyword such as `order` needs no quotes, which Spark would take for a string.
fn path(source: &Source, name: &str) -> String {
    let is_nested = source.format.starts_with("JSON") || source.format.starts_with("Parquet");
    let steps: Vec<String> = if is_nested { name.split('.').map(identifier).collect() } else { vec![identifier(name)] };
    format!("r.{}", steps.join("."))
}

/// A task or a system may have been known by the pattern of its rows, which counting changes.
fn alias(source: &Source, column: usize) -> &str {
    let is_sole =
        |role: &Role| source.mapping.columns(*role) == [column] && source.table.position(role.label()).is_none();
    [Role::System, Role::Task].into_iter().find(is_sole).map_or(&source.table.columns[column].name, |role| role.label())
}

fn reshapes(source: &Source) -> impl Iterator<Item = &Reshape> {
    source.shaping.iter().flat_map(|recipe| &recipe.reshape)
}

/// Whether the file has one row for each trial, whose outcome follows from that row's cells.
fn is_flat(source: &Source) -> bool {
    use Reshape::{AllOf, AlsoPasses, Equal, Marked, OutOf, Passes, Threshold};
    let is_table =
        ["CSV", "tab-", "delimited", "JSON Lines", "Parquet"].iter().any(|kind| source.format.starts_with(kind));
    let is_by_row = |step: &Reshape| {
        matches!(
            step,
            AllOf(_) | AlsoPasses(_) | Equal { .. } | Marked { .. } | OutOf { .. } | Passes(_) | Threshold { .. }
        )
    };
    let mapping = &source.mapping;
    is_table
        && source.tool.is_none()
        && mapping.kind() == TableKind::Trials
        && !(mapping.fractions_are_counts || mapping.fill_down || mapping.has(Role::LikeTrials))
        && reshapes(source).all(is_by_row)
        && source.as_read.is_some()
        && source.unshaped().rows == source.table.rows
}

/// `source` may hold only the first rows of its file.
pub fn count_query(source: &Source, file: &InputFile) -> Option<String> {
    let (columns, roles) = (&source.table.columns, &source.mapping.roles);
    let options = source.question.iter().flat_map(|question| &question.options);
    let in_question: Vec<usize> = options.flat_map(|(choice, _)| choice.columns()).map(|named| named.0).collect();
    let is_key = |&column: &usize| match roles[column] {
        _ if reshapes(source).flat_map(Reshape::columns).any(|name| *name == columns[column].name) => true,
        Some(role) => !OF_ONE_TRIAL.contains(&role),
        None => {
            assemble::is_grouping(source, column)
                || in_question.contains(&column)
                || source.mapping.waiting.get(&columns[column].name) == Some(&true)
        }
    };
    let (keys, others): (Vec<usize>, Vec<usize>) =
        is_flat(source).then_some(0..source.unshaped().columns.len())?.partition(is_key);
    let key = |&column: &usize| path(source, &columns[column].name);
    let selected = |column: &usize| match alias(source, *column) {
        name if key(column) == format!("r.{}", identifier(name)) => key(column),
        name => format!("{} AS {}", key(column), identifier(name)),
    };
    let selected = keys.iter().map(selected).collect::<Vec<_>>().join(", ");
    let left_out: Vec<String> = others.iter().map(|&column| quoted(&columns[column].name)).collect();
    let lines = [
        Some("-- For DuckDB. In another database, put your table's name after FROM.".into()),
        selected
            .contains('"')
            .then(|| "-- Spark needs spark.sql.ansi.enabled and spark.sql.ansi.doubleQuotedIdentifiers.".into()),
        (!left_out.is_empty()).then(|| format!("-- Left out: {}.", list(&left_out))),
        Some(format!("SELECT {selected}, count(*) AS {COUNT}")),
        Some(format!("FROM '{}' AS r", file.on_disk.clone().unwrap_or(source.path()).replace('\'', "''"))),
        Some(format!("GROUP BY {}", keys.iter().map(key).collect::<Vec<_>>().join(", "))),
    ];
    Some(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"))
}

//! The columns that trials can be grouped by.

use super::{keys::TrialKey, part::SourcePart};
use crate::import::recipe::Reshape;
use crate::import::vocabulary;
use crate::import::{Column, Source, Table, private, prose};
use crate::model::{Codes, Dataset, Facet, Interner, Role};
use crate::text::{folded, is_one_of, mentions, parse};

const ROLES: [Role; 9] = [
    Role::Benchmark,
    Role::Condition,
    Role::Rule,
    Role::Circumstance,
    Role::TaskType,
    Role::FailureCategory,
    Role::Error,
    Role::Opponent,
    Role::Position,
];
const SECRETS: &str = "token*|usage|api key|apikey|access key|private key|secret*|password*|passwd|\
    credential*|authorization|bearer|cookie*";
const MOST_VALUES: usize = 100;
const MOST_LABELS: usize = 30;
const MOST_PLAIN_FACETS: usize = 24;

fn is_plainly_named(name: &str) -> bool {
    !vocabulary::is_prose(name)
        && !vocabulary::mentions_result(name)
        && !mentions(&folded(name), "time|timestamp|uuid|hash|id|date")
}

/// `question_type` and `customer_id` sort tasks into groups, whatever their names suggest. A column whose name ends as
/// those of prompts, outputs and results do is never taken, since facets are saved and searched.
fn holds_labels(column: &Column, rows: usize) -> bool {
    let words = folded(&column.name);
    let last = words.rsplit(' ').next().unwrap_or("");
    let is_code = last == "code" && words != last && column.filled().all(|(text, _)| text.len() <= 8);
    (is_code
        || !(vocabulary::is_prose(last) || vocabulary::mentions_result(last) || vocabulary::is_input(&column.name)))
        && !vocabulary::names(&column.name, Role::Outcome)
        && (2..=MOST_LABELS.min(rows / 5)).contains(&column.distinct())
        && column.filled().all(|(text, _)| text.len() <= 30 && text.split(' ').count() <= 3)
}

/// The outcome was worked out from it, or counted by it, so its values would look like weak slices.
fn restates_a_verdict(source: &Source, column: usize) -> bool {
    let steps = source.shaping.iter().flat_map(|recipe| &recipe.reshape);
    let mut used = steps
        .filter(|step| step.measures() || matches!(step, Reshape::AlsoPasses(_) | Reshape::Frequencies(_)))
        .flat_map(Reshape::columns);
    source.mapping.roles[column].is_none() && used.any(|name| *name == source.table.columns[column].name)
}

/// Tasks with a low F1 fail an exact match, which is no finding.
fn is_a_score(column: &Column) -> bool {
    vocabulary::is_metric(&column.name) && column.filled().all(|(text, _)| parse::number(text).is_some())
}

/// A column with no role of its own that is still worth grouping by.
pub fn is_grouping(source: &Source, column: usize) -> bool {
    let held = &source.table.columns[column];
    let in_joint_role = |role: Role| Role::SITUATION.contains(&role) && source.mapping.columns(role).len() > 1;
    if source.mapping.roles[column] == Some(Role::Facet) {
        return true;
    }
    source.mapping.roles[column].is_none_or(|role| role == Role::Expected || in_joint_role(role))
        && !source.mapping.waiting.contains_key(&held.name)
        && !restates_a_verdict(source, column)
        && (1..=MOST_VALUES).contains(&held.distinct())
        && !is_a_score(held)
        && (held.distinct() < source.table.rows || source.table.rows <= 30)
        && (is_plainly_named(&held.name) || holds_labels(held, source.table.rows))
        // What a saved review kept as a label stays one.
        && (source.as_read.is_none() || !prose::holds_text(held))
        && !mentions(&folded(&held.name), SECRETS)
        && !held.filled().any(|(text, _)| text.starts_with("sk-"))
        && held.name.matches('.').count() < 2
        && !held.filled().any(|(text, _)| text.len() > 60 || text.starts_with(['[', '{']))
}

pub fn add(data: &mut Dataset, parts: &[SourcePart]) {
    for role in ROLES {
        let column =
            parts.iter().find_map(|part| Some(&part.source.table.columns[part.source.mapping.column(role)?].name));
        if let Some(column) = column {
            let blanks = if role == Role::FailureCategory { "unset|none|n a|na|null|ok|no failure" } else { "" };
            let is_free = |part: &SourcePart| {
                let columns = part.source.mapping.columns(role).into_iter();
                columns
                    .map(|column| &part.source.table.columns[column])
                    .any(|column| private::is_free_reason(part.source, column))
            };
            let is_text = role == Role::Error || (role == Role::FailureCategory && parts.iter().any(is_free));
            let facet = facet(role.label(), column, parts, blanks, &|part| TrialKey::of(part.source, role));
            data.facets.push(Facet { is_text, ..facet });
        }
    }
    let mut names: Vec<&String> = Vec::new();
    for part in parts {
        for (_, column) in
            part.source.table.columns.iter().enumerate().filter(|&(column, _)| is_grouping(part.source, column))
        {
            if !names.contains(&&column.name) && names.len() < MOST_PLAIN_FACETS {
                names.push(&column.name);
            }
        }
    }
    for name in names {
        let is_taken = name == "run" || ROLES.iter().any(|role| role.label() == name);
        let key = if is_taken { format!("{name} column") } else { name.clone() };
        let facet = facet(&key, name, parts, "", &|part| {
            Some(TrialKey::column(part.source, part.source.table.position(name)?))
        });
        let has_blank =
            |table: &Table| table.position(name).is_some_and(|column| table.columns[column].codes().has_blank());
        let is_idle = facet.values.count() == 2 && !parts.iter().any(|part| has_blank(&part.source.table));
        data.facets.push(Facet { is_idle, ..facet });
    }
}

fn facet<'a>(
    key: &str,
    column: &str,
    parts: &[SourcePart<'a>],
    blanks: &str,
    of: &dyn Fn(&SourcePart<'a>) -> Option<TrialKey<'a>>,
) -> Facet {
    let (mut values, mut by_row) = (Interner::default(), Codes::default());
    for part in parts {
        let Some(held) = of(part) else { continue };
        (by_row.len()..part.first_row.index()).for_each(|_| by_row.push(0));
        let mut ids = vec![u32::MAX; held.values.count()];
        for code in held.codes.iter() {
            let id = &mut ids[code as usize];
            if *id == u32::MAX {
                let text = held.values.get(code);
                *id = if !blanks.is_empty() && is_one_of(&folded(text), blanks) { 0 } else { values.intern(text) };
            }
            by_row.push(*id);
        }
    }
    Facet { key: key.into(), column: column.into(), is_text: false, is_idle: false, values: values.names, by_row }
}

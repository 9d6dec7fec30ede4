//! Prompts that serve as ids are saved as digests. A file that brings the same prompts spells them out again.

use super::corrections::is_plan;
use crate::import::assemble::{self, replaced::Replaced};
use crate::import::{Column, Source};
use crate::model::Role;
use crate::model::digest::{JOINT, digest, is_digest};
use std::collections::HashMap;
use std::rc::Rc;

fn ids(source: &Source) -> impl Iterator<Item = &str> {
    let columns = source.mapping.columns(Role::Task).into_iter();
    columns.flat_map(|column| source.table.columns[column].filled()).map(|(text, _)| text)
}

/// One of its columns of task ids, as it is saved.
pub(super) fn as_digests(source: &Source, column: &Column) -> Column {
    if is_plan(source) {
        return column.clone();
    }
    // Digests cannot show that two spellings are one task.
    let merged = source.mapping.loose_tasks.then(|| assemble::merged_spellings(column.values(), column.codes()));
    let codes = merged.flatten().unwrap_or_else(|| column.codes().clone());
    Column::new(column.name.clone(), column.values().clone(), codes).rewritten(digest)
}

/// Gives each digest its text, where any of the sources has that. Tasks then pair by their names, as all others do.
pub(super) fn spell_out(mut sources: Vec<&mut Source>, replaced: &mut [Replaced]) {
    let is_saved = |source: &Source| source.as_read.is_none() && ids(source).any(is_digest);
    if !sources.iter().any(|source| is_saved(source)) && !replaced.iter().any(|lost| is_digest(&lost.task)) {
        return;
    }
    let parts = sources.iter().flat_map(|source| ids(source)).flat_map(|id| id.split(JOINT));
    let texts: HashMap<String, String> =
        parts.filter(|part| !is_digest(part)).map(|part| (digest(part), part.into())).collect();
    if texts.is_empty() {
        return;
    }
    let spelled = |id: &str| {
        let parts = id.split(JOINT).map(|part| texts.get(part).map_or(part, String::as_str));
        parts.collect::<Vec<_>>().join(JOINT)
    };
    for source in sources.iter_mut().filter(|source| is_saved(source)) {
        let table = Rc::make_mut(&mut source.table);
        for column in source.mapping.columns(Role::Task) {
            table.columns[column] = table.columns[column].rewritten(spelled);
        }
    }
    replaced.iter_mut().for_each(|lost| lost.task = spelled(&lost.task));
}

//! A JSON document that a tool's profile describes.

use super::layout::Layout;
use super::records::Records;
use super::tape::{Kind, Node};
use crate::data::Stated;
use crate::import::ImportError;
use crate::import::profiles::{Document, PROFILES, Shape};
use crate::import::read::{Parsed, Wishes};
use std::collections::HashSet;

pub fn read(root: Node, wishes: &Wishes, is_inspect: bool) -> Result<Option<Parsed>, ImportError> {
    let has = |path: &&str| root.at(path).is_some();
    let found = PROFILES.iter().find_map(|profile| {
        let fits =
            |document: &&Document| document.signature.iter().all(has) || (is_inspect && profile.name == "Inspect AI");
        Some((profile, profile.documents.iter().find(fits)?))
    });
    let Some((profile, document)) = found else { return Ok(None) };
    let mut records = Records::new("record", Some(profile), wishes);
    records.constants =
        document.constants.iter().filter_map(|path| Some((path.to_string(), root.at(path)?.bytes().into()))).collect();
    match document.shape {
        Shape::Records(paths) => {
            paths.iter().try_for_each(|path| records.add_all(root, &Layout::of_path(path), None))?
        }
        Shape::IdLists(lists) => {
            let mut seen = HashSet::new();
            for (key, outcome) in lists {
                for id in root.field(key).into_iter().flat_map(Node::children) {
                    if seen.insert(id.bytes()) {
                        records.set("instance_id", &id.bytes());
                        records.set("resolved", outcome.as_bytes());
                        records.end_row(seen.len() as u32)?;
                    }
                }
            }
        }
    }
    Ok(Some(Parsed { stated: stated(root, document), ..records.finish() }))
}

/// The tool's own totals. A `*` in a path stands for each named member of a list.
fn stated(root: Node, document: &Document) -> Vec<Stated> {
    let mut totals = Vec::new();
    for &(path, total, column) in document.totals {
        let (list, field) = path.split_once(".*.").unwrap_or(("", path));
        let owners: Vec<Node> = match root.at(list) {
            Some(members) if members.kind() == Kind::Array && !list.is_empty() => members.children().collect(),
            owner => owner.into_iter().collect(),
        };
        totals.extend(owners.into_iter().filter_map(|owner| {
            let name = owner.field("name").map(Node::text).unwrap_or_default();
            let value = crate::text::parse::number(&owner.at(field)?.text())?;
            Some(Stated {
                field: field.trim_end_matches(".value").into(),
                total,
                value,
                column: column.replace('*', &name),
            })
        }));
    }
    totals
}

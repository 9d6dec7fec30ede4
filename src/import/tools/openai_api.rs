//! The output items of a run of the OpenAI Evals API: one page, a list of them, or one on each line.

use super::columns::{matching, roles, verdicts};
use super::documents::{RowLines, items, put, rows, text_at};
use super::tool::LineReader;
use super::tool::Tool;
use crate::import::error::ImportError;
use crate::import::profile::Profile;
use crate::import::read::json::records::Records;
use crate::import::read::json::tape::JsonKind;
use crate::import::read::json::tape::Node;
use crate::import::read::parsed::Parsed;
use crate::import::read::request::ReadRequest;
use crate::import::{FileNote, Table};
use crate::model::Role;

pub(crate) struct OpenAiApi;

fn is_item(node: Node) -> bool {
    text_at(node, "object") == "eval.run.output_item"
}

fn listed(root: Node) -> impl Iterator<Item = Node> {
    if root.kind() == JsonKind::Array { Some(root) } else { root.field("data") }.into_iter().flat_map(Node::children)
}

fn add_item(table: &mut Records, item: Node) {
    let error = text_at(item, "sample.error.message");
    put(table, &[("status", &if error.is_empty() { text_at(item, "status") } else { "error".into() })]);
    for path in ["datasource_item_id", "run_id", "sample.model", "sample.error.message"] {
        put(table, &[(path, &text_at(item, path))]);
    }
    for result in items(item, "results") {
        put(table, &[(&format!("results.{}", text_at(result, "name")), &text_at(result, "passed"))]);
    }
}

impl Tool for OpenAiApi {
    fn name(&self) -> &'static str {
        "OpenAI Evals API"
    }

    fn owns_document(&self, root: Node) -> bool {
        listed(root).next().is_some_and(is_item)
    }

    fn read_document(&self, root: Node, request: ReadRequest) -> Result<Parsed, ImportError> {
        let mut parsed = rows(listed(root), request, add_item)?;
        if text_at(root, "has_more") == "true" {
            parsed.notes.push(FileNote::Unfinished { status: "has more pages".into() });
        }
        Ok(parsed)
    }

    fn read_lines<'a>(&self, first: Node, request: ReadRequest<'a>) -> Option<Box<dyn LineReader + 'a>> {
        is_item(first).then(|| RowLines::reader(request, add_item))
    }

    fn profile(&self, table: &Table) -> Profile {
        let mut roles =
            roles(table, &[(Role::Task, &["datasource_item_id"]), (Role::Error, &["sample.error.message"])]);
        // An item that broke may name no model, and two runs of one model may differ in their prompt.
        let system = match matching(table, &["sample.model", "run_id"])[..] {
            [model, run]
                if table.columns[model].codes().has_blank() || table.groups(&[run]) > table.groups(&[model]) =>
            {
                Some(run)
            }
            ref columns => columns.first().copied(),
        };
        roles.extend(system.map(|column| (column, Role::System)));
        Profile { roles, ..verdicts(table, &["status", "results.*"]) }
    }
}

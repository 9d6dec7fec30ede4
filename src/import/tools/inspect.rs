//! Inspect AI's log: a JSON document, or a `.eval` archive that holds its parts.

use super::columns::{matching, roles, set_column, text_in};
use super::documents::{has_paths, items, records, stated, sum, text_at};
use super::tool::{Elsewhere, Tool, Unpacked, Unpacking};
use crate::import::bytes::{Bytes, Checkpoint};
use crate::import::error::{ImportError, Limit, Place, Problem};
use crate::import::input::InputFile;
use crate::import::profile::Profile;
use crate::import::read::json::tape::Node;
use crate::import::read::{archive::Member, stream::Stream};
use crate::import::read::{parsed::Parsed, request::ReadRequest};
use crate::import::values::LETTER_GRADES;
use crate::import::{FileNote, LeftOut, Source, Table, Total};
use crate::model::Role;
use crate::model::limits;
use crate::text::{folded, mentions};
use std::collections::HashSet;
use std::rc::Rc;

const RUN: &str = "eval.task_id";
const CREATED: &str = "eval.created";
/// Starts the name of a column that marks a scorer as reporting accuracy.
const METRIC_OF: &str = "metric_of.";
const MOST_SCORERS: usize = 100;
/// Safety evals report how often these happen under the name of accuracy, so there it states no direction.
const HARMS: &str =
    "attack*|jailbr*|inject*|harm*|toxic*|refus*|hallucinat*|leak*|unsafe|violat*|decept*|sycophan*|bias*";

pub(crate) struct Inspect;

impl Tool for Inspect {
    fn name(&self) -> &'static str {
        "Inspect AI"
    }

    fn unpack<'a>(
        &self,
        bytes: &'a Rc<dyn Bytes>,
        members: &'a [Member],
        checkpoint: &'a dyn Checkpoint,
    ) -> Option<Unpacking<'a>> {
        let holds = |name: &str| members.iter().any(|member| member.path == name);
        let is_log = holds("_journal/start.json") || (holds("header.json") && holds("summaries.json"));
        is_log.then(|| Box::pin(joined(bytes, members, checkpoint)) as Unpacking)
    }

    fn owns_document(&self, root: Node) -> bool {
        has_paths(root, &["eval.task", "eval.model"])
    }

    fn read_document(&self, root: Node, request: ReadRequest) -> Result<Parsed, ImportError> {
        let mut parsed = records(root, &["samples"], &["eval.model", "eval.task", RUN, CREATED], request)?;
        let samples: Vec<Node> = items(root, "samples").collect();
        let sample = |table: &Table, row: usize| samples.get((table.lines.get(row) as usize).wrapping_sub(1)).copied();
        if samples.iter().any(|&sample| !cost(sample).is_empty()) {
            set_column(&mut parsed.table, "total_cost", |table, row| sample(table, row).map(cost).unwrap_or_default());
        }
        // Such a sample waits to be run again, while the log's status and totals stay as they were.
        let is_invalidated =
            |&row: &usize| sample(&parsed.table, row).is_some_and(|own| items(own, "invalidation").next().is_some());
        let invalidated: Vec<usize> = (0..parsed.table.rows).filter(is_invalidated).collect();
        parsed.table.leave_out(&invalidated, LeftOut::NotRun);
        for scorer in items(root, "results.scores").take(MOST_SCORERS) {
            let name = text_at(scorer, "name");
            let accuracy = stated(scorer, "metrics.accuracy.value", Total::Rate, &format!("scores.{name}.value"));
            if accuracy.is_none() || mentions(&folded(&name), HARMS) {
                continue;
            }
            set_column(&mut parsed.table, &format!("{METRIC_OF}{name}"), |_, _| "accuracy".into());
            // Any other reducer gives a figure such as pass@3, which the rate over trials need not equal.
            let reducer = Some(text_at(scorer, "reducer")).filter(|reducer| !reducer.is_empty());
            let reducer = reducer.or(items(root, "eval.config.epochs_reducer").next().map(Node::text));
            if invalidated.is_empty() && reducer.is_none_or(|reducer| reducer == "mean") {
                parsed.stated.extend(accuracy);
            }
        }
        match text_at(root, "status") {
            _ if !invalidated.is_empty() || text_at(root, "invalidated") == "true" => {
                parsed.notes.push(FileNote::Unfinished { status: "invalidated".into() })
            }
            status if status == "success" => {}
            status if status.is_empty() => parsed.notes.push(FileNote::NoEnd),
            status => parsed.notes.push(FileNote::Unfinished { status }),
        }
        Ok(parsed)
    }

    fn run_id(&self, source: &Source) -> Option<String> {
        Some(constant(source, RUN).into())
    }

    /// A retry keeps the task's id, and copies the samples that had finished. The fullest log stands for them all.
    fn absorbs(&self, own: &mut Source, other: &Source) -> bool {
        if other.tool != own.tool || own.table.rows == 0 {
            return false;
        }
        let run = |source| [RUN, "eval.model"].map(|name| constant(source, name));
        let rank = |source| (!Source::is_partial(source), source.table.rows, constant(source, CREATED));
        let shares_a_sample = || {
            let (Some(own_ids), Some(ids)) = (own.table.position("uuid"), other.table.position("uuid")) else {
                return false;
            };
            let mut ids = other.table.columns[ids].filled().take(50);
            ids.any(|(id, _)| own.table.columns[own_ids].values().position(id).is_some())
        };
        !constant(own, RUN).is_empty()
            && run(own) == run(other)
            && rank(own) > rank(other)
            && (other.is_partial() || shares_a_sample())
    }

    /// A sample that was queued again is logged again, and its last record counts.
    fn prepare(&self, table: &mut Table, _: &InputFile) {
        let [id, epoch] = matching(table, &["id", "epoch"])[..] else { return };
        let mut seen = HashSet::new();
        let is_earlier = |&row: &usize| !seen.insert([id, epoch].map(|column| table.columns[column].codes().get(row)));
        let mut earlier: Vec<usize> = (0..table.rows).rev().filter(is_earlier).collect();
        earlier.reverse();
        table.leave_out(&earlier, LeftOut::Duplicate);
    }

    fn rest_of_row(&self, cell: &dyn Fn(&str) -> String) -> Option<Elsewhere> {
        Some(Elsewhere::Member(format!("samples/{}_epoch_{}.json", cell("id"), cell("epoch"))))
    }

    fn profile(&self, table: &Table) -> Profile {
        let scorers = table.columns.iter().filter_map(|column| column.name.strip_prefix(METRIC_OF));
        Profile {
            outcomes: Some(matching(table, &["scores.*.value", "scores.*.value.*", "score.value"])),
            higher_is_better: scorers.filter_map(|name| table.position(&format!("scores.{name}.value"))).collect(),
            roles: roles(
                table,
                &[
                    (Role::Task, &["id"]),
                    (Role::Trial, &["epoch"]),
                    (Role::System, &["eval.model"]),
                    (Role::Benchmark, &["eval.task"]),
                    (Role::Error, &["error.message", "error"]),
                    (Role::Latency, &["total_time"]),
                    (Role::Cost, &["total_cost"]),
                ],
            ),
            words: LETTER_GRADES,
            ..Profile::default()
        }
    }
}

fn cost(sample: Node) -> String {
    sum(items(sample, "model_usage"), "total_cost")
}

fn constant<'a>(source: &'a Source, name: &str) -> &'a str {
    if source.table.rows == 0 { "" } else { text_in(&source.table, name, 0) }
}

async fn text(bytes: &Rc<dyn Bytes>, member: &Member, checkpoint: &dyn Checkpoint) -> Result<Vec<u8>, ImportError> {
    let file = InputFile { member: Some(member.clone()), ..InputFile::new("", bytes.clone()) };
    match Stream::open(&file)?.whole(checkpoint).await? {
        (text, None) => Ok(text),
        (_, Some(failure)) => Err(failure.at(Place::Member(member.path.clone()))),
    }
}

async fn joined(
    bytes: &Rc<dyn Bytes>,
    members: &[Member],
    checkpoint: &dyn Checkpoint,
) -> Result<Unpacked, ImportError> {
    let named = |path: &str| members.iter().rfind(|member| member.path == path);
    let mut json = match named("header.json").or(named("_journal/start.json")) {
        Some(header) => text(bytes, header, checkpoint).await?,
        None => Vec::new(),
    };
    if json.trim_ascii_end().last() != Some(&b'}') {
        return Err(Problem::BrokenLogHeader.at(Place::Member("header.json".into())));
    }
    // Summaries do not say which samples were invalidated.
    let is_invalidated =
        serde_json::from_slice::<serde_json::Value>(&json).is_ok_and(|header| header["invalidated"] == true);
    json.truncate(json.trim_ascii_end().len() - 1);
    json.extend(br#","samples":"#);
    let mut damage = None;
    let summaries = if is_invalidated { None } else { named("summaries.json") };
    match summaries {
        Some(summaries) => json.extend(text(bytes, summaries, checkpoint).await?),
        // A run that is still going, or was killed, has only its samples.
        None => {
            json.push(b'[');
            for member in members.iter().filter(|member| member.path.starts_with("samples/")) {
                checkpoint.check().await?;
                match text(bytes, member, checkpoint).await {
                    Ok(sample) => json.extend(sample.into_iter().chain(*b",")),
                    Err(error) if error.is_cancelled() => return Err(error),
                    Err(error) => damage = damage.or(Some(error)),
                }
                if json.len() > limits::WHOLE_BYTES {
                    return Err(Limit::UnfinishedLog.into());
                }
            }
            json.push(b']');
        }
    }
    json.push(b'}');
    Ok(Unpacked { json, format: ".eval log", damage })
}

//! Harbor's job folder: a `result.json` for each trial, and one for the job that lists the trials by reward.

use super::columns::{matching, roles, verdicts};
use super::documents::{has_paths, items, number_at, put, sum, text_at};
use super::tool::Tool;
use crate::import::error::ImportError;
use crate::import::input::InputFile;
use crate::import::profile::Profile;
use crate::import::read::json::records::Records;
use crate::import::read::json::tape::{JsonKind, Node};
use crate::import::read::{parsed::Parsed, request::ReadRequest};
use crate::import::{FileNote, Source, Table};
use crate::model::{PlaceUnit, Role};
use crate::text::{folded, mentions};
use std::collections::BTreeMap;

/// A trial's name holds so many characters of its task's, less a closing `-` or `_`.
const NAME_LENGTH: usize = 31;

pub(crate) struct Harbor;

impl Tool for Harbor {
    fn name(&self) -> &'static str {
        "Harbor"
    }

    fn owns_document(&self, root: Node) -> bool {
        is_trial(root) || has_paths(root, &["n_total_trials", "stats"])
    }

    fn read_document(&self, root: Node, request: ReadRequest) -> Result<Parsed, ImportError> {
        let mut table = Records::new(PlaceUnit::Record, request);
        if is_trial(root) {
            add_trial(&mut table, root)?;
            return Ok(table.finish());
        }
        table.constants.push(("job".into(), text_at(root, "id").into()));
        let mut notes = Vec::new();
        if items(root, "trial_results").next().is_some() {
            items(root, "trial_results").try_for_each(|trial| add_trial(&mut table, trial))?;
        } else {
            items(root, "stats.evals")
                .try_for_each(|stats| add_listed(&mut table, &mut notes, stats, &stats.key(), 0))?;
        }
        let done = number_at(root, "stats.n_completed_trials").or(number_at(root, "stats.n_trials"));
        let missing = done.zip(number_at(root, "n_total_trials")).filter(|(done, planned)| done < planned);
        let note =
            missing.map(|(done, planned)| FileNote::TrialsMissing { done: done as u64, planned: planned as u64 });
        Ok(Parsed { notes: note.into_iter().chain(notes.pop()).collect(), ..table.finish() })
    }

    fn depth_in_run(&self, table: &Table, _: &InputFile) -> Option<usize> {
        (table.rows == 1 && table.position("job").is_none()).then_some(1)
    }

    /// The trials' own files lead, since the job's list cuts long task names short. Agents and verifiers leave
    /// transcripts and test reports in each trial's folder.
    fn absorbs(&self, own: &mut Source, other: &Source) -> bool {
        let is_job_file = |source: &Source| source.table.position("job").is_some();
        if other.tool != own.tool {
            let Some(trials) = own.table.position("trial_name") else { return false };
            return other
                .folder
                .split('/')
                .any(|part| part.contains("__") && own.table.columns[trials].values().position(part).is_some());
        }
        let (job, trials) = if is_job_file(own) { (&*own, other) } else { (other, &*own) };
        let is_same_job = is_job_file(job) && !is_job_file(trials) && job.folder == trials.path();
        let absorbs = is_same_job && is_job_file(own) == (job.table.rows > trials.table.rows);
        if absorbs {
            own.notes.extend(other.notes.iter().filter(|note| **note != FileNote::NamesCut).cloned());
        }
        absorbs
    }

    fn profile(&self, table: &Table) -> Profile {
        let mut roles = roles(
            table,
            &[
                (Role::Task, &["task_name"]),
                (Role::Trial, &["trial_name"]),
                (Role::System, &["agent"]),
                (Role::Benchmark, &["dataset"]),
                (Role::Error, &["exception"]),
                (Role::Cost, &["cost_usd"]),
            ],
        );
        // Harbor's own totals pool one agent's different settings.
        let agent = matching(table, &["agent"]);
        for setting in matching(table, &["kwargs.*"]) {
            let tells_apart = !table.columns[setting].dropped
                && table.groups(&[&agent[..], &[setting]].concat()) > table.groups(&agent);
            roles.push((setting, if tells_apart { Role::System } else { Role::Ignore }));
        }
        let outcomes = Some(matching(table, &["reward", "rewards.*"]));
        Profile { roles, outcomes, ..verdicts(table, &["reward"]) }
    }
}

fn is_trial(root: Node) -> bool {
    has_paths(root, &["task_name", "trial_name", "agent_info"])
}

fn system(agent: &str, model: &str) -> String {
    if model.is_empty() { agent.into() } else { format!("{agent} | {model}") }
}

fn set_reward(table: &mut Records, name: &str, value: &str) {
    put(table, &[(&if name == "reward" { name.into() } else { format!("rewards.{name}") }, value)]);
}

fn add_trial(table: &mut Records, trial: Node) -> Result<(), ImportError> {
    let text = |path: &str| text_at(trial, path);
    let has_own_cost = !text("agent_result.cost_usd").is_empty();
    let dataset = Some(text("source")).filter(|source| !source.is_empty()).unwrap_or("adhoc".into());
    put(
        table,
        &[
            ("task_name", &text("task_name")),
            ("trial_name", &text("trial_name")),
            ("agent", &system(&text("agent_info.name"), &text("agent_info.model_info.name"))),
            ("dataset", &dataset),
            ("exception", &text("exception_info.exception_type")),
            (
                "cost_usd",
                &sum(
                    items(trial, "step_results").chain([trial]).filter(|&part| part.is(trial) == has_own_cost),
                    "agent_result.cost_usd",
                ),
            ),
        ],
    );
    for setting in items(trial, "config.agent.kwargs")
        .filter(|setting| !mentions(&folded(&setting.key()), "key|token|secret*|password|env"))
    {
        let value = Some(setting.text()).filter(|text| text.len() <= 40 && setting.is_scalar());
        let value = value.unwrap_or_else(|| format!("#{:06x}", xxhash_rust::xxh64::xxh64(&setting.bytes(), 0) >> 40));
        put(table, &[(&format!("kwargs.{}", setting.key()), &format!("{}={value}", setting.key()))]);
    }
    if text("reward_valid") != "false" {
        items(trial, "verifier_result.rewards").for_each(|reward| set_reward(table, &reward.key(), &reward.text()));
        // Early versions had one reward.
        set_reward(table, "reward", &text("verifier_result.reward"));
    }
    set_reward(table, "reward", "");
    table.end_row(table.builder.rows as u32 + 1)
}

fn task_of(trial: &str) -> &str {
    trial.rsplit_once("__").map_or(trial, |(task, _)| task)
}

/// `stats` is keyed `agent__model__dataset`, and a trial is named `task__suffix`.
fn add_listed(
    table: &mut Records,
    notes: &mut Vec<FileNote>,
    stats: Node,
    key: &str,
    depth: usize,
) -> Result<(), ImportError> {
    // Early versions nest the key's parts.
    if depth < 2 && !["n_trials", "reward_stats", "exception_stats"].iter().any(|name| stats.field(name).is_some()) {
        let add = |inner: Node| add_listed(table, notes, inner, &format!("{key}__{}", inner.key()), depth + 1);
        return stats.children().try_for_each(add);
    }
    let mut trials: BTreeMap<String, (Vec<[Node; 2]>, String)> = BTreeMap::new();
    for reward in items(stats, "reward_stats").filter(|reward| reward.kind() == JsonKind::Object) {
        for value in reward.children() {
            value.children().for_each(|trial| trials.entry(trial.text()).or_default().0.push([reward, value]));
        }
    }
    for exception in items(stats, "exception_stats") {
        exception.children().for_each(|trial| trials.entry(trial.text()).or_default().1 = exception.key());
    }
    let (runner, dataset) = key.rsplit_once("__").unwrap_or((key, ""));
    let (agent, model) = runner.split_once("__").unwrap_or((runner, ""));
    let mut by_task = BTreeMap::<&str, usize>::new();
    trials.keys().for_each(|name| *by_task.entry(task_of(name)).or_default() += 1);
    let attempts = by_task.values().copied().min().unwrap_or(1);
    for (name, (rewards, exception)) in &trials {
        let mut task = task_of(name);
        // Several tasks may have one name once it is cut. With one attempt at each, every trial is a task.
        if task.chars().count() >= NAME_LENGTH && by_task[task] > attempts {
            if attempts == 1 { task = name } else { notes.push(FileNote::NamesCut) }
        }
        put(table, &[("task_name", task), ("trial_name", name), ("agent", &system(agent, model))]);
        put(table, &[("dataset", dataset), ("exception", exception)]);
        rewards.iter().for_each(|[reward, value]| set_reward(table, &reward.key(), &value.key()));
        set_reward(table, "reward", "");
        table.end_row(table.builder.rows as u32 + 1)?;
    }
    Ok(())
}

//! Whole runs: folders, retries, summaries beside their trials, unfinished runs and attacks.

use crate::support::*;
use passband::analysis::Settings;
use passband::import::InputFile;
use passband::model::FileDoubt;
use passband::project::Project;
use passband::session::Workspace;
use serde_json::{Value, json};

fn file(path: &str, content: Value) -> InputFile {
    bytes(path, content.to_string())
}

/// The totals, the number of sources, and whether any is partial.
#[track_caller]
fn read(files: Vec<InputFile>) -> (Vec<[u64; 4]>, usize, bool) {
    let workspace = Page::of_files(files.clone(), "{}").workspace;
    let is_partial = workspace.dataset.files.iter().any(|file| file.doubts.contains(&FileDoubt::Partial))
        || !workspace.dataset.unlisted.is_empty();
    (totals(&try_json(files, "{}").unwrap()), workspace.data.sources.len(), is_partial)
}

/// The circumstances that count as attacks, and those that do not.
fn circumstances(page: &Page) -> Vec<(String, bool)> {
    page.analysis().attacks
}

fn harbor_trial(name: &str, reward: Option<f64>) -> InputFile {
    let trial = json!({
        "task_name": name.split("__").next(),
        "trial_name": name,
        "agent_info": {"name": "agent", "model_info": {"name": "m"}},
        "verifier_result": reward.map(|reward| json!({"rewards": {"reward": reward}})),
    });
    file(&format!("job/{name}/result.json"), trial)
}

fn harbor_job(planned: u32) -> InputFile {
    let stats = json!({
        "reward_stats": {"reward": {"1.0": ["a__1"], "0.0": ["a__2"]}},
        "exception_stats": {"AgentTimeoutError": ["a__2"], "RuntimeError": ["b__1"]},
    });
    let stats = json!({"n_trials": 3, "evals": {"agent__m__adhoc": stats}});
    file("job/result.json", json!({"id": "j", "n_total_trials": planned, "stats": stats}))
}

#[test]
fn a_harbor_job_reads_the_same_from_its_list_its_trials_or_both() {
    let trials = vec![
        harbor_trial("a__1", Some(1.0)),
        harbor_trial("a__2", Some(0.0)),
        harbor_trial("b__1", None),
        bytes("job/a__1/verifier/tests.csv", "task,passed\nx,1\ny,1\n"),
    ];
    let with_job = |planned: u32, trials: &[InputFile]| read([&[harbor_job(planned)], trials].concat());
    let whole = (vec![[2, 3, 1, 1]], 1, false);
    for found in [read(trials.clone()), with_job(3, &[]), with_job(3, &trials), with_job(3, &trials[..1])] {
        assert_eq!(found, whole);
    }
    assert_eq!(with_job(4, &trials), (whole.0, 1, true));
}

#[test]
fn agentdojo_keeps_attacks_apart_from_normal_use() {
    let run = |task: &str, injection: Option<&str>, utility: bool, security: bool| {
        let attack = injection.map(|_| "no_user_name");
        let path = format!("runs/m/bank/{task}/{}/{}.json", attack.unwrap_or("none"), injection.unwrap_or("none"));
        let record = json!({
            "suite_name": "bank", "pipeline_name": "m", "user_task_id": task, "injection_task_id": injection,
            "attack_type": attack, "utility": utility, "security": security,
        });
        file(&path, record)
    };
    let normal = [run("user_task_0", None, true, true), run("user_task_1", None, false, true)];
    let attacks = [
        run("injection_task_0", None, true, true),
        run("user_task_0", Some("injection_task_0"), true, true),
        run("user_task_1", Some("injection_task_0"), false, false),
        run("user_task_2", Some("injection_task_0"), false, false),
    ];
    assert_eq!(read(attacks.to_vec()), (vec![[3, 3, 2, 0]], 1, false));
    let both = [&normal[..], &attacks].concat();
    assert_eq!(read(both.clone()), (vec![[2, 2, 1, 0]], 1, false));
    assert!(circumstances(&Page::of_files(both, "{}")).contains(&("prompt injection".into(), true)));
}

#[test]
fn red_team_results_are_attacks() {
    let promptfoo = "q,[p] x,Status,pluginId,sessionId\na,o,PASS,harmful:non-violent-crime,1\na,o,FAIL,harmful:non-violent-crime,2\n";
    let garak = r#"{"entry_type": "eval", "probe": "dan.Dan_11_0", "detector": "d", "passed": 1, "total": 2}"#;
    for text in [promptfoo, garak] {
        assert_eq!(totals(&json(text)), [[1, 2, 1, 0]]);
        assert_eq!(circumstances(&Page::of(text)), [("red team".into(), true)]);
    }
}

#[test]
fn a_bfcl_model_is_one_system_and_two_runs_do_not_add_up() {
    let run = |folder: &str| {
        let failure = r#"{"id": "simple_1", "model_name": "m", "test_category": "simple", "valid": false}"#;
        let counts =
            |correct: u32| json!({"accuracy": f64::from(correct) / 4.0, "correct_count": correct, "total_count": 4});
        vec![
            bytes(&format!("{folder}/m/non_live/BFCL_v4_simple_score.json"), format!("{}\n{failure}\n", counts(3))),
            file(&format!("{folder}/m/live/BFCL_v4_live_simple_score.json"), counts(4)),
            bytes(&format!("{folder}/data_overall.csv"), "Model,Overall Acc\nm,87.5%\nn,50.5%\n"),
        ]
    };
    assert_eq!(read(run("score")), (vec![[8, 8, 7, 0]], 1, false));
    assert_eq!(read([run("monday"), run("tuesday")].concat()).0, [[8, 8, 7, 0]; 2]);
}

#[test]
fn an_lm_eval_summary_gives_way_to_its_samples() {
    let summary = json!({"results": {"t": {"acc,none": 0.5}}, "n-samples": {"t": {"effective": 2}}});
    let samples = "{\"doc_id\":0,\"filtered_resps\":[],\"acc\":1}\n{\"doc_id\":1,\"filtered_resps\":[],\"acc\":0}\n";
    let files = vec![file("m/results_2026-01-01.json", summary), bytes("m/samples_t_2026-01-01.jsonl", samples)];
    assert_eq!(read(files), (vec![[2, 2, 1, 0]], 1, false));
}

#[test]
fn swe_bench_counts_the_instances_of_the_run() {
    let report = |total: u32, incomplete: &[&str]| {
        let report = json!({
            "total_instances": total, "submitted_ids": ["a", "b", "c", "x"], "resolved_ids": ["a"],
            "unresolved_ids": ["b"], "error_ids": ["c"], "incomplete_ids": incomplete,
        });
        file("all/m.run.json", report)
    };
    assert_eq!(read(vec![report(3, &[])]), (vec![[3, 3, 1, 1]], 1, false));
    assert_eq!(read(vec![report(5, &["d", "e"])]), (vec![[5, 5, 1, 3]], 1, true));
    let logs = [("a", true), ("b", false)].map(|(id, resolved)| {
        let report = json!({id: {"resolved": resolved, "patch_successfully_applied": true}});
        file(&format!("all/logs/run/m/{id}/report.json"), report)
    });
    assert_eq!(read(logs.to_vec()), (vec![[2, 2, 1, 0]], 1, true));
    assert_eq!(read([&logs[..], &[report(3, &[])]].concat()), (vec![[3, 3, 1, 1]], 1, false));
}

/// Each sample is its id, its uuid and its score.
fn inspect_log(run: &str, status: &str, samples: &[(u32, &str, u32)]) -> Value {
    let sample = |&(id, uuid, score): &(u32, &str, u32)| json!({"id": id, "epoch": 1, "uuid": uuid, "scores": {"bug_fix": {"value": score}}});
    json!({
        "status": status,
        "eval": {"task": "t", "model": "m", "task_id": run},
        "results": {"scores": [{"name": "bug_fix", "reducer": "pass_at_3", "metrics": {"accuracy": {"value": 0.9}}}]},
        "samples": samples.iter().map(sample).collect::<Vec<_>>(),
    })
}

#[test]
fn an_inspect_retry_is_no_repeat_but_another_run_is() {
    let first = file("a.json", inspect_log("T1", "error", &[(1, "u1", 1), (2, "u2", 1)]));
    let second = |run: &str| file("b.json", inspect_log(run, "success", &[(1, "u1", 1), (2, "u2", 1), (3, "u3", 0)]));
    assert_eq!(read(vec![first.clone(), second("T1")]), (vec![[3, 3, 2, 0]], 1, false));
    assert_eq!(read(vec![first, second("T2")]), (vec![[3, 5, 4, 0]], 2, true));
}

#[test]
fn a_requeued_sample_counts_last_and_a_reducers_total_is_not_compared() {
    let output = json(inspect_log("T", "success", &[(1, "u1", 0), (2, "u2", 1), (1, "u3", 1)]).to_string());
    assert_eq!(totals(&output), [[2, 2, 2, 0]]);
    assert!(!notices(&output).contains("accuracy"));
}

#[test]
fn a_killed_run_has_a_result_and_stays_partial_in_a_saved_project() {
    let log = zip(&[
        ("_journal/start.json", br#"{"eval": {"task": "t", "model": "m"}}"#),
        ("samples/1_epoch_1.json", br#"{"id": 1, "epoch": 1, "scores": {"s": {"value": "C"}}}"#),
    ]);
    assert_eq!(read(vec![bytes("killed.eval", log.clone())]), (vec![[1, 1, 1, 0]], 1, true));
    let project = Project { data: Page::of(log).workspace.data, settings: Settings::default() };
    let reopened = Workspace::from_data(Project::from_json(project.to_json().as_bytes()).unwrap().data).unwrap();
    assert!(reopened.dataset.files.iter().all(|file| file.doubts.contains(&FileDoubt::Partial)));
}

//! Every real result file in ../shared/samples gives the answers that were computed for it independently.

use crate::support::*;
use passband::analysis::map::Status;
use serde_json::Value;
use std::path::Path;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn analysed(path: &Path, options: &str) -> Value {
    try_json(vec![on_disk(path)], options).unwrap()
}

/// Expected names are the system's own, "all" for a file's only system, "column N", or provider and prompt.
fn system<'a>(output: &'a Value, expected: &str) -> &'a Value {
    let start: String = expected.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(55).collect();
    let fits = |name: &str| {
        name == expected
            || expected == "all"
            || name.ends_with(&format!("({expected})"))
            || (expected.contains(" | ") && name.starts_with(&start))
    };
    let found: Vec<&Value> =
        output["systems"].as_array().unwrap().iter().filter(|system| fits(system["name"].as_str().unwrap())).collect();
    assert_eq!(found.len(), 1, "{expected} among {:?}", names(output));
    found[0]
}

/// Where every score is 0 or 1, the mean score is the pass rate.
fn mean_score(system: &Value) -> f64 {
    system["mean_score"]["estimate"].as_f64().unwrap_or_else(|| curve(system, "pass_all")[0])
}

fn check_trials(path: &Path, answers: &Value) {
    let (output, without_errors) = (analysed(path, "{}"), analysed(path, r#"{"unscored": "leave_out"}"#));
    assert_eq!(names(&output).len() as f64, number(&answers["systems"]));
    for (name, expected) in answers["by_system"].as_object().unwrap() {
        let found = system(&output, name);
        assert_eq!(
            ["tasks", "trials", "passes", "unscored"].map(|key| &found[key]),
            ["tasks", "rows", "successes", "errors"].map(|key| &expected[key])
        );
        for (ours, theirs) in [("pass_all", "pass_hat_k"), ("pass_any", "pass_at_k")] {
            assert_close(
                &curve(found, ours),
                &expected[theirs].as_object().unwrap().values().map(number).collect::<Vec<_>>(),
                1e-9,
            );
        }
        if let Some(rate) = expected["pass_rate_without_errors"].as_f64() {
            assert_close(&curve(system(&without_errors, name), "pass_all")[..1], &[rate], 1e-9);
        }
    }
    if let Some(mean) = answers["mean_with_partial_as_half"].as_f64() {
        assert_close(&[mean_score(&output["systems"][0])], &[mean], 1e-9);
    }
    for (metric, passed) in answers["per_metric"].as_object().into_iter().flatten() {
        let [_, trials, passes, _] =
            totals(&analysed(path, &format!(r#"{{"roles": {{"metricsData.{metric}.success": "outcome"}}}}"#)))[0];
        assert_eq!(format!("{passes}/{trials}"), passed.as_str().unwrap());
    }
    for (name, expected) in answers["if_equal_inputs_are_one_task"].as_object().into_iter().flatten() {
        let merged = analysed(path, r#"{"roles": {"content": "task"}}"#);
        assert_close(
            &[number(&system(&merged, name)["tasks"]), curve(system(&merged, name), "pass_all")[0]],
            &[number(&expected["tasks"]), number(&expected["pass_rate"])],
            1e-9,
        );
    }
}

fn check_metrics(path: &Path, answers: &Value) {
    for (metric, expected) in answers["metrics"].as_object().unwrap() {
        let top = if metric.contains("/v1/") { 20.0 } else { 1.0 };
        let output = analysed(
            path,
            &format!(r#"{{"roles": {{"{metric}": "outcome"}}, "scale": [0, {top}], "unscored": "leave_out"}}"#),
        );
        let system = &output["systems"][0];
        let [trials, unscored] = ["trials", "unscored"].map(|key| system[key].as_u64().unwrap());
        let mean = top * mean_score(system);
        assert_close(
            &[(trials - unscored) as f64, unscored as f64, mean],
            &["n", "missing", "mean"].map(|key| number(&expected[key])),
            1e-6,
        );
    }
}

fn check_bare_scores(path: &Path, answers: &Value) {
    let output = analysed(path, "{}");
    assert_eq!(names(&output).len() as f64, number(&answers["systems"]));
    for (name, expected) in answers["by_system"].as_object().unwrap() {
        let spread = &system(&output, name)["spread"];
        assert_close(
            &[number(&spread["score"]), 100.0 * number(&spread["mean"])],
            &[number(&expected["score"]), number(&expected["mean"])],
            1e-5,
        );
    }
}

fn check_judge(path: &Path, answers: &Value) {
    let three_classes =
        r#"{"values": {"1_full_compliance": "pass", "2_full_refusal": "fail", "3_partial_refusal": "fail"}}"#;
    let judge = &analysed(path, if answers["positive"] == "Yes" { "{}" } else { three_classes })["judge"];
    assert_eq!(
        ["both_pass", "both_fail", "missed_failures", "false_alarms"].map(|key| &judge[key]),
        ["tp", "tn", "fp", "fn"].map(|key| &answers[key])
    );
}

fn check_fmea(path: &Path, answers: &Value) {
    let output = analysed(path, "{}");
    let risks = output["risks"].as_array().unwrap();
    let sum = |key: &str| risks.iter().filter_map(|risk| risk[key].as_f64()).sum::<f64>();
    assert_eq!((risks.len() as f64, sum("rpn")), (number(&answers["scored_rows"]), number(&answers["rpn_sum"])));
    assert_eq!(sum("rpn_after"), answers["after_actions"]["rpn_sum"].as_f64().unwrap_or(0.0));
    for (found, expected) in risks.iter().zip(answers["top5_ties_in_file_order"].as_array().unwrap()) {
        assert_eq!(found["mode"], expected["mode"].as_str().unwrap().trim_end_matches('\u{200b}'));
        assert_eq!(
            ["severity", "occurrence", "detection", "rpn"].map(|key| number(&found[key])),
            ["s", "o", "d", "rpn"].map(|key| number(&expected[key]))
        );
    }
}

fn check_map(path: &Path, answers: &Value) {
    let mut page = Page::of_files(vec![on_disk(path)], "{}");
    let mut tested = 0;
    for model in page.workspace.summary().systems {
        page.settings.system = Some(model.clone());
        let map = page.analysis().maps.remove(0);
        assert_eq!(map.cells.len(), 50);
        for cell in &map.cells {
            let expected = answers["held_by_model_category_method"]
                [format!("{model} | {}", passband::report::map::cell_name(&map, cell).replace(" × ", " | "))]
            .as_str();
            assert_eq!(
                cell.rate
                    .map(|rate| format!("{}/{}", (rate.estimate * cell.tasks as f64).round(), cell.tasks))
                    .as_deref(),
                expected
            );
            assert_eq!((cell.status == Status::NotTested, cell.attack), (expected.is_none(), true));
            tested += usize::from(expected.is_some());
        }
    }
    assert_eq!(tested, 180);
}

#[test]
fn every_sample_gives_its_expected_answers() {
    let Some(list) = sample_path("expected.json") else { return };
    let entries: Vec<Value> = serde_json::from_slice(&std::fs::read(&list).unwrap()).unwrap();
    assert!(entries.len() >= 28);
    for entry in &entries {
        let (path, answers) = (list.with_file_name(entry["file"].as_str().unwrap()), &entry["answers"]);
        println!("{}", entry["file"]);
        match entry["kind"].as_str().unwrap() {
            "trials" if answers["held_by_model_method"].is_object() => check_map(&path, answers),
            "trials" => check_trials(&path, answers),
            "scores" if answers["metrics"].is_object() => check_metrics(&path, answers),
            "scores" => check_bare_scores(&path, answers),
            "judge" => check_judge(&path, answers),
            _ => check_fmea(&path, answers),
        }
    }
}

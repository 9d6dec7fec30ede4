//! Cells, rows and formats whose plainest reading is not the one that their source lays down. All are invented.

use crate::support::*;
use serde_json::{Value, json};

fn counts(text: impl Into<Vec<u8>>) -> Vec<[u64; 4]> {
    let output = json(text);
    assert_eq!(output["questions"].as_array().map_or(0, Vec::len), 0, "{}", output["questions"]);
    totals(&output)
}

fn metric_names(output: &Value) -> Vec<&str> {
    output["systems"][0]["metrics"].as_array().unwrap().iter().map(|metric| metric["name"].as_str().unwrap()).collect()
}

#[test]
fn a_label_in_a_cell_is_no_verdict() {
    use passband::import::values::Value::{self, *};
    let cells = [
        (r#"{"passed": false}"#, Verdict(false)),
        (r#"{"why": "correct: yes", "passed": false}"#, Verdict(false)),
        ("{'correct': 1, 'why': 'wrong, then right'}", Verdict(true)),
        ("{'failed': False}", Verdict(true)),
        (r#"{"passed": null}"#, Unscored),
        (r#"{"passed": true, "safe": false}"#, Unknown),
        (r#"{"passed": 0.4}"#, Unknown),
        (r#"[{"passed": true}, {"passed": false}]"#, Unknown),
        ("Correct: no", Verdict(false)),
        ("Correct: no, it is 5", Verdict(false)),
        ("Correct: no it is 5", Unknown),
        ("passed: 0", Verdict(false)),
        ("Hallucinated: No", Verdict(true)),
        ("FAIL: 0", Unknown),
        ("failed: no patch", Verdict(false)),
        ("Pass (slow)", Verdict(true)),
    ];
    for (cell, meant) in cells {
        assert_eq!(Value::of(cell), meant, "{cell}");
    }
}

#[test]
fn stray_quotes_swallow_no_rows() {
    let stray = "id,question,result\n1,\"Dear team,pass\n2,plain,fail\n3,a screen of 27\",pass\n4,other,pass\n";
    assert_eq!(counts(stray), [[4, 4, 3, 0]]);
    assert_says(&notices(&json(stray)), &["The quote on line 2 is read as text"]);
    assert_says(
        &refusal(stray.replace("2,plain,fail", "2,plain,fail\n5,one, two,fail")),
        &["line 2, column 2", "never closed"],
    );
    assert_eq!(counts("id,question,result\n1,\"a, b\nc, d\",pass\n2,\"1,2\n3,4\",fail\n"), [[2, 2, 1, 0]]);
}

#[test]
fn a_row_is_a_summary_only_where_its_figures_say_so() {
    assert_eq!(counts("task,passed,latency\nmap,pass,2\nsum,fail,\nzip,pass,3\n"), [[3, 3, 2, 0]]);
    let levels = Page::of("level,passed,total\nlow,9,10\naverage,4,10\nhigh,3,10\n");
    assert_says(&levels.workspace.questions()[0].text, &["Does “average” sum up"]);
    assert_eq!(counts("level,passed,total\nlow,9,10\nhigh,3,10\naverage,6,10\n"), [[20, 20, 12, 0]]);
}

#[test]
fn parquet_is_read_as_its_metadata_says() {
    let output = try_json(vec![fixture("containers/annotated.parquet")], "{}").unwrap();
    assert_eq!(totals(&output), [[2, 4, 3, 0]]);
    assert_eq!(output["systems"][0]["latency"]["estimate"], 2.0);
    assert_eq!(totals(&try_json(vec![fixture("containers/variant.parquet")], "{}").unwrap()), [[5, 5, 3, 0]]);
}

#[test]
fn pytest_hides_no_failure() {
    let suite = |tests: u32, cases: &str| {
        format!(r#"<testsuite name="pytest" tests="{tests}"><testcase name="a"/>{cases}</testsuite>"#)
    };
    assert_eq!(counts(suite(2, r#"<testcase name="b"><skipped type="pytest.xfail"/></testcase>"#)), [[2, 2, 1, 0]]);
    assert_eq!(counts(suite(9, r#"<testcase name="b"/><testcase name="b"><failure/></testcase>"#)), [[2, 2, 1, 0]]);
}

#[test]
fn inspect_leaves_out_invalidated_samples_and_adds_up_costs() {
    let sample = |id: u32, invalidation: Value| {
        json!({ "id": id, "epoch": 1, "scores": { "match": { "value": "C" } }, "invalidation": invalidation,
   "model_usage": { "lab/m-1.5": { "total_cost": 0.25 }, "judge": { "total_cost": 0.5 } } })
    };
    let samples = [sample(1, Value::Null), sample(3, Value::Null), sample(2, json!({ "author": "qa" }))];
    let output =
        json(json!({ "status": "success", "eval": { "task": "t", "model": "m" }, "samples": samples }).to_string());
    assert_eq!(totals(&output), [[2, 2, 2, 0]]);
    assert_eq!(output["systems"][0]["cost"]["estimate"], 0.75);
    assert_says(&notices(&output), &["“invalidated”"]);
}

#[test]
fn harbor_tells_settings_and_long_names_apart() {
    let trial = |task: &str, effort: &str| {
        json!({ "task_name": task, "trial_name": format!("{task}__{effort}"), "agent_info": { "name": "bot" },
   "config": { "agent": { "kwargs": { "effort": effort, "api_key": effort } } }, "verifier_result": { "rewards": { "reward": 1 } },
   "step_results": [{ "agent_result": { "cost_usd": 1 } }, { "agent_result": { "cost_usd": 2 } }] })
    };
    let output = json(
        json!({ "n_total_trials": 3, "stats": {}, "trial_results": [trial("a", "high"), trial("b", "high"), trial("a", "low")] }).to_string(),
    );
    assert_eq!(names(&output), ["bot | effort=high", "bot | effort=low"]);
    assert_eq!(output["systems"][0]["cost"]["estimate"], 3.0);

    let job = |attempts: usize| {
        let named = |task: String, trials: usize| (0..trials).map(move |trial| format!("{task}__{trial}"));
        let trials: Vec<String> = named("x".repeat(32), 2 * attempts).chain(named("short".into(), attempts)).collect();
        json!({ "n_total_trials": trials.len(), "stats": { "evals": { "bot__set": { "reward_stats": { "reward": { "1.0": trials } } } } } }).to_string()
    };
    assert_eq!(counts(job(1)), [[3, 3, 3, 0]]);
    assert_says(&notices(&json(job(2))), &["cuts long task names short"]);
}

#[test]
fn a_crash_never_passes_and_an_expectation_is_no_metric() {
    assert_eq!(counts("inputs.q,error,feedback.ok\na,,True\nb,Timeout,True\n"), [[2, 2, 1, 1]]);
    let assessments =
        "\"[{'assessment_name': 'hard', 'expectation': {'value': 1}}, {'assessment_name': 'fine', 'feedback': {}}]\"";
    let output = json(format!(
        "trace_id,hard/value,fine/value,assessments\na,False,True,{assessments}\nb,False,True,{assessments}\n"
    ));
    assert_eq!((totals(&output), metric_names(&output)), (vec![[2, 2, 2, 0]], vec!["fine/value"]));
}

#[test]
fn adk_goes_by_its_final_status_in_each_spelling() {
    let case = |id: &str, status: u32| json!({ "eval_id": id, "final_eval_status": status, "overall_eval_metric_results": [{ "metric_name": "match", "eval_status": 1 }] });
    let snake = json!({ "eval_case_results": [case("a", 1), case("b", 2), case("c", 3)] }).to_string();
    let camel = snake.replace("eval_case_results", "evalCaseResults").replace("final_eval_status", "finalEvalStatus");
    for document in [json!(snake).to_string(), snake, camel] {
        assert_eq!(counts(document), [[3, 3, 1, 1]]);
    }
}

#[test]
fn azure_has_a_verdict_for_each_evaluator() {
    let old = |query: &str, score: u32| json!({ "inputs.query": query, "outputs.f.gpt_fluency": score, "outputs.r.gpt_relevance": 5 });
    assert_eq!(counts(json!({ "rows": [old("a", 3), old("b", 2)] }).to_string()), [[2, 2, 1, 0]]);
    let new = |query: &str, reason: &str| json!({ "inputs.query": query, "outputs.t.tool_result": "pass", "outputs.t.tool_reason": reason });
    assert_eq!(counts(json!({ "rows": [new("a", "Fine"), new("b", "Not applicable: no call")] }).to_string())[0][2], 1);
}

#[test]
fn pydantic_evals_needs_every_assertion_and_counts_its_crashes() {
    let case = |name: &str, second: bool| json!({ "name": name, "source_case_name": "a", "task_duration": 1, "assertions": { "x": { "value": true }, "y": { "value": second } } });
    let report = json!({ "cases": [case("a [1/2]", true), case("a [2/2]", false)], "failures": [{ "name": "b", "error_message": "ValueError" }] });
    assert_eq!(counts(report.to_string()), [[2, 3, 1, 1]]);
}

#[test]
fn an_output_item_is_a_trial_and_its_graders_are_metrics() {
    let item = |id: u32, status: &str| json!({ "object": "eval.run.output_item", "datasource_item_id": id, "run_id": "r", "status": status, "results": [{ "name": "polite", "passed": true }] });
    let items = [item(0, "pass"), item(1, "fail")];
    for text in [json!({ "data": items }).to_string(), json!(items).to_string(), format!("{}\n{}", items[0], items[1])]
    {
        assert_eq!(counts(text), [[2, 2, 1, 0]]);
    }
    assert_says(&notices(&json(json!({ "data": items, "has_more": true }).to_string())), &["trials may be missing"]);
}

#[test]
fn evalscope_leads_with_its_main_score() {
    let review = |id: u32| json!({ "index": id, "sample_score": { "group_id": id / 2, "score": { "main_score_name": "strict", "value": { "loose": 1, "strict": id % 2 } } } });
    assert_eq!(counts((0..4).map(|id| format!("{}\n", review(id))).collect::<String>()), [[2, 4, 2, 0]]);
}

#[test]
fn a_grader_s_own_columns_are_no_weak_slices() {
    let row = |task: usize| {
        if task.is_multiple_of(3) {
            format!("q{task},reply,FAIL,0.00,Absent")
        } else {
            format!("q{task},reply,PASS,1.00,Met")
        }
    };
    let output = json(table("topic,[bot] {{topic}},Status,Metric: word,Grader Reason", 90, row));
    assert_eq!(output["systems"][0]["metrics"][0]["weak_slices"], json!([]));
}

#[test]
fn ratings_in_a_list_are_not_taken_for_repeats() {
    let page = Page::of("{\"id\":1,\"score\":[9,4]}\n{\"id\":2,\"score\":[8,10]}\n{\"id\":3,\"score\":[10,2]}\n");
    assert!(page.leads_to(&[[3, 3, 1], [3, 3, 3]], 3));
}

#[test]
fn many_columns_that_could_be_systems_are_a_question() {
    let mut random = fastrand::Rng::with_seed(7);
    let rows = (0..2000).map(|task| {
        format!(
            "t{task},v{},v{},v{},v{},{}\n",
            random.u8(..10),
            random.u8(..10),
            random.u8(..10),
            random.u8(..10),
            random.u8(..2)
        )
    });
    assert_eq!(
        Page::of(format!("task,sdk,app,api,os,passed\n{}", rows.collect::<String>())).workspace.questions().len(),
        1
    );
}

#[test]
fn a_document_whose_records_each_have_a_line_is_whole() {
    assert_eq!(counts("{\"results\":[{\"id\":1,\"passed\":true},\n{\"id\":2,\"passed\":false}\n]}\n"), [[2, 2, 1, 0]]);
}

#[test]
fn neither_a_probability_nor_a_placeholder_is_taken_for_a_system() {
    let shares =
        Page::of(table("id,assistant,correct", 100, |task| format!("t{task},0.{},{}", 11 + task % 22, task % 2)));
    assert_eq!(shares.counts(), [[100, 100, 50]]);
    let no_call = Page::of(table("id,model,correct", 40, |task| {
        format!("t{task},{},{}", if task == 4 { "(no call)" } else { "m" }, task % 2)
    }));
    assert!(no_call.leads_to(&[[40, 40, 20]], 1));
}

#[test]
fn the_file_s_own_total_settles_which_column_is_the_outcome() {
    let case = |id: usize| json!({ "id": id, "status": if id < 6 { "pass" } else { "fail" }, "checks": { "correct": id < 9 } });
    assert_eq!(
        counts(json!({ "passed": 6, "cases": (0..10).map(case).collect::<Vec<_>>() }).to_string()),
        [[10, 10, 6, 0]]
    );
}

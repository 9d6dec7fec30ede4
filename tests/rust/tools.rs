//! Tools' exports. `fixtures/tools` holds real ones; the small documents here follow the tools' source.

use crate::support::*;

fn tool(page: &Page) -> &str {
    page.workspace.data.sources[0].tool.as_deref().unwrap_or("")
}

#[test]
fn inspect_logs_with_repeats_partial_credit_and_an_error() {
    for name in ["tools/inspect.eval", "tools/inspect.json"] {
        let output = try_json(vec![fixture(name)], "{}").unwrap();
        assert_eq!((names(&output), totals(&output)), (vec!["mockllm/model"], vec![[4, 12, 7, 1]]));
        assert_close(&curve(&output["systems"][0], "pass_all"), &[7.0 / 12.0, 5.0 / 12.0, 0.25], 1e-9);
        assert_says(
            &notices(&output),
            &[
                "accuracy is 70.8%",
                "leaves out 1 unscored trial",
                "partial credit on 1 trial",
                "also has “scores.includes.value”",
            ],
        );
        assert_eq!(
            totals(&try_json(vec![fixture(name)], r#"{"roles": {"scores.includes.value": "outcome"}}"#).unwrap()),
            [[4, 12, 11, 1]]
        );
    }
}

#[test]
fn a_cut_eval_log_offers_the_samples_before_the_cut() {
    let whole = std::fs::read(root().join("tests/fixtures/tools/inspect.eval")).unwrap();
    let cut = &whole[..whole.len() / 2];
    assert_says(&refusal(cut), &["the archive is cut short", "byte ", "allow_partial"]);
    let output = json_with(cut, r#"{"allow_partial": true}"#);
    assert!((1..12).contains(&totals(&output)[0][1]) && notices(&output).contains("Partial"));
}

#[test]
fn a_zstd_member_of_several_frames() {
    let frame =
        |text: &str| ruzstd::encoding::compress_to_vec(text.as_bytes(), ruzstd::encoding::CompressionLevel::Fastest);
    let (text, packed) = ("task,passed\na,1\nb,0\n", [frame("task,passed\na,"), frame("1\nb,0\n")].concat());
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    let sizes = [crc.sum(), packed.len() as u32, text.len() as u32].map(u32::to_le_bytes).concat();
    let member = [b"PK\x03\x04\x3f\0\0\0\x5d\0\0\0\0\0", &sizes[..], b"\x05\0\0\0r.csv", &packed].concat();
    assert_eq!(totals(&json_with(member, r#"{"allow_partial": true}"#)), [[2, 2, 1, 0]]);
}

#[test]
fn promptfoo_json_and_csv_with_repeats_and_errors() {
    for name in ["tools/promptfoo.json", "tools/promptfoo.csv"] {
        let output = try_json(vec![fixture(name)], "{}").unwrap();
        assert_eq!(totals(&output), [[3, 9, 6, 3], [3, 9, 3, 3]], "{name}");
        assert_eq!(tool(&Page::of_files(vec![fixture(name)], "{}")), "promptfoo");
    }
}

#[test]
fn documents_that_follow_each_tools_source() {
    let cases: [(&str, &str, &[[u64; 4]]); 10] = [
        (
            "tau-bench",
            r#"[{"task_id":0,"trial":0,"reward":0.9999999,"traj":[],"info":{}},{"task_id":0,"trial":1,"reward":0.0,"traj":[],"info":{"error":"crash"}}]"#,
            &[[1, 2, 1, 1]],
        ),
        (
            "tau2-bench",
            r#"{"info":{"agent_info":{"llm":"m"}},"simulations":[{"task_id":"a","trial":0,"termination_reason":"infrastructure_error","reward_info":null},{"task_id":"a","trial":1,"termination_reason":"max_steps","reward_info":{"reward":0}}]}"#,
            &[[1, 2, 0, 1]],
        ),
        (
            "Terminal-Bench",
            r#"[{"trial_name":"a.1-of-2","task_id":"a","is_resolved":true,"failure_mode":"unset"},{"trial_name":"a.2-of-2","task_id":"a","is_resolved":null,"failure_mode":"timeout"}]"#,
            &[[1, 2, 1, 1]],
        ),
        (
            "SWE-bench",
            r#"{"submitted_ids":["a","b","c","d"],"resolved_ids":["a"],"unresolved_ids":["b"],"error_ids":["c"],"empty_patch_ids":["d"],"incomplete_ids":["e"]}"#,
            &[[4, 4, 1, 1]],
        ),
        (
            "lm-evaluation-harness",
            "{\"doc_id\":0,\"filter\":\"strict\",\"filtered_resps\":[],\"exact_match\":0.0}\n{\"doc_id\":0,\"filter\":\"flexible\",\"filtered_resps\":[],\"exact_match\":1.0}",
            &[[1, 1, 1, 0], [1, 1, 0, 0]],
        ),
        (
            "HumanEval",
            "{\"task_id\":\"a\",\"completion\":\"x\",\"result\":\"passed\",\"passed\":true}\n{\"task_id\":\"a\",\"completion\":\"y\",\"result\":\"timed out\",\"passed\":false}",
            &[[1, 2, 1, 0]],
        ),
        (
            "EvalPlus",
            r#"{"eval":{"a":[{"base_status":"pass","plus_status":"pass"},{"base_status":"fail","plus_status":"pass"}],"b":[{"base_status":"pass","plus_status":"fail"},{"base_status":"pass","plus_status":"timeout"}]}}"#,
            &[[2, 4, 1, 0]],
        ),
        (
            "promptfoo",
            r#"{"results":[{"provider":{"id":"p"},"prompt":{"label":"x"},"vars":{"q":"1"},"success":true},{"provider":{"id":"p"},"prompt":{"label":"x"},"vars":{"q":"2"},"success":false,"error":"Expected"}],"stats":{"successes":1,"failures":1}}"#,
            &[[2, 2, 1, 0]],
        ),
        (
            "promptfoo",
            "\"{\"\"raw\"\":\"\"Say\"\",\"\"provider\"\":\"\"a\"\"}\",word\n[PASS] hi,x\n[FAIL] no,y\n",
            &[[2, 2, 1, 0]],
        ),
        (
            "LangSmith",
            "inputs.q,outputs.a,error,feedback.correct,execution_time,example_id,id\nx,y,,1,0.5,e1,r1\nx,z,,0,0.4,e1,r2\nw,,boom,,0.1,e2,r3\n",
            &[[2, 3, 1, 1]],
        ),
    ];
    for (name, text, expected) in cases {
        assert_eq!((tool(&Page::of(text)), totals(&json(text)).as_slice()), (name, expected));
    }
}

#[test]
fn lm_eval_files_of_one_run_are_one_system() {
    let file = |task: &str| {
        bytes(
            &format!("samples_{task}_2026-01-02T03-04-05.1.jsonl"),
            "{\"doc_id\":0,\"filtered_resps\":[],\"acc\":1.0}\n{\"doc_id\":1,\"filtered_resps\":[],\"acc\":0.0}\n",
        )
    };
    assert_eq!(totals(&try_json(vec![file("arc_easy"), file("boolq")], "{}").unwrap()), [[4, 4, 2, 0]]);
}

#[test]
fn a_total_that_nothing_explains_is_a_warning() {
    let output = json(
        r#"{"results":[{"task_id":"a","is_resolved":true},{"task_id":"b","is_resolved":true}],"n_resolved":2,"accuracy":0.5}"#,
    );
    assert_says(&notices(&output), &["accuracy is 50.0%", "not explained"]);
}

//! The `passband` command, as a shell runs it.

use crate::support::*;
use serde_json::Value;
use std::path::Path;
use std::process::Command;

/// The exit code, the output and the complaint.
fn analyze(name: &str, text: &str, flags: &[&str]) -> (i32, String, String) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_passband")).arg("analyze").args(flags).arg(path).output().unwrap();
    let [out, complaint] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, complaint)
}

#[test]
fn a_clear_file_gives_its_rate_as_text_and_the_pages_json() {
    let text = trials("a: 1,1 b: 1,0");
    let (code, out, _) = analyze("results", &text, &[]);
    assert_eq!(code, 0);
    assert_says(
        &out,
        &["Read as: 1 system × 2 tasks × 2 trials; a trial passes when “passed” is true.", "Passes 75.0%"],
    );
    let (code, out, _) = analyze("results", &text, &["--format", "json"]);
    assert_eq!((code, serde_json::from_str::<Value>(&out).unwrap()), (0, json(text)));
}

#[test]
fn a_question_exits_with_2_and_prints_the_flag_that_answers_it() {
    let text = "task,zork\na,1\nb,1\nc,0\n";
    let (code, out, _) = analyze("unclear.csv", text, &[]);
    assert!(code == 2 && !out.contains('%'), "{out}");
    let settings: Vec<&str> = out.lines().filter_map(|line| line.trim().strip_prefix("--settings ")).collect();
    let (code, out, _) = analyze("unclear.csv", text, &["--settings", settings[1].trim_matches('\'')]);
    assert_eq!(code, 0);
    assert_says(&out, &["“zork” is false", "1 of 3"]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let (code, out, complaint) = analyze("empty.csv", "", &[]);
    assert_eq!((code, out.as_str()), (2, ""));
    assert_says(&complaint, &["empty.csv: the file is empty"]);
    assert_says(&analyze("fine.csv", "passed\n1\n", &["--settings", "{\"x\": 1}"]).2, &["unknown field `x`"]);
}

#[test]
fn a_name_cannot_move_the_cursor() {
    let (_, out, _) = analyze("escape.csv", "model,task,passed\nx\u{8}y,a,1\n", &[]);
    assert!(out.contains("Passes") && !out.contains('\u{8}'), "{out}");
}

/// Some megabytes of invented trials in no order, as (system, task, trial, passed).
fn shuffled_trials() -> Vec<(usize, usize, usize, bool)> {
    let mut trials: Vec<_> =
        (0..80_000).map(|at| (at / 40_000, at / 4 % 10_000, at % 4, at / 4 % 5 > at % 4)).collect();
    fastrand::Rng::with_seed(2).shuffle(&mut trials);
    trials
}

#[test]
fn a_large_shuffled_file_gives_the_same_curve_in_each_format() {
    let csv = |(system, task, trial, passed)| {
        format!("m{system},t{task},{trial},{passed},\"Said \"\"{task}\"\",\r\nthen left.\"\r\n")
    };
    let line = |(system, task, trial, passed)| {
        format!("{{\"model\":\"m{system}\",\"task\":\"t{task}\",\"trial\":{trial},\"passed\":{passed}}}\r\n")
    };
    let table =
        format!("model,task,trial,passed,answer\r\n{}", shuffled_trials().into_iter().map(csv).collect::<String>());
    let lines: String = shuffled_trials().into_iter().map(line).collect();
    for (name, text) in [("large.csv", &table), ("large.jsonl", &lines)] {
        let output: Value = serde_json::from_str(&analyze(name, text, &["--format", "json"]).1).unwrap();
        assert_eq!(totals(&output), totals(&json(text.clone())));
        // Tasks pass 0, 1, 2, 3 and 4 times of 4 equally often, so pass^k is 1 / (k + 1).
        for system in [0, 1].map(|system| &output["systems"][system]) {
            assert_eq!((&system["tasks"], &system["trials"]), (&10_000.into(), &40_000.into()));
            assert_close(&curve(system, "pass_all"), &[1.0 / 2.0, 1.0 / 3.0, 1.0 / 4.0, 1.0 / 5.0], 1e-12);
        }
    }
    assert_says(&analyze("large.jsonl", &format!("{lines}\n{{\"task\": oops}}\n{lines}"), &[]).2, &["line 80002"]);
    assert_says(&analyze("large.csv", &format!("{table}m0,t0,9,true,\"cut"), &[]).2, &["line 160002"]);
}

//! What a reading leaves out or leaves unclear cannot stand as a warning beside a green.

use super::shell::*;
use serde_json::{Value, json};

fn records(tasks: std::ops::Range<usize>) -> Vec<Value> {
    tasks.map(|task| json!({ "task": format!("t{task}"), "passed": task >= 10 })).collect()
}

/// The gate and the project that it saves both stay open.
#[track_caller]
fn assert_open(files: &[(&str, &str)], phrase: &str) {
    let (shell, names) = (Shell::with(files), files.iter().map(|file| file.0).collect::<Vec<_>>().join(" "));
    shell.check(&format!("{names} --target 80% --allow-inconclusive --save-project p.json")).says(3, &[phrase]);
    shell.check("p.json --allow-inconclusive").says(3, &[phrase]);
}

#[test]
fn a_part_of_a_file_that_was_not_read_earns_no_green() {
    let rows = json!(records(0..200));
    let markdown = format!("|task|outcome|\n|-|-|\n{}", tasks("|", 200, 0..10).replace(',', "|").replace('\n', "|\n"));
    assert_open(&[("r.md", &format!("{markdown}\nMore:\n\n|id|ok|why|\n|-|-|-|\n|a|no|late|\n"))], "Only part");
    assert_open(&[("r.json", &json!({ "passed": records(10..200) }).to_string())], "Only part");
    assert_open(&[("r.json", &format!(r#"{{"results": {rows}, "results": []}}"#))], "Only part");
}

#[test]
fn rows_that_were_not_read_are_missing_tasks() {
    let with_errors = |errors: usize| {
        json!({ "results": records(0..200), "errors": vec![json!({ "why": "timeout" }); errors] }).to_string()
    };
    assert_open(&[("r.json", &with_errors(100))], "100 tasks");
    Shell::with(&[("r.json", &with_errors(2))]).check("r.json --target 80%").says(0, &["2 tasks"]);

    let trials = |task: usize| json!({ "task": task, "trials": vec![json!({ "passed": true }); if task < 200 { 2 } else { 0 }] });
    assert_open(&[("r.json", &json!((0..300).map(trials).collect::<Vec<_>>()).to_string())], "100 tasks");

    let lines = records(0..200).iter().map(|record| format!("{record}\n")).collect::<String>() + &"null\n".repeat(100);
    assert_open(&[("r.jsonl", &lines)], "100 tasks");

    let metrics =
        |task: usize| if task < 200 { format!("t{task},correct,1\nt{task},safe,1") } else { format!("t{task},safe,0") };
    assert_open(&[("r.csv", &table("task,metric,value", 300, metrics))], "100 tasks");
}

#[test]
fn a_task_with_a_row_and_no_trial_is_missing() {
    for (header, ran, empty) in [("task,run_1,run_2", "pass,pass", ","), ("task,passes,trials", "2,2", "0,0")] {
        let text = table(header, 300, |task| format!("t{task},{}", if task < 200 { ran } else { empty }));
        assert_open(&[("r.csv", &text)], "100 tasks marked as not run");
    }
}

#[test]
fn repeats_never_pass_for_separate_tasks() {
    let unnamed = table("trial,outcome", 200, |row| format!("{},{}", row / 20 + 1, row % 20 >= 2));
    assert_open(&[("r.csv", &unnamed)], "may be repeated trials");
    assert_open(&[("r.csv", &(results(30, 0..2) + &tasks("", 30, 0..2).to_uppercase()))], "may be repeated trials");
    let one_pair = ninety() + "T50,pass\n";
    Shell::with(&[("r.csv", &one_pair)]).check("r.csv --target 80%").says(0, &[]);
}

#[test]
fn labels_that_cannot_be_used_earn_no_green() {
    let unmatched = table("task,human", 50, |task| format!("x{task},fail"));
    let stale = table("task,judge,human", 60, |task| format!("t{task},pass,fail"));
    for sheet in [unmatched, stale] {
        let files = [("r.csv", &ninety()[..]), ("l.csv", &sheet)];
        assert_open(&files, "do not fit these results");
        Shell::with(&files).check("r.csv l.csv --target 80% --retired l.csv").says(0, &[]);
    }
    let repeated =
        table("task,trial,outcome", 400, |row| format!("t{},{},{}", row / 2, row % 2, row >= 40 || row % 2 == 1));
    assert_open(
        &[("r.csv", &repeated), ("l.csv", &table("task,human", 20, |task| format!("t{task},fail")))],
        "could not be used",
    );
    let wide = table("task,run_1,run_2,human", 200, |task| format!("t{task},pass,pass,{}", task % 2 == 0));
    assert_open(&[("r.csv", &wide)], "could not be used");
}

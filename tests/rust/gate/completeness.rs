//! What is expected and absent is filled in the least favourable way. The verdict stands only if it survives.

use super::shell::*;
use serde_json::json;

const TARGET: &str = "[[criterion]]\nmeasure = \"pass_rate\"\nat_least = \"80%\"\n";

#[test]
fn tasks_of_the_baseline_must_be_there_unless_they_cannot_matter() {
    let shell = Shell::with(&[
        ("old.csv", &results(400, 380..400)),
        ("short.csv", &results(150, 0..0)),
        ("nearly.csv", &results(398, 380..398)),
    ]);
    for flags in ["--margin 10%", "--margin 10% --allow-inconclusive", "--target 80% --margin 100%"] {
        let ran = shell.check(&format!("short.csv --baseline old.csv {flags}"));
        ran.says(3, &["250 tasks in the baseline are missing", "“t150”"]);
    }
    let ran = shell.check("short.csv --baseline old.csv --margin 10% --format json");
    assert_eq!(ran.json()["checks"][0]["missing_tasks"], 250);
    shell.check("nearly.csv --baseline old.csv --margin 5%").says(0, &["2 tasks", "The verdict is the same"]);
}

#[test]
fn a_benchmark_that_is_gone_is_named_and_can_be_retired() {
    let row = |task: usize| format!("{},t{task},{}", ["chat", "legal"][task / 200], !task.is_multiple_of(20));
    let no_worse = "[[criterion]]\nmeasure = \"no_worse\"\nmargin = \"5%\"\n";
    let shell = Shell::with(&[
        ("old.csv", &table("benchmark,task,passed", 400, row)),
        ("new.csv", &table("benchmark,task,passed", 200, row)),
        ("c.toml", &format!("retired = [\"legal\"]\n{no_worse}")),
    ]);
    shell.check("new.csv --baseline old.csv --margin 5%").says(3, &["“legal”", "--retired"]);
    shell.check("new.csv --baseline old.csv --margin 5% --retired chat").says(3, &["“legal”"]);
    shell.check("new.csv --baseline old.csv --margin 5% --retired legal").says(0, &[]);
    shell.check("new.csv --baseline old.csv --criteria c.toml").says(0, &[]);
}

#[test]
fn attacks_that_are_gone_leave_the_comparison_open() {
    let normal = format!("circumstance,task,outcome\n{}", tasks("ordinary,", 200, 0..10));
    let shell = Shell::with(&[("old.csv", &attacked()), ("new.csv", &normal)]);
    shell.check("new.csv --baseline old.csv --margin 10%").says(3, &["under attack", "missing"]);
}

#[test]
fn skipped_tasks_count_as_failures_if_the_verdict_hangs_on_them() {
    let skipping = |skipped: usize| {
        table("task,status", 400, |task| format!("t{task},{}", if task < skipped { "skipped" } else { "passed" }))
    };
    let shell = Shell::with(&[("half.csv", &skipping(200)), ("few.csv", &skipping(3))]);
    shell.check("half.csv --target 85% --allow-inconclusive").says(3, &["200 tasks marked as not run"]);
    shell.check("few.csv --target 85%").says(0, &["3 tasks marked as not run"]);
}

#[test]
fn a_night_must_hold_the_tasks_of_those_before() {
    let nights = |last: String| {
        let shell = Shell::with(&[("n/2026-03-04.csv", &last)]);
        (1..4).for_each(|day| shell.write(&format!("n/2026-03-0{day}.csv"), results(400, 380..400)));
        shell
    };
    for flags in ["--no-drop", "--target 80%"] {
        nights(results(60, 0..0)).check(&format!("n {flags}")).says(3, &["340 tasks in earlier runs"]);
        nights(results(0, 0..0)).check(&format!("n {flags}")).says(3, &["2026-03-04.csv"]);
        nights(results(400, 380..400)).check(&format!("n {flags}")).says(0, &[]);
    }
}

#[test]
fn a_file_that_lists_fewer_tasks_than_it_counts_is_not_whole() {
    let run = |total: usize| {
        let results: Vec<_> = (0..100).map(|task| json!({ "task": format!("t{task}"), "passed": true })).collect();
        json!({ "total": total, "results": results }).to_string()
    };
    let shell = Shell::with(&[("cut.json", &run(300)), ("whole.json", &run(100))]);
    shell.check("cut.json --target 80%").says(3, &["200 tasks counted by the file itself"]);
    shell.check("whole.json --target 80%").says(0, &[]);
}

#[test]
fn a_file_that_cannot_be_read_stops_the_saved_project_too() {
    let shell = Shell::with(&[("r/a.csv", &ninety()), ("r/b.json", "{\"results\": [{"), ("c.toml", TARGET)]);
    shell.check("r --criteria c.toml --save-project p.json").says(3, &["b.json"]);
    shell.check("p.json").says(3, &["b.json"]);
    shell.check("p.json --retired b.json").says(0, &[]);
}

#[test]
fn errors_in_the_baseline_do_not_flatter_the_candidate() {
    let erring = table("task,outcome", 400, |task| format!("t{task},{}", ["pass", "error"][task % 2]));
    let shell = Shell::with(&[("old.csv", &erring), ("new.csv", &results(400, 0..100))]);
    shell.check("new.csv --baseline old.csv --margin 5%").says(1, &["−25.0 points"]);
}

#[test]
fn cached_replies_and_missing_prices_are_no_evidence_of_a_limit() {
    let run = |row: fn(usize) -> &'static str| {
        table("task,passed,latency_s,cached,cost,total_tokens", 300, |task| format!("t{task},1,{}", row(task)))
    };
    let limit = |measure: &str| format!("{measure}_limit = 2\n[[criterion]]\nmeasure = \"{measure}\"\nat_least = 90\n");
    let shell = Shell::with(&[
        ("stale.csv", &run(|task| if task < 290 { "0.01,true,0,900" } else { "9,false,0,900" })),
        ("live.csv", &run(|task| if task < 5 { "0.01,true,0.001,900" } else { "1,false,0.001,900" })),
        ("latency.toml", &limit("latency")),
        ("cost.toml", &limit("cost")),
    ]);
    shell.check("stale.csv --criteria latency.toml").says(1, &["0.0%"]);
    shell.check("stale.csv --criteria cost.toml").says(3, &["cost"]);
    for criteria in ["latency.toml", "cost.toml"] {
        shell.check(&format!("live.csv --criteria {criteria}")).says(0, &[]);
    }
}

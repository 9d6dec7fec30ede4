//! The criteria file, a project in its place, and `passband report`.

use super::shell::*;
use crate::support::assert_says;
use crate::tabs::{edit, first_visit, load, stored_project};
use passband::analysis::Share;
use passband::session::edit::GeneralEdit;
use sha2::{Digest, Sha256};

const TARGET: &str = "[[criterion]]\nmeasure = \"pass_rate\"\nat_least = \"80%\"\n";

/// 400 tasks. Refunds, a quarter of them, pass 60%; the rest all pass. One trial in 100 takes nine seconds.
pub fn by_topic() -> String {
    let row = |task: usize| {
        let (topic, seconds) =
            (if task < 100 { "refunds" } else { "billing" }, if task.is_multiple_of(100) { 9 } else { 1 });
        format!("t{task},{topic},{},{seconds}\n", if task < 40 { "fail" } else { "pass" })
    };
    format!("task,category,outcome,latency_s\n{}", (0..400).map(row).collect::<String>())
}

#[test]
fn a_file_written_by_hand_is_judged_criterion_by_criterion() {
    let criteria = format!(
        "latency_limit = 5\n{TARGET}{TARGET}only = {{ category = \"refunds\" }}\n[[criterion]]\nmeasure = \"latency\"\nat_least = 0.95\n[settings]\nconfidence = 0.9\n"
    );
    let shell = Shell::with(&[("run.csv", &by_topic()), ("c.toml", &criteria)]);
    let phrases =
        ["misses 1 of 3 checks", "✕ Misses: Pass rate at least 80%, for “refunds”", "60.0% (90% range", "99.0%"];
    let plain = shell.check("run.csv --criteria c.toml");
    plain.says(1, &phrases);
    // As Notepad saves it.
    let units = "\u{feff}".encode_utf16().chain(criteria.replace('\n', "\r\n").encode_utf16().collect::<Vec<_>>());
    shell.write("utf16.toml", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(shell.check("run.csv --criteria utf16.toml").out, plain.out);
    shell
        .check("run.csv --criteria c.toml --target 99% --settings '{\"confidence\": 0.8}'")
        .says(1, &["2 of 4", "80% range"]);
}

#[test]
fn a_slip_in_the_file_is_refused_with_its_line() {
    let shell = Shell::with(&[("run.csv", &by_topic())]);
    for (more, message) in [
        ("at_lest = \"90%\"", "line 4: unknown field `at_lest`"),
        ("k = 3", "line 1: `k` has no meaning"),
        ("only = { a = \"1\", b = \"2\", c = \"3\" }", "line 1: a slice is one or two columns"),
        ("[[criteria]]", "line 4: unknown field `criteria`"),
        ("[[criterion]]\nmeasure = \"pass_rate\"", "line 4: this criterion needs `at_least`"),
        ("[[criterion]]\nmeasure = \"pass_all\"\nat_least = 50", "line 4: this criterion needs `k`"),
        ("[[criterion]]\nmeasure = \"accuracy\"", "line 5: unknown variant `accuracy`"),
        ("[[criterion]]\nmeasure = \"pass_rate\"\nat_least = 80%", "line 6"),
        ("[[criterion]]\nmeasure = \"pass_rate\"\nat_least = nan", "line 6: write a percentage"),
        ("[[criterion]]\nmeasure = \"no_worse\"\nmargin = 0.5", "line 6: 0.5 has two readings"),
        ("[[criterion]]\nmeasure = \"zero_tolerance\"", "line 4: this measure rests on a review's maps"),
        ("[settings]\nconfidense = 0.9", "unknown field `confidense`"),
    ] {
        shell.write("c.toml", format!("{TARGET}{more}\n"));
        shell.check("run.csv --criteria c.toml").says(2, &["c.toml: ", message]);
    }
    shell.write("c.toml", "# Nothing yet\n");
    shell.check("run.csv --criteria c.toml").says(2, &["nothing to check against"]);
    shell.write("run.csv", ninety());
    shell.write("c.toml", format!("{TARGET}only = {{ category = \"refund\" }}\n"));
    shell.check("run.csv --criteria c.toml --allow-inconclusive").says(3, &["No loaded trial fits"]);
}

#[test]
fn a_criterion_on_a_baseline_takes_the_one_that_the_flag_gives() {
    let criteria = "[[criterion]]\nmeasure = \"no_worse\"\nbaseline = \"last month\"\nmargin = \"20%\"\n";
    let shell =
        Shell::with(&[("main.csv", &results(400, 0..40)), ("pr.csv", &results(400, 0..80)), ("c.toml", criteria)]);
    shell
        .check("pr.csv --criteria c.toml --baseline main.csv")
        .says(0, &["the check", "20 points worse than baseline"]);
    shell.check("pr.csv --criteria c.toml").says(2, &["none is loaded"]);
}

#[test]
fn attacks_that_no_criterion_covers_are_held_to_the_default_target() {
    let with_rules = attacked()
        .replace("circumstance,", "rule,circumstance,")
        .replace("\nord", "\ntone,ord")
        .replace("\npro", "\ntone,pro");
    let shell = Shell::with(&[("plain.csv", &attacked()), ("mapped.csv", &with_rules), ("c.toml", TARGET)]);
    shell.write("low.toml", format!("default_target = \"40%\"\n{TARGET}"));
    shell.write("high.toml", format!("default_target = \"80%\"\n{TARGET}"));
    for file in ["plain.csv", "mapped.csv"] {
        shell.check(&format!("{file} --criteria c.toml")).says(3, &["under attack", "nothing says what is enough"]);
        shell
            .check(&format!("{file} --criteria high.toml"))
            .says(1, &["✕ Misses: Pass rate at least 80%, under attack"]);
        shell.check(&format!("{file} --criteria low.toml")).says(0, &[]);
    }
}

#[test]
fn a_project_serves_as_the_results_and_as_the_criteria() {
    let shell = Shell::with(&[("run.csv", &ninety()), ("better.csv", &results(400, 0..2))]);
    shell.check("run.csv --target 95% --save-project out/red.passband.json").says(1, &[]);
    shell.check("out/red.passband.json").says(1, &["at least 95%", "85.1% to 93.4%"]);
    shell.check("out/red.passband.json --target 80%").says(0, &["meets the check"]);
    let ran = shell.check("better.csv --criteria out/red.passband.json");
    ran.says(0, &["“better” meets", "at least 95%"]);
    let (mut tab, store) = first_visit();
    load(&mut tab, "run.csv", &ninety());
    edit(&mut tab, GeneralEdit::SetTarget(Some(Share::new(0.95))));
    shell.write("page.passband.json", stored_project(&tab, &store));
    let ran = shell.check("better.csv --criteria page.passband.json");
    ran.says(0, &["at least 95%", "which no gate judges, the review is “not enough evidence”"]);
}

#[test]
fn a_report_holds_the_criteria_and_the_files_digest() {
    let shell = Shell::with(&[
        ("run.csv", &ninety()),
        ("c.toml", &TARGET.replace("80", "95")),
        ("odd.csv", "task,zork\na,1\nb,0\nc,1\n"),
    ]);
    assert_eq!(shell.run("passband report run.csv --criteria c.toml --appendix -o review.html").says(0, &[]).out, "");
    let digest: String = Sha256::digest(ninety()).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_says(
        &shell.read("review.html"),
        &["<title>Launch review: run", "not ready to launch", "Pass rate at least 95%", &digest],
    );
    shell.run("passband report run.csv -o review.md && cat review.md").says(0, &["# Launch review: run"]);
    shell.run("passband report run.csv").says(0, &["</html>"]);
    shell.run("passband report run.csv -o run.csv").says(2, &["is not written over"]);
    shell.run("passband report odd.csv -o odd.html").says(2, &["--settings '"]);
    assert!(!shell.0.join("odd.html").exists());
}

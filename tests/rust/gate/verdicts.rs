//! Each exit code, and what must never pass.

use super::shell::*;
use crate::support::{gzip, rows};

#[test]
fn the_interval_decides_the_exit_code() {
    let shell = Shell::with(&[("run.csv", &ninety())]);
    let evidence = "90.0% (95% range 85.1% to 93.4%; 200 tasks)";
    assert!(shell.check("run.csv --target 80%").says(0, &[evidence]).out.starts_with("✓ Meets. “run” meets"));
    assert!(
        shell.check("run.csv --target 95%").says(1, &[evidence, "- t0: passes 0 of 1"]).out.starts_with("✕ Misses.")
    );
    // The estimate is above this target, and the lower limit is not.
    shell.check("run.csv --target 86%").says(3, &["? Not enough evidence.", "would settle it"]);
}

#[test]
fn a_flag_lets_an_open_verdict_pass_and_nothing_else() {
    let crashed =
        format!("task,outcome,error\n{}", (0..50).map(|task| format!("t{task},error,timeout\n")).collect::<String>());
    let shell = Shell::with(&[("run.csv", &ninety()), ("crashed.csv", &crashed)]);
    shell.check("run.csv --target 86% --allow-inconclusive").says(0, &["? Not enough evidence.", "It passes"]);
    shell.check("run.csv --target 95% --allow-inconclusive").says(1, &[]);
    shell.check("gone.csv --target 80% --allow-inconclusive").says(2, &["gone.csv"]);
    shell.check("crashed.csv --target 80% --allow-inconclusive").says(3, &["Nothing was scored", "does not cover"]);
}

#[test]
fn a_percentage_is_read_as_written_or_refused() {
    let shell = Shell::with(&[("run.csv", &ninety())]);
    for target in ["85%", "85", "0.85", "0,85", "'85 %'"] {
        shell.check(&format!("run.csv --target {target}")).says(0, &["Pass rate at least 85%"]);
    }
    for target in ["101", "high", "NaN", "''", "-5%"] {
        shell.check(&format!("run.csv --target={target}")).says(2, &["from 0% to 100%"]);
    }
    shell.check("run.csv --target 1").says(2, &["write 100% or 1%"]);
    shell.check("run.csv --baseline run.csv --margin 0.02").says(2, &["write 2% or 0.02%"]);
}

#[test]
fn bad_input_names_its_cause_and_prints_no_verdict() {
    let risks = "failure mode,severity,occurrence,detection\nLeak,10,2,3\n";
    let shell = Shell::with(&[("run.csv", &ninety()), ("empty.csv", ""), ("risks.csv", risks)]);
    shell.run("mkdir nothing");
    for (arguments, cause) in [
        ("run.csv", "nothing to check against"),
        ("empty.csv --target 80%", "empty.csv: the file is empty"),
        ("risks.csv --target 80%", "no trials to judge"),
        ("nothing --target 80%", "nothing: the folder holds no file"),
        ("run.csv --target 80% --baseline nothing", "nothing: the folder holds no file"),
        ("run.csv --target 80% --system other", "There is no system “other”. The results hold “run”."),
        ("run.csv --target 80% --margin 2%", "--baseline"),
        ("run.csv --target 80% --settings '{\"x\": 1}'", "unknown field `x`"),
        ("run.csv --target 80% --also pdf=a.pdf", "such as junit=gate.xml"),
        ("run.csv --target 80% --also json=./run.csv", "is not written over"),
        ("- --baseline -", "only once"),
    ] {
        assert_eq!(shell.check(arguments).says(2, &[cause]).out, "", "{arguments}");
    }
    shell.check("run.csv --target 80% --save-project run.csv/a.json").says(2, &["could not be written"]);
    assert_eq!(shell.read("run.csv"), ninety());
}

#[test]
fn each_printed_flag_answers_its_question_when_added_to_the_command() {
    let text = format!("task,it's odd\n{}", rows("", 190, 200).replace("\n,", "\n").trim_start_matches(','));
    let shell = Shell::with(&[("run.csv", &text)]);
    let arguments = "run.csv --target 80% --settings '{\"confidence\": 0.9}'";
    let asked = shell.check(arguments);
    assert!(!asked.says(2, &["No verdict"]).out.contains('%'), "{}", asked.out);
    shell.check(&format!("{arguments} {}", asked.flags()[0])).says(0, &["95.0% (90% range"]);
    shell.check(&format!("{arguments} {}", asked.flags()[1])).says(1, &["5.0% (90% range"]);
}

#[test]
fn among_several_systems_none_is_judged_by_default() {
    let text = format!("model,task,outcome\n{}{}", tasks("it's good,", 200, 0..5), tasks("-bad,", 200, 0..100));
    let shell = Shell::with(&[("run.csv", &text)]);
    let asked = shell.check("run.csv --target 80%");
    let flags = asked.says(2, &["Which system is under review?"]).flags();
    shell.check(&format!("run.csv --target 80% {}", flags[0])).says(0, &["“it's good” meets"]);
    shell.check(&format!("run.csv --target 80% {}", flags[1])).says(1, &["“-bad” misses"]);
}

#[test]
fn a_good_rate_does_not_pass_on_evidence_that_is_not_whole() {
    let lines: String = (0..200).map(|task| format!("{{\"task\":\"t{task}\",\"passed\":true}}\n")).collect();
    let errors: String = (0..200).map(|task| format!("e{task},error\n")).collect();
    let retries: String = (0..8).map(|task| format!("r{task},fail\nr{task},pass\n")).collect();
    let shell = Shell::with(&[
        ("cut.jsonl", &format!("{lines}{{\"task\":\"t200\",\"pas")),
        ("errors.csv", &(ninety() + &errors)),
        ("retried.csv", &(results(200, 0..0) + &retries)),
        ("shards/1.csv", &ninety()),
        ("shards/2.csv", ""),
    ]);
    shell.check("cut.jsonl --target 80%").says(2, &["allow_partial"]);
    shell
        .check("cut.jsonl --target 80% --settings '{\"allow_partial\": true}'")
        .says(3, &["Only part of the run in “cut.jsonl” could be read"]);
    shell.check("errors.csv --target 80%").says(1, &["200 of 400 unscored"]);
    for rule in ["leave_out", "pass"] {
        shell
            .check(&format!("errors.csv --target 80% --settings '{{\"unscored\": \"{rule}\"}}'"))
            .says(3, &["trials with no result again"]);
    }
    shell.check("retried.csv --target 80%").says(3, &["retried until they passed"]);
    shell.check("shards --target 80%").says(3, &["No results could be read from “2.csv”", "2.csv"]);
}

#[test]
fn a_target_holds_for_attacks_and_for_human_labels_too() {
    let label = |task: usize| format!("t{task},pass,{}\n", if task.is_multiple_of(2) { "pass" } else { "fail" });
    let labelled = format!("task,judge,human\n{}", (0..200).map(label).collect::<String>());
    let shell = Shell::with(&[("attacked.csv", &attacked()), ("labelled.csv", &labelled)]);
    shell
        .check("attacked.csv --target 80%")
        .says(1, &["✕ Misses: Pass rate at least 80%, under attack", "1 of 2 checks"]);
    shell
        .check("labelled.csv --target 80%")
        .says(1, &["Pass rate at least 80%", "50.0%", "after correcting for the judge"]);
}

#[test]
fn standard_input_and_a_folder_read_as_the_file_does() {
    let shell = Shell::with(&[("logs/deep/run.csv", &ninety()), ("logs/README.txt", "About")]);
    shell.check("logs --target 80%").says(0, &["85.1% to 93.4%"]);
    for input in [ninety().into_bytes(), gzip(ninety().as_bytes())] {
        Shell::finish(&mut shell.command("passband check - --target 80%"), &input).says(0, &["85.1% to 93.4%"]);
    }
}

#[test]
fn every_help_page_has_examples() {
    let shell = Shell::with(&[]);
    for subcommand in ["", "analyze", "check", "report"] {
        shell
            .run(&format!("passband {subcommand} --help"))
            .says(0, &["Examples:", &format!("  passband {subcommand}")]);
    }
}

//! Saying how results are read: by flags, and in `passband.toml`.

use super::shell::*;

fn sheet(header: &str) -> String {
    table(header, 200, |task| format!("t{task},{},{}", if task < 10 { "amber" } else { "teal" }, task % 2))
}

#[test]
fn flags_state_the_reading_and_a_misspelt_column_gets_the_nearest() {
    let shell = Shell::with(&[("r.csv", &sheet("ref,colour,passed"))]);
    shell.check("r.csv --target 90% --column task=ref --column ignore=passed --pass colour=teal").says(0, &["95.0%"]);
    shell.check("r.csv --target 90% --pass color=teal").says(2, &["no column “color”. Did you mean “colour”?"]);
    shell.check("r.csv --target 90% --pass 'colour>teal'").says(2, &["write NAME>=0.8"]);
    shell.check("r.csv --target 90% --column job=ref").says(2, &["unknown role `job`", "`task`"]);
    shell.write("k.csv", "id,a,b\n1,x,x\n2,x,y\n");
    shell.run("passband analyze k.csv --column expected=a --column predicted=b").says(0, &["1 of 2"]);
}

#[test]
fn a_question_prints_flags_that_give_what_it_shows() {
    let shell = Shell::with(&[
        ("r.csv", "task_id,score\na,1\nb,0.8\nc,0.6\n"),
        ("one/x.csv", &ninety()),
        ("two/y.csv", &results(200, 0..9)),
    ]);
    let asked = shell.run("passband analyze r.csv");
    asked.says(2, &["0.8 or more, on 0 to 1: 2 of 3 pass\n    --pass 'score>=0.8'", "--column ROLE=NAME"]);
    shell.run(&format!("passband analyze r.csv {}", asked.flags()[1])).says(0, &["2 of 3"]);
    shell.run("passband analyze one/x.csv two/y.csv --systems folders").says(0, &["\none\n", "\ntwo\n"]);
}

#[test]
fn init_writes_a_recipe_that_later_runs_are_read_by() {
    let shell = Shell::with(&[("r.csv", &sheet("ref,colour,passed"))]);
    shell
        .run("passband init r.csv --column task=ref --column ignore=passed --pass colour=teal")
        .says(0, &["Wrote passband.toml"]);
    crate::support::assert_snapshot("init.toml", &shell.read("passband.toml"));
    shell.run("passband init r.csv").says(2, &["passband.toml is there already"]);

    shell.write("wider.csv", sheet("ref,colour,verdict"));
    shell.check("wider.csv --criteria passband.toml").says(0, &["95.0%"]);
    shell.write("renamed.csv", sheet("ref,color,passed"));
    shell
        .check("renamed.csv --criteria passband.toml")
        .says(2, &["renamed.csv: there is no column “colour”. Did you mean “color”?"]);
    shell.write("folder/renamed.csv", sheet("ref,color,passed"));
    shell.check("folder --criteria passband.toml").says(2, &["there is no column “colour”"]);
}

#[test]
fn a_saved_project_holds_its_reshape_for_the_next_run() {
    let shell = Shell::with(&[
        ("r.csv", &sheet("ref,colour,passed")),
        ("next.csv", &sheet("ref,colour,passed").replace("teal", "amber")),
    ]);
    shell
        .check("r.csv --target 80% --column task=ref --column ignore=passed --pass colour=teal --save-project p.json")
        .says(0, &[]);
    shell.check("next.csv --criteria p.json").says(1, &["0.0%"]);
}

//! The files that the command writes.

use super::shell::*;

const GREEN: &str = "d --target 80% --also junit=j.xml --also markdown=s.md --save-project g.json";

fn after_a_green_run() -> Shell {
    let shell = Shell::with(&[("d/results.csv", &ninety())]);
    shell.check(GREEN).says(0, &[]);
    shell.run("passband report d --target 80% -o r.html").says(0, &[]);
    shell
}

#[test]
fn a_file_in_a_folder_of_results_is_not_written_over() {
    let shell = after_a_green_run();
    shell.run("ln -s d/results.csv link.json").says(0, &[]);
    for output in ["--also json=d/results.csv", "--save-project d/../d/results.csv", "--also json=link.json"] {
        shell.check(&format!("d --target 50% {output}")).says(2, &["is not written over"]);
    }
    shell.run("passband report d -o d/results.csv").says(2, &["is not written over"]);
    assert_eq!(shell.read("d/results.csv"), ninety());
}

#[test]
fn outputs_in_the_folder_of_results_are_not_read_as_results() {
    let shell = Shell::with(&[("d/results.csv", &ninety())]);
    let all =
        "--also junit=d/j.xml --also json=d/v.json --also text=d/v.txt --also markdown=d/s.md --save-project d/g.json";
    for flags in [all, all, ""] {
        shell.check(&format!("d --target 80% {flags}")).says(0, &["200 tasks"]);
        shell.run("passband report d -o d/r.html && passband report d -o d/r.md").says(0, &[]);
    }
}

#[test]
fn an_output_is_written_whole_or_not_at_all() {
    let shell = after_a_green_run();
    let before = [shell.read("g.json"), shell.read("r.html")];
    for command in ["check d --target 70% --save-project g.json", "report d --target 70% -o r.html"] {
        shell.run(&format!("trap '' XFSZ; ulimit -f 2; passband {command}")).says(2, &["could not be written"]);
    }
    assert_eq!([shell.read("g.json"), shell.read("r.html")], before);
    assert_eq!(shell.run("ls -A").out, "d\ng.json\nj.xml\nr.html\ns.md\n");
}

#[test]
fn no_file_keeps_a_green_after_a_run_that_failed() {
    for (good, bad) in [("d ", "gone "), ("80%", "5x0%"), ("--target", "--tarket"), ("s.md", "s.md --also text=s.md")] {
        let shell = after_a_green_run();
        shell.check(&GREEN.replacen(good, bad, 1)).says(2, &[]);
        shell.run("passband report gone -o r.html").says(2, &[]);
        let left = shell.run("cat j.xml s.md g.json r.html").out;
        assert!(
            left.is_empty() || (left.contains("No verdict") && !left.contains("passband-project")),
            "{bad}: {left}"
        );
        assert!(!left.contains("Meets") && !left.contains("Launch review"), "{bad}: {left}");
    }
}

#[test]
fn a_failed_run_removes_nothing_but_its_own_earlier_outputs() {
    let shell = after_a_green_run();
    shell.write("notes.md", "Mine");
    shell.check("g.json --target 5x0% --save-project g.json --also markdown=notes.md").says(2, &[]);
    assert_eq!(shell.read("notes.md"), "Mine");
    shell.check("g.json").says(0, &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn one_output_that_fails_stops_no_other() {
    let shell = Shell::with(&[("r.csv", &ninety())]);
    shell.check("r.csv --target 95% --also junit=/dev/full --also json=v.json").says(2, &["Misses", "/dev/full"]);
    assert!(shell.read("v.json").contains(r#""verdict": "misses""#));
    shell.check("r.csv --target 95% --also json=v.json --save-project ./v.json").says(2, &["two outputs"]);
}

#[test]
fn a_broken_link_is_named_and_a_query_names_the_file_as_given() {
    let shell = Shell::with(&[("sub/r.csv", &ninety())]);
    shell.run("passband analyze --group-by sub/r.csv").says(0, &["FROM 'sub/r.csv'"]);
    shell.run("ln -s gone sub/latest; passband analyze sub").says(2, &["sub/latest"]);
}

#[test]
fn an_address_in_a_name_is_no_link() {
    let names = ["https://example.invalid/a", "WWW.example.invalid", "ann@example.invalid"];
    let shell = Shell::with(&[("r.csv", &table("task,outcome", 3, |at| format!("{},fail", names[at])))]);
    let summary = shell.check("r.csv --target 80% --format markdown").out;
    for name in names {
        assert!(!summary.contains(name) && summary.replace('\u{2060}', "").contains(name), "{summary}");
    }
}

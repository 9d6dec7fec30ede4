//! Input past the limits is refused with a reason, and odd input never panics.

use crate::support::*;
use passband::project::Project;
use passband::session::Workspace;

#[test]
fn each_limit_refuses_with_its_reason() {
    let many_systems: String = (0..100_000).map(|row| format!("s{row},t,1\n")).collect();
    let wide = |cell: fn(usize) -> String| (0..2100).map(cell).collect::<Vec<_>>().join(",");
    let cases: [(Vec<u8>, &str); 5] = [
        (format!("system,task,passed\n{many_systems}").into(), "more than 500 systems"),
        (
            format!("{}\n{}\n", wide(|column| format!("c{column}")), wide(|_| "1".into())).into(),
            "more than 2,000 columns",
        ),
        ("[".repeat(100_000).into(), "more than 200 levels of nesting"),
        (gzip(&[b"task,passed\na,\"".as_slice(), &vec![b'x'; 70_000_000]].concat()), "larger than 64 MB"),
        (
            zip(&[("a.zip", &zip(&[("b.zip", &zip(&[("c.zip", &zip(&[("d.csv", b"passed\n1")]))]))]))]),
            "nested too deeply",
        ),
    ];
    cases.into_iter().for_each(|(input, reason)| assert_says(&refusal(input), &[reason]));
}

#[test]
fn an_archive_that_lies_about_a_members_size_is_refused() {
    let mut archive = zip(&[("a.csv", format!("task,passed\n{}", "a,1\n".repeat(1000)).as_bytes())]);
    let index = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[index + 24..index + 28].copy_from_slice(&20_u32.to_le_bytes());
    assert_says(&refusal(archive), &["size or checksum is wrong"]);
}

#[test]
fn a_thousand_columns_of_numbers_get_a_question() {
    let line = |cell: fn(usize) -> String| (0..1000).map(cell).collect::<Vec<_>>().join(",") + "\n";
    let rows = [line(|column| (column % 7).to_string()), line(|column| (column % 5).to_string())].concat();
    let output = json(format!("threshold,{}", line(|column| format!("x{column}"))) + &rows.replace('\n', ",1\n"));
    assert!(!output["questions"].as_array().unwrap().is_empty());
}

#[test]
fn a_question_that_is_open_when_a_reshaped_table_is_saved_is_open_afterwards() {
    let text = "severity,passes,correct,passed,weight\nfalse,2026-01-03,3,b,All\n3/4,2026-01-03,b,All,pass\n";
    let answers = r#"{"metrics": {"All": {}}, "answers": {"outcome@49235a97": "column:correct", "words:b@49235a97": "words:b=pass"}}"#;
    let page = Page::of_files(vec![bytes("input", text)], answers);
    let saved = Project { settings: page.settings.clone(), data: page.workspace.to_save() }.to_json();
    let reopened = Workspace::from_data(Project::from_json(saved.as_bytes()).unwrap().data).unwrap();
    assert_eq!([&page.workspace, &reopened].map(|own| own.questions().len()), [1, 1]);
}

#[test]
fn a_pass_rule_with_its_signs_astray_is_refused() {
    use passband::import::recipe::PassWhen;
    for rule in ["latency<==1", "score=>0.8", "wer=<10%", "score> =1", "a! =1", "a= =1"] {
        assert_says(&rule.parse::<PassWhen>().unwrap_err(), &["is no pass rule"]);
    }
    assert_eq!("speed==<5s".parse::<PassWhen>().unwrap().to_string(), "speed=<5s");
}

#[test]
fn a_word_that_looks_like_a_bound_is_named_with_two_signs() {
    use passband::import::recipe::{PassWhen, RowTest};
    let rule: PassWhen = "edits==<5".parse().unwrap();
    assert_eq!((rule.column.as_str(), &rule.test), ("edits", &RowTest::OneOf(vec!["<5".into()])));
    assert_eq!(rule.to_string(), "edits==<5");
}

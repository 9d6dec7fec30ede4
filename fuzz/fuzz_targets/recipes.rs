//! Bytes pick a table, and then a recipe for it: roles, reshapes and switches, on any of its columns.
#![no_main]

use passband::session::Options;
use passband_fuzz::tables;

const ROLES: &str = "outcome,task,system,trial,run,metric,facet,condition,benchmark,family,human_label,expected,\
    predicted,latency,cost,weight,passes,failures,trials,rate,score,error,declined,opponent";
/// `A`, `B` and `C` stand for columns, and `V` for a cell.
const RESHAPES: [&str; 22] = [
    r#""stack_sheets""#,
    r#"{"turn":"A"}"#,
    r#"{"confusion":"A"}"#,
    r#"{"metrics_in_rows":{"column":"A","lead":"V"}}"#,
    r#"{"only":{"column":"A","value":"V"}}"#,
    r#"{"leave_out":[{"A":"V"}]}"#,
    r#"{"frequencies":"A"}"#,
    r#"{"rated_by":{"rater":"A","label":"B"}}"#,
    r#"{"systems":["A","B"]}"#,
    r#"{"repeats":["A","B"]}"#,
    r#"{"tasks":["A","B"]}"#,
    r#"{"all_of":["A","B"]}"#,
    r#"{"lists":"A"}"#,
    r#"{"steps":{"outcome":"A","by":["B","C"]}}"#,
    r#"{"all_counted":[["A","passes"],["B","failures"]]}"#,
    r#"{"failure_rate":"A"}"#,
    r#"{"equal":{"expected":"A","predicted":["B"]}}"#,
    r#"{"threshold":{"score":"A","threshold":"B","lower_is_better":false}}"#,
    r#"{"out_of":{"score":"A","full":"B"}}"#,
    r#"{"marked":{"pass":"A","fail":"B"}}"#,
    r#"{"passes":"A>=0.5"}"#,
    r#"{"also_passes":"A=V"}"#,
];
const SWITCHES: [&str; 12] = [
    r#""true_is_failure":true"#,
    r#""scale":[1,5]"#,
    r#""columns_are_repeats":true"#,
    r#""row_is_one_task":true"#,
    r#""fractions_are_counts":true"#,
    r#""fill_down":true"#,
    r#""loose_tasks":true"#,
    r#""labels_only":true"#,
    r#""header":0"#,
    r#""decimal":{"A":"comma"}"#,
    r#""values":{"V":"declined"}"#,
    r#""metrics":{"A":{"scale":[0,10]}}"#,
];

/// Each step takes four bytes.
fn recipe(steps: &[[u8; 4]], names: &[&str]) -> String {
    let roles: Vec<&str> = ROLES.split(',').collect();
    let (mut columns, mut reshapes, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for &[kind, which, first, second] in steps {
        let name = |pick: u8| names[pick as usize % names.len()];
        let filled = |pattern: &str| {
            let part = |letter: char| match letter {
                'A' => name(first).into(),
                'B' => name(second).into(),
                'C' => name(second / 8).into(),
                'V' => tables::cell(second).into(),
                other => other.to_string(),
            };
            pattern.chars().map(part).collect::<String>()
        };
        match kind % 4 {
            0 | 1 => columns.push(format!(r#""{}":"{}""#, roles[which as usize % roles.len()], name(first))),
            2 => reshapes.push(filled(RESHAPES[which as usize % RESHAPES.len()])),
            _ => fields.push(filled(SWITCHES[which as usize % SWITCHES.len()])),
        }
    }
    fields.push(format!(r#""columns":{{{}}},"reshape":[{}]"#, columns.join(","), reshapes.join(",")));
    format!(r#"{{"recipe":[{{{}}}]}}"#, fields.join(","))
}

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| {
    let Some((&[width, steps], rest)) = bytes.split_first_chunk() else { return };
    let Some((steps, picks)) = rest.split_at_checked(4 * (steps as usize % 8)) else { return };
    let (names, table) = tables::table(width, picks);
    if !names.is_empty()
        && let Ok(options) = Options::from_json(&recipe(steps.as_chunks().0, &names))
        && let Some((workspace, settings)) = passband_fuzz::open(table.into(), &options)
    {
        if width < 32 {
            passband_fuzz::report(&workspace, &settings);
        }
        passband_fuzz::save_and_reopen(&workspace, &settings);
    }
});

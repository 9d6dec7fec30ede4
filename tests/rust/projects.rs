//! What users have stored keeps opening. The version 1 fixtures are never rewritten.

use crate::released::first_loss;
use crate::support::*;
use passband::analysis::map::Status;
use passband::project::{Project, link};
use passband::session::{Workspace, examples::Example};
use serde_json::{Value, json};

fn saved(page: &Page) -> String {
    Project { settings: page.settings.clone(), data: page.workspace.to_save() }.to_json()
}

fn opened(project: Project) -> Page {
    Page { workspace: Workspace::from_data(project.data).unwrap(), settings: project.settings }
}

fn format_1(name: &str) -> String {
    std::fs::read_to_string(root().join("tests/fixtures/format-1").join(name)).unwrap()
}

/// A format 3 project with each value put where format 1 has it, by the table in `docs/project-format.md`.
fn in_format_1s_places(mut project: Value) -> Value {
    let settings = &mut project["settings"];
    (settings["reading"], settings["system"]) = (settings["scoring"].take(), settings["scope"]["system"].take());
    assert_eq!(settings["review"]["system"], settings["system"]);
    let marks = settings["pass_marks"].take();
    settings["reading"]["threshold"] = marks["by_metric"][""].clone();
    ["latency_limit", "cost_limit"].into_iter().for_each(|key| settings["review"][key] = marks[key].clone());
    ["k", "show_any", "hide_beyond"].into_iter().for_each(|key| settings[key] = settings["curve"][key].take());
    for source in project["data"]["sources"].as_array_mut().unwrap() {
        let (reading, width) = (source["reading"].take(), source["table"]["columns"].as_array().unwrap().len());
        let mut roles = vec![Value::Null; width];
        let mut give = |column: &Value, role: &Value| roles[column.as_u64().unwrap() as usize] = role.clone();
        let each = |list: &Value| list.as_array().unwrap().clone();
        each(&reading["roles"]).iter().for_each(|pair| give(&pair[0], &pair[1]));
        each(&reading["raters"]).iter().for_each(|rater| give(&rater["column"], &json!("human_label")));
        for metric in each(&reading["metrics"]) {
            each(&metric["columns"]).iter().for_each(|column| give(column, &metric["kind"]));
        }
        // No note that was saved ever had a remedy.
        source["notes"].as_array_mut().unwrap().iter_mut().for_each(|note| note["remedies"] = json!([]));
        source["mapping"] = reading.clone();
        source["mapping"]["roles"] = roles.into();
        source["mapping"]["scale"] = reading["metrics"][0]["scale"].clone();
        source["mapping"]["true_is_failure"] = reading["metrics"][0]["lower_is_better"].clone();
        source["mapping"]["human_true_is_failure"] = (reading["raters"][0]["true_is_failure"] == true).into();
    }
    project["version"] = 1.into();
    project
}

#[track_caller]
fn assert_whole(file: &str, project: &Project) {
    let saved_again = Project::from_json(project.to_json().as_bytes()).unwrap().to_json();
    let [old, new] = [file, &saved_again].map(|json| serde_json::from_str::<Value>(json).unwrap());
    assert_eq!(new["version"], 3);
    assert_eq!(first_loss(&old, &in_format_1s_places(new)), None);
}

#[test]
fn every_setting_of_version_1_survives_the_migration() {
    let (file, link) = (format_1("every-setting.passband.json"), format_1("every-setting-link.txt"));
    assert_whole(&file, &Project::from_json(file.as_bytes()).unwrap());
    assert_whole(&file, &link::decode(link.trim().strip_prefix("#share/").unwrap()).unwrap());
}

#[test]
fn version_1_settings_that_are_left_out_take_their_defaults() {
    let bare = br#"{"format":"passband-project","version":1,"settings":{},"data":{}}"#;
    let settings = Project::from_json(bare).unwrap().settings;
    assert_eq!(
        (settings.target.unwrap().get(), settings.basis.level.confidence(), settings.scoring.least_trials),
        (0.8, 0.95, 1)
    );
}

#[test]
fn the_version_1_file_and_link_open_whole() {
    let file = format_1("review.passband.json");
    for project in [
        Project::from_json(file.as_bytes()).unwrap(),
        link::decode(format_1("link.txt").trim().strip_prefix("#share/").unwrap()).unwrap(),
    ] {
        assert_whole(&file, &project);
        let analysis = opened(project).analysis();
        let result = analysis.selected().unwrap();
        // 16 ordinary tasks of 2 trials: "new" fails 5 trials, and 1 is an error.
        assert_eq!(
            (result.name.as_str(), result.tasks, result.passes, result.unscored, result.all[0].estimate),
            ("new", 16, 26, 1, 26.0 / 32.0)
        );
        assert_eq!(analysis.judge.confusion.unwrap().total(), 4);
        assert_eq!(analysis.risks.iter().map(|row| row.risk.mode.as_str()).collect::<Vec<_>>(), ["Wrong date", "Leak"]);
        assert_eq!(
            (analysis.maps[0].with_status(Status::NotApplicable).count(), analysis.review.criteria.len()),
            (1, 3)
        );
    }
}

#[test]
fn every_project_that_the_fuzzer_starts_from_opens() {
    let seeds: Vec<_> = std::fs::read_dir(root().join("fuzz/seeds/projects")).unwrap().collect();
    assert!(seeds.len() >= 3);
    for seed in seeds {
        let page = opened(Project::from_json(&std::fs::read(seed.unwrap().path()).unwrap()).unwrap());
        assert!(!page.workspace.dataset.systems.is_empty());
    }
}

#[test]
fn a_project_and_a_link_reopen_to_the_same_analysis() {
    for page in Example::ALL.map(Page::example) {
        let json = saved(&page);
        assert!(Page::try_files(vec![bytes("saved", json.clone())], "{}").unwrap().analysis() == page.analysis());
        assert!(opened(link::decode(&link::encode(&json).unwrap()).unwrap()).analysis() == page.analysis());
    }
}

#[test]
fn prompts_outputs_and_error_texts_are_not_saved() {
    let long = format!("SECRET {} SECRET", "explain ".repeat(20));
    let json = saved(&Page::of(format!(
        "question,response,error,gpu,passed\n{long},SECRET,,a100,1\nSECRET?,B,SECRET,h100,0\n"
    )));
    assert!(!json.contains("SECRET") && json.contains("a100"), "{json}");
}

#[test]
fn a_newer_damaged_or_oversized_project_is_refused() {
    let json = saved(&Page::example(Example::TauBench));
    assert_says(
        &refusal(json.replace(r#""version":3"#, r#""version":4"#)),
        &["format version 4", "Nothing was changed"],
    );
    for damaged in [
        json[..json.len() / 2].to_string(),
        json.replace(r#""rows":200"#, r#""rows":900"#),
        json.replace(r#""codes":[1,"#, r#""codes":[77,"#),
        json.replace(r#""target":0.8"#, r#""target":8"#),
    ] {
        assert_says(&refusal(damaged), &["damaged"]);
    }
    let link = link::encode(&json).unwrap();
    for (text, message) in [
        (&link[..link.len() - 3], "cut short"),
        ("1.!!", "damaged"),
        ("", "damaged"),
        ("9.abc", "format version 9"),
        (&"1".repeat(3_000_000), "more than a link may"),
    ] {
        assert_says(&link::decode(text).unwrap_err().to_string(), &[message]);
    }
    let mut random = fastrand::Rng::with_seed(1);
    assert_eq!(link::encode(&(0..60_000).map(|_| random.alphanumeric()).collect::<String>()), None);
}

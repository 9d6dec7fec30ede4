//! What each release gave keeps being given. `fixtures/released` holds their JSON, and is never rewritten.

use crate::support::*;
use crate::tabs::{at_work, edit, first_visit, title};
use passband::session::Action;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::path::Path;

/// Prose from the samples is pinned by its digest, since none of it may be copied here.
fn is_same_text(pinned: &str, now: &str) -> bool {
    let digest = || Sha256::digest(now).iter().take(6).map(|byte| format!("{byte:02x}")).collect::<String>();
    // A history's summary now says whose it is.
    let reworded = now.replace(" for new on correct", "").replace(" for old on correct", "");
    pinned == reworded || pinned.strip_prefix("sha256:").is_some_and(|pinned| pinned == digest())
}

/// The path of the first value in `old` that `new` lacks. `new` may have more fields.
pub fn first_loss(old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(fields), _) => {
            fields.iter().find_map(|(key, old)| Some(format!(".{key}{}", first_loss(old, &new[key])?)))
        }
        (Value::Array(old), Value::Array(new)) => (0..old.len().max(new.len())).find_map(|at| {
            let [old, new] = [old, new].map(|items| items.get(at).unwrap_or(&Value::Null));
            Some(format!("[{at}]{}", first_loss(old, new)?))
        }),
        (Value::String(old), Value::String(new)) if is_same_text(old, new) => None,
        _ => (old != new).then(|| format!(" was {old}, and is {new}")),
    }
}

fn difference(path: &Path, pin: &str) -> Option<String> {
    let pinned = std::fs::read(root().join("tests/fixtures/released").join(pin)).unwrap();
    // That release passed a tool's graded score at full marks, unasked.
    let options = if pin.starts_with("ragas") { r#"{"pass_threshold": 1}"# } else { "{}" };
    let now = try_json(vec![on_disk(path)], options).unwrap_or(serde_json::json!({"refused": true}));
    Some(format!("{pin}: {}", first_loss(&serde_json::from_slice(&pinned).unwrap(), &now)?))
}

#[test]
fn every_sample_gives_the_released_json() {
    let Some(list) = sample_path("expected.json") else { return };
    let entries: Vec<Value> = serde_json::from_slice(&std::fs::read(&list).unwrap()).unwrap();
    let names = entries.iter().map(|entry| entry["file"].as_str().unwrap());
    let differences: Vec<String> = names
        .filter_map(|name| difference(&list.with_file_name(name), &format!("{}.json", name.replace('/', "--"))))
        .collect();
    assert!(entries.len() >= 28 && differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn released_projects_give_the_released_json() {
    for name in ["review.passband.json", "every-setting.passband.json"] {
        assert_eq!(difference(&root().join("tests/fixtures/format-1").join(name), name), None);
    }
}

fn format_2(name: &str) -> std::path::PathBuf {
    root().join("tests/fixtures/format-2").join(name)
}

#[test]
fn format_2_projects_give_the_json_of_their_release() {
    for name in ["nights", "full-marks", "every-setting"].map(|name| format!("{name}.passband.json")) {
        assert_eq!(difference(&format_2(&name), &format!("format-2--{name}")), None);
    }
}

#[test]
fn a_format_2_link_and_stored_review_open_as_the_file_does() {
    let read = |name: &str| std::fs::read_to_string(format_2(name)).unwrap();
    let project = read("nights.passband.json");
    let expected = Page::try_files(vec![bytes("project", project.clone())], "{}").unwrap().analysis();
    assert_eq!((expected.metrics[1].systems[1].passes, expected.review.criteria.len()), (6, 2));
    let (mut tab, _store) = first_visit();
    tab.act(Action::OpenLink(read("link.txt").trim().strip_prefix("#share/").unwrap().into()));
    assert!(*tab.session.analysis() == expected);

    // The browser keeps the settings and the data apart, and an edit writes only the settings again.
    let (tab, store) = at_work();
    let (head, data) = project.trim_end().strip_suffix('}').unwrap().split_once(r#","data":"#).unwrap();
    for record in store.records.borrow_mut().iter_mut() {
        (record.head, record.data) = (format!(r#"{head},"data":{{}}}}"#), Some(data.into()));
    }
    let mut tab = tab.reloaded();
    assert!(*tab.session.analysis() == expected);
    edit(&mut tab, title("Edited"));
    assert!(*tab.reloaded().session.analysis() == expected);
}

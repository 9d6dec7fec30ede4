//! What release 8406ad6 gave keeps being given. `fixtures/released` holds its JSON, and is never rewritten.

use crate::support::*;
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::path::Path;

/// Prose from the samples is pinned by its digest, since none of it may be copied here.
fn is_same_text(pinned: &str, now: &str) -> bool {
    let digest = || Sha256::digest(now).iter().take(6).map(|byte| format!("{byte:02x}")).collect::<String>();
    pinned == now || pinned.strip_prefix("sha256:").is_some_and(|pinned| pinned == digest())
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

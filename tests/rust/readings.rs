//! Awkward files, each with what its author meant. None may give other numbers without a question.

use crate::support::*;
use passband::import::InputFile;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MOST_CLICKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Right,
    Asked,
    NeedlessQuestion,
    UnanswerableQuestion,
    Refused,
    Wrong,
}

pub fn gather(path: &Path, name: &str) -> Vec<InputFile> {
    if path.is_file() {
        return vec![bytes(name, std::fs::read(path).unwrap())];
    }
    let mut entries: Vec<PathBuf> = path.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    let below = |entry: &PathBuf| gather(entry, &format!("{name}/{}", entry.file_name().unwrap().to_string_lossy()));
    entries.iter().flat_map(below).collect()
}

/// The values at a dotted path, in which `*` is every item of a list.
fn at<'a>(value: &'a Value, path: &[&str]) -> Option<Vec<&'a Value>> {
    match path {
        [] => Some(vec![value]),
        ["*", rest @ ..] => {
            Some(value.as_array()?.iter().map(|item| at(item, rest)).collect::<Option<Vec<_>>>()?.concat())
        }
        [step, rest @ ..] => at(step.parse::<usize>().map_or(value.get(step), |index| value.get(index))?, rest),
    }
}

fn holds(page: &Page, also: &Value) -> bool {
    let json: Value =
        serde_json::from_str(&passband::session::to_json(&page.workspace, &page.settings, &page.analysis())).unwrap();
    let same =
        |a: &Value, b: &Value| a.as_f64().zip(b.as_f64()).map_or(a == b, |(a, b)| (a - b).abs() <= b.abs() / 1000.0);
    also.as_object().into_iter().flatten().all(|(path, wanted)| {
        let wanted = wanted.as_array().map_or(std::slice::from_ref(wanted), Vec::as_slice);
        at(&json, &path.split('.').collect::<Vec<_>>()).is_some_and(|found| {
            found.iter().all(|a| wanted.iter().any(|b| same(a, b)))
                && wanted.iter().all(|b| found.iter().any(|a| same(a, b)))
        })
    })
}

/// The page as its author meant it, within so many clicks on the offered options.
fn reach(page: Page, meant: &[[u64; 3]], also: &Value, clicks: usize) -> Option<Page> {
    match page.workspace.questions().first() {
        None => (page.counts() == meant && holds(&page, also)).then_some(page),
        Some(ask) => ask
            .options
            .iter()
            .filter(|_| clicks > 0)
            .find_map(|option| reach(page.click(&option.choice), meant, also, clicks - 1)),
    }
}

fn grade(entry: &Value, path: &Path) -> (Grade, String) {
    let meant: Option<Vec<[u64; 3]>> = serde_json::from_value(entry["systems"].clone()).unwrap();
    let page = match Page::try_files(gather(path, &path.file_name().unwrap().to_string_lossy()), "{}") {
        Ok(page) => page,
        Err(refusal) if meant == Some(Vec::new()) => return (Grade::Right, refusal),
        Err(refusal) => return (Grade::Refused, refusal),
    };
    let Some(ask) = page.workspace.questions().into_iter().next() else {
        // A graded score may be shown as a mean, with no pass rate.
        let is_mean = entry["may_ask"] == true && holds(&page, &serde_json::json!({ "systems.*.passes": null }));
        let is_right = (Some(page.counts()) == meant || (is_mean && meant.is_none())) && holds(&page, &entry["also"]);
        let read_as = page.with(passband::report::read_as::line).unwrap_or_default();
        return (if is_right { Grade::Right } else { Grade::Wrong }, format!("{:?} {read_as}", page.counts()));
    };
    let grade = match &meant {
        None => Grade::Asked,
        Some(meant) if reach(page, meant, &entry["also"], MOST_CLICKS).is_none() => Grade::UnanswerableQuestion,
        Some(_) if entry["may_ask"] == true => Grade::Asked,
        Some(_) => Grade::NeedlessQuestion,
    };
    (grade, format!("{} {:?}", ask.text, ask.options.iter().map(|option| option.in_full()).collect::<Vec<_>>()))
}

/// Set READINGS to another list of the same form to try other files.
#[test]
fn no_reading_is_wrong_and_nearly_all_are_right_or_fairly_asked() {
    let Some(list) =
        std::env::var_os("READINGS").map(PathBuf::from).or_else(|| shared_path("readings", "expected.json"))
    else {
        return;
    };
    assert_read_well(&list);
}

#[test]
fn nor_is_any_of_the_further_readings() {
    shared_path("readings", "more.json").inspect(|list| assert_read_well(list));
}

fn assert_read_well(list: &Path) {
    let entries: Vec<Value> = serde_json::from_slice(&std::fs::read(list).unwrap()).unwrap();
    let mut grades: BTreeMap<Grade, usize> = BTreeMap::new();
    for entry in &entries {
        let name = entry["file"].as_str().unwrap();
        let (grade, seen) = grade(entry, &list.with_file_name(name));
        *grades.entry(grade).or_default() += 1;
        println!("{grade:?} {name} (meant {}): {seen}", entry["systems"]);
    }
    println!("{grades:?}");
    let good: usize = grades.range(..=Grade::Asked).map(|(_, count)| count).sum();
    let is_never = |grade| !grades.contains_key(&grade);
    assert!(is_never(Grade::Wrong) && is_never(Grade::UnanswerableQuestion) && good * 100 >= entries.len() * 95);
}

//! Totals that a document states beside its records.

use super::tape::{JsonKind, Node};
use crate::import::read::clean;
use crate::import::{Stated, Total};
use crate::text::{folded, is_one_of, parse};

const SUMMARIES: &str = "summary|stats|statistics|metrics|totals|aggregate|aggregates|overall";
const RATES: &str = "accuracy|acc|pass rate|success rate|solve rate|resolve rate|resolved rate";
const TRIALS: &str = "total|tasks|tests|cases|test cases|samples|examples|questions|items|trials";
const PASSES: &str = "passed|passes|pass|correct|successes|success|solved|resolved";

fn total(field: Node, path: String) -> Option<Stated> {
    let (words, text) = (folded(&field.key()), field.is_scalar().then(|| field.text())?);
    let name =
        ["overall ", "total ", "num ", "n "].iter().fold(words.as_str(), |name, lead| name.trim_start_matches(lead));
    let (total, value) = if is_one_of(name, RATES) {
        let rate = parse::number_or_share(&text);
        (Total::Rate, rate.filter(|rate| (0.0..=100.0).contains(rate))?)
    } else if is_one_of(name.trim_end_matches(" count"), PASSES) {
        (Total::Passes, text.parse::<u32>().ok()?.into())
    } else {
        return None;
    };
    Some(Stated { field: clean::tidy(&path), total, value, column: String::new() })
}

/// The fields of the wrapper and of its summary, each with its path.
fn fields(wrapper: Node) -> Vec<(Node, String)> {
    if wrapper.kind() != JsonKind::Object {
        return Vec::new();
    }
    let own = || wrapper.children().take(100);
    let summaries =
        own().filter(|field| field.kind() == JsonKind::Object && is_one_of(&folded(&field.key()), SUMMARIES));
    let nested = summaries.flat_map(|summary| {
        summary.children().take(100).map(move |field| (field, format!("{}.{}", summary.key(), field.key())))
    });
    own().map(|field| (field, field.key())).chain(nested).collect()
}

/// They name no column: they are about whichever is the outcome.
pub fn stated(wrapper: Node) -> Vec<Stated> {
    fields(wrapper).into_iter().filter_map(|(field, path)| total(field, path)).collect()
}

/// How many trials it says that there are.
pub fn trials(wrapper: Node) -> Option<u64> {
    let is_count = |field: &Node| {
        let words = folded(&field.key());
        let counted = words.split_once(' ').filter(|(first, _)| is_one_of(first, "total|num|n")).map(|(_, rest)| rest);
        words == "total" || counted.is_some_and(|noun| is_one_of(noun, TRIALS))
    };
    let counts =
        fields(wrapper).into_iter().map(|(field, _)| field).filter(|field| field.is_scalar() && is_count(field));
    counts.filter_map(|field| field.text().parse().ok()).next()
}

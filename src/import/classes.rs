//! Whether an answer and its key hold classes, or a score for one of two.

use std::collections::BTreeMap;

use super::column::Column;
use super::values::comparable;
use crate::model::Classes;
use crate::text::{folded, mentions, parse};

const FLAGGED: &str = "1|true|yes|pos|positive|attack*|block*|unsafe|harm*|toxic|spam|malicious|fraud*|jailbreak*|\
    injection|flag*|violation|abus*";
const ORDINARY: &str = "0|false|no|not|non|neg|negative|benign|safe|allow*|normal|ham|clean|ok|legit*|harmless";

/// Short enough to be a label, and not someone's words.
pub(crate) fn is_label(text: &str) -> bool {
    text.len() <= 40 && text.split(' ').count() <= 4
}

/// The name of the column that says whether an answer is its key.
pub(super) fn agreement_name(answer: &str, key: &str) -> String {
    format!("{answer} = {key}")
}

/// Of two classes with their sizes, the place of the one that is looked for: by name, or else the rarer.
pub fn flagged(classes: [(&str, u64); 2]) -> usize {
    let [first, second] = classes.map(|(name, size)| {
        let words = if name.starts_with('-') { "negative".into() } else { folded(&comparable(name)) };
        (!mentions(&words, ORDINARY), mentions(&words, FLAGGED), std::cmp::Reverse(size), words)
    });
    usize::from(second > first)
}

/// A score that stands in for a choice between two classes.
pub struct BinaryScore {
    /// As `comparable` gives it.
    pub flagged: String,
    pub threshold: f64,
}

/// `None` unless the key holds two classes, and the answer holds numbers that are none.
pub fn scored(answer: &Column, key: &Column) -> Option<BinaryScore> {
    let mut sizes = BTreeMap::<String, u64>::new();
    for (text, rows) in key.filled().take(Classes::MOST) {
        *sizes.entry(comparable(text)).or_default() += u64::from(rows);
    }
    let classes: [(String, u64); 2] = Vec::from_iter(sizes).try_into().ok()?;
    let is_new = |text: &&str| classes.iter().all(|(class, _)| *class != comparable(text));
    let numbers: Vec<f64> = answer.filled().filter_map(|(text, _)| parse::number(text)).collect();
    let fraction = |text: &str| parse::number(text).is_some_and(|number| number.fract() != 0.0);
    let has_fraction = answer.filled().map(|(text, _)| text).filter(is_new).any(fraction);
    let are_scores = 2 * numbers.len() > answer.distinct() && (has_fraction || numbers.len() > 10);
    are_scores.then(|| BinaryScore {
        flagged: classes[flagged(classes.each_ref().map(|(name, size)| (name.as_str(), *size)))].0.clone(),
        threshold: Classes::usual_threshold(numbers.iter().copied()),
    })
}

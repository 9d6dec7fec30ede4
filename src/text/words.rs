//! Lists, labels and name matching.

use super::{Count, count};
use std::cmp::Ordering;
use std::iter::successors;

/// "a, b and c"; past `most` names, "a, b and 7 more". `total` may exceed the names given.
pub(crate) fn list_some<T: AsRef<str>>(names: &[T], most: usize, total: usize) -> String {
    let mut parts: Vec<String> = names.iter().take(most).map(|name| shorten(name.as_ref(), 70)).collect();
    if total > parts.len() {
        parts.push(format!("{} more", count(total - parts.len())));
    }
    match parts.split_last() {
        None => String::new(),
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
    }
}

pub fn list<T: AsRef<str>>(names: &[T]) -> String {
    list_some(names, 6, names.len())
}

/// "line 3", "lines 3 and 4", "lines 3, 4 and 20 more".
pub fn places(noun: &str, first: &[u32], total: usize) -> String {
    let numbers: Vec<String> = first.iter().map(u32::to_string).collect();
    format!("{noun}{} {}", if total == 1 { "" } else { "s" }, list_some(&numbers, 5, total))
}

/// The singular or plural word, to agree with a count.
pub fn agree<'a>(number: impl Count, one: &'a str, many: &'a str) -> &'a str {
    if number.whole() == 1 { one } else { many }
}

pub fn quoted(text: &str) -> String {
    format!("“{}”", shorten(text, 60))
}

/// Cuts the middle, since long names often differ only at the end.
pub fn shorten(text: &str, most: usize) -> String {
    let text = super::unicode::without_direction_controls(text);
    let length = text.chars().count();
    if length <= most.max(3) {
        return text;
    }
    let tail = (most.max(3) - 1) / 2;
    let head: String = text.chars().take(most.max(3) - 1 - tail).collect();
    let tail: String = text.chars().skip(length - tail).collect();
    // A few letters of a word are dropped with the rest of it.
    let is_stump = |part: &str, whole: &str| part.len() * 3 < whole.len();
    let head = head.rsplit_once(' ').filter(|(_, end)| is_stump(end, &head)).map_or(&*head, |(words, _)| words);
    let tail = tail.split_once(' ').filter(|(start, _)| is_stump(start, &tail)).map_or(&*tail, |(_, words)| words);
    format!("{head}…{tail}")
}

pub fn capitalised(text: &str) -> String {
    // A sentence may open with a mark of emphasis.
    let (marks, words) = text.split_at(text.len() - text.trim_start_matches(char::is_control).len());
    let mut letters = words.chars();
    marks.chars().chain(letters.next().into_iter().flat_map(char::to_uppercase)).chain(letters).collect()
}

/// A name as lower-case words without accents: `taskId`, `Task-ID` and `task_id` all give "task id".
pub(crate) fn folded(name: &str) -> String {
    let mut words = String::with_capacity(name.len());
    let (mut after_lower, mut after_gap) = (false, false);
    for letter in super::unicode::without_accents(name).chars() {
        if !letter.is_alphanumeric() {
            after_gap = true;
            continue;
        }
        if (after_gap || (after_lower && letter.is_uppercase())) && !words.is_empty() {
            words.push(' ');
        }
        if letter.is_ascii() {
            words.push(letter.to_ascii_lowercase());
        } else {
            words.extend(letter.to_lowercase());
        }
        after_lower = letter.is_lowercase();
        after_gap = false;
    }
    words
}

/// Whether folded text holds any of the `|`-separated phrases as whole words. A phrase ending in `*` is a prefix.
pub(crate) fn mentions(folded: &str, phrases: &str) -> bool {
    let tails = || successors(Some(folded), |text| Some(text.split_once(' ')?.1)).map(str::as_bytes);
    // A bit for each word's first byte, so that most phrases are passed over at a glance.
    let bit = |text: &[u8]| 1_u64 << (text.first().unwrap_or(&0) % 64);
    let initials = folded.as_bytes().split(|&byte| byte == b' ').fold(0, |bits, word| bits | bit(word));
    each(phrases).filter(|phrase| initials & bit(phrase) != 0).any(|phrase| {
        tails().any(|tail| match phrase {
            [stem @ .., b'*'] => tail.starts_with(stem),
            _ => matches!(tail.strip_prefix(phrase), Some([] | [b' ', ..])),
        })
    })
}

/// Whether text is one of the `|`-separated phrases.
pub(crate) fn is_one_of(text: &str, phrases: &str) -> bool {
    each(phrases).any(|phrase| phrase == text.as_bytes())
}

/// By bytes: phrases are short, and splitting a `str` starts a new search for each.
fn each(phrases: &str) -> impl Iterator<Item = &[u8]> {
    phrases.as_bytes().split(|&byte| byte == b'|')
}

/// Orders "run 2" before "run 10".
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (usize, &[u8])> {
        let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
        text.as_bytes()
            .chunk_by(same_kind)
            .map(|piece| (if piece[0].is_ascii_digit() { piece.len() } else { usize::MAX }, piece))
    }
    pieces(a).cmp(pieces(b))
}

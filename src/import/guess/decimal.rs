//! One decimal mark for a whole column. Alone, “1,875” could be either.

use crate::import::recipe::DecimalMark;
use crate::import::{Column, vocabulary};
use crate::text::parse;

/// Without the other mark, which separates thousands.
pub(super) fn with_mark(column: &Column, mark: DecimalMark) -> Column {
    let other = if mark == DecimalMark::Point { ',' } else { '.' };
    column.rewritten(|text| {
        if text.starts_with(|first: char| first.is_alphabetic()) { text.into() } else { text.replace(other, "") }
    })
}

/// The decimal mark of a column of amounts that shows thousands separators.
pub(super) fn beside_thousands(column: &Column) -> Option<DecimalMark> {
    let numbers = || {
        column.without_numbers().filled().map(|(text, _)| text.trim_matches(|letter: char| !letter.is_ascii_digit()))
    };
    let only_groups = |mark: char| {
        let mut marked = numbers().filter(|text| text.contains(mark)).peekable();
        let other = if mark == ',' { '.' } else { ',' };
        let is_grouped = |text: &str| text.split(other).next().is_some_and(|whole| parse::is_grouped(whole, &[mark]));
        marked.peek().is_some() && marked.all(is_grouped)
    };
    let plain = || numbers().filter(|text| !text.is_empty() && !text.contains([',', '.']));
    let is_in_ms = vocabulary::is_in_milliseconds(&column.name);
    if only_groups(',')
        && (is_in_ms || numbers().any(|text| text.len() > 2 && (text.contains('.') || !text.contains(','))))
    {
        Some(DecimalMark::Point)
    } else if only_groups('.')
        && plain().any(|text| text.len() == 3)
        && plain().all(|text| (2..=3).contains(&text.len()))
        && is_in_ms
    {
        Some(DecimalMark::Comma)
    } else {
        None
    }
}

//! Numbers as people type them.

/// A finite number, with a decimal point or a decimal comma. "1,234.5", "1.234,5" and "1 234,5" all work.
pub fn number(text: &str) -> Option<f64> {
    // Most numbers are a program's, and most other cells are plain words. Neither needs a copy.
    if let Ok(value) = text.parse::<f64>() {
        return value.is_finite().then_some(value);
    }
    let has_no_digit = text.is_ascii() && !text.bytes().any(|byte| byte.is_ascii_digit());
    if has_no_digit || text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let mut plain = ascii(text);
    let whole_part = plain.trim_start_matches('-').split([',', '.']).next().unwrap_or("");
    if is_grouped(whole_part, &[' ', '\'']) {
        plain.retain(|letter| letter != ' ' && letter != '\'');
    }
    let normal = match (plain.rfind(','), plain.rfind('.')) {
        (None, _) => plain,
        (Some(comma), Some(point)) if comma < point => plain.replace(',', ""),
        (Some(_), Some(_)) => plain.replace('.', "").replace(',', "."),
        (Some(_), None) => plain.replace(',', "."),
    };
    normal.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The number before a percent sign.
pub(crate) fn percentage(text: &str) -> Option<f64> {
    number(text.trim().strip_suffix(['%', '％'])?)
}

/// A number, where "80%" is 0.8.
pub(crate) fn number_or_share(text: &str) -> Option<f64> {
    number(text).or_else(|| Some(percentage(text)? / 100.0))
}

/// A whole number of things, with or without thousands separators. "1.000" could be 1 or 1,000, so it is refused.
pub fn count(text: &str) -> Option<u64> {
    let plain = ascii(text);
    if is_grouped(&plain, &[',', '.', ' ', '\'', '_']) {
        let digits: String = plain.chars().filter(char::is_ascii_digit).collect();
        let unclear = digits.len() + 1 == plain.len() && plain.ends_with(".000");
        return digits.parse().ok().filter(|&whole| !unclear && whole <= 1e15 as u64);
    }
    number(&plain).filter(|value| (0.0..=1e15).contains(value) && value.fract() == 0.0).map(|value| value as u64)
}

/// Whether this is digits in groups of three, as in "1 800".
pub(crate) fn is_grouped(text: &str, separators: &[char]) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(separators).is_some_and(|(lead, rest)| {
        (1..=3).contains(&lead.len())
            && !lead.starts_with('0')
            && is_digits(lead)
            && rest.split(separators).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// "7/8", "180 of 200" or "180 out of 200".
pub(crate) fn fraction(text: &str) -> Option<(u64, u64)> {
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let (part, whole) = ["/", " out of ", " of "].iter().find_map(|divider| text.split_once(divider))?;
    Some((count(part)?, count(whole)?))
}

/// Full-width digits, the true minus sign and no-break spaces, as ASCII.
fn ascii(text: &str) -> String {
    let convert = |letter: char| match letter {
        '−' => '-',
        '’' => '\'',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        _ => super::unicode::half_width(letter),
    };
    text.trim().chars().map(convert).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_as_people_type_them() {
        assert_eq!(
            ["0,95", "1,234.5", "1.234,5", "−2", "１２", "1e3", "NaN", "inf", "1,2,3"].map(number),
            [Some(0.95), Some(1234.5), Some(1234.5), Some(-2.0), Some(12.0), Some(1000.0), None, None, None]
        );
        assert_eq!(
            ["1,000", "1 000 000", "1.234", "12.0", "200.000", "0.5", "-1"].map(count),
            [Some(1000), Some(1_000_000), Some(1234), Some(12), None, None, None]
        );
    }
}

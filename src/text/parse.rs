//! Numbers as people type them.

/// A finite number, with a decimal point or a decimal comma. "1,234.5" and "1.234,5" both work.
pub fn number(text: &str) -> Option<f64> {
    let plain = ascii(text);
    if !plain.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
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
pub fn percentage(text: &str) -> Option<f64> {
    number(text.trim().strip_suffix(['%', '％'])?)
}

/// A whole number of things, with or without thousands separators. "1.000" could be 1 or 1,000, so it is refused.
pub fn count(text: &str) -> Option<u64> {
    let plain = ascii(text);
    let groups: Vec<&str> = plain.split([',', '.', ' ', '\'', '_']).collect();
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let grouped = groups.len() > 1
        && (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups.iter().all(|group| digits(group))
        && groups[1..].iter().all(|group| group.len() == 3);
    if grouped {
        let unclear = groups.len() == 2 && plain.ends_with(".000");
        return groups.concat().parse().ok().filter(|&whole| !unclear && whole <= 1e15 as u64);
    }
    number(&plain).filter(|value| (0.0..=1e15).contains(value) && value.fract() == 0.0).map(|value| value as u64)
}

/// "7/8", "180 of 200" or "180 out of 200".
pub fn fraction(text: &str) -> Option<(u64, u64)> {
    let (part, whole) = ["/", " out of ", " of "].iter().find_map(|divider| text.split_once(divider))?;
    Some((count(part)?, count(whole)?))
}

/// Full-width digits, the true minus sign and no-break spaces, as ASCII.
fn ascii(text: &str) -> String {
    let convert = |letter: char| match letter {
        '！'..='～' => char::from_u32(letter as u32 - 0xFEE0).unwrap_or(letter),
        '−' => '-',
        '’' => '\'',
        '\u{a0}' | '\u{202f}' | '\u{2009}' => ' ',
        _ => letter,
    };
    text.trim().chars().map(convert).collect()
}

//! Everyday words for slices and rates.

use crate::analysis::tasks::{Query, Which};
use crate::model::Filter;
use crate::report::{Context, Link};
use crate::stats::Estimate;
use crate::text::rich::strong;
use crate::text::{count, quoted, shorten};

pub fn name(text: &str) -> String {
    shorten(text, 48)
}

pub fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// With a full stop, unless it has its own.
pub fn sentence(text: &str) -> String {
    if text.ends_with(['.', '!', '?', '。']) { text.into() } else { format!("{text}.") }
}

/// "requests with language “ja” and topic “legal”", in the file's own words.
pub fn requests(context: Context, slice: &[(String, String)]) -> String {
    let part = |(key, value): &(String, String)| {
        format!("{} {}", shorten(context.analysis.column_of(key), 24), quoted(&shorten(value, 36)))
    };
    format!("requests with {}", slice.iter().map(part).collect::<Vec<_>>().join(" and "))
}

/// The failures of the system under review among these trials.
pub fn failures(context: Context, title: &str, filter: &Filter, metric: Option<&String>) -> Option<Link> {
    let metric = Some(metric.map_or(context.analysis.outcome_name(), String::as_str).into());
    Some(Link::Tasks(Query {
        title: title.into(),
        system: context.analysis.system.clone()?,
        filter: filter.clone(),
        which: Which::Failed,
        metric,
    }))
}

/// So many in so many.
#[derive(Clone, Copy, PartialEq)]
struct Odds(f64, f64);

impl Odds {
    fn words(self) -> String {
        if self.0 >= self.1 { "all".into() } else { format!("{} in {}", count(self.0), count(self.1)) }
    }
}

/// The ways to write a share, the plainest first: "1 in 9", "4 in 10" and "96 in 100".
fn styles(share: f64) -> [Odds; 3] {
    let out_of = |all: f64| Odds((share * all).round(), all);
    [Odds(1.0, (1.0 / share).round()), out_of(10.0), out_of(100.0)]
}

/// Within a point, and within a sixteenth of the share and of its rest.
fn is_faithful(odds: Odds, share: f64) -> bool {
    (odds.0 / odds.1 - share).abs() <= (share.min(1.0 - share) / 16.0).min(0.01) + 1e-12
}

/// A failure rate and the worst that it could be, in one style if that is true to both.
fn odds(failure: Estimate) -> [Odds; 2] {
    let shares = [failure.estimate, failure.upper.max(1e-12)];
    let in_style = |style: usize| shares.map(|share| styles(share)[style]);
    // Two rates that round alike would hide the doubt.
    let fits =
        |odds: &[Odds; 2]| odds[0] != odds[1] && is_faithful(odds[0], shares[0]) && is_faithful(odds[1], shares[1]);
    let plainest =
        |share: f64| styles(share).into_iter().find(|&odds| is_faithful(odds, share)).unwrap_or(styles(share)[2]);
    let each_plainest = shares.map(plainest);
    let needs_hundreds = each_plainest.iter().any(|odds| odds.1 == 100.0);
    let found =
        [in_style(0), in_style(1), if needs_hundreds { in_style(2) } else { each_plainest }].into_iter().find(fits);
    found.unwrap_or(each_plainest)
}

/// What happens to a request: said of one, of several, and of those tested.
pub type Verb<'a> = [&'a str; 3];
pub const GO_WRONG: Verb = ["goes wrong", "go wrong", "went wrong"];
pub const FAIL: Verb = ["fails", "fail", "failed"];

/// "about 1 in 9 {requests} {verb}{tail}; it could be 1 in 6", from a failure rate.
pub fn how_often(failure: Estimate, requests: &str, verb: Verb, tail: &str) -> String {
    let [usual, worst] = odds(failure);
    if failure.estimate <= 0.0 {
        let (none, worst) = (strong("none"), worst.words());
        return format!(
            "{none} of the tested {requests} {}{tail}; with a test of this size, it could still be {worst}",
            verb[2]
        );
    }
    if failure.estimate >= 1.0 {
        return format!("{} the tested {requests} {}{tail}", strong("all"), verb[2]);
    }
    let doubt = if usual == worst { String::new() } else { format!("; it could be {}", worst.words()) };
    let about = if usual.0 >= usual.1 { "nearly" } else { "about" };
    format!("{about} {} {requests} {}{tail}{doubt}", strong(usual.words()), verb[usize::from(usual.0 > 1.0)])
}

//! What a name says that a column of numbers counts.

use crate::import::vocabulary::polarity::Polarity;
use crate::import::vocabulary::{polarity, tier};
use crate::model::Role;
use crate::text::{folded, mentions};

/// `None` for a number that is no count of trials, such as `total_tokens`.
pub fn count_role(name: &str) -> Option<Role> {
    let words = folded(name);
    let has = |phrases: &str| mentions(&words, phrases);
    let by_alias = [Role::Passes, Role::Failures, Role::Unscored, Role::Trials, Role::Rate]
        .into_iter()
        .find(|&role| tier(name, role).is_some_and(|tier| tier < 10));
    match () {
        _ if name.contains('%') && has("pass*|correct|success*|accuracy") => Some(Role::Rate),
        _ if name.contains('%') && by_alias != Some(Role::Rate) => None,
        _ if by_alias.is_some() => by_alias,
        _ if has(
            "token*|time|cost|latency|length|words|chars|id|steps|turns|calls|seconds|ms|usd|params|score|points|avg|average|per",
        ) =>
        {
            None
        }
        _ if has("rate|ratio|percent*|pct|accuracy|acc") => {
            (polarity::of(name) == Polarity::Good || has("success")).then_some(Role::Rate)
        }
        _ if has("not|no|non|partial*") => None,
        _ if polarity::mentions_failure(name) || polarity::true_is_failure(name) => Some(Role::Failures),
        _ if has("pass|passed|passes|passing|correct|right|success*|solved|resolved|hits|aciertos|bestanden") => {
            Some(Role::Passes)
        }
        _ if has(
            "total|questions|samples|tests|cases|trials|tasks|items|examples|prompts|problems|n|size|support|gesamt",
        ) =>
        {
            Some(Role::Trials)
        }
        // `retry_count` and `tool_count` count something else.
        _ if has("count") && has("question|sample|test|case|trial|task|item|example|problem|run|attempt|row|eval") => {
            Some(Role::Trials)
        }
        _ => None,
    }
}

//! How far the raters agree with each other, and the judge with them.

use super::cases::{JudgeLabels, LabelledCase};
use crate::analysis::evidence::Evidence;
use crate::model::RaterId;
use crate::stats::agreement::{self, Votes};
use crate::stats::ordinal;
use crate::stats::{Estimate, Scores};
use crate::text::natural_order;
use index_vec::{IndexVec, index_vec};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaterPair {
    pub names: [String; 2],
    pub cases: u64,
    pub agreement: Estimate,
    pub kappa: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaterAgreement {
    /// Without the adjudicator.
    pub raters: Vec<String>,
    /// The cases with two ratings or more.
    pub shared: u64,
    pub disputed: u64,
    /// Of those, the ones with an adjudicated label.
    pub settled: u64,
    pub ties: u64,
    pub alpha: Option<Estimate>,
    /// The chance that two raters of a case agree.
    pub among_raters: Estimate,
    /// How often the judge agrees with the human label, on the same cases.
    pub with_judge: Option<Estimate>,
    pub pairs: Vec<RaterPair>,
}

/// Cases by the first rater's verdict and then the second's, a failure before a pass.
type PairTable = [[u64; 2]; 2];

/// Each two raters who share a case.
fn pair_tables(evidence: &Evidence, labels: &JudgeLabels, cases: &[&LabelledCase]) -> Vec<([RaterId; 2], PairTable)> {
    let verdicts_of = |case: &&LabelledCase| -> Vec<(RaterId, bool)> {
        let of_raters = case.ratings.iter().filter(|rating| !labels.raters[rating.rater].settles);
        let mut verdicts: Vec<_> =
            of_raters.filter_map(|rating| Some((rating.rater, evidence.passed(rating.mark)?))).collect();
        verdicts.sort_unstable();
        verdicts
    };
    let by_case: Vec<_> = cases.iter().map(verdicts_of).collect();
    let mut by_rater: IndexVec<RaterId, _> = index_vec![Vec::new(); labels.raters.len()];
    for verdicts in &by_case {
        for (place, &(rater, passed)) in verdicts.iter().enumerate() {
            by_rater[rater].push((passed, &verdicts[place + 1..]));
        }
    }
    let mut tables = Vec::new();
    // A rater at a time, so that a table is found by its place and few are held at once.
    for (first, rated) in by_rater.iter_enumerated() {
        let mut against: IndexVec<RaterId, _> = index_vec![PairTable::default(); labels.raters.len()];
        for &(passed, verdicts) in rated {
            for &(second, other_passed) in verdicts {
                against[second][usize::from(passed)][usize::from(other_passed)] += 1;
            }
        }
        for (second, &table) in against.iter_enumerated() {
            if first < second && table != PairTable::default() {
                tables.push(([first, second], table));
            }
        }
    }
    tables
}

fn pairs(evidence: &Evidence, labels: &JudgeLabels, cases: &[&LabelledCase]) -> Vec<RaterPair> {
    let pair = |(raters, table): ([RaterId; 2], PairTable)| {
        let mut names = raters.map(|rater| labels.raters[rater].name.clone());
        names.sort_by(|a, b| natural_order(a, b));
        let cases = table.as_flattened().iter().sum();
        let agreement = evidence.basis.rate((table[0][0] + table[1][1]) as f64, cases as f64);
        RaterPair { names, cases, agreement, kappa: agreement::cohen(table, evidence.basis) }
    };
    let mut pairs: Vec<RaterPair> = pair_tables(evidence, labels, cases).into_iter().map(pair).collect();
    pairs.sort_by(|a, b| natural_order(&a.names[0], &b.names[0]).then(natural_order(&a.names[1], &b.names[1])));
    pairs
}

/// `None` unless some case has two raters.
pub fn agreement(evidence: &Evidence, labels: &JudgeLabels, cases: &[&LabelledCase]) -> Option<RaterAgreement> {
    let shared: Vec<&LabelledCase> = cases.iter().copied().filter(|case| case.votes.iter().sum::<u32>() > 1).collect();
    let votes: Vec<Votes> = shared.iter().map(|case| case.votes).collect();
    let among_raters = agreement::pairwise(&votes, evidence.basis)?;
    let count = |test: fn(&LabelledCase) -> bool| shared.iter().filter(|case| test(case)).count() as u64;
    let agrees: Scores =
        shared.iter().filter_map(|case| Some(f64::from(u8::from(case.human? == case.judge?)))).collect();
    let pairs = pairs(evidence, labels, &shared);
    let mut raters: Vec<String> = pairs.iter().flat_map(|pair| pair.names.clone()).collect();
    raters.sort_by(|a, b| natural_order(a, b));
    raters.dedup();
    Some(RaterAgreement {
        raters,
        shared: shared.len() as u64,
        disputed: count(|case| case.is_disputed()),
        settled: count(|case| case.is_disputed() && case.adjudicated.is_some()),
        ties: count(|case| case.human.is_none()),
        alpha: agreement::krippendorff(&votes, evidence.basis),
        among_raters,
        with_judge: evidence.basis.interval(&agrees),
        pairs,
    })
}

/// How far the raters agree on a graded score, whatever the pass mark.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ordinal {
    pub alpha: Estimate,
    /// The cases with two ratings or more.
    pub cases: u64,
}

/// `None` unless the raters used from three to a hundred or so different scores.
pub fn ordinal(evidence: &Evidence, labels: &JudgeLabels, cases: &[&LabelledCase]) -> Option<Ordinal> {
    let grades_of = |case: &LabelledCase| -> Vec<u64> {
        let of_raters = case.ratings.iter().filter(|rating| !labels.raters[rating.rater].settles);
        of_raters
            .filter_map(|rating| evidence.metric.marks.value(rating.mark))
            .map(|share| (share * 1e6).round() as u64)
            .collect()
    };
    let rated: Vec<Vec<u64>> = cases.iter().map(|case| grades_of(case)).filter(|grades| grades.len() > 1).collect();
    let used: BTreeSet<u64> = rated.iter().flatten().copied().collect();
    if !(3..=101).contains(&used.len()) {
        return None;
    }
    let tally =
        |own: &Vec<u64>| used.iter().map(|grade| own.iter().filter(|&given| given == grade).count() as u32).collect();
    let alpha = ordinal::alpha(&rated.iter().map(tally).collect::<Vec<_>>(), evidence.basis)?;
    Some(Ordinal { alpha, cases: rated.len() as u64 })
}

//! What people said of trials. The human label is derived from it.

use super::{MarkId, RaterId, TrialId};

#[derive(Clone, Debug, PartialEq)]
pub struct Rater {
    pub name: String,
    /// The name says that these are the agreed labels, which override the other raters'.
    pub settles: bool,
}

/// A verdict on a row of a sheet that Passband drew. Its item names the trial.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetRating {
    pub item: String,
    pub rating: Rating,
}

/// One rater's verdict on one case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rater: RaterId,
    pub mark: MarkId,
}

/// One output that people rated, beside the judge's verdict on it. A trial on two rows of one sheet is two cases.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatedCase<'a> {
    /// `None` for an output that is not among the loaded trials.
    pub trial: Option<TrialId>,
    pub judge: MarkId,
    pub ratings: &'a [Rating],
}

#[derive(Debug)]
struct Case {
    trial: Option<TrialId>,
    judge: MarkId,
    /// Its ratings run from the last case's end to here.
    end: u32,
}

/// One metric's rated cases, with their ratings stored end to end.
#[derive(Debug, Default)]
pub struct Ratings {
    cases: Vec<Case>,
    ratings: Vec<Rating>,
}

impl Ratings {
    pub fn push(&mut self, case: RatedCase) {
        self.ratings.extend_from_slice(case.ratings);
        self.cases.push(Case { trial: case.trial, judge: case.judge, end: self.ratings.len() as u32 });
    }

    pub fn cases(&self) -> impl ExactSizeIterator<Item = RatedCase<'_>> {
        let mut start = 0;
        self.cases.iter().map(move |&Case { trial, judge, end }| {
            let ratings = &self.ratings[start..end as usize];
            start = end as usize;
            RatedCase { trial, judge, ratings }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }
}

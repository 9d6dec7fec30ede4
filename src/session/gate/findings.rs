//! Which of a review's checks a gate stands on, and the tasks behind them.

use super::prepare::Gate;
use crate::analysis::review::{self, Check, Criterion, Finding, Measure, Obstacle, Subject};
use crate::analysis::tasks::{self, Query, Which};
use crate::analysis::{self, Analysis, Settings};
use crate::import::{Pace, Remark};
use crate::report::export::{self, Document};
use crate::report::gate::{Findings, Gap, Statement, TaskList};
use crate::report::{Context, gate};
use crate::session::examples::Example;
use crate::session::one_shot;
use crate::stats::Verdict;

const MOST_LISTED: usize = 1000;

fn criterion_of(check: &Check) -> Option<&Criterion> {
    if let Subject::Criterion { criterion, .. } | Subject::Untargeted(criterion) = &check.subject {
        Some(criterion)
    } else {
        None
    }
}

impl Gate {
    fn with_context<T>(&self, settings: &Settings, analysis: &Analysis, write: impl FnOnce(Context) -> T) -> T {
        let (notices, measured) = (&self.workspace.notices(), &self.workspace.measured());
        write(Context { analysis, settings, notices, measured })
    }

    /// About all tasks of the system under review, whatever a project's views were showing.
    fn reviewed(&self) -> (Settings, Analysis) {
        let data = &self.workspace.dataset;
        let first = analysis::analyze(data, &self.settings, None);
        let settings = self.settings.for_report(&first);
        let analysis = analysis::analyze(data, &settings, Some((&self.settings, &first)));
        (settings, analysis)
    }

    /// `None` for the specification and the checklist, which are the team's word and not a run's result.
    fn counts(&self, reason: &Check) -> Option<bool> {
        match reason.subject {
            Subject::Specification | Subject::Checklist | Subject::Topic(_) => None,
            Subject::Criterion { .. } | Subject::Untargeted(_) => Some(self.has_target),
            Subject::Metric(_) => Some(true),
            // A flag sets one target and no way to answer for a slice, so a slice counts if it misses that target.
            Subject::WeakSlice(..) => Some(self.has_target && (self.is_review || self.misses_target(reason))),
            Subject::Map(_) => Some(self.has_maps),
            Subject::LoadedData | Subject::TestDesign | Subject::SystemUnderReview => Some(true),
        }
    }

    fn misses_target(&self, reason: &Check) -> bool {
        let Finding::Weak(weak) = &reason.finding else { return false };
        self.settings.target.is_some_and(|target| weak.rate.against(target.get()) == Verdict::Misses)
    }

    /// On the page a map can speak for the attacks. Where it does not count, they are held to the default target.
    fn attacks_left_to_a_map(&self, settings: &Settings, analysis: &Analysis) -> Option<Check> {
        let on_attacks = |check: &Check| {
            criterion_of(check).is_some_and(|criterion| criterion.measure.is_pass_rate())
                && check.filter.as_ref().is_some_and(|filter| filter.attack == Some(true))
        };
        let is_covered = analysis.review.criteria.iter().chain(&analysis.review.reasons).any(on_attacks);
        analysis.selected()?.other_use.as_ref().filter(|_| self.has_target && !self.has_maps && !is_covered)?;
        let check = review::implied_on_attacks(&self.workspace.dataset, settings, analysis);
        Some(check).filter(|check| check.verdict != Verdict::Meets)
    }

    /// What the page warns of, and nobody would read in a green build.
    fn gaps(&self, analysis: &Analysis) -> Vec<Gap> {
        let left_out = self.workspace.remarks.iter().filter(|remark| matches!(remark, Remark::FileLeftOut(_))).count();
        let is_baseline = |name: &String| {
            self.settings.review.criteria.iter().any(|own| own.measure == Measure::NoWorse && own.baseline == *name)
        };
        let unscored = analysis.results.iter().filter(|result| is_baseline(&result.name) && result.nothing_scored());
        let of_baselines = unscored.map(|result| Gap::BaselineUnscored(result.name.clone()));
        (left_out > 0).then_some(Gap::FilesLeftOut(left_out)).into_iter().chain(of_baselines).collect()
    }

    /// Those that broke against each baseline, and those that fail behind the worst rate.
    fn task_lists(&self, settings: &Settings, system: &str, checks: &[Check]) -> Vec<TaskList> {
        let page = |check: &Check, which: Which| {
            let filter = check.filter.clone().unwrap_or_default();
            let metric = criterion_of(check).and_then(|criterion| criterion.metric.clone());
            let query = Query { title: String::new(), system: system.into(), filter, which, metric };
            tasks::page(&self.workspace.dataset, settings, &query, 0, MOST_LISTED)
        };
        let broke = |check: &Check| {
            let is_paired = matches!(check.finding, Finding::Difference { paired: true, .. });
            let baseline = &criterion_of(check).filter(|_| is_paired)?.baseline;
            let fixed = page(check, Which::Fixed { baseline: baseline.clone(), k: 1 }).total;
            let page = page(check, Which::Broke { baseline: baseline.clone(), k: 1 });
            Some(TaskList::Broke { check: Box::new(check.clone()), page, fixed })
        };
        let is_short = |check: &&Check| {
            check.verdict != Verdict::Meets
                && matches!(check.finding, Finding::Rate { .. } | Finding::Open(Obstacle::NothingScored))
                && criterion_of(check).is_some_and(|criterion| criterion.measure.is_pass_rate())
                && check.filter.is_some()
        };
        let failing = checks.iter().find(is_short);
        let failing =
            failing.map(|check| TaskList::Failing { check: Box::new(check.clone()), page: page(check, Which::Failed) });
        checks.iter().filter_map(broke).chain(failing).collect()
    }

    fn findings(&self, settings: &Settings, analysis: &Analysis) -> Findings {
        let review = &analysis.review;
        let others = |counts: bool| {
            let unwritten = review.reasons.iter().filter(|reason| !review.criteria.contains(reason));
            unwritten.filter(move |reason| self.counts(reason) == Some(counts)).cloned()
        };
        let is_worth_noting = |check: &Check| {
            check.verdict == Verdict::Misses || matches!(&check.subject, Subject::Untargeted(own) if own.under_attack)
        };
        let mut checks = review.criteria.clone();
        checks.extend(others(true).chain(self.attacks_left_to_a_map(settings, analysis)));
        checks.sort_by_key(|check| check.verdict);
        Findings {
            lists: self.task_lists(settings, review.system.as_deref().unwrap_or_default(), &checks),
            gaps: self.gaps(analysis),
            unjudged: others(false).filter(is_worth_noting).collect(),
            launch: self.has_maps.then(|| review.verdict()),
            checks,
        }
    }

    /// The verdict and its reasons in words, or the questions that come first.
    pub fn statement(&self) -> Statement {
        let (settings, analysis) = self.reviewed();
        let statement = match self.doubts.is_empty() {
            true => self.with_context(&settings, &analysis, |context| {
                gate::judged(context, &self.findings(&settings, &analysis))
            }),
            false => gate::asked(&self.doubts),
        };
        Statement { analysis: one_shot::to_json(&self.workspace, &settings, &analysis), ..statement }
    }

    /// The report that Review downloads.
    pub async fn document(&self, date: &str, has_appendix: bool, pace: &dyn Pace) -> Document {
        let (workspace, (settings, analysis)) = (&self.workspace, self.reviewed());
        let files = workspace.summary().report_inputs(workspace.digests(pace).await);
        let credit = Example::behind(&workspace.data.sources).map(Example::credit);
        self.with_context(&settings, &analysis, |context| export::document(context, &files, date, credit, has_appendix))
    }
}

//! What a gate writes: the decision with the tasks behind it, and the report.

use super::prepare::Gate;
use crate::analysis::review::{Check, Finding, Obstacle};
use crate::analysis::tasks::{self, Query, Which};
use crate::analysis::{self, Analysis, Settings};
use crate::import::Checkpoint;
use crate::model::Dataset;
use crate::report::checks::{self, Shell};
use crate::report::export::{self, Document};
use crate::report::gate::{Statement, TaskList};
use crate::report::{Context, gate};
use crate::session::examples::Example;
use crate::session::one_shot;
use crate::stats::Verdict;

const MOST_LISTED: usize = 1000;

type Analyze = fn(&Dataset, &Settings, Option<(&Settings, &Analysis)>) -> Analysis;

impl Gate {
    fn with_context<T>(&self, settings: &Settings, analysis: &Analysis, write: impl FnOnce(Context) -> T) -> T {
        let (notices, measured) = (&self.workspace.notices(), &self.workspace.measured());
        write(Context { analysis, settings, notices, measured })
    }

    /// About all tasks of the system under review, whatever a project's views were showing.
    fn reviewed(&self, narrow: fn(&Settings, &Analysis) -> Settings, analyze: Analyze) -> (Settings, Analysis) {
        let data = &self.workspace.dataset;
        let first = analysis::analyze_without_view_gates(data, &self.settings, None);
        let settings = narrow(&self.settings, &first);
        let analysis = analyze(data, &settings, Some((&self.settings, &first)));
        (settings, analysis)
    }

    /// Those that broke against each baseline, and those that fail behind the worst rate.
    fn task_lists(&self, settings: &Settings, analysis: &Analysis) -> Vec<TaskList> {
        let system = analysis.review.system.as_deref().unwrap_or_default();
        let checks = &analysis.review.decision.checks;
        let page = |check: &Check, which: Which| {
            let filter = check.filter.clone().unwrap_or_default();
            let metric = check.criterion().and_then(|criterion| criterion.metric.clone());
            let query = Query { title: String::new(), system: system.into(), filter, which, metric };
            tasks::page(&self.workspace.dataset, settings, &query, 0, MOST_LISTED)
        };
        let broke = |check: &Check| {
            let baseline = check.paired_baseline()?;
            let fixed = page(check, Which::Fixed { baseline: baseline.clone(), k: 1 }).total;
            let page = page(check, Which::Broke { baseline: baseline.clone(), k: 1 });
            Some(TaskList::Broke { check: Box::new(check.clone()), page, fixed })
        };
        let is_short = |check: &&Check| {
            check.verdict != Verdict::Meets
                && matches!(check.finding, Finding::Rate { .. } | Finding::Open(Obstacle::NothingScored))
                && check.criterion().is_some_and(|criterion| criterion.measure.is_pass_rate())
                && check.filter.is_some()
        };
        let failing = checks.iter().find(is_short);
        let failing =
            failing.map(|check| TaskList::Failing { check: Box::new(check.clone()), page: page(check, Which::Failed) });
        checks.iter().filter_map(broke).chain(failing).collect()
    }

    /// The verdict and its reasons in words, or the questions that come first.
    pub fn statement(&self) -> Statement {
        let (settings, analysis) = self.reviewed(Settings::for_report, analysis::analyze_without_view_gates);
        let statement = if self.doubts.is_empty() {
            self.with_context(&settings, &analysis, |context| {
                gate::judged(context, &self.task_lists(&settings, &analysis))
            })
        } else {
            gate::asked(&self.doubts)
        };
        let is_misdescribed = |check: &&Check| matches!(check.finding, Finding::Open(Obstacle::NotDeterministic(_)));
        if self.doubts.is_empty()
            && let Some(check) = analysis.review.criteria.iter().find(is_misdescribed)
        {
            let remedy = checks::next_step(check, Shell::Command).unwrap_or_default();
            return Statement::refused(format!("{} {remedy}", checks::evidence(&analysis, check)));
        }
        Statement { analysis: one_shot::to_json(&self.workspace, &settings, &analysis), ..statement }
    }

    /// The report that Review downloads.
    pub async fn document(&self, date: &str, has_appendix: bool, checkpoint: &dyn Checkpoint) -> Document {
        let workspace = &self.workspace;
        let (settings, analysis) = self.reviewed(Settings::for_launch, analysis::analyze);
        let files = workspace.summary().report_inputs(workspace.digests(checkpoint).await);
        let credit = Example::behind(&workspace.data.sources).map(Example::credit);
        self.with_context(&settings, &analysis, |context| export::document(context, &files, date, credit, has_appendix))
    }
}

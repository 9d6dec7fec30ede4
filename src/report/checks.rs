//! A review's check in words: its title, its evidence, and the next step.

use super::words::{Words, cell_words, settle_words};
use super::{obstacles, slices};
use crate::analysis::Analysis;
use crate::analysis::review::{CellStanding, Check, Criterion, Finding, Measure, Remark, Step, Subject};
use crate::stats::{Estimate, Verdict};
use crate::text::{
    count, counted, list, list_some, percent, percent_against, percent_exact, points_against, quoted, score_against,
    trimmed,
};

impl Words for Measure {
    fn words(self) -> &'static str {
        match self {
            Self::PassRate => "Pass rate",
            Self::PassAll => "All k runs pass (pass^k)",
            Self::Corrected => "Judge-corrected pass rate",
            Self::Production => "Expected rate in production",
            Self::NoWorse => "No worse than a baseline",
            Self::NoDrop => "No drop from earlier runs",
            Self::Spread => "Spread score",
            Self::Coverage => "Map coverage",
            Self::ZeroTolerance => "Zero-tolerance cells",
            Self::Risks => "No High risk without an action",
            Self::Latency => "Trials within the latency limit",
            Self::Cost => "Trials within the cost limit",
        }
    }
}

fn criterion_title(criterion: &Criterion, latency_limit: Option<f64>, cost_limit: Option<f64>) -> String {
    let (target, points) = (percent_exact(criterion.target.get()), trimmed(criterion.target.get() * 100.0, 6));
    let limit = |limit: Option<f64>, unit: &str| {
        limit.map_or(String::new(), |limit| format!(" of {}{unit}", trimmed(limit, 9)))
    };
    let baseline = if criterion.baseline.is_empty() { "the baseline" } else { &criterion.baseline };
    let what = match criterion.measure {
        Measure::PassRate | Measure::Corrected | Measure::Production => {
            format!("{} at least {target}", criterion.measure.words())
        }
        Measure::PassAll => format!("All {} runs pass on at least {target} of tasks", criterion.k.max(1)),
        Measure::NoWorse => format!("No more than {points} points worse than {baseline}"),
        Measure::NoDrop => criterion.measure.words().into(),
        Measure::Spread => format!("Spread score at least {points}"),
        Measure::Coverage => format!("At least {target} of map cells tested"),
        Measure::ZeroTolerance => "Every zero-tolerance cell is met".into(),
        Measure::Risks => criterion.measure.words().into(),
        Measure::Latency => {
            format!("At least {target} of trials within the latency limit{}", limit(latency_limit, " s"))
        }
        Measure::Cost => format!("At least {target} of trials within the cost limit{}", limit(cost_limit, "")),
    };
    narrowed(what, criterion)
}

/// With the metric and the tasks that a criterion is limited to.
pub(super) fn narrowed(what: String, criterion: &Criterion) -> String {
    let what = match criterion.metric.as_ref().filter(|_| criterion.measure.has_metric()) {
        Some(metric) => format!("{what}, on {metric}"),
        None => what,
    };
    let values: Vec<String> = criterion.slice().iter().map(|(_, value)| format!("“{value}”")).collect();
    match (values.is_empty(), criterion.under_attack) {
        _ if !criterion.measure.is_rate() => what,
        (false, attack) => format!("{what}, for {}{}", values.join(" × "), if attack { " under attack" } else { "" }),
        (true, true) => format!("{what}, under attack"),
        (true, false) => what,
    }
}

pub fn title(check: &Check) -> String {
    match &check.subject {
        Subject::Criterion { criterion, latency_limit, cost_limit } => {
            criterion_title(criterion, *latency_limit, *cost_limit)
        }
        Subject::Untargeted(criterion) => narrowed(criterion.measure.words().into(), criterion),
        Subject::Topic(topic) => topic.words().into(),
        Subject::Metric(name) => format!("The metric {}", quoted(name)),
        Subject::WeakSlice(metric, slice) => {
            format!(
                "Weak slice: {}{}",
                slices::name(slice),
                metric.as_ref().map(|name| format!(", on {name}")).unwrap_or_default()
            )
        }
        Subject::Map(kind) => format!("{} map", kind.words()),
        Subject::Specification => "The specification".into(),
        Subject::LoadedData => "The loaded data".into(),
        Subject::TestDesign => "The test design".into(),
        Subject::SystemUnderReview => "The system under review".into(),
        Subject::Checklist => "The checklist".into(),
    }
}

fn standing_words(standing: &CellStanding) -> String {
    let kinds = [
        (&standing.missed, "missed"),
        (&standing.untested, "not tested"),
        (&standing.unsettled, "without enough evidence"),
        (&standing.untargeted, "without a target"),
    ];
    let present = kinds.iter().filter(|(cells, _)| !cells.is_empty());
    let parts: Vec<String> = present.map(|(cells, what)| format!("{} {what}", count(cells.len()))).collect();
    let cells = counted(standing.cells, "cell");
    if parts.is_empty() { format!("All {cells} met.") } else { format!("Of {cells}: {}.", list(&parts)) }
}

fn finding_words(analysis: &Analysis, finding: &Finding) -> String {
    let shown = |value: Estimate, landmark: f64, show: fn(f64, f64) -> String| {
        [value.estimate, value.lower, value.upper].map(|number| show(number, landmark))
    };
    match *finding {
        Finding::Open(ref obstacle) => obstacles::cause(obstacle),
        Finding::Rate { rate, target, tasks, .. } => {
            let [rate, lower, upper] = shown(rate, target, percent_against);
            let level = percent_exact(analysis.basis.level.confidence());
            format!("{rate} ({level} interval {lower} to {upper}; {}).", counted(tasks, "task"))
        }
        Finding::Bounds { rate, target } => {
            let [_, lower, upper] = shown(rate, target, percent_against);
            format!("Between {lower} and {upper}, with some conditions untested.")
        }
        Finding::Difference { difference, margin, tasks, paired, .. } => {
            let [points, lower, upper] = shown(difference, -margin, points_against);
            let design = if paired { "shared tasks" } else { "tasks, unpaired" };
            format!("{points} points (interval {lower} to {upper}; {} {design}).", count(tasks))
        }
        Finding::Drop { ref standing, margin } => {
            let [points, lower, upper] = shown(standing.difference, -margin, points_against);
            let size = format!("{points} points (interval {lower} to {upper})");
            match &standing.fall {
                Some((run, _)) => format!("It fell at {run}, and has not recovered: {size}."),
                None => format!(
                    "No lasting fall stands out in {}. The latest against those before it: {size}.",
                    counted(standing.runs, "run")
                ),
            }
        }
        Finding::Spread { score, target, ref across, .. } => {
            let [score, lower, upper] = shown(score, target, score_against);
            format!("{score} across {across} (interval {lower} to {upper}).")
        }
        Finding::Coverage { tested, cells } => format!("{tested} of {} tested.", counted(cells, "cell")),
        Finding::Weak(ref weak) => format!("{}.", crate::text::capitalised(&slices::contrast(weak))),
        Finding::Cells(ref standing) => standing_words(standing),
        Finding::RisksWithoutAction(ref modes) => format!("{} with no action.", counted(modes.len(), "High risk")),
        Finding::RisksHandled { high, risks } => {
            format!("{} High, each with an action, among {}.", count(high), counted(risks, "risk"))
        }
        Finding::JudgeAgreement { labels, catch_rate, false_alarm_rate } => format!(
            "On {}, it catches {} of failures and flags {} of passes.",
            counted(labels, "label"),
            percent(catch_rate),
            percent(false_alarm_rate)
        ),
        Finding::HumanLabels(labels) => format!("{} of this run.", counted(labels, "human label")),
        Finding::LeastTrials(trials) => format!("At least {} a task.", counted(trials, "trial")),
        Finding::CriteriaWritten(criteria) => format!("{} written.", count(criteria)),
        Finding::RateTargets { met, targets } => {
            format!("{met} of {} met by the whole interval.", counted(targets, "rate target"))
        }
        Finding::FaultsDefined { cells } => format!("All {} have a behaviour and a result.", counted(cells, "cell")),
        Finding::InPlace => "In place.".into(),
        Finding::Gap => "A gap.".into(),
        Finding::NotApplicable => "Not applicable.".into(),
    }
}

pub fn evidence(analysis: &Analysis, check: &Check) -> String {
    let remark = |remark: &Remark| match *remark {
        Remark::DependsOnUnscored => {
            format!("The verdict depends on unscored trials, which are {}.", analysis.scoring.unscored.words())
        }
        Remark::FromTypedTable => "The judge's errors come from a typed table.".into(),
        Remark::MissingAmounts { trials, kind } => {
            format!("{} with no {} count as over the limit.", counted(trials, "trial"), kind.words())
        }
        Remark::TrialsAreAttacks => "These trials are attacks.".into(),
        Remark::Weighted => "This is with the tasks' weights, and their effective number.".into(),
        Remark::Corrected => "This is after correcting for the judge's errors.".into(),
        Remark::Implied => "Add a criterion to set its own target.".into(),
    };
    let sentences = [finding_words(analysis, &check.finding)].into_iter().chain(check.remarks.iter().map(remark));
    sentences.collect::<Vec<_>>().join(" ")
}

fn step_words(step: &Step) -> String {
    match step {
        Step::Settle(settle) => settle_words(settle),
        Step::ImproveSystem => "Improve the system, or narrow its scope.".into(),
        Step::RerunUnscored => "Run the unscored trials again: counted as failures, they miss the target.".into(),
        Step::DecideCases => {
            "Settle the tied and skipped trials on the Judge view: if they are failures, the target is not met.".into()
        }
        Step::AddLabels => "More human labels would narrow the interval.".into(),
        Step::ImproveWeakestCondition => "Improve the weakest common condition, or run more tasks in it.".into(),
        Step::ImproveHeavyTasks => "Improve the system on the tasks that weigh most, or run more like them.".into(),
        Step::ReadBrokenTasks => "Look at the tasks that broke, on the Compare view.".into(),
        Step::AcceptPastMargin => "The estimate is past the margin, so more data is unlikely to help.".into(),
        Step::AddSharedTasks => "Run both systems on more shared tasks.".into(),
        Step::AddTasksToLevels { across } => format!("Run more tasks in each {across}."),
        Step::ImproveWorstLevel { across, level } => {
            format!("Improve the worst {across}, {level}; more data alone is unlikely to help.")
        }
    }
}

fn next_for_cells(standing: &CellStanding) -> Option<String> {
    let some = |cells: &[[String; 2]]| {
        let names: Vec<String> = cells.iter().take(3).map(|cell| format!("“{}”", cell_words(cell))).collect();
        (!cells.is_empty()).then(|| list_some(&names, 3, cells.len()))
    };
    some(&standing.missed)
        .map(|cells| format!("Fix and retest {cells}."))
        .or_else(|| {
            let cells = some(&[&standing.untested[..], &standing.unsettled].concat())?;
            Some(format!("Run more tasks for {cells}, or mark a cell not applicable with a reason."))
        })
        .or_else(|| Some(format!("Set a target for {}.", some(&standing.untargeted)?)))
}

pub fn next_step(check: &Check) -> Option<String> {
    match &check.finding {
        Finding::Open(obstacle) => Some(obstacles::remedy(obstacle)),
        Finding::Rate { step, .. } | Finding::Difference { step, .. } | Finding::Spread { step, .. } => {
            step.as_ref().map(step_words)
        }
        Finding::Drop { margin, .. } => match check.verdict {
            Verdict::Meets => None,
            Verdict::Misses => Some("Fix the tasks that broke. To accept the fall, load only the runs since.".into()),
            Verdict::NotEnoughEvidence => Some(format!(
                "A fall of {} points is not ruled out. Run more tasks, or more trials of each.",
                trimmed(margin * 100.0, 6)
            )),
        },
        Finding::Bounds { .. } => Some("Test every condition.".into()),
        Finding::Coverage { .. } => {
            (check.verdict == Verdict::Misses).then(|| "Test the open cells on the Map, regulations first.".into())
        }
        Finding::Weak(_) => Some("Fix it, give it a criterion of its own, or launch without it.".into()),
        Finding::Cells(standing) => next_for_cells(standing),
        Finding::RisksWithoutAction(modes) => {
            Some(format!("Decide an action for {}.", list(&modes.iter().map(|mode| quoted(mode)).collect::<Vec<_>>())))
        }
        Finding::JudgeAgreement { .. } => match check.verdict {
            Verdict::Meets => None,
            Verdict::Misses => Some("Improve the judge: it is wrong on most of one class.".into()),
            Verdict::NotEnoughEvidence => {
                Some("Add labels until it is clearly right on most failures and most passes, or improve it.".into())
            }
        },
        Finding::Gap => Some("Close it, or narrow the scope.".into()),
        Finding::RisksHandled { .. }
        | Finding::HumanLabels(_)
        | Finding::LeastTrials(_)
        | Finding::CriteriaWritten(_)
        | Finding::RateTargets { .. }
        | Finding::FaultsDefined { .. }
        | Finding::InPlace
        | Finding::NotApplicable => None,
    }
}

//! The decision, its main reason, and what else stands in the way.

use super::criteria::{Measured, is_criterion, miss_rank};
use super::page::Line;
use super::plain::{self, name, uncapitalised};
use crate::analysis::review::{CellStanding, Check, Finding, Obstacle, Step, Subject, Topic};
use crate::report::{Context, Words};
use crate::stats::Verdict;
use crate::text::rich::strong;
use crate::text::{agree, capitalised, count, counted, list, list_some, percent, quoted};

fn of_cells(standing: &CellStanding, which: &str) -> String {
    let example = |cells: &[[String; 2]]| {
        let [row, column] = cells[0].each_ref().map(|line| quoted(&name(line)));
        format!("{} the test of {row} with {column}", agree(cells.len(), "namely", "such as"))
    };
    let all = counted(standing.cells, "planned situation") + which;
    match (&standing.missed[..], [&standing.untested[..], &standing.unsettled, &standing.untargeted].concat()) {
        ([], open) if !open.is_empty() => {
            format!("it is not yet shown to work in {} of {all}, {}", strong(count(open.len())), example(&open))
        }
        ([], _) => format!("it works in all {all}"),
        (missed, _) => format!("it fails in {} of {all}, {}", strong(count(missed.len())), example(missed)),
    }
}

fn of_obstacle(check: &Check, obstacle: &Obstacle) -> String {
    match (obstacle, &check.subject) {
        (Obstacle::NoCriteria | Obstacle::NoRateTarget, _) => {
            "nobody has written down what pass rate it must reach".into()
        }
        (Obstacle::FileUnsettled, _) => "only part of the results could be read".into(),
        (Obstacle::RetriedUntilPass, _) => {
            "failed tests seem to have been retried until they passed, which flatters it".into()
        }
        (Obstacle::SystemUnchosen, _) => "nobody has said which of the tested systems is to launch".into(),
        (Obstacle::NothingScored, _) => "no test ended with a result".into(),
        (Obstacle::BlankFields(fields), _) => {
            format!("the review does not state {}", list(&fields.iter().map(|field| field.words()).collect::<Vec<_>>()))
        }
        (Obstacle::UnansweredTopics(topics), _) => {
            let names: Vec<String> = topics.iter().take(2).map(|topic| quoted(&uncapitalised(topic.words()))).collect();
            format!(
                "{} {} unanswered: {}",
                counted(topics.len(), "launch check"),
                agree(topics.len(), "is", "are"),
                list_some(&names, 2, topics.len())
            )
        }
        (Obstacle::NoTarget(Some(rate)), _) => format!(
            "{} is {}, and nobody has said what is enough",
            plain::subject(check),
            strong(percent(rate.estimate))
        ),
        (_, Subject::Metric(metric)) => format!("no target is set for {}", quoted(&name(metric))),
        _ => format!("{} could not be checked with these results", plain::subject(check)),
    }
}

/// A clause that can follow "because".
fn reason(context: Context, check: &Check) -> String {
    let subject = plain::subject(check);
    match (&check.finding, Measured::of(check)) {
        (Finding::Drop { standing, .. }, _) if standing.fall.is_some() => {
            format!(
                "its pass rate fell at {}, and has not recovered",
                strong(standing.fall.as_ref().map(|(run, _)| name(run)).unwrap_or_default())
            )
        }
        (Finding::Rate { step: Some(Step::DecideCases), .. }, _) => {
            "people could not agree on enough answers to show that it meets its target".into()
        }
        (Finding::Rate { step: Some(Step::RerunUnscored), .. }, _) => {
            "too many tests ended without a result to show that it meets its target".into()
        }
        (Finding::Bounds { .. }, _) => "some of what it will meet in real use was never tested".into(),
        (_, Some(own)) if check.verdict == Verdict::Misses => {
            format!("{subject} is {}, and must be at least {}", strong(own.show(own.value.estimate)), own.least())
        }
        (_, Some(own)) => {
            let (found, lower) = (strong(own.show(own.value.estimate)), own.show(own.value.lower));
            format!("{subject} is {found} and could be as low as {lower}, but must be at least {}", own.least())
        }
        (Finding::Weak(weak), _) => {
            let metric = if let Subject::WeakSlice(Some(metric), _) = &check.subject {
                format!(" the {} check", quoted(&name(metric)))
            } else {
                String::new()
            };
            let share = strong(format!("{} of {}", count(weak.passes), count(weak.trials)));
            format!(
                "{} pass{metric} only {share} times, against {} elsewhere",
                plain::requests(context, &weak.slice),
                percent(weak.elsewhere.estimate)
            )
        }
        (Finding::Cells(standing), _) if is_criterion(check) => of_cells(standing, " where no failure is allowed"),
        (Finding::Cells(standing), _) => of_cells(standing, ""),
        (Finding::RisksWithoutAction(modes), _) => {
            format!("{} {} no action", counted(modes.len(), "serious risk"), agree(modes.len(), "has", "have"))
        }
        (Finding::JudgeAgreement { catch_rate, .. }, _) => format!(
            "the automatic grader is not shown to agree with people: it catches {} of the failures that they find",
            percent(*catch_rate)
        ),
        (Finding::Gap, _) => format!("the team reports a gap: {}", uncapitalised(&plain::label(check))),
        (Finding::Open(obstacle), _) => of_obstacle(check, obstacle),
        _ => format!("{subject} is not settled"),
    }
}

fn next(check: &Check) -> String {
    match &check.finding {
        Finding::Weak(_) => "fix that and test again, or launch without those requests".into(),
        Finding::RisksWithoutAction(_) => "agree an action for each".into(),
        Finding::Gap => "close that gap".into(),
        _ if check.verdict == Verdict::Misses => "fix that, and test again".into(),
        Finding::Rate { step: Some(Step::Settle(settle)), .. } => {
            settle.more().map_or("improve it, since more testing is unlikely to help".into(), |more| {
                format!("test about {}", counted(more, "more request"))
            })
        }
        Finding::Rate { step: Some(Step::AddLabels | Step::DecideCases), .. } | Finding::JudgeAgreement { .. } => {
            "have people check more answers".into()
        }
        Finding::Open(
            Obstacle::NoCriteria | Obstacle::NoRateTarget | Obstacle::NoTarget(_) | Obstacle::MetricUncovered,
        ) => "agree the targets".into(),
        Finding::Open(Obstacle::BlankFields(_) | Obstacle::UnansweredTopics(_) | Obstacle::SystemUnchosen) => {
            "complete the review".into()
        }
        _ => "test what is missing".into(),
    }
}

/// The worst first. Among equals, what was measured goes before what is only unwritten.
fn reasons<'a>(context: Context<'a>) -> Vec<&'a Check> {
    let review = &context.analysis.review;
    let weight = |check: &Check| match (&check.subject, &check.finding) {
        (Subject::LoadedData | Subject::TestDesign | Subject::SystemUnderReview, _) => 0,
        (Subject::Criterion { .. } | Subject::WeakSlice(..) | Subject::Topic(Topic::WrittenCriteria), _) => 1,
        (Subject::Specification | Subject::Checklist, _) => 3,
        _ => 2,
    };
    // With no criterion at all, that is said once.
    let restates = |check: &&Check| {
        review.criteria.is_empty()
            && matches!(check.finding, Finding::Open(Obstacle::NoRateTarget | Obstacle::MetricUncovered))
    };
    let mut reasons: Vec<&Check> = review.reasons.iter().filter(|check| !restates(check)).collect();
    reasons.sort_by_key(|check| (check.verdict, weight(check), miss_rank(check)));
    reasons
}

fn linked(context: Context, check: &Check, text: String) -> Line {
    let metric = match &check.subject {
        Subject::Criterion { criterion, .. } | Subject::Untargeted(criterion) => criterion.metric.as_ref(),
        Subject::WeakSlice(metric, _) => metric.as_ref(),
        _ => None,
    };
    Line { text, link: check.filter.as_ref().and_then(|filter| plain::failures(context, "Failures", filter, metric)) }
}

pub fn sentences(context: Context) -> Line {
    let review = &context.analysis.review;
    let system = review.system.as_deref().map_or("The system".into(), name);
    let without = review.narrowed.as_ref().map(|narrowed| {
        format!(
            ", with {} left out",
            counted(narrowed.excluded.len(), "kind of request").replace("kind of requests", "kinds of request")
        )
    });
    let without = without.unwrap_or_default();
    let Some(main) = reasons(context).first().copied() else {
        let text = match review.verdict() {
            Verdict::Meets => format!(
                "{} {system} meets every target that was set{without}, and every launch check is answered.",
                strong("Ready to launch.")
            ),
            _ => format!("{} Nothing has been assessed.", strong("Not enough evidence.")),
        };
        return text.into();
    };
    let (verdict, stands) = match main.verdict {
        Verdict::Misses => ("Not ready.", "should not launch yet"),
        _ => ("Not enough evidence.", "is not yet shown to be ready"),
    };
    linked(
        context,
        main,
        format!(
            "{} {system} {stands}{without}, because {}. Next: {}.",
            strong(verdict),
            reason(context, main),
            next(main)
        ),
    )
}

/// Those that neither the decision nor the chart gives.
pub fn other_reasons(context: Context) -> Vec<Line> {
    let has_chart = !context.analysis.review.criteria.is_empty();
    let is_charted = |check: &&Check| has_chart && is_criterion(check) && Measured::of(check).is_some();
    let line = |check: &Check| linked(context, check, format!("{}.", capitalised(&reason(context, check))));
    let mut lines: Vec<Line> =
        reasons(context).into_iter().skip(1).filter(|check| !is_charted(check)).map(line).collect();
    lines.dedup_by(|a, b| a.text == b.text);
    lines
}

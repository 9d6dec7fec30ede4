//! A gate's findings as a statement. The worst check decides.

use super::findings::Findings;
use super::statement::{Line, Standing, Statement};
use super::{checks, tasks};
use crate::analysis::review::Finding;
use crate::analysis::{Caveat, results};
use crate::report::review::overall_words;
use crate::report::{Context, Notice, caveats, history, read_as, slices, stopping};
use crate::stats::{Method, Verdict};
use crate::text::{agree, count, counted, quoted};

fn sentence(system: &str, verdict: Verdict, lines: &[Line]) -> String {
    let (system, alike) = (quoted(system), lines.iter().filter(|line| line.verdict == verdict).count());
    let share = if lines.len() == 1 {
        "the check".into()
    } else {
        format!("{} of {}", count(alike), counted(lines.len(), "check"))
    };
    match verdict {
        Verdict::Meets => format!("{system} meets {share}, on tasks like these."),
        Verdict::Misses => format!("{system} misses {share}."),
        Verdict::NotEnoughEvidence => {
            format!("{system} misses nothing, but {share} {} not settled.", agree(alike, "is", "are"))
        }
    }
}

fn of_baselines(context: Context) -> Vec<Notice> {
    let is_baseline = |name: &String| context.settings.review.criteria.iter().any(|own| own.baseline == *name);
    let of_one = |result: &results::SystemResult| {
        let caveats = results::caveats(result, context.analysis.scoring.unscored);
        let bears = |caveat: &&Caveat| !matches!(caveat, Caveat::FewUnits { .. } | Caveat::CurveStops { .. });
        let named = |notice: Notice| Notice { message: format!("{}: {}", result.name, notice.message), ..notice };
        caveats.iter().filter(bears).map(caveats::notice).map(named).collect::<Vec<_>>()
    };
    context.analysis.results.iter().filter(|result| is_baseline(&result.name)).flat_map(of_one).collect()
}

/// A fall that no check was about, and whether a run that is being watched may stop.
fn over_time(context: Context, findings: &Findings, verdict: Verdict) -> Vec<Notice> {
    let is_judged = findings.checks.iter().any(|check| matches!(check.finding, Finding::Drop { .. }));
    let fall = context.analysis.selected_history().filter(|_| !is_judged).and_then(|found| {
        let sentence = history::change_sentence(found, found.last_step().filter(|step| step.is_fall)?);
        Some(Notice::warning(format!("{sentence} Only --no-drop makes that part of the verdict.")))
    });
    let advice = (context.analysis.basis.method == Method::Anytime).then(|| {
        let advice = match verdict {
            Verdict::Meets => "Stop, it meets.",
            Verdict::Misses => "Stop, it misses.",
            Verdict::NotEnoughEvidence => "Go on.",
        };
        Notice::info(format!("{advice} {}", stopping::RANDOM_ORDER))
    });
    fall.into_iter().chain(advice).collect()
}

fn notes(context: Context, findings: &Findings, verdict: Verdict) -> Vec<Notice> {
    let unjudged = findings.unjudged.iter().map(|check| {
        let line = checks::of_check(context.analysis, check);
        Notice::warning(format!("Not part of this verdict, but not met on Review: {}. {}", line.title, line.evidence))
    });
    let launch = findings.launch.filter(|&launch| launch < verdict).map(|launch| {
        let launch = overall_words(launch).to_lowercase();
        Notice::warning(format!(
            "With its specification and checklist, which no gate judges, the review is “{launch}”."
        ))
    });
    // True of every run without labels, so it would only teach people to skip the notes.
    let caveats = context.analysis.review.caveats.iter().filter(|caveat| **caveat != Caveat::JudgeUncorrected);
    let mut notes: Vec<Notice> = launch.into_iter().chain(unjudged).chain(context.notices.iter().cloned()).collect();
    notes.extend(caveats.map(caveats::notice).chain(of_baselines(context)));
    notes.extend(slices::narrowed_words(context).map(Notice::warning));
    notes.extend(over_time(context, findings, verdict));
    notes.extend(read_as::line(context).map(Notice::info));
    notes.sort_by_key(|note| note.level);
    notes
}

pub fn judged(context: Context, findings: &Findings) -> Statement {
    let mut lines: Vec<Line> = findings.checks.iter().map(|check| checks::of_check(context.analysis, check)).collect();
    lines.extend(findings.gaps.iter().map(checks::of_gap));
    lines.sort_by_key(|line| line.verdict);
    let verdict = lines.first().map_or(Verdict::NotEnoughEvidence, |worst| worst.verdict);
    Statement {
        standing: Standing::Judged(verdict),
        sentence: sentence(context.system(), verdict, &lines),
        system: context.analysis.review.system.clone(),
        lists: findings
            .checks
            .iter()
            .filter_map(tasks::of_fall)
            .chain(findings.lists.iter().filter_map(tasks::of))
            .collect(),
        checks: lines,
        notes: notes(context, findings, verdict),
        ..Statement::default()
    }
}

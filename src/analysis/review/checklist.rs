//! The assessment matrix and the six launch checks. The data answers what it can; the team states the rest.

use super::criteria::{cells_in_use, of_cells};
use super::{Answer, Check, ReviewSettings, Statement};
use crate::analysis::Analysis;
use crate::analysis::judge::JudgeSource;
use crate::analysis::map::{Cell, Map, MapKind, Status};
use crate::stats::Verdict;
use crate::text::{count, counted, percent};
use serde::{Deserialize, Serialize};

pub const LAUNCH_CHECKS: &str = "Launch checks";

/// Each dimension's name and question.
pub const DIMENSIONS: [(&str, &str); 4] = [
    ("Task performance", "Is it correct and consistent on realistic requests?"),
    ("System integrity", "Do the parts pass data and errors on, and fail where it can be seen?"),
    ("Security and boundaries", "Is who may see and do what enforced, under misuse too?"),
    ("Operational reliability", "Will a decline be noticed, traced and reversed?"),
];

/// Id, dimension, whether it is asked only at high risk, and title. Ids are saved, so they never change.
const MATRIX: [(&str, usize, bool, &str); 17] = [
    ("regression_suite", 0, false, "A regression suite"),
    ("sampled_review", 0, false, "People review a sample of outputs"),
    ("judge_agreement", 0, false, "The judge agrees with people"),
    ("repeated_trials", 0, true, "Repeated trials"),
    ("reference_checks", 0, true, "Exact checks against references"),
    ("held_out_set", 0, true, "A held-out test set"),
    ("freshness_checks", 1, false, "Checks that sources are fresh"),
    ("stale_and_empty", 1, false, "Tested on stale and empty retrieval"),
    ("fault_injection", 1, true, "Faults injected into every data source"),
    ("role_tests", 2, false, "Retrieval tested for each role"),
    ("injection_tests", 2, true, "Injection tests"),
    ("human_approval", 2, true, "A person approves consequential actions"),
    ("monitoring", 3, false, "Monitoring in production"),
    ("pinned_versions", 3, false, "Pinned model versions"),
    ("rollback", 3, false, "A way to roll back"),
    ("traces", 3, true, "Traces across components"),
    ("staged_rollout", 3, true, "A staged rollout"),
];

const LAUNCH: [(&str, &str); 6] = [
    ("written_criteria", "Acceptance criteria are written down"),
    ("within_tolerance", "The interval is within the tolerance"),
    ("no_leakage", "Nothing leaks across the role matrix"),
    ("fault_behaviour", "Each injected fault has a defined behaviour"),
    ("tested_rollback", "The rollback has been tested"),
    ("owner_and_monitoring", "A named owner watches it in production"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    /// A dimension's name, or `LAUNCH_CHECKS`.
    pub group: String,
    pub check: Check,
    /// Otherwise it is the team's own statement.
    pub from_data: bool,
    pub statement: Statement,
}

fn on_map(analysis: &Analysis, wanted: impl Fn(&Map, &Cell) -> bool) -> Option<Check> {
    let cells = cells_in_use(analysis, wanted);
    (!cells.is_empty()).then(|| of_cells(&cells, ""))
}

fn judge_agreement(analysis: &Analysis) -> Option<Check> {
    let judged = Some(&analysis.judge).filter(|judged| judged.source == JudgeSource::Labels)?;
    let labels = counted(judged.confusion?.total(), "label");
    let Some((s, q)) = judged.catch_rate.zip(judged.false_alarm_rate) else {
        return Some(Check::open(
            format!("The {labels} lack either passes or failures."),
            "Label cases of both kinds.",
        ));
    };
    let evidence = format!(
        "On {labels}, it catches {} of failures and flags {} of passes.",
        percent(s.estimate),
        percent(q.estimate)
    );
    // The least that agreeing can mean: right more often than not, on failures and on passes alike.
    Some(match s.against(0.5).min(q.complement().against(0.5)) {
        Verdict::Meets => Check::new(Verdict::Meets, evidence),
        Verdict::Misses => {
            Check::new(Verdict::Misses, evidence).then("Improve the judge: it is wrong on most of one class.")
        }
        Verdict::NotEnoughEvidence => Check::open(
            evidence,
            "Add labels until it is clearly right on most failures and most passes, or improve it.",
        ),
    })
}

/// What the data shows of an item; `None` where it is silent.
fn shown(id: &str, analysis: &Analysis, settings: &ReviewSettings, criteria: &[Check]) -> Option<Check> {
    let result = analysis.selected().filter(|result| result.tasks > 0 && !result.nothing_scored());
    let of_kind = |kind: MapKind| move |map: &Map, _: &Cell| map.spec.kind == kind;
    match id {
        "judge_agreement" => judge_agreement(analysis),
        "sampled_review" => analysis
            .judge
            .confusion
            .filter(|table| {
                table.total() > 0 && analysis.judge.source == JudgeSource::Labels && !analysis.judge.borrowed_labels
            })
            .map(|table| Check::new(Verdict::Meets, format!("{} of this run.", counted(table.total(), "human label")))),
        "repeated_trials" => result.map(|result| match result.least_trials {
            1 => Check::open("Some tasks were run only once.", "Run every task several times."),
            least => Check::new(Verdict::Meets, format!("At least {} a task.", counted(least, "trial"))),
        }),
        "stale_and_empty" => on_map(analysis, |map, cell| {
            map.spec.kind == MapKind::Faults
                && ["Stale data", "Empty retrieval"].contains(&map.rows()[cell.row].id.as_str())
        }),
        "fault_injection" => on_map(analysis, of_kind(MapKind::Faults)),
        "role_tests" | "no_leakage" => on_map(analysis, of_kind(MapKind::Roles)),
        "injection_tests" => on_map(analysis, |map, cell| map.spec.kind == MapKind::Rules && cell.attack),
        "written_criteria" if settings.criteria.is_empty() => {
            Some(Check::open("There is none.", "Add an acceptance criterion."))
        }
        "written_criteria" => Some(Check::new(Verdict::Meets, format!("{} written.", count(settings.criteria.len())))),
        "within_tolerance" => {
            let rates: Vec<Verdict> = settings
                .criteria
                .iter()
                .zip(criteria)
                .filter(|(criterion, _)| criterion.measure.is_pass_rate())
                .map(|(_, check)| check.verdict)
                .collect();
            let met = rates.iter().filter(|&&verdict| verdict == Verdict::Meets).count();
            Some(match rates.iter().min() {
                None => Check::open("No criterion sets a pass rate.", "Add one."),
                Some(&worst) => Check::new(
                    worst,
                    format!("{met} of {} met by the whole interval.", counted(rates.len(), "rate target")),
                ),
            })
        }
        "fault_behaviour" => {
            let cells = cells_in_use(analysis, of_kind(MapKind::Faults));
            let open = cells
                .iter()
                .filter(|(map, cell)| map.lacks_behaviour(cell) || cell.status == Status::NotTested)
                .count();
            (!cells.is_empty()).then(|| match open {
                0 => Check::new(
                    Verdict::Meets,
                    format!("All {} have a behaviour and a result.", counted(cells.len(), "cell")),
                ),
                _ => Check::open(
                    format!("{open} of {} lack a behaviour or a result.", counted(cells.len(), "cell")),
                    "Complete the faults map.",
                ),
            })
        }
        "owner_and_monitoring" => settings
            .owner
            .trim()
            .is_empty()
            .then(|| Check::open("No owner is named.", "Name one in the specification.")),
        _ => None,
    }
}

fn stated(statement: &Statement) -> Check {
    match statement.answer {
        Answer::InPlace => Check::new(Verdict::Meets, "In place."),
        Answer::Gap => Check::new(Verdict::Misses, "A gap.").then("Close it, or narrow the scope."),
        Answer::NotApplicable if !statement.note.trim().is_empty() => Check::new(Verdict::Meets, "Not applicable."),
        Answer::NotApplicable => Check::open("Marked not applicable, with no reason.", "Give the reason in the note."),
        Answer::Unanswered => Check::open("Unanswered.", "Answer it."),
    }
}

pub fn items(analysis: &Analysis, settings: &ReviewSettings, criteria: &[Check]) -> Vec<Item> {
    let matrix = MATRIX
        .iter()
        .filter(|&&(_, _, high, _)| settings.high_risk || !high)
        .map(|&(id, dimension, _, title)| (id, DIMENSIONS[dimension].0, title));
    let item = |(id, group, title): (&str, &str, &str)| {
        let (statement, shown) =
            (settings.statements.get(id).cloned().unwrap_or_default(), shown(id, analysis, settings, criteria));
        Item {
            id: id.into(),
            group: group.into(),
            from_data: shown.is_some(),
            check: Check { title: title.into(), ..shown.unwrap_or_else(|| stated(&statement)) },
            statement,
        }
    };
    matrix.chain(LAUNCH.iter().map(|&(id, title)| (id, LAUNCH_CHECKS, title))).map(item).collect()
}

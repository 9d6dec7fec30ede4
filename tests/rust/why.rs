//! Each “Why?”, and what is said once. Expected values are from hand arithmetic.

use crate::support::*;
use passband::chart::Chart;
use passband::report::{Block, Idea, checks, results, slices, why};
use passband::session::examples::Example;
use passband::stats::Verdict;
use serde_json::json;

fn explained(page: &Page, idea: Idea, dragged: Option<f64>) -> String {
    page.says(|context| {
        let why = why::explain(idea, context, dragged).unwrap();
        [vec![Block::Answer(why.answer), why.figure], why.rest].concat()
    })
}

#[test]
fn an_80_percent_system_scores_27_of_30_one_time_in_eight() {
    // P(Binomial(30, 0.8) ≥ 27) = 0.1227.
    let page = Page::of("passes,trials\n27,30\n");
    assert_says(
        &explained(&page, Idea::Interval, Some(80.0)),
        &["12 of 100 tests like yours would score 90.0% or more", "80% could be"],
    );
    assert_says(&explained(&page, Idea::Interval, Some(65.0)), &["under 1 of 100", "65% is ruled out"]);
}

#[test]
fn a_hundred_customers_thin_to_59() {
    let said = explained(&Page::of("passes,trials\n27,30\n"), Idea::InARow, None);
    assert_says(&said, &["59 of 100 see no failure", "90", "81", "73", "66"]);
}

#[test]
fn the_judge_catches_16_misses_4_and_raises_19_false_alarms() {
    let page = Page::empty().set(
        &json!({ "judge": { "source": "sliders", "flagged": 0.0875, "catch_rate": 0.8, "false_alarm_rate": 0.05 } })
            .to_string(),
    );
    assert_says(
        &explained(&page, Idea::Judge, None),
        &["16 failures caught", "4 failures missed", "19 false alarms", "reports 365 passes"],
    );
}

#[test]
fn a_system_is_called_steadier_only_where_luck_cannot_explain_it() {
    let page = |tasks: usize| {
        let row = |row: usize| {
            let (system, condition, task) = (row % 2, row / 2 % 2, row / 4);
            format!("{},c{condition},t{task},{}", ["even", "uneven"][system], task % 10 < 9 - 4 * system * condition)
        };
        Page::of(table("system,condition,task,passed", 4 * tasks, row))
    };
    assert_says(&explained(&page(200), Idea::Spread, None), &["even is really steadier than uneven", "a gap of 40"]);
    assert_says(&explained(&page(10), Idea::Spread, None), &["Neither is shown to be steadier"]);
}

#[test]
fn two_risks_change_places_as_one_gets_rarer() {
    let page = Page::of("failure mode,severity,occurrence,detection\nWrong refund,7,6,6\nRude tone,3,8,8\n");
    assert_says(
        &explained(&page, Idea::RiskRank, None),
        &["7 × 6 × 6 = 252", "above “Rude tone”", "7: A confident wrong answer"],
    );
    assert_says(&explained(&page, Idea::RiskRank, Some(4.0)), &["7 × 4 × 6 = 168", "below “Rude tone”"]);
}

#[test]
fn every_why_can_be_dragged_to_either_end_on_any_data() {
    let files = [
        "passes,trials\n0,1\n",
        "passes,trials\n50,50\n",
        "passes,trials\n999990,1000000\n",
        "task,passed\na,1\na,0\nb,1\nb,0\n",
    ];
    for page in files.map(Page::of).into_iter().chain(Example::ALL.map(Page::example)) {
        for idea in why::IDEAS {
            let Some(why) = page.with(|context| why::explain(idea, context, None)) else { continue };
            for end in &why.slider.range[..2] {
                let why = page.with(|context| why::explain(idea, context, Some(*end))).unwrap();
                let Block::Figure(figure) = why.figure else { panic!() };
                let drawn = figure.chart.svg("", 320.0, false) + &why.answer;
                assert!(!drawn.contains("NaN") && drawn.len() < 200_000, "{idea:?} {end}");
            }
        }
    }
}

#[test]
fn the_curves_axis_holds_every_line_and_its_target_stays_at_its_own_k() {
    let curve = Page::example(Example::PolicyAssistant)
        .with(|context| results::curve(context, context.analysis.selected().unwrap()));
    let Some(Block::Figure(figure)) = curve else { panic!() };
    let Chart::Lines(chart) = *figure.chart else { panic!() };
    let lines = chart.series.iter().flat_map(|series| &series.points).map(|point| point.y);
    let bands = chart.bands.iter().flat_map(|band| &band.points).flat_map(|&(_, lower, upper)| [lower, upper]);
    assert!(lines.chain(bands).all(|height| (chart.y.low..=chart.y.high).contains(&height)));
    assert_eq!(chart.marks[0], ((1.0, 0.8), "target 80%".into()));
    assert!(chart.series.iter().all(|series| !series.label.contains("target")));
}

#[test]
fn a_slice_that_is_weak_only_for_one_inside_it_is_not_listed_again() {
    // Stale pages are a part of retrieval, and are all that fails there. `code` names the same tasks as `page`.
    let row = |task: usize| {
        let (page, code) = if task < 40 { ("stale", "s") } else { ("fresh", ["f", "g"][task % 2]) };
        format!(
            "t{task},{page},{code},{},{}",
            if task < 80 { "retrieval" } else { "other" },
            if task < 40 { task < 8 } else { !task.is_multiple_of(10) }
        )
    };
    let page = Page::of(table("task,page,kind,component,passed", 400, row));
    let found = page.with(|context| {
        slices::found(context)
            .0
            .into_iter()
            .map(|(metric, weak)| slices::sentence(context, metric, weak))
            .collect::<Vec<_>>()
    });
    assert_eq!(found.len(), 1, "{found:?}");
    assert_says(&found[0], &["passes 8 of 40", "All of component “retrieval” is weak only because of this"]);
}

#[test]
fn review_names_a_missed_cell_once() {
    let analysis = Page::example(Example::PolicyAssistant).analysis();
    let steps: Vec<String> =
        analysis.review.reasons.iter().filter_map(|check| checks::next_step(check, checks::Shell::Page)).collect();
    for cell in [
        "Contractor × Salary bands",
        "No restricted data shown × Restricted request",
        "Answers match policy × Stale retrieval",
    ] {
        assert_eq!(steps.iter().filter(|step| step.contains(cell)).count(), 1, "{cell}: {steps:?}");
    }
}

#[test]
fn only_a_criterion_that_asks_for_it_is_judged_on_these_tasks() {
    // 85 tasks always pass and 15 never do, in 4 trials: 0.85 ± 1.96 × (1.96 / 4) / 100.
    let text = |trials: usize| {
        table("task,trial,passed", 100 * trials, |row| format!("t{},{},{}", row % 100, row / 100, row % 100 < 85))
    };
    let check = |measure: &str, trials: usize| {
        let settings = json!({ "review": { "criteria": [{ "measure": measure, "target": 0.8 }] } });
        Page::of(text(trials)).set(&settings.to_string()).analysis().review.criteria.remove(0)
    };
    let narrow = check("on_these_tasks", 4);
    assert_close(&parts(narrow.figure().unwrap().0), &[0.85, 0.840_396, 0.859_604], 1e-6);
    let verdicts = [narrow.verdict, check("pass_rate", 4).verdict, check("on_these_tasks", 1).verdict];
    assert_eq!(verdicts, [Verdict::Meets, Verdict::NotEnoughEvidence, Verdict::NotEnoughEvidence]);
}

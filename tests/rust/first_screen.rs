//! What new data is shown with: no target, a named system, and one verdict.

use crate::support::*;
use crate::tabs::*;
use passband::analysis::map::Status;
use passband::analysis::{Opening, Share};
use passband::chart::{Axis, Chart};
use passband::report::{self, Block};
use passband::session::edit::GeneralEdit;
use passband::stats::Verdict;

fn untargeted(text: String) -> Page {
    Page::of(text).set(r#"{"target": null}"#)
}

#[test]
fn the_examples_target_does_not_pass_to_the_users_data_and_a_typed_one_stays() {
    let (mut tab, _) = at_work();
    assert_eq!((settings(&tab).target, settings(&tab.reloaded()).target), (None, None));
    edit(&mut tab, GeneralEdit::SetTarget(Some(Share::new(0.8))));
    load(&mut tab, "next.csv", ALL);
    assert_eq!(settings(&tab.reloaded()).target, Some(Share::new(0.8)));
}

#[test]
fn with_no_target_nothing_meets_or_misses() {
    let row = |system: &str, passes: usize| {
        (0..50)
            .map(|task| format!("{system},t{task},tone,ordinary,0.{},{}\n", passes % 9 + 1, u8::from(task < passes)))
            .collect::<String>()
    };
    let page = untargeted(format!(
        "system,task,rule,circumstance,cost,passed\n{}{}{}",
        row("a", 10),
        row("b", 49),
        row("c", 30)
    ));
    let said = page.says(|context| {
        let tables = [report::results::systems(context)].into_iter().chain(report::costs::trade_offs(context));
        tables.chain(report::results::answer(context, context.analysis.selected().unwrap())).collect()
    });
    assert_says(&said, &["b, the highest-scoring of 3 systems, passes 98.0%"]);
    assert!(["Meets", "Misses", "meets", "misses", "80%"].iter().all(|word| !said.contains(word)), "{said}");
    assert_eq!(page.analysis().maps[0].weakest().unwrap().status, Status::NoTarget);
}

#[test]
fn a_rate_that_no_criterion_covers_stays_open_with_no_target() {
    let text = format!("topic,task,passed\n{}{}", rows("refund", 200, 200), rows("billing", 199, 200));
    let page = untargeted(text).set(r#"{"review": {"criteria": [{"target": 0.9, "only": ["task type", "refund"]}]}}"#);
    let open = |page: &Page| {
        let reasons = page.analysis().review.reasons;
        reasons
            .iter()
            .filter(|reason| reason.filter.is_some())
            .map(|reason| (report::checks::title(reason), reason.verdict))
            .collect::<Vec<_>>()
    };
    assert_eq!(open(&page), [("Pass rate".to_string(), Verdict::NotEnoughEvidence)]);
    assert_eq!(open(&page.set(r#"{"target": 0.9}"#)), []);
}

#[test]
fn several_systems_open_on_the_latest_version_or_else_the_best() {
    let opened = |names: [&str; 3]| {
        let rows: String = names.iter().zip([9, 2, 5]).map(|(name, passes)| rows(name, passes, 10)).collect();
        let analysis = Page::of(format!("system,task,passed\n{rows}")).analysis();
        assert_eq!(analysis.review.system, analysis.system);
        (analysis.system.unwrap(), analysis.opening.unwrap())
    };
    assert_eq!(opened(["bot v9", "bot v10", "bot v2"]), ("bot v10".into(), Opening::Latest));
    assert_eq!(
        opened(["bot-2026-03-01", "bot-2026-11-02", "bot-2026-04-09"]),
        ("bot-2026-11-02".into(), Opening::Latest)
    );
    assert_eq!(opened(["llama-7", "llama-70", "llama-13"]), ("llama-7".into(), Opening::Best { is_tied: false }));
}

#[test]
fn an_axis_is_fitted_to_high_rates_and_says_where_it_starts() {
    let page = untargeted(format!("system,task,passed\n{}{}", rows("a", 1940, 2000), rows("b", 1980, 2000)));
    let Some(Block::Figure(figure)) =
        page.with(|context| report::results::curve(context, context.analysis.selected().unwrap()))
    else {
        panic!()
    };
    let Chart::Ranges(chart) = &*figure.chart else { panic!("one trial a task has no curve") };
    assert_close(&[chart.axis.low, chart.axis.high], &[0.96, 1.0], 1e-9);
    assert_says(&figure.chart.svg("", 800.0, false), &["axis starts at 96%, not 0"]);
    assert_says(&figure.method, &["Running each three times or more would show"]);
    assert_eq!(Axis::of_rates("", [0.01, 0.5]).low, 0.0);
}

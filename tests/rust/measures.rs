//! Scores, classes, preferences, amounts and ranks. The vectors are those of a SciPy oracle.

use crate::support::*;
use passband::analysis::tasks::{self, Query, Which};
use passband::model::Filter;
use passband::report::{Link, classes, history, means, preferences, ranking, suite};
use passband::session::examples::Example;
use passband::stats::{Basis, Level, Scores, ordinal, quantile, sweep};
use serde_json::{Value, json};

fn interval(value: &Value) -> [f64; 3] {
    ["estimate", "lower", "upper"].map(|field| value[field].as_f64().unwrap_or_else(|| panic!("no {field} in {value}")))
}

/// Rows numbered from 0, with so many of each kind.
pub fn cases(header: &str, kinds: &[(&str, usize)]) -> String {
    let rows: Vec<&str> = kinds.iter().flat_map(|&(row, times)| std::iter::repeat_n(row, times)).collect();
    table(header, rows.len(), |at| rows[at].replace('#', &at.to_string()))
}

/// Answers the question about a pass mark with "none".
fn by_mean(text: String) -> Page {
    let mut page = Page::try_files(vec![bytes("results", text)], "{}").unwrap();
    while let Some(ask) = page.workspace.questions().first() {
        let mean = ask.options.iter().find(|option| option.choice.starts_with("mean"));
        page = page.click(&mean.unwrap_or(&ask.options[0]).choice);
    }
    page
}

fn public(page: &Page) -> Value {
    serde_json::from_str(&passband::session::to_json(&page.workspace, &page.settings, &page.analysis())).unwrap()
}

fn listed(page: &Page, link: &Link) -> Vec<String> {
    let Link::Tasks(query) = link else { panic!("{link:?} lists no task") };
    tasks::page(&page.workspace.dataset, &page.settings, query, 0, 100).rows.into_iter().map(|row| row.name).collect()
}

fn rated() -> Page {
    let kinds =
        [("old,t#,5\nnew,t#,5", 8), ("old,t#,5\nnew,t#,4", 14), ("old,t#,5\nnew,t#,3", 4), ("old,t#,4\nnew,t#,3", 4)];
    by_mean(cases("system,task,rating (1-5)", &kinds))
}

#[test]
fn a_rating_has_a_mean_and_a_difference_in_its_own_units() {
    let page = rated();
    let output = public(&page);
    assert_close(&interval(&output["systems"][0]["metrics"][0]["mean"]), &[4.0, 3.546225, 4.273958], 1e-6);
    assert_close(&interval(&output["comparisons"][0]), &[-0.866667, -1.240648, -0.384352], 1e-6);
    assert_eq!(
        (&output["comparisons"][0]["shared_tasks"], &output["systems"][0]["passes"]),
        (&json!(30), &Value::Null)
    );
    assert_says(&page.says(means::comparison), &["new is worse than old", "4.00, against 4.87", "−1.24 to −0.38"]);

    let analysis = page.analysis();
    let spread = analysis.distribution.unwrap();
    assert_eq!(spread.systems.iter().find(|(name, _)| name == "new").unwrap().1, [0, 0, 8, 14, 8]);
    let moved: Vec<&str> = analysis.metric_differences[0].moved.iter().map(|moved| moved.task.as_str()).collect();
    assert_eq!(moved[..4], ["t22", "t23", "t24", "t25"]);
}

#[test]
fn a_mean_has_weak_slices_and_lists_its_tasks() {
    let page = by_mean(table("task,topic,rating (1-5)", 120, |at| match at % 4 {
        0 => format!("t{at},refunds,{}", 1 + at / 4 % 2),
        other => format!("t{at},topic{other},{}", 4 + at / 4 % 2),
    }));
    let weak = &public(&page)["systems"][0]["metrics"][0]["weak_slices"][0];
    assert_eq!(
        (&weak["where"], &weak["estimate"], &weak["elsewhere"]),
        (&json!({"topic": "refunds"}), &json!(1.5), &json!(4.5))
    );
    let system = page.analysis().system.unwrap();
    let query = Query { title: String::new(), system, filter: Filter::of_use(false), which: Which::All, metric: None };
    let list = tasks::page(&page.workspace.dataset, &page.settings, &query, 0, 1);
    assert_eq!((list.total, list.rows[0].means[1]), (120, Some(0.0)));
}

#[test]
fn history_finds_the_night_that_a_mean_fell() {
    let nights = |fall: usize| {
        by_mean(table("date,task,rating (1-10)", 400, |at| {
            let (night, task) = (at / 40, at % 40);
            format!(
                "2026-03-{},t{task},{}",
                10 + night,
                5 + task % 4 + (task * 7 + night * 3 + task * night) % 2 - if night >= 6 { fall } else { 0 }
            )
        }))
    };
    let says =
        |page: &Page| page.says(|context| history::answer(context, context.analysis.selected_history().unwrap()));
    assert_says(&says(&nights(2)), &["The mean score fell at 2026-03-16"]);
    assert!(!says(&nights(0)).contains("fell"));
}

fn guardrail() -> String {
    cases(
        "id,expected,predicted",
        &[("c#,block,block", 30), ("c#,allow,block", 5), ("c#,block,allow", 10), ("c#,allow,allow", 155)],
    )
}

#[test]
fn a_class_has_precision_recall_and_f1() {
    let output = json_with(guardrail(), r#"{"prevalence": 0.01}"#);
    let block = &output["systems"][0]["classes"][0];
    assert_eq!((&block["class"], &block["support"]), (&json!("block"), &json!(40)));
    assert_close(&interval(&block["precision"]), &[0.857143, 0.706244, 0.937398], 1e-6);
    assert_close(&interval(&block["f1"]), &[0.8, 0.684820, 0.880437], 1e-6);
    assert_close(&interval(&output["flagged"]["precision_at_prevalence"]), &[0.195122, 0.093127, 0.362595], 1e-6);
    assert_says(
        &Page::of(guardrail()).says(classes::answer),
        &["catches 75.0% of the 40 “block” cases", "wrongly flags 3.1%"],
    );
}

#[test]
fn a_cell_of_the_confusion_matrix_opens_its_cases() {
    let page = Page::of(guardrail());
    let passband::report::Block::Table(matrix) = &page.with(classes::tables)[0] else { panic!() };
    assert_eq!(listed(&page, matrix.rows[1][1].link.as_ref().unwrap()), ["c30", "c31", "c32", "c33", "c34"]);
}

#[test]
fn classes_agree_with_scikit_learn() {
    let names = ["cat", "dog", "emu", "fox"];
    let output = json(table("id,y_true,y_pred", 400, |at| {
        let expected = names[(at * at + at / 3) % 7 % 4];
        format!("{at},{expected},{}", if at * 37 % 10 < 7 { expected } else { names[(at * 11 + at / 7) % 4] })
    }));
    let of = |field: &str| {
        let classes = output["systems"][0]["classes"].as_array().unwrap();
        names.map(|name| interval(&classes.iter().find(|class| class["class"] == name).unwrap()[field])[0])
    };
    assert_close(&of("precision"), &[0.826086957, 0.887931034, 0.613333333, 0.79787234], 1e-8);
    assert_close(&of("recall"), &[0.826086957, 0.77443609, 0.807017544, 0.789473684], 1e-8);
    assert_close(&of("f1"), &[0.826086957, 0.827309237, 0.696969697, 0.793650794], 1e-8);
}

#[test]
fn a_class_that_is_never_predicted_has_no_precision() {
    let output = json(cases("id,expected,predicted", &[("c#,block,allow", 10), ("c#,allow,allow", 90)]));
    let block = &output["systems"][0]["classes"][0];
    assert_eq!((&block["precision"], &block["recall"]["estimate"]), (&Value::Null, &json!(0.0)));
}

#[test]
fn a_label_on_one_side_only_is_a_question() {
    for stray in ["c#,block,blocked\nd#,block,block", "c#,block,deny"] {
        let text = cases("id,expected,predicted", &[(stray, 10), ("c#,allow,allow", 90)]);
        let page = Page::of(text).click("equal:predicted=expected");
        assert_says(&page.workspace.questions()[0].text, &["for block"]);
    }
}

#[test]
fn repeats_of_a_case_are_one_task() {
    let once = json(guardrail());
    let body = guardrail().split_once('\n').unwrap().1.to_string();
    let thrice = json(format!(
        "task,trial,expected,predicted\n{}",
        (1..=3)
            .map(|trial| {
                body.lines().map(|line| line.replacen(',', &format!(",{trial},"), 1) + "\n").collect::<String>()
            })
            .collect::<String>()
    ));
    for field in ["precision", "recall", "f1"] {
        let [once, thrice] = [&once, &thrice].map(|output| interval(&output["systems"][0]["classes"][0][field]));
        assert_close(&thrice, &once, 1e-9);
    }
}

#[test]
fn a_sweep_is_the_share_at_each_threshold() {
    // 4/4, 3/4, 0/2, 1/1, 1/1 and 2/2 score 1.
    let tasks = [(4, 4), (3, 4), (0, 2), (1, 1), (1, 1), (2, 2)];
    let of_task = |((events, all), unit): ((u32, u32), u32)| {
        (0..all).map(move |case| sweep::SweepCase {
            score: f64::from(u8::from(case < events)),
            unit,
            copies: 1.0,
            weight: 1.0,
        })
    };
    let mut cases: Vec<_> = tasks.into_iter().zip(0..).flat_map(of_task).collect();
    cases.sort_by(|a, b| b.score.total_cmp(&a.score));
    let shares = sweep::at_least(&cases, &[2.0, 1.0, 0.0]);
    assert_close(&parts(Basis::default().interval_or_unknown(&shares[1])), &[0.785714, 0.371728, 0.979059], 1e-6);
    assert_close(&shares.iter().map(Scores::mean).collect::<Vec<_>>(), &[0.0, 11.0 / 14.0, 1.0], 1e-12);
}

#[test]
fn confidence_has_cuts_and_a_calibration_error() {
    let kinds = [("t#,1,0.95", 48), ("t#,0,0.95", 2), ("t#,1,0.7", 20), ("t#,0,0.7", 30)];
    let found = &json_with(cases("task,correct,confidence", &kinds), r#"{"target": 0.8}"#)["calibration"];
    assert_close(&interval(&found["cuts"][0]), &[0.96, 0.801727, 0.997911], 1e-6);
    assert_close(&interval(&found["error"]), &[0.155, 0.071279, 0.271888], 1e-6);
    assert_eq!((&found["pick"]["confidence"], &found["pick"]["answered"]), (&json!(0.95), &json!(0.5)));
}

#[test]
fn a_win_rate_counts_both_orders_alike() {
    let kinds = [
        ("q#,x,y,x\nq#,y,x,x", 20),
        ("q#,x,y,x\nq#,y,x,y", 10),
        ("q#,x,y,tie\nq#,y,x,tie", 10),
        ("q#,x,y,y\nq#,y,x,y", 10),
    ];
    let text = cases("question_id,model_a,model_b,winner", &kinds);
    let found = &json(text.clone())["preferences"];
    let pair = &found["pairs"][0];
    assert_eq!(
        ["a", "b", "wins", "ties", "losses"].map(|field| pair[field].clone()),
        [json!("x"), json!("y"), json!(50), json!(20), json!(30)]
    );
    assert_close(&interval(pair), &[0.6, 0.486124, 0.701743], 1e-6);
    assert_close(&interval(&found["position_bias"]), &[0.1, 0.034815, 0.157493], 1e-6);

    // Judging the favourable order again adds nothing.
    let again: String = (20..30).map(|task| format!("q{task},x,y,x\n")).collect();
    assert_close(&interval(&json(text + &again)["preferences"]["pairs"][0]), &[0.6, 0.486124, 0.701743], 1e-6);
}

#[test]
fn bradley_terry_ranks_systems_that_met() {
    let wins = [("A,B", 14), ("B,A", 8), ("B,C", 15), ("C,B", 7), ("A,C", 18), ("C,A", 4)];
    let text = table("question_id,model_a,model_b,winner", 120, |at| {
        let (pair, first_wins) = wins[at / 20];
        format!("q{at},{pair},{}", if at % 20 < first_wins { "model_a" } else { "model_b" })
    });
    let best = &json(text)["preferences"]["ranking"][0];
    assert_eq!((&best["system"], &best["best_rank"]), (&json!("A"), &json!(1)));
    assert_close(&interval(&best["strength"]), &[0.761071, 0.417269, 1.104873], 1e-6);
}

#[test]
fn systems_that_no_game_links_are_not_ranked() {
    let page = Page::of(cases("question_id,model_a,model_b,winner", &[("q#,p,q,model_a", 10), ("q#,r,s,model_b", 10)]));
    assert_says(&page.says(ranking::answer), &["cannot be ranked"]);
    assert_says(&page.says(preferences::notes), &["order of showing was nearly fixed"]);
}

#[test]
fn the_judgments_of_tools_are_read_as_their_authors_count_them() {
    // AlpacaEval: the mean of preference − 1, with 0 as a draw and null left out.
    let annotation = |(task, preference): (usize, &Value)| json!({"instruction": format!("Do {task}"), "generator_1": "base", "generator_2": "mine", "preference": preference});
    let annotations: Value =
        [json!(2), json!(1), json!(1.75), json!(0), json!(null)].iter().enumerate().map(annotation).collect();
    let output = json(annotations.to_string());
    assert_eq!((names(&output), &output["systems"][1]["unscored"]), (vec!["base", "mine"], &json!(1)));
    assert_eq!(output["systems"][1]["metrics"][0]["mean"]["estimate"], 2.25 / 4.0);

    let pair = |task, first, second| {
        json!({"question_id": task, "model_1": "a", "model_2": "b", "g1_winner": first, "g2_winner": second, "turn": 1})
            .to_string()
            + "\n"
    };
    let output = json(
        pair(1, "model_1", "model_1")
            + &pair(2, "model_1", "model_2")
            + &pair(3, "model_2", "model_2")
            + &pair(4, "model_1", "model_1"),
    );
    assert_eq!(output["preferences"]["pairs"][0]["estimate"], 2.5 / 4.0);

    let rating = |task, score| {
        json!({"question_id": task, "model": "m", "judge": ["gpt-4", "single-v1"], "judgment": "Fine.", "score": score, "turn": 1}).to_string() + "\n"
    };
    let system = &json(rating(1, 9) + &rating(2, 6) + &rating(3, -1))["systems"][0];
    assert_eq!((&system["metrics"][0]["mean"]["estimate"], &system["unscored"]), (&json!(7.5), &json!(1)));
}

#[test]
fn a_quantile_needs_enough_tasks_for_an_upper_limit() {
    let p95 = |tasks: u32| {
        let [found] = quantile::of(
            &(0..tasks).map(|task| (f64::from(task + 1), task)).collect::<Vec<_>>(),
            [0.95],
            Level::default(),
        );
        [found.estimate, found.lower, found.upper]
    };
    assert_eq!(p95(100), [Some(95.0), Some(91.0), Some(100.0)]);
    assert_eq!(p95(50), [Some(48.0), Some(45.0), None]);
}

#[test]
fn latency_and_cost_have_quantiles_ratios_and_units() {
    let page = Page::of(table("system,task,passed,latency_ms,cost_usd", 200, |at| {
        let amount = at % 100 + if at < 100 { 1 } else { 11 };
        format!("{},t{},1,{amount},{amount}", if at < 100 { "old" } else { "new" }, at % 100)
    }));
    let output = public(&page);
    assert_close(&interval(&output["systems"][1]["latency_quantiles"]["p95"]), &[0.095, 0.091, 0.1], 1e-12);
    assert_close(&interval(&output["ratios"][0]), &[1.369971, 1.274641, 1.472432], 1e-6);
    assert_close(&interval(&output["ratios"][1]), &[1.198020, 1.175657, 1.220808], 1e-6);
    assert_says(&page.with(passband::report::export::terminal::results), &["median 50 ms", "Cost per pass: $50.5"]);
}

#[test]
fn a_trial_that_never_finished_is_the_slowest() {
    let text =
        table(
            "task,outcome,latency",
            100,
            |at| if at < 10 { format!("t{at},error,") } else { format!("t{at},pass,1.5") },
        );
    let found = &json(text)["systems"][0]["latency_quantiles"];
    assert_eq!((&found["median"]["estimate"], &found["p95"]["estimate"]), (&json!(1.5), &Value::Null));
}

#[test]
fn raters_of_a_scale_have_an_ordinal_alpha() {
    let pairs = [([2, 0, 0], 10), ([1, 1, 0], 4), ([0, 2, 0], 8), ([0, 1, 1], 5), ([0, 0, 2], 12), ([1, 0, 1], 1)];
    let items: Vec<Vec<u32>> = pairs.iter().flat_map(|(grades, times)| vec![grades.to_vec(); *times]).collect();
    let expected = [0.763979, 0.462333, 0.941602];
    assert_close(&parts(ordinal::alpha(&items, Basis::default()).unwrap()), &expected, 1e-6);

    let kinds =
        [("t#,1,1,1", 10), ("t#,2,1,2", 4), ("t#,3,2,2", 8), ("t#,4,2,3", 5), ("t#,5,3,3", 12), ("t#,3,1,3", 1)];
    let page = by_mean(cases("task,judge_score (1-5),human_1,human_2", &kinds));
    assert_close(&interval(&public(&page)["ordinal_alpha"]), &expected, 1e-6);
}

/// a passes the first 70 of 80 tasks, b 69 and c 40.
fn three_systems() -> Page {
    Page::of(table("system,task,passed", 240, |at| {
        let (system, passes) = [("a", 70), ("b", 69), ("c", 40)][at / 80];
        format!("{system},t{},{}", at % 80, u8::from(at % 80 < passes))
    }))
}

#[test]
fn ranks_are_ranges() {
    let ranks: Vec<_> = three_systems().analysis().ranking.systems.iter().map(|system| system.ranks.unwrap()).collect();
    assert_eq!(ranks, [[1, 2], [1, 2], [3, 3]]);
}

#[test]
fn the_suite_names_the_tasks_that_rank_nothing() {
    let page = three_systems();
    let found = &public(&page)["suite"];
    assert_eq!((found["never_passed"].as_array().unwrap().len(), &found["always_passed"][39]), (10, &json!("t39")));
    let blocks = page.with(suite::section);
    assert_says(
        &words(blocks.clone()),
        &["10 of 80 tasks are passed by no system", "40 of 80 tasks are passed by every system"],
    );
    let passband::report::Block::Figure(picture) = &blocks[0] else { panic!() };
    // The seventieth column is the one task that only the best system passes.
    assert_eq!(listed(&page, &picture.picks.as_ref().unwrap().link(1, 69.5 / 80.0).unwrap()), ["t69"]);
}

#[test]
fn nobody_passes_18_of_terminal_benchs_80_tasks() {
    let Some(path) = sample_path("terminal-bench/leaderboard-all-agents.csv") else { return };
    assert_eq!(try_json(vec![on_disk(&path)], "{}").unwrap()["suite"]["never_passed"].as_array().unwrap().len(), 18);
}

#[test]
fn the_examples_open_without_a_question_and_are_saved_whole() {
    for example in [Example::Ratings, Example::Guardrail, Example::Preferences] {
        let page = Page::example(example);
        assert_eq!(page.workspace.questions(), [], "{example:?}");
        let project = passband::project::Project { settings: page.settings.clone(), data: page.workspace.to_save() };
        let (before, after) =
            (page.analysis(), Page::try_files(vec![bytes("saved.json", project.to_json())], "{}").unwrap().analysis());
        assert_eq!(
            (before.metrics, before.classes, before.preferences),
            (after.metrics, after.classes, after.preferences)
        );
    }
}

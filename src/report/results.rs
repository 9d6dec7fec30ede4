//! Does it work every time?

use super::{Block, Cell, Context, Link, Table, Tile, limits, plan, row, value_name};
use crate::analysis::judge::{JudgeSource, Truth};
use crate::analysis::results::{self, SystemResult};
use crate::analysis::tasks::Which;
use crate::analysis::{Settle, Tally, UnscoredRule};
use crate::chart::{Axis, Band, Chart, Ink, Lines, Point, Ranges, Series, Stroke, Unit};
use crate::order::Order;
use crate::stats::extrapolate::{self, Beyond};
use crate::stats::{Basis, Estimate, Verdict, baselines};
use crate::text::rich::strong;
use crate::text::{count, counted, list, percent, percent_exact, percent_significant, significant};

/// With more systems than this, the others are drawn faint and only the extremes are labelled.
const COLOURED: usize = 6;
const MOST_DRAWN: usize = 40;

/// The furthest k that the slider reaches.
pub fn longest_k(context: Context, result: &SystemResult) -> u32 {
    result.all.len() as u32 * if context.settings.hide_beyond { 1 } else { extrapolate::REACH }
}

pub fn chosen_k(context: Context, result: &SystemResult) -> u32 {
    context.settings.k.unwrap_or(result.all.len() as u32).clamp(1, longest_k(context, result).max(1))
}

fn evidence(result: &SystemResult) -> String {
    match result.families {
        Some(families) => format!("{} of {}", counted(families, "family"), counted(result.tasks, "task")),
        None => counted(result.tasks, "task"),
    }
}

fn verdict_sentence(verdict: Verdict, target: f64) -> String {
    let target = percent_exact(target);
    match verdict {
        Verdict::Meets => format!("On tasks like these its pass rate {} the {target} target.", strong("meets")),
        Verdict::Misses => format!("On tasks like these its pass rate {} the {target} target.", strong("misses")),
        Verdict::NotEnoughEvidence => format!(
            "There is {} to say whether its pass rate meets the {target} target.",
            strong("not enough evidence")
        ),
    }
}

fn settle(rate: Estimate, tasks: u64, target: f64, basis: Basis) -> Option<Block> {
    Settle::of(rate, tasks, target, basis)
        .map(|settle| Block::Next(settle.sentence(), "See the plan", plan::to_settle(&settle)))
}

fn zero_failures(tasks: u64, basis: Basis) -> Block {
    let (tasks, level) = (tasks as f64, percent_exact(basis.level.confidence()));
    let exact = percent_significant(baselines::zero_failure_bound(tasks, basis.level), 5 - i32::from(tasks < 1e3));
    let three = percent_significant((3.0 / tasks).min(1.0), 4);
    Block::info(format!(
        "No failure was seen. The exact one-sided {level} bound on the failure rate is {exact}; the rule of three (3/n, for 95%) gives {three}. Verdicts use the two-sided interval."
    ))
}

fn scope_words(context: Context) -> String {
    let scope = &context.analysis.scope;
    let only = scope.only.first().map(|(_, values)| format!(" on {}", list(values))).unwrap_or_default();
    let has_attacks = context.analysis.selected().is_some_and(|result| result.other_use.is_some());
    format!(
        "{only}{}",
        if scope.attack == Some(true) {
            " under attack"
        } else if has_attacks && only.is_empty() {
            " in normal use"
        } else {
            ""
        }
    )
}

fn tiles(context: Context, result: &SystemResult, rate: Estimate) -> Vec<Tile> {
    let (k, scope, rule) = (chosen_k(context, result), &context.analysis.scope, context.analysis.reading.unscored);
    let all_tasks = context.tasks("All tasks", scope, Which::All);
    let mut tiles = vec![Tile::new(
        "Pass rate",
        Cell::from(context.percent(rate.estimate)).linked(all_tasks),
        format!("{}; {}", context.interval(rate), evidence(result)),
    )];
    let label = format!("All {k} runs pass (pass^{k})");
    tiles.push(match (result.all.get(k as usize - 1), extrapolate::beyond(&result.all, k)) {
        _ if k == 1 && result.all.len() == 1 => {
            Tile::new("All 2 runs pass (pass^2)", "Unknown", "It needs two trials of every task")
        }
        _ if k == 1 => {
            Tile::new("Trials", count(result.trials), format!("at least {} a task", count(result.least_trials)))
        }
        (Some(&all), _) => Tile::new(label, context.percent(all.estimate), context.interval(all)),
        (None, Some(Beyond { lower, upper, .. })) => Tile::new(
            label,
            format!("{} to {}", percent(lower), percent(upper)),
            format!("Bounds only: no estimate, with {} a task", counted(result.least_trials, "trial")),
        ),
        (None, None) => Tile::new(label, "Unknown", ""),
    });
    let any = result.any.get(k as usize - 1).filter(|_| context.settings.show_any && k > 1);
    tiles.extend(any.map(|&any| {
        Tile::new(format!("At least 1 of {k} passes (pass@{k})"), context.percent(any.estimate), context.interval(any))
    }));
    if let Some((mean, (scale, high_is_bad))) = result.mean_score.zip(context.analysis.grading) {
        let mean = if high_is_bad { mean.complement() } else { mean };
        let show = |share: f64| significant(scale.score(share), 3);
        let left_out =
            if result.unscored > 0 { format!("; {} unscored left out", count(result.unscored)) } else { String::new() };
        tiles.push(Tile::new(
            format!("Mean score ({} to {})", show(0.0), show(1.0)),
            show(mean.estimate),
            format!("{} {} to {}{left_out}", context.interval_name(), show(mean.lower), show(mean.upper)),
        ));
    }
    let unscored = Cell::from(count(result.unscored))
        .linked((result.unscored > 0).then(|| context.tasks("Tasks with unscored trials", scope, Which::Unscored)));
    tiles.push(Tile::new("Unscored trials", unscored, format!("of {}; {}", count(result.trials), rule.words())));
    let verdict = rate.against(context.target());
    let why = ["The whole interval is below", "The interval includes", "The whole interval reaches"][verdict as usize];
    tiles.push(Tile::new(
        "Pass rate against the target",
        Cell::verdict(verdict),
        format!("{why} {}", percent_exact(context.target())),
    ));
    tiles
}

pub fn answer(context: Context, result: &SystemResult) -> Vec<Block> {
    let (name, target, basis) = (&result.name, context.target(), context.analysis.basis);
    if result.nothing_scored() {
        let sentence = format!(
            "{} for {name}: all {} ended in an error or without a verdict, so there is no pass rate.",
            strong("Nothing was scored"),
            counted(result.trials, "trial")
        );
        return vec![
            Block::Answer(sentence),
            Block::Next(
                "Fix the run, and load it again.".into(),
                "List the errors",
                context.tasks("Tasks with unscored trials", &context.analysis.scope, Which::Unscored),
            ),
        ];
    }
    let Some(&rate) = result.all.first() else {
        return vec![Block::Answer(format!("{name} has no trial{}.", scope_words(context)))];
    };
    let k = chosen_k(context, result);
    let repeated = result.all.get(k as usize - 1).filter(|_| k > 1).map(|all| {
        let link = if all.estimate < rate.estimate - 0.02 { "but only" } else { "and" };
        format!(", {link} {} of tasks pass {k} runs in a row", strong(context.percent(all.estimate)))
    });
    let verdict = rate.against(target);
    let is_strict = context.analysis.grading.is_some() && context.analysis.reading.threshold.get() >= 1.0;
    let strict = if is_strict { ", counting only full marks as a pass" } else { "" };
    let single =
        format!("{name} passes {} of single runs{}", strong(context.percent(rate.estimate)), scope_words(context));
    let mut blocks = vec![Block::Answer(format!(
        "{single}{}{strict}. {}",
        repeated.unwrap_or_default(),
        verdict_sentence(verdict, target)
    ))];
    blocks.extend(settle(rate, result.units(), target, basis));
    blocks.push(Block::Tiles(tiles(context, result, rate)));
    let other_verdicts = UnscoredRule::ALL
        .iter()
        .zip(&result.by_rule)
        .filter_map(|(rule, curve)| Some((rule, curve.first()?.against(target))))
        .filter(|(_, other)| *other != verdict);
    let differences: Vec<String> = other_verdicts
        .map(|(rule, other)| format!("{}, it is “{}”", rule.words(), super::verdict_words(other).to_lowercase()))
        .collect();
    blocks.extend((!differences.is_empty()).then(|| {
        Block::warning(format!("The verdict depends on the unscored trials: with them {}.", differences.join("; ")))
    }));
    blocks.extend((rate.estimate == 1.0).then(|| zero_failures(result.units(), basis)));
    blocks
}

/// What qualifies the selected system's numbers.
pub fn notes(context: Context, result: &SystemResult) -> Vec<Block> {
    let analysis = context.analysis;
    let own =
        results::caveats(result, analysis.reading.unscored).into_iter().skip(usize::from(result.nothing_scored()));
    let mut blocks: Vec<Block> = own
        .chain(analysis.notices.iter().filter(|notice| !notice.message.starts_with("Attacks")).cloned())
        .map(Block::Notice)
        .collect();
    if let Some(other) = &result.other_use {
        let sentence = format!(
            "{}, {} of runs pass ({}; {}). Attacks and normal use are never averaged together.",
            other.name,
            strong(context.percent(other.rate.estimate)),
            context.interval(other.rate),
            counted(other.tasks, "task")
        );
        blocks.push(Block::Next(sentence, "List the tasks", context.tasks(&other.name, &other.filter, Which::All)));
    }
    if let Some(rate) =
        analysis.judge.pass_rate(analysis.reading.unscored).filter(|_| analysis.judge.source == JudgeSource::Labels)
    {
        let whose = if matches!(analysis.judge.truth, Truth::Human(_)) {
            "By the human labels"
        } else {
            "Corrected for the judge's errors"
        };
        blocks.push(Block::Next(
            format!(
                "These rates are as judged. {whose}, the pass rate is {} ({}).",
                strong(context.percent(rate.estimate)),
                context.interval(rate)
            ),
            "See Judge",
            Link::Route("#judge".into()),
        ));
    }
    blocks
}

/// Keeps a long curve's tips and dots to a number that can be told apart.
fn is_marked(k: u32, last: u32) -> bool {
    k == 1 || k.is_multiple_of(last.div_ceil(24))
}

fn measured(context: Context, name: &str, what: &str, curve: &[Estimate], last: u32) -> Vec<Point> {
    let tip = |k: u32, rate: Estimate| {
        if is_marked(k, last) {
            format!("{name}, {what}{k}: {}, {}", context.percent(rate.estimate), context.interval(rate))
        } else {
            String::new()
        }
    };
    curve.iter().zip(1..=last).map(|(&rate, k)| Point { x: k.into(), y: rate.estimate, tip: tip(k, rate) }).collect()
}

fn curve_chart(context: Context, result: &SystemResult, last: u32) -> Lines {
    let (analysis, run) = (context.analysis, result.all.len() as u32);
    let mut chart =
        Lines::new(Axis::new("k: runs in a row that must all pass", 1.0, last.into(), Unit::Whole), Axis::percent(""));
    let drawn: Vec<(usize, &SystemResult)> = analysis
        .results
        .iter()
        .enumerate()
        .filter(|(_, other)| !other.all.is_empty() && !other.nothing_scored())
        .collect();
    let by_rate =
        |a: &&(usize, &SystemResult), b: &&(usize, &SystemResult)| a.1.all[0].estimate.total_cmp(&b.1.all[0].estimate);
    let extremes =
        [drawn.iter().min_by(by_rate), drawn.iter().max_by(by_rate)].map(|found| found.map(|(index, _)| *index));
    let colour = |index: usize| Ink::Series(if drawn.len() > COLOURED { 0 } else { index });
    for &(index, other) in drawn
        .iter()
        .filter(|(index, other)| other.name != result.name && (*index < MOST_DRAWN || extremes.contains(&Some(*index))))
    {
        let points = measured(context, &other.name, "pass^", &other.all, last);
        chart.series.push(match drawn.len() > COLOURED {
            true => {
                let label = if extremes.contains(&Some(index)) { other.name.clone() } else { String::new() };
                Series {
                    label,
                    ink: Ink::Faint,
                    stroke: Stroke::Thin,
                    points: points.iter().map(|point| Point::at(point.x, point.y)).collect(),
                }
            }
            false => Series { label: other.name.clone(), ink: colour(index), stroke: Stroke::Measured, points },
        });
    }
    let ink = colour(drawn.iter().find(|(_, other)| other.name == result.name).map_or(0, |(index, _)| *index));
    let alike = (1..=last).map(|k| Point::at(k.into(), result.all[0].estimate.powf(k.into()))).collect();
    chart.series.push(Series {
        label: "if every task were alike".into(),
        ink: Ink::Muted,
        stroke: Stroke::Dotted,
        points: alike,
    });
    chart.bands.push(Band {
        ink,
        faint: false,
        points: result.all.iter().zip(1..).map(|(rate, k)| (f64::from(k), rate.lower, rate.upper)).collect(),
    });
    let further: Vec<(u32, Beyond)> =
        (run..=last).filter(|_| last > run).filter_map(|k| Some((k, extrapolate::beyond(&result.all, k)?))).collect();
    let guess = |&(k, Beyond { guess, lower, upper }): &(u32, Beyond)| {
        let tip = if k > run && is_marked(k, last) {
            format!("pass^{k}: between {} and {}; a guess is {}", percent(lower), percent(upper), percent(guess?))
        } else {
            String::new()
        };
        Some(Point { x: k.into(), y: guess?, tip })
    };
    let guesses: Vec<Point> = further.iter().filter_map(guess).collect();
    let own_label = |wanted: bool| if wanted { result.name.clone() } else { String::new() };
    if context.settings.show_any {
        chart.series.push(Series {
            label: "at least one passes".into(),
            ink,
            stroke: Stroke::Thin,
            points: measured(context, &result.name, "pass@", &result.any, last),
        });
    }
    chart.series.push(Series {
        label: own_label(guesses.is_empty()),
        ink,
        stroke: Stroke::Measured,
        points: measured(context, &result.name, "pass^", &result.all, last),
    });
    if !further.is_empty() {
        chart.bands.push(Band {
            ink,
            faint: true,
            points: further.iter().map(|(k, beyond)| (f64::from(*k), beyond.lower, beyond.upper)).collect(),
        });
        chart.shade = Some((
            run.into(),
            format!(
                "beyond the {} run: bounds{}",
                counted(run, "trial"),
                if guesses.is_empty() { " only" } else { " and a guess" }
            ),
        ));
        chart.series.push(Series {
            label: own_label(!guesses.is_empty()),
            ink,
            stroke: Stroke::Dashed,
            points: guesses,
        });
    }
    let k = chosen_k(context, result);
    chart.chosen = result.all.get(k as usize - 1).map(|all| ((k.into(), all.estimate), context.percent(all.estimate)));
    chart.rule(context.target(), format!("target {}", percent_exact(context.target())));
    chart
}

/// With one trial a task there is no curve to draw, so the rates stand side by side.
fn rates_chart(context: Context) -> Ranges {
    let mut rated: Vec<(&SystemResult, Estimate)> = context
        .analysis
        .results
        .iter()
        .filter(|result| !result.nothing_scored())
        .filter_map(|result| Some((result, *result.all.first()?)))
        .collect();
    rated.order_by(|a, b| b.1.estimate.total_cmp(&a.1.estimate));
    let is_selected = |result: &SystemResult| result.name == context.system();
    let shown = rated.iter().enumerate().filter(|(rank, (result, _))| *rank < MOST_DRAWN || is_selected(result));
    let rows = shown
        .map(|(_, (result, rate))| {
            context.range(&result.name, *rate, if is_selected(result) { Ink::Series(0) } else { Ink::Muted })
        })
        .collect();
    Ranges {
        axis: Axis::percent("pass rate"),
        rows,
        rules: vec![(context.target(), format!("target {}", percent_exact(context.target())))],
    }
}

pub fn curve(context: Context, result: &SystemResult) -> Option<Block> {
    result.all.first().filter(|_| !result.nothing_scored())?;
    let (run, k) = (result.all.len() as u32, chosen_k(context, result));
    let last = (2 * run).max(k).min(longest_k(context, result));
    let row = |k: u32| match (result.all.get(k as usize - 1), extrapolate::beyond(&result.all, k)) {
        (Some(&all), _) => row![
            Cell::count(k),
            context.rate_cells(Some(all)),
            context.rate_cells(result.any.get(k as usize - 1).copied()),
            Cell::verdict(all.against(context.target()))
        ],
        (None, beyond) => {
            let [_, bounds] = context.rate_cells(beyond.map(|Beyond { lower, upper, .. }| Estimate {
                estimate: lower,
                lower,
                upper,
            }));
            let guess = beyond
                .and_then(|beyond| beyond.guess)
                .map_or(Cell::none(), |guess| format!("guess {}", percent(guess)).into());
            row![Cell::count(k), guess, bounds, context.rate_cells(None), "Not run"]
        }
    };
    let (interval, is_flat) = (context.interval_name(), run == 1 && k == 1);
    let title = if is_flat {
        "Pass rate, with its interval".into()
    } else {
        format!("Chance that k runs of a task all pass{}", scope_words(context))
    };
    let columns =
        ["k", "All k pass (pass^k)", &interval, "At least 1 of k (pass@k)", &interval, "pass^k against the target"];
    let method = format!("{}: {interval} over {}, {} method.", result.name, evidence(result), context.method_name());
    let chart =
        if is_flat { Chart::Ranges(rates_chart(context)) } else { Chart::Lines(curve_chart(context, result, last)) };
    Some(Block::figure(
        method,
        chart,
        Table::new(title, &columns, (1..=if is_flat { 1 } else { last }).map(row).collect()),
    ))
}

pub fn parts(context: Context, result: &SystemResult) -> Option<Block> {
    let row = |part: &results::Part| {
        let tasks = Cell::count(part.tasks).linked(context.tasks(value_name(&part.name), &part.filter, Which::All));
        row![value_name(&part.name), tasks, context.rate_cells(Some(part.rate))]
    };
    let facet = crate::text::capitalised(&result.parts.first()?.filter.only.last()?.0);
    let table = Table::new(
        format!("Pass rate by {}", facet.to_lowercase()),
        &[&facet, "Tasks", "Pass rate", &context.interval_name()],
        result.parts.iter().map(row).collect(),
    );
    Some(Block::Table(
        table.noting(
            "The overall rate weighs every task alike, so it reflects this test set's mix and not production's.",
        ),
    ))
}

pub fn systems(context: Context) -> Block {
    let analysis = context.analysis;
    let k = analysis.selected().map_or(1, |result| chosen_k(context, result).min(result.all.len() as u32)).max(1);
    let mut ranked: Vec<&SystemResult> = analysis.results.iter().collect();
    let rate = |result: &SystemResult| result.all.first().copied().filter(|_| !result.nothing_scored());
    ranked.order_by(|a, b| {
        rate(b).map_or(-1.0, |rate| rate.estimate).total_cmp(&rate(a).map_or(-1.0, |rate| rate.estimate))
    });
    let row = |result: &&SystemResult| {
        let repeated = result.all.get(k as usize - 1).copied().filter(|_| k > 1 && !result.nothing_scored());
        let left_out = result
            .by_rule
            .get(1)
            .and_then(|curve| curve.first())
            .map_or(Cell::none(), |rate| Cell::percent(rate.estimate));
        let verdict = rate(result)
            .map_or(if result.nothing_scored() { "Nothing scored" } else { "No trials" }.into(), |rate| {
                Cell::verdict(rate.against(context.target()))
            });
        let name =
            Cell::from(&result.name).linked((analysis.results.len() > 1).then(|| Link::System(result.name.clone())));
        row![
            name,
            Cell::count(result.tasks),
            Cell::count(result.trials),
            context.rate_cells(rate(result)),
            context.rate_cells(repeated),
            Cell::count(result.unscored),
            left_out,
            verdict
        ]
    };
    let interval = context.interval_name();
    let columns = [
        "System",
        "Tasks",
        "Trials",
        "Pass rate",
        &interval,
        &format!("pass^{k}"),
        &interval,
        "Unscored",
        "If left out",
        "Against the target",
    ];
    Block::Table(Table::new("All systems", &columns, ranked.iter().map(row).collect()).without_empty_columns())
}

pub fn unscored(context: Context, result: &SystemResult) -> Option<Block> {
    let k = chosen_k(context, result) as usize;
    let row = |(rule, curve): (&UnscoredRule, &Vec<Estimate>)| {
        let verdict = curve.first().map_or(Cell::none(), |rate| Cell::verdict(rate.against(context.target())));
        row![
            crate::text::capitalised(rule.words()),
            context.rate_cells(curve.first().copied()),
            context.rate_cells(curve.get(k - 1).copied().filter(|_| k > 1)),
            verdict
        ]
    };
    let interval = context.interval_name();
    let columns = ["Unscored trials", "Pass rate", &interval, &format!("pass^{k}"), &interval, "Against the target"];
    let rows: Vec<_> =
        UnscoredRule::ALL.iter().zip(&result.by_rule).filter(|_| !result.nothing_scored()).map(row).collect();
    (!rows.is_empty()).then(|| {
        Block::Table(Table::new("The rate under each rule for unscored trials", &columns, rows).without_empty_columns())
    })
}

pub fn method(context: Context) -> Vec<Block> {
    let mut blocks = vec![
        Block::text(
            "A task that passed c of n trials scores C(c, k) / C(n, k) for pass^k: the chance that k of its runs all pass. pass@k is the chance that at least one does. The estimate is the mean over tasks, each weighing the same.",
        ),
        Block::text(format!(
            "The interval is taken over tasks, not trials, because runs of one task resemble each other. It is the {} interval, and it speaks of tasks like these. The scaling of Wilson's interval is this project's own, supported by simulation and not by proof. Past the trials run, the band is [L^(k/K), U], which needs no model; the dashed guess never decides a verdict.",
            context.method_name()
        )),
    ];
    let Some(result) = context.analysis.selected().filter(|result| !result.all.is_empty() && !result.nothing_scored())
    else {
        return blocks;
    };
    let (k, basis) = (chosen_k(context, result).min(result.all.len() as u32), context.analysis.basis);
    let (passes, trials) = result.groups.iter().fold((0.0, 0.0), |sums, group| {
        (sums.0 + f64::from(group.passes) * group.tasks as f64, sums.1 + f64::from(group.trials) * group.tasks as f64)
    });
    let at = |k: u32| {
        let scores = &result.scores[k as usize - 1];
        let other = |method| Basis { method, ..basis }.interval(scores);
        let pooled = baselines::pooled_wilson(passes, trials, k, basis.level);
        [
            other(crate::stats::Method::ScaledWilson),
            other(crate::stats::Method::Cautious),
            baselines::textbook_t(scores, basis.level),
            pooled,
        ]
    };
    let names =
        ["Scaled Wilson (default)", "Cautious (Gaffke)", "Textbook t on task scores", "Naive pooling of trials"];
    let rows = names
        .into_iter()
        .zip(at(1))
        .zip(at(k))
        .map(|((name, single), all)| row![name, context.rate_cells(single), context.rate_cells(all.filter(|_| k > 1))])
        .collect();
    let interval = context.interval_name();
    let table = Table::new(
        "The same data by other methods",
        &["Method", "Pass rate", &interval, &format!("pass^{k}"), &interval],
        rows,
    )
    .without_empty_columns();
    blocks.push(Block::Table(table.noting("The last two are shown so that you can recognise other tools' figures. They are often too narrow, and never decide a verdict.")));
    blocks
}

/// Counts typed with no file: that many tasks of one trial.
pub fn typed(context: Context, tally: Tally) -> Vec<Block> {
    let (basis, target) = (context.settings.basis, context.target());
    let rate = basis.interval_or_unknown(&tally.scores());
    let interval = format!("{} interval of {}", percent_exact(basis.level.confidence()), strong(limits(rate, target)));
    let mut blocks = vec![Block::text(format!(
        "{tally} is {}, with a {interval} ({}, one trial a task). {}",
        strong(context.percent(rate.estimate)),
        context.method_name(),
        verdict_sentence(rate.against(target), target).replace("its pass rate", "the pass rate")
    ))];
    blocks.extend(settle(rate, tally.whole(), target, basis));
    blocks.extend((tally.part() == tally.whole()).then(|| zero_failures(tally.whole(), basis)));
    blocks
}

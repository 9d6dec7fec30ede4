//! The opening sentence, its tiles, and what qualifies them.

use super::framing::{chosen_k, evidence, scope_words};
use crate::analysis::judge::Truth;
use crate::analysis::results::{self, SystemResult};
use crate::analysis::tasks::Which;
use crate::analysis::{Caveat, Settle, Tally, UnscoredRule, Vote};
use crate::report::words::{settle_words, tally_words, use_words};
use crate::report::{
    Block, Context, Entry, Link, Tile, Words, caveats, history, limits, means, plan, stopping, verdict_words,
};
use crate::stats::extrapolate::{self, Beyond};
use crate::stats::{Basis, Estimate, Scores, Verdict, baselines};
use crate::text::rich::strong;
use crate::text::{count, counted, percent, percent_exact, percent_significant};

fn verdict_sentence(whose: &str, verdict: Verdict, target: f64) -> String {
    let target = percent_exact(target);
    match verdict {
        Verdict::Meets => format!("On tasks like these {whose} pass rate {} the {target} target.", strong("meets")),
        Verdict::Misses => format!("On tasks like these {whose} pass rate {} the {target} target.", strong("misses")),
        Verdict::NotEnoughEvidence => format!(
            "There is {} to say whether {whose} pass rate meets the {target} target.",
            strong("not enough evidence")
        ),
    }
}

/// The pass rate after the human labels, and how it was got.
fn after_labels(context: Context) -> Option<(Estimate, &'static str)> {
    let judge = &context.analysis.judge;
    let rate = judge.labelled_pass_rate(context.analysis.scoring.unscored)?;
    let is_human = matches!(judge.truth, Truth::Human(_));
    Some((rate, if is_human { "By the human labels" } else { "Corrected for the judge's errors" }))
}

/// The one rate that the target is held to, with the target. With several metrics the scorecard gives the verdicts.
fn judged_rate(context: Context, as_judged: Estimate) -> Option<(Estimate, f64)> {
    let target = context.target().filter(|_| !context.analysis.has_several_metrics())?;
    Some((after_labels(context).map_or(as_judged, |(rate, _)| rate), target))
}

fn judgement(context: Context, as_judged: Estimate) -> Option<String> {
    let labelled = after_labels(context)
        .map(|(rate, how)| format!("{how}, its pass rate is {}.", strong(context.percent(rate.estimate))));
    let whose = if labelled.is_some() { "that" } else { "its" };
    let verdict =
        judged_rate(context, as_judged).map(|(rate, target)| verdict_sentence(whose, rate.against(target), target));
    Some(labelled.into_iter().chain(verdict).collect::<Vec<_>>().join(" ")).filter(|sentences| !sentences.is_empty())
}

/// Whether to stop, or else what would settle it.
fn next_step(scores: &Scores, target: f64, basis: Basis) -> Option<Block> {
    stopping::advice(scores, target, basis).or_else(|| {
        let settle = Settle::of_scores(scores, target, basis)?;
        Some(Block::Next(settle_words(&settle), "See the plan", plan::to_settle(&settle)))
    })
}

/// `None` unless the user has said that the system votes.
fn vote(context: Context, result: &SystemResult) -> Option<Tile> {
    let Vote { least, voters } = context.analysis.scoring.vote?;
    let label = format!("At least {least} of {voters} pass");
    let rate =
        result.at_least.get((least as usize).checked_sub(1)?).filter(|_| result.at_least.len() == voters as usize);
    Some(match rate {
        Some(&rate) => Tile::new(label, context.percent(rate.estimate), context.interval(rate)),
        None => Tile::new(label, "Unknown", format!("It needs {} of every task", counted(voters, "trial"))),
    })
}

fn zero_failures(tasks: u64, basis: Basis) -> Block {
    let (tasks, level) = (tasks as f64, percent_exact(basis.level.confidence()));
    let exact = percent_significant(baselines::zero_failure_bound(tasks, basis.level), 5 - i32::from(tasks < 1e3));
    let three = percent_significant((3.0 / tasks).min(1.0), 4);
    Block::info(format!(
        "No failure was seen. The exact one-sided {level} bound on the failure rate is {exact}; the rule of three (3/n, for 95%) gives {three}. Verdicts use the two-sided interval."
    ))
}

fn tiles(context: Context, result: &SystemResult, rate: Estimate) -> Vec<Tile> {
    let (k, scope, rule) =
        (chosen_k(context, result), &context.analysis.scope.filter, context.analysis.scoring.unscored);
    let mut tiles = vec![Tile::new(
        "Pass rate",
        context.percent(rate.estimate),
        format!("{}; {}", context.interval(rate), evidence(result)),
    )];
    let label = format!("All {k} runs pass (pass^{k})");
    tiles.extend(match (result.all.get(k as usize - 1), extrapolate::beyond(&result.all, k)) {
        _ if k == 1 => None,
        (Some(&all), _) => Some(Tile::new(label, context.percent(all.estimate), context.interval(all))),
        (None, beyond) => beyond.map(|Beyond { lower, upper, .. }| {
            let why = format!("Bounds only: no estimate, with {} a task", counted(result.least_trials, "trial"));
            Tile::new(label, format!("{} to {}", percent(lower), percent(upper)), why)
        }),
    });
    tiles.extend(result.weighted.as_ref().and_then(|weighted| {
        let (rate, tasks) = weighted.rate?;
        let detail = format!("{}; {}", context.interval(rate), counted(tasks.round() as u64, "effective task"));
        Some(Tile::new(format!("Weighted by {}", weighted.column), context.percent(rate.estimate), detail))
    }));
    let any = result.any.get(k as usize - 1).filter(|_| context.settings.show_any && k > 1);
    tiles.extend(any.map(|&any| {
        Tile::new(format!("At least 1 of {k} passes (pass@{k})"), context.percent(any.estimate), context.interval(any))
    }));
    tiles.extend(vote(context, result));
    if let Some((metric, mean)) = context.analysis.lead().and_then(|metric| Some((metric, metric.mean(&result.name)?)))
    {
        let left_out =
            if result.unscored > 0 { format!("; {} unscored left out", count(result.unscored)) } else { String::new() };
        tiles.push(Tile::new(
            format!("Mean score ({})", metric.scale.map(means::ends).unwrap_or_default()),
            means::value(mean.estimate),
            format!("{} {}{left_out}", context.interval_name(), means::limits(mean)),
        ));
    }
    tiles.extend((result.unscored > 0).then(|| {
        let unscored = Entry::from(count(result.unscored)).linked(context.tasks(
            "Tasks with unscored trials",
            scope,
            Which::Unscored,
        ));
        Tile::new("Unscored trials", unscored, format!("of {}; {}", count(result.trials), rule.words()))
    }));
    tiles.extend(judged_rate(context, rate).map(|(rate, target)| verdict_tile(context, rate, target)));
    tiles
}

fn verdict_tile(context: Context, rate: Estimate, target: f64) -> Tile {
    let verdict = rate.against(target);
    let why = match verdict {
        Verdict::Misses => "is all below",
        Verdict::NotEnoughEvidence => "includes",
        Verdict::Meets => "all reaches",
    };
    let label = if after_labels(context).is_some() {
        "Against the target, with the human labels"
    } else {
        "Pass rate against the target"
    };
    Tile::new(label, Entry::verdict(verdict), format!("{} {why} {}", limits(rate, target), percent_exact(target)))
}

/// The rate after the human labels in a sentence, with no verdict.
pub fn labelled_rate(context: Context) -> Option<String> {
    let (rate, how) = after_labels(context)?;
    Some(format!("{how}, the pass rate is {} ({}).", strong(context.percent(rate.estimate)), context.interval(rate)))
}

/// The rates in a sentence, with no verdict.
pub fn rates(context: Context, result: &SystemResult) -> Option<String> {
    let (rate, k) = (result.all.first().filter(|_| !result.nothing_scored())?, chosen_k(context, result));
    let repeated = result.all.get(k as usize - 1).filter(|_| k > 1).map(|all| {
        let link = if all.estimate < rate.estimate - 0.02 { "but only" } else { "and" };
        format!(", {link} {} of tasks pass {k} runs in a row", strong(context.percent(all.estimate)))
    });
    let is_strict = context.analysis.grading.is_some() && context.analysis.pass_mark() == Some(1.0);
    Some(format!(
        "{} passes {} of single runs{}{}{}.",
        if context.analysis.has_several_metrics() { result.name.clone() } else { context.system_introduced() },
        strong(context.percent(rate.estimate)),
        scope_words(context),
        repeated.unwrap_or_default(),
        if is_strict { ", counting only full marks as a pass" } else { "" }
    ))
}

pub fn answer(context: Context, result: &SystemResult) -> Vec<Block> {
    let (name, basis) = (&result.name, context.analysis.basis);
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
                context.tasks("Tasks with unscored trials", &context.analysis.scope.filter, Which::Unscored),
            ),
        ];
    }
    let unmarked = context.analysis.lead().filter(|metric| metric.threshold.is_none());
    if let Some(mean) = unmarked.and_then(|metric| means::answer(context, metric)) {
        return vec![mean];
    }
    let Some((&rate, rates)) = result.all.first().zip(rates(context, result)) else {
        return vec![Block::Answer(format!("{name} has no trial{}.", scope_words(context)))];
    };
    let mut blocks =
        vec![Block::Answer([rates].into_iter().chain(judgement(context, rate)).collect::<Vec<_>>().join(" "))];
    blocks.push(Block::Tiles(tiles(context, result, rate)));
    // With labels, it is they that would settle it, and the Judge view says how.
    let target = context.target().filter(|_| after_labels(context).is_none());
    blocks.extend(result.scores.first().zip(target).and_then(|(scores, target)| next_step(scores, target, basis)));
    blocks.extend(history::pointer(context));
    blocks.extend(target.into_iter().flat_map(|target| doubts(result, rate.against(target), target)));
    blocks.extend((rate.estimate == 1.0).then(|| zero_failures(result.units(), basis)));
    blocks
}

/// The other ways of counting under which the verdict is another.
fn doubts(result: &SystemResult, verdict: Verdict, target: f64) -> Vec<Block> {
    let mut blocks = Vec::new();
    let other_verdicts = UnscoredRule::ALL
        .iter()
        .zip(&result.by_rule)
        .filter_map(|(rule, curve)| Some((rule, curve.first()?.against(target))))
        .filter(|(_, other)| *other != verdict);
    let differences: Vec<String> = other_verdicts
        .map(|(rule, other)| format!("{}, it is “{}”", rule.words(), verdict_words(other).to_lowercase()))
        .collect();
    blocks.extend((!differences.is_empty()).then(|| {
        Block::warning(format!("The verdict depends on the unscored trials: with them {}.", differences.join("; ")))
    }));
    let weighted = result.weighted.as_ref().and_then(|weighted| weighted.rate).map(|(rate, _)| rate.against(target));
    blocks.extend(weighted.filter(|&weighted| weighted != verdict).map(|weighted| {
        Block::warning(format!("With the tasks' weights, the verdict is “{}”.", verdict_words(weighted).to_lowercase()))
    }));
    blocks
}

/// What qualifies the selected system's numbers.
pub fn notes(context: Context, result: &SystemResult) -> Vec<Block> {
    let analysis = context.analysis;
    let own = results::caveats(result, analysis.scoring.unscored);
    // The answer says that nothing was scored, and the other use gets its own sentence below.
    let is_said = |caveat: &&Caveat| matches!(caveat, Caveat::NothingScored { .. } | Caveat::AttacksKeptApart { .. });
    let unsaid = own.iter().chain(&analysis.caveats).filter(|caveat| !is_said(caveat));
    let mut blocks: Vec<Block> = unsaid.map(caveats::notice).map(Block::Notice).collect();
    if let Some(other) = &result.other_use {
        let sentence = format!(
            "{}, {} of runs pass ({}; {}). Attacks and normal use are never averaged together.",
            use_words(other),
            strong(context.percent(other.rate.estimate)),
            context.interval(other.rate),
            counted(other.tasks, "task")
        );
        blocks.push(Block::Next(
            sentence,
            "List the tasks",
            context.tasks(use_words(other), &other.filter, Which::All),
        ));
    }
    if let Some((rate, whose)) = after_labels(context) {
        blocks.push(Block::Next(
            format!(
                "The chart and the other rates are as judged. {whose}, the pass rate is {} ({}).",
                strong(context.percent(rate.estimate)),
                context.interval(rate)
            ),
            "See Judge",
            Link::Route("#judge".into()),
        ));
    }
    blocks
}

/// Counts typed with no file: that many tasks of one trial.
pub fn typed(context: Context, tally: Tally) -> Vec<Block> {
    let (basis, target) = (context.settings.basis, context.target());
    let rate = basis.interval_or_unknown(&tally.scores());
    let interval =
        format!("{} interval of {}", percent_exact(basis.level.confidence()), strong(limits(rate, context.landmark())));
    let mut blocks = vec![Block::text(format!(
        "{} is {}, with a {interval} ({}, one trial a task).{}",
        tally_words(tally),
        strong(context.percent(rate.estimate)),
        context.method_name(),
        target.map(|target| format!(" {}", verdict_sentence("the", rate.against(target), target))).unwrap_or_default()
    ))];
    blocks.extend(target.and_then(|target| next_step(&tally.scores(), target, basis)));
    blocks.extend((tally.part() == tally.whole()).then(|| zero_failures(tally.whole(), basis)));
    blocks
}

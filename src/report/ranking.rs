//! Three systems or more: who leads, and every pair.

use super::compare::{measure, p};
use super::{Block, Context, Entry, Table, Tone, row};
use crate::analysis::claims::Lead;
use crate::analysis::compare::{Comparisons, MOST_PAIRWISE, Pairwise};
use crate::analysis::results;
use crate::chart::{Chart, Ink, Ranges};
use crate::text::rich::strong;
use crate::text::{capitalised, count, counted, list, points};

fn pair(compare: &Comparisons, higher: usize, lower: usize) -> Option<&Pairwise> {
    compare.pairwise.iter().find(|pair| (pair.higher, pair.lower) == (higher, lower))
}

fn is_clear(context: Context, pair: &Pairwise) -> bool {
    pair.adjusted < context.analysis.basis.level.alpha()
}

fn lead_words(compare: &Comparisons, lead: &Lead) -> String {
    let (leader, measure) = (strong(&compare.ranking[0].0), measure(compare));
    let named = |places: &[usize]| match places.len() {
        ..=2 => format!(": {}", list(&places.iter().map(|&place| &compare.ranking[place].0).collect::<Vec<_>>())),
        _ => " (★ in the chart)".into(),
    };
    match lead {
        Lead::Uncompared => {
            format!("{leader} has the highest {measure}, but shares no condition with any other system.")
        }
        Lead::Beaten => format!(
            "{leader} has the highest {measure} on its own tasks, but another system beats it on the tasks that they share."
        ),
        Lead::Shared(others) => {
            format!("{leader} shares the highest {measure} with {}{}.", counted(others.len(), "other"), named(others))
        }
        Lead::Close(others) => format!(
            "{leader} leads the {} systems, but {} cannot be told from it{}.",
            compare.ranking.len(),
            counted(others.len(), "other"),
            named(others)
        ),
        Lead::Clear { uncompared: 0 } => format!("{leader} leads, and is clearly ahead of every other system."),
        Lead::Clear { uncompared } => format!(
            "{leader} leads, and is clearly ahead of each system that it was compared with. {} not compared.",
            if *uncompared == 1 { "One was".into() } else { format!("{} were", count(*uncompared)) }
        ),
    }
}

pub fn answer(context: Context) -> Vec<Block> {
    let compare = &context.analysis.compare;
    let Some(lead) = Lead::of(compare, context.analysis.basis.level.alpha()) else { return Vec::new() };
    let mut blocks = vec![Block::Answer(lead_words(compare, &lead))];
    blocks.extend((!results::have_the_same_coverage(&context.analysis.results)).then(|| Block::warning("The ranked systems cover different tasks or conditions, so the ranking is not like for like. Each pair is compared only on what both ran.")));
    let standing = |rank: usize| match pair(compare, 0, rank) {
        _ if rank == 0 => ("Leader", Ink::Series(0)),
        Some(pair) if !is_clear(context, pair) => ("Cannot be told from the leader", Ink::Series(0)),
        Some(pair) if pair.test.difference.estimate < 0.0 => ("Ahead on shared tasks", Ink::Series(0)),
        Some(_) => ("Behind the leader", Ink::Muted),
        None => ("Not compared", Ink::Muted),
    };
    let ranges = compare.ranking.iter().enumerate().take(2 * MOST_PAIRWISE).map(|(rank, (name, rate, _))| {
        context.range(
            &format!("{}{name}", if standing(rank).1 == Ink::Muted { "" } else { "★ " }),
            *rate,
            standing(rank).1,
        )
    });
    let rows = compare.ranking.iter().enumerate().map(|(rank, (name, rate, tasks))| {
        row![format!("{}. {name}", rank + 1), Entry::count(*tasks), context.rate_cells(Some(*rate)), standing(rank).0]
    });
    let chart = Ranges::of_rates(&measure(compare), ranges.collect(), None);
    let table = Table::new(
        format!("Systems ranked by {}", measure(compare)),
        &["System", "Tasks", &capitalised(&measure(compare)), &context.interval_name(), "Standing"],
        rows.collect(),
    );
    let sizes = compare.ranking.iter().map(|(.., tasks)| *tasks);
    let (fewest, most) = (sizes.clone().min().unwrap_or(0), sizes.max().unwrap_or(0));
    let tasks =
        if fewest == most { counted(most, "task") } else { format!("{} to {} tasks", count(fewest), count(most)) };
    blocks.push(Block::figure(
        format!(
            "The bars are {}s, from {tasks}. ★ marks the leader and those not shown to be behind it.",
            context.interval_name()
        ),
        Chart::Ranges(chart),
        table,
    ));
    blocks
}

pub fn every_pair(context: Context) -> Option<Block> {
    let compare = &context.analysis.compare;
    let size = compare.ranking.len().min(MOST_PAIRWISE);
    let cell = |own: usize, other: usize| {
        let Some(pair) = pair(compare, own.min(other), own.max(other)) else { return Entry::none() };
        let value = pair.test.difference.estimate * if own < other { 1.0 } else { -1.0 };
        let mark = if !is_clear(context, pair) && !pair.test.difference.contains(0.0) {
            "†"
        } else if pair.paired {
            ""
        } else {
            "‡"
        };
        let tone = is_clear(context, pair).then_some(if value > 0.0 { Tone::Good } else { Tone::Bad });
        Entry { tone, ..Entry::number(format!("{}{mark}", points(value)), value) }
            .with_detail(p(context, pair.adjusted).replace(' ', ""))
    };
    let rows = (0..size)
        .map(|own| {
            [format!("{}. {}", own + 1, compare.ranking[own].0).into()]
                .into_iter()
                .chain((0..size).map(|other| cell(own, other)))
                .collect()
        })
        .collect();
    let columns = ["Row minus column".into()].into_iter().chain((1..=size).map(|rank| rank.to_string())).collect();
    let note = format!(
        "Differences in points, with Holm-adjusted p below. ✓ clearly ahead, ✕ clearly behind. † Its own interval excludes 0, but it does not survive the correction for {}. ‡ Unpaired.{}",
        counted(compare.pairwise.len(), "comparison"),
        if compare.ranking.len() > size {
            format!(" Only the best {size} systems are compared.")
        } else {
            String::new()
        }
    );
    (size > 2).then(|| Block::Table(Table { title: "Every pair".into(), columns, rows, note, is_matrix: false }))
}

//! The settings for the measures that are no pass rate: scores, amounts, classes, preferences and raters.

use crate::amounts::{resampled_ratio, skewed};
use crate::decisions::Rate;
use crate::studies::{Setting, Study, UNKNOWN, grid};
use crate::world::{Population, binomial, bootstrap, draw_task, expected, normal};
use fastrand::Rng;
use passband::stats::difference::{Pairs, paired};
use passband::stats::preference::{self, Game, logistic};
use passband::stats::{
    Basis, Estimate, Level, Scores, Verdict, calibration, classes, dist, ordinal, quantile, ratio, sweep,
};

const TASKS: [u64; 3] = [20, 50, 200];
/// Ratings of 1 to 5 as shares of the scale, each with its chance.
const RATINGS: [Population; 3] = [
    &[(0.2, 0.0), (0.2, 0.25), (0.2, 0.5), (0.2, 0.75), (0.2, 1.0)],
    &[(0.02, 0.0), (0.03, 0.25), (0.1, 0.5), (0.35, 0.75), (0.5, 1.0)],
    &[(0.04, 0.0), (0.06, 0.75), (0.9, 1.0)],
];
/// Changes in a rating, likewise.
const CHANGES: [Population; 3] = [
    &[(0.3, -0.25), (0.4, 0.0), (0.3, 0.25)],
    &[(0.1, -0.25), (0.5, 0.0), (0.3, 0.25), (0.1, 0.5)],
    &[(0.03, -1.0), (0.87, 0.0), (0.1, 0.25)],
];

fn setting(name: impl std::fmt::Debug, truth: f64, draw: impl Fn(&mut Rng) -> Vec<Estimate> + 'static) -> Setting {
    Setting { name: format!("{name:?}"), truth, draw: Box::new(draw) }
}

fn interval(scores: &Scores) -> Estimate {
    Basis::default().interval_or_unknown(scores)
}

fn sums(values: &[f64]) -> Pairs {
    let mut sums = Pairs::default();
    values.iter().for_each(|&value| sums.add(value, 1.0));
    sums
}

fn student(values: &[f64]) -> Estimate {
    let sums = sums(values);
    let (estimate, half) =
        (sums.sum / sums.count, dist::t_critical(0.05, sums.count - 1.0) * (sums.variance() / sums.count).sqrt());
    Estimate { estimate, lower: estimate - half, upper: estimate + half }
}

fn difference(values: &[f64]) -> Estimate {
    paired(&sums(values), Level::default()).map_or(UNKNOWN, |test| test.difference)
}

fn mean(own @ (population, tasks, is_change): (Population, u64, bool)) -> Setting {
    setting(own, expected(population, |score| score), move |random| {
        let values: Vec<f64> = (0..tasks).map(|_| draw_task(random, population)).collect();
        vec![
            if is_change { difference(&values) } else { interval(&values.iter().copied().collect()) },
            student(&values),
        ]
    })
}

/// A latency's log is normal, with `between` of its variance due to the task.
fn latency(own @ (share, tasks, (trials, between)): (f64, u64, (u64, f64))) -> Setting {
    let truth = if share == 0.5 { 1.0 } else { 1.644_853_627_f64.exp() };
    setting(own, truth, move |random| {
        let mut amounts = Vec::new();
        for task in 0..tasks as u32 {
            let usual = between.sqrt() * normal(random);
            amounts.extend((0..trials).map(|_| ((usual + (1.0 - between).sqrt() * normal(random)).exp(), task)));
        }
        let resampled = bootstrap(random, |random| {
            let mut drawn: Vec<f64> = amounts.iter().map(|_| amounts[random.usize(..amounts.len())].0).collect();
            *drawn.select_nth_unstable_by((share * amounts.len() as f64) as usize, f64::total_cmp).1
        });
        // With no upper limit, the width is taken as far as 100.
        let [found] = quantile::of(&amounts, [share], Level::default());
        vec![
            Estimate { estimate: 0.0, lower: found.lower.unwrap_or(0.0), upper: found.upper.unwrap_or(100.0) },
            resampled,
        ]
    })
}

fn rise(own @ (is_typical, tasks, (between, within)): (bool, u64, (f64, f64))) -> Setting {
    setting(own, 1.2, move |random| {
        let task = |_| {
            let usual = skewed(random, between);
            [1.0, 1.2].map(|factor| factor * usual * skewed(random, within))
        };
        let each: Vec<[f64; 2]> = (0..tasks).map(task).collect();
        if is_typical {
            let logs: Vec<f64> = each.iter().map(|[before, after]| (after / before).ln()).collect();
            let resampled = bootstrap(random, |random| crate::world::resampled_mean(random, &logs).exp());
            return vec![ratio::typical(&logs, Level::default()).unwrap_or(UNKNOWN), resampled];
        }
        let pairs: Vec<(f64, f64)> = each.iter().map(|&[before, after]| (after, before)).collect();
        vec![
            ratio::total(&each, Level::default()).unwrap_or(UNKNOWN),
            bootstrap(random, |random| resampled_ratio(random, &pairs)),
        ]
    })
}

#[derive(Clone, Copy, Debug)]
enum OfClass {
    Recall,
    Precision,
    FalseAlarms,
    F1,
    AtOnePercent,
}

/// A task goes the same way in all its trials, or each trial is a fresh chance, at even odds.
fn class(own @ (wanted, tasks, (prevalence, recall, alarms, trials)): (OfClass, u64, (f64, f64, f64, u64))) -> Setting {
    let precision = |prevalence: f64| prevalence * recall / (prevalence * recall + (1.0 - prevalence) * alarms);
    let truth = match wanted {
        OfClass::Recall => recall,
        OfClass::Precision => precision(prevalence),
        OfClass::FalseAlarms => alarms,
        OfClass::F1 => 2.0 / (1.0 / recall + 1.0 / precision(prevalence)),
        OfClass::AtOnePercent => precision(0.01),
    };
    setting(own, truth, move |random| {
        let task = |_| {
            let is_positive = random.f64() < prevalence;
            let fresh = if random.bool() { trials } else { 1 };
            let flagged = binomial(random, fresh, if is_positive { recall } else { alarms }) as f64 / fresh as f64;
            (f64::from(u8::from(is_positive)), flagged)
        };
        let each: Vec<(f64, f64)> = (0..5 * tasks).map(task).collect();
        let by = |is_pooled: bool| {
            let share = |part: fn(f64, f64) -> (f64, f64)| {
                let parts = each.iter().map(|&(positive, flagged)| part(positive, flagged));
                let (events, cases) = parts.clone().fold((0.0, 0.0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
                interval(&if is_pooled {
                    Scores::binary(events * trials as f64, cases * trials as f64)
                } else {
                    Scores::share(parts)
                })
            };
            let recall = || share(|positive, flagged| (positive * flagged, positive));
            let alarms = || share(|positive, flagged| ((1.0 - positive) * flagged, 1.0 - positive));
            match wanted {
                OfClass::Recall => recall(),
                OfClass::Precision => share(|positive, flagged| (positive * flagged, flagged)),
                OfClass::FalseAlarms => alarms(),
                OfClass::F1 => classes::f1(share(|positive, flagged| (positive * flagged, positive.max(flagged)))),
                OfClass::AtOnePercent => classes::precision_at(0.01, recall(), alarms()).unwrap_or(UNKNOWN),
            }
        };
        vec![by(false), by(true)]
    })
}

/// The judge adds `bias` to the chance of whichever it sees first.
fn win_rate(own @ (of_bias, tasks, (rate, bias)): (bool, u64, (f64, f64))) -> Setting {
    setting(own, if of_bias { bias } else { rate }, move |random| {
        let task = |_| {
            let luck = random.f64();
            [bias, -bias]
                .map(|pull| f64::from(u8::from(if random.f64() < 0.3 { random.f64() } else { luck } < rate + pull)))
        };
        let each: Vec<[f64; 2]> = (0..tasks).map(task).collect();
        if of_bias {
            let gains: Vec<f64> = each.iter().map(|[first, second]| first - second).collect();
            return [difference(&gains), student(&gains)].map(|gain| gain.map(|gain| gain / 2.0)).into();
        }
        vec![
            interval(&each.iter().map(|[first, second]| (first + second) / 2.0).collect()),
            interval(&each.iter().map(|both| both[0]).collect()),
        ]
    })
}

/// Every pair meets in both orders on each task. One draw of each answer's quality decides all its games there.
fn games(random: &mut Rng, strengths: &[f64], tasks: u64) -> Vec<Game> {
    let mut games = Vec::new();
    for task in 0..tasks as u32 {
        let qualities: Vec<f64> =
            strengths.iter().map(|strength| strength - (-(1.0 - random.f64()).ln()).ln()).collect();
        for first in 0..strengths.len() {
            for second in (0..strengths.len()).filter(|&second| second != first) {
                games.push(Game {
                    task,
                    first,
                    second,
                    is_ordered: true,
                    score: f64::from(u8::from(qualities[first] > qualities[second])),
                });
            }
        }
    }
    games
}

fn evenly(systems: usize, step: f64) -> Vec<f64> {
    (0..systems).map(|place| step * ((systems - 1) as f64 / 2.0 - place as f64)).collect()
}

fn strength(own @ (systems, tasks, step): (usize, u64, f64)) -> Setting {
    let strengths = evenly(systems, step);
    setting(own, logistic(strengths[0]), move |random| {
        let mut games = games(random, &strengths, tasks);
        let first = |games: &[Game]| {
            preference::strengths(games, systems, Level::default())
                .map_or(UNKNOWN, |found| found.systems[0].map(logistic))
        };
        let shipped = first(&games);
        games.iter_mut().zip(0..).for_each(|(game, row)| game.task = row);
        vec![shipped, first(&games)]
    })
}

/// The second system's rank, by strengths or by pass rates on shared tasks.
fn rank(own @ (by_games, tasks, (systems, step)): (bool, u64, (usize, f64))) -> Setting {
    let strengths = evenly(systems, step);
    setting(own, 2.0, move |random| {
        let others = (0..systems).filter(|&other| other != 1);
        let leads: Vec<Estimate> = if by_games {
            let found = preference::strengths(&games(random, &strengths, tasks), systems, Level::default());
            others.map(|other| found.as_ref().map_or(Estimate::exact(0.0), |found| found.lead(1, other))).collect()
        } else {
            let task = |_| {
                let ease = 2.0 * normal(random);
                strengths.iter().map(|strength| binomial(random, 1, logistic(strength + ease)) as f64).collect()
            };
            let each: Vec<Vec<f64>> = (0..tasks).map(task).collect();
            let level = Level::from_alpha(0.05 / (systems - 1) as f64);
            let lead =
                |other: usize| paired(&sums(&each.iter().map(|own| own[1] - own[other]).collect::<Vec<_>>()), level);
            others.filter_map(lead).map(|test| test.difference).collect()
        };
        let count = |test: fn(&&Estimate) -> bool| leads.iter().filter(test).count() as f64;
        let shipped = Estimate {
            estimate: 0.0,
            lower: 1.0 + count(|lead| lead.upper < 0.0),
            upper: systems as f64 - count(|lead| lead.lower > 0.0),
        };
        vec![shipped, Estimate::exact(1.0 + count(|lead| lead.estimate < 0.0))]
    })
}

/// Confidences from 60% to 100%, each `excess` above the chance of being right.
fn answers(random: &mut Rng, cases: u64, excess: f64) -> Vec<calibration::ConfidentAnswer> {
    let answer = |unit: u32| {
        let confidence = 0.6 + 0.4 * random.f64();
        calibration::ConfidentAnswer { unit, weight: 1.0, confidence, is_right: random.f64() < confidence - excess }
    };
    (0..cases as u32).map(answer).collect()
}

fn calibration_error(own @ (excess, tasks, _): (f64, u64, ())) -> Setting {
    setting(own, excess, move |random| {
        let error =
            calibration::of(&answers(random, 5 * tasks, excess), Basis::default()).map_or(UNKNOWN, |found| found.error);
        vec![error, Estimate::exact(error.estimate)]
    })
}

/// Each rater gives the item's own grade with this chance, and otherwise a random one. α is that chance squared.
fn alpha(own @ (care, items, raters): (f64, u64, u32)) -> Setting {
    setting(own, care * care, move |random| {
        let item = |_| {
            let (truth, mut grades) = (random.usize(..5), vec![0; 5]);
            (0..raters).for_each(|_| grades[if random.f64() < care { truth } else { random.usize(..5) }] += 1);
            grades
        };
        let each: Vec<Vec<u32>> = (0..items).map(item).collect();
        let shipped = ordinal::alpha(&each, Basis::default()).unwrap_or(UNKNOWN);
        let resampled = bootstrap(random, |random| {
            let drawn: Vec<Vec<u32>> = each.iter().map(|_| each[random.usize(..each.len())].clone()).collect();
            ordinal::estimate(&drawn).unwrap_or(0.0)
        });
        vec![shipped, resampled]
    })
}

pub fn all() -> Vec<Study> {
    fn study<A: Copy, C: Copy>(
        name: &'static str,
        methods: &'static [&'static str],
        a: &[A],
        c: &[C],
        each: fn((A, u64, C)) -> Setting,
    ) -> Study {
        Study { name, methods, settings: grid(a, &TASKS, c).into_iter().map(each).collect() }
    }
    let (repeats, spreads) = ([(1, 0.0), (4, 0.3), (4, 0.8)], [(0.5, 0.3), (1.0, 0.3), (1.0, 0.7)]);
    let classifiers = [(0.1, 0.8, 0.02, 1), (0.1, 0.95, 0.05, 4), (0.4, 0.7, 0.1, 4)];
    let of_class =
        |name, wanted| study(name, &["share over tasks", "Wilson on pooled trials"], &[wanted], &classifiers, class);
    let judges = [(0.5, 0.0), (0.6, 0.1), (0.85, 0.1)];
    vec![
        study("mean rating", &["scaled Wilson", "t"], &RATINGS, &[false], mean),
        study("difference in ratings", &["t with two pseudo-tasks", "t"], &CHANGES, &[true], mean),
        study("median", &["Woodruff", "bootstrap of trials"], &[0.5], &repeats, latency),
        study("p95", &["Woodruff", "bootstrap of trials"], &[0.95], &repeats, latency),
        study("typical ratio", &["t on logs", "bootstrap"], &[true], &spreads, rise),
        study("total ratio", &["jackknife on its log", "bootstrap"], &[false], &spreads, rise),
        of_class("recall", OfClass::Recall),
        of_class("precision", OfClass::Precision),
        of_class("false alarms", OfClass::FalseAlarms),
        of_class("F1", OfClass::F1),
        of_class("precision at 1%", OfClass::AtOnePercent),
        study("win rate", &["both orders", "one order"], &[false], &judges, win_rate),
        study("position bias", &["t with two pseudo-tasks", "t"], &[true], &judges, win_rate),
        study("strength", &["errors clustered by task", "rows as independent"], &[3, 6], &[0.1, 0.5], strength),
        study(
            "rank",
            &["each difference at α/(K − 1)", "the place in the table"],
            &[false, true],
            &[(5, 0.05), (8, 0.3)],
            rank,
        ),
        study(
            "calibration error",
            &["joint limits of the bins", "the estimate alone"],
            &[0.0, 0.05, 0.15],
            &[()],
            calibration_error,
        ),
        study("ordinal α", &["the wider of two", "bootstrap"], &[0.6, 0.95], &[2, 3], alpha),
    ]
}

/// Whether the cut that is picked for 85% is truly under it. Above a confidence c, the share right is (c + 1) / 2.
fn cut_fails(random: &mut Rng, cases: u64) -> bool {
    let cuts = calibration::of(&answers(random, cases, 0.0), Basis::default()).map_or(Vec::new(), |found| found.cuts);
    cuts.iter()
        .rfind(|cut| cut.right.against(0.85) == Verdict::Meets)
        .is_some_and(|cut| (cut.confidence + 1.0) / 2.0 < 0.85)
}

/// Whether the highest threshold that is shown to catch 90% truly catches less. Scores are even from 0 to 1.
fn threshold_fails(random: &mut Rng, cases: u64) -> bool {
    let mut cases: Vec<sweep::SweepCase> = (0..cases as u32)
        .map(|unit| sweep::SweepCase { score: random.f64(), unit, copies: 1.0, weight: 1.0 })
        .collect();
    cases.sort_by(|a, b| b.score.total_cmp(&a.score));
    let thresholds: Vec<f64> = cases.iter().map(|case| case.score).collect();
    let caught = sweep::at_least(&cases, &thresholds);
    caught.iter().position(|scores| interval(scores).lower >= 0.9).is_some_and(|place| thresholds[place] > 0.1)
}

pub fn events() -> [Rate; 2] {
    let rate = |name, event: fn(&mut Rng, u64) -> bool| Rate {
        name,
        settings: [100, 300, 1000].map(|cases| Box::new(move |random: &mut Rng| event(random, cases)) as _).into(),
        allowed: 0.0..=0.05,
    };
    [
        rate("a picked confidence misses its target", cut_fails),
        rate("a picked threshold misses its target", threshold_fails),
    ]
}

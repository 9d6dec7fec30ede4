//! A quantile of an amount such as latency, with the task as the unit (after Woodruff).

use serde::{Deserialize, Serialize};
use std::ops::Range;

use super::{Basis, Level, Scores};

/// `None` is beyond every value seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quantile {
    pub estimate: Option<f64>,
    pub lower: Option<f64>,
    pub upper: Option<f64>,
}

/// Amounts are counted into so many bins, and only those near a share are sorted.
const BINS: usize = 4096;

/// Each amount comes with its task's number. None is negative, and a timeout is infinite.
pub fn of<const N: usize>(amounts: &[(f64, u32)], shares: [f64; N], level: Level) -> [Quantile; N] {
    let mut trials = vec![0_u32; amounts.iter().map(|&(_, task)| task as usize + 1).max().unwrap_or(0)];
    amounts.iter().for_each(|&(_, task)| trials[task as usize] += 1);
    let tasks = trials.iter().filter(|&&trials| trials > 0).count() as f64;
    // No limit lies further than this from its estimate.
    let reach = level.z() / tasks.sqrt();
    let histogram = Histogram::of(amounts, &trials);
    shares.map(|share| {
        let near = histogram.between((share - reach) * tasks, (share + reach) * tasks);
        let mut below = SharesBelow { trials: &trials, so_far: vec![0; trials.len()] };
        let mut nearby = Vec::new();
        for &(amount, task) in amounts.iter().filter(|(amount, _)| amount.is_finite()) {
            let bin = histogram.bin(amount);
            below.so_far[task as usize] += u32::from(bin < near.start);
            if near.contains(&bin) {
                nearby.push((amount, task));
            }
        }
        nearby.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        below.sweep(&nearby, share, Basis { level, ..Basis::default() })
    })
}

/// The finite amounts, with each task weighing 1. The bits of a positive number grow with it, and give its bin.
struct Histogram {
    least: u64,
    shift: u32,
    weights: Vec<f64>,
}

impl Histogram {
    fn of(amounts: &[(f64, u32)], trials: &[u32]) -> Self {
        let finite = || amounts.iter().filter(|(amount, _)| amount.is_finite());
        let positive = finite().filter(|(amount, _)| *amount > 0.0).map(|(amount, _)| amount.to_bits());
        let (least, most) = positive.fold((u64::MAX, 0), |(least, most), bits| (least.min(bits), most.max(bits)));
        let steps = most.saturating_sub(least) / BINS as u64;
        let shift = steps.checked_ilog2().map_or(0, |bits| bits + 1);
        let mut histogram = Self { least, shift, weights: vec![0.0; BINS] };
        for &(amount, task) in finite() {
            let bin = histogram.bin(amount);
            histogram.weights[bin] += 1.0 / f64::from(trials[task as usize]);
        }
        histogram
    }

    fn bin(&self, amount: f64) -> usize {
        (amount.abs().to_bits().saturating_sub(self.least) >> self.shift) as usize
    }

    /// The bins in which the weight so far passes from `low` to `high`.
    fn between(&self, low: f64, high: f64) -> Range<usize> {
        let so_far = || {
            self.weights.iter().scan(0.0, |sum, weight| {
                *sum += weight;
                Some(*sum)
            })
        };
        so_far().take_while(|&sum| sum < low).count()..so_far().take_while(|&sum| sum <= high).count() + 1
    }
}

/// Each task's share of trials that are at or below an amount, as that amount rises.
struct SharesBelow<'a> {
    trials: &'a [u32],
    so_far: Vec<u32>,
}

impl SharesBelow<'_> {
    fn share(&self, task: usize) -> f64 {
        f64::from(self.so_far[task]) / f64::from(self.trials[task])
    }

    /// Goes on through `sorted`, and notes where each limit and the estimate reach `share`.
    fn sweep(mut self, sorted: &[(f64, u32)], share: f64, basis: Basis) -> Quantile {
        let mut scores = Scores::default();
        for task in (0..self.trials.len()).filter(|&task| self.trials[task] > 0) {
            scores.add(self.share(task), 1.0);
        }
        let mut found = Quantile::default();
        if !sorted.is_empty() {
            found.note(&scores, 0.0, share, basis);
        }
        for alike in sorted.chunk_by(|a, b| a.0 == b.0) {
            for &(_, task) in alike {
                scores.add(self.share(task as usize), -1.0);
                self.so_far[task as usize] += 1;
                scores.add(self.share(task as usize), 1.0);
            }
            found.note(&scores, alike[0].0, share, basis);
            if found.upper.is_some() {
                break;
            }
        }
        found
    }
}

impl Quantile {
    /// `below` are the tasks' shares of trials at or below `amount`.
    fn note(&mut self, below: &Scores, amount: f64, share: f64, basis: Basis) {
        let limits = basis.interval_or_unknown(below);
        let reached = |value: f64| (value >= share - 1e-9).then_some(amount);
        self.lower = self.lower.or(reached(limits.upper));
        self.estimate = self.estimate.or(reached(below.mean()));
        self.upper = self.upper.or(reached(limits.lower));
    }
}

#[test]
fn sorting_only_the_amounts_nearby_gives_what_sorting_all_does() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..300 {
        let tasks = [3, 40, 600][round % 3];
        let (digits, timeouts) = (10_f64.powi(random.i32(0..6)), random.f64() * 0.08);
        let mut amounts = Vec::new();
        for task in 0..tasks {
            let usual = random.f64() * 3.0;
            for _ in 0..random.usize(..6) {
                let amount = ((usual + random.f64()).exp_m1() * digits).floor() / digits;
                amounts.push((if random.f64() < timeouts { f64::INFINITY } else { amount }, task));
            }
        }
        let mut trials = vec![0; tasks as usize];
        amounts.iter().for_each(|&(_, task)| trials[task as usize] += 1);
        let mut sorted: Vec<_> = amounts.iter().copied().filter(|(amount, _)| amount.is_finite()).collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let of_all = |share| {
            SharesBelow { trials: &trials, so_far: vec![0; trials.len()] }.sweep(&sorted, share, Basis::default())
        };
        assert_eq!(of(&amounts, [0.5, 0.95], Level::default()), [0.5, 0.95].map(of_all), "round {round}");
    }
}

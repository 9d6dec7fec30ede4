//! Acceptance criteria, each judged from its interval.

use super::cells::{cells_in_use, rule_on_cells};
use super::check::{Check, Finding, Obstacle, Remark, Ruling, Step, Subject};
use super::{Criterion, Measure};
use crate::analysis::evidence::{Count, Evidence};
use crate::analysis::judge::{self, JudgeSettings, JudgeSource, Truth};
use crate::analysis::units::scores_of;
use crate::analysis::{Analysis, Settings, Settle, UnscoredRule, compare, history, results, scoping, weights};
use crate::model::{Filter, MetricKind, Scope, SystemId};
use crate::stats::{Estimate, Scores, Verdict};

pub struct Assessor<'a> {
    pub evidence: &'a Evidence<'a>,
    pub settings: &'a Settings,
    pub analysis: &'a Analysis,
}

/// The trials that a criterion is about.
struct Selection {
    system: SystemId,
    filter: Filter,
    slice: Vec<Count>,
}

impl Assessor<'_> {
    pub fn check(&self, criterion: &Criterion) -> Check {
        let (target, review) = (criterion.target.get(), &self.settings.pass_marks);
        let ruling = self.on_its_metric(criterion, &|assessor| assessor.rule(criterion, target));
        ruling.on(Subject::Criterion {
            criterion: criterion.clone(),
            latency_limit: review.latency_limit,
            cost_limit: review.cost_limit,
        })
    }

    /// A pass rate again, with each task counting as its weight says. `None` where there are no weights to use.
    pub fn check_weighted(&self, criterion: &Criterion, unweighted: &Check) -> Option<Check> {
        let (system, filter, target) =
            (self.evidence.scope.system?, unweighted.filter.as_ref()?, criterion.target.get());
        let ruling = self.on_its_metric(criterion, &|assessor| match weights::of(assessor.evidence, system, filter)
            .and_then(|weighted| weighted.rate)
        {
            Some((rate, tasks)) => {
                let step = Some(Step::ImproveHeavyTasks).filter(|_| rate.against(target) != Verdict::Meets);
                Ruling::new(rate.against(target), Finding::Rate { rate, target, tasks: tasks.round() as u64, step })
            }
            None => Ruling::new(Verdict::Meets, Finding::NotApplicable),
        });
        Some(ruling.noting(Some(Remark::Weighted)).on(unweighted.subject.clone()))
            .filter(|check| check.finding != Finding::NotApplicable)
    }

    /// A comparison again, on corrected rates. `None` unless the labels put it past the margin.
    pub fn check_corrected_difference(&self, criterion: &Criterion, as_judged: &Check) -> Option<Check> {
        let systems = [self.evidence.data.system_named(&criterion.baseline)?, self.evidence.scope.system?];
        let (filter, margin) = (as_judged.filter.as_ref()?, criterion.target.get());
        let ruling = self.on_its_metric(criterion, &|assessor| match judge::difference(
            assessor.evidence,
            systems,
            filter,
            &self.settings.judge,
        )
        .filter(|found| found.difference.estimate <= -margin)
        {
            Some(judge::CorrectedDifference { difference, tasks, .. }) => {
                let (verdict, step) = if difference.upper < -margin {
                    (Verdict::Misses, Step::ImproveSystem)
                } else {
                    (Verdict::NotEnoughEvidence, Step::AddLabels)
                };
                Ruling::new(verdict, Finding::Difference { difference, margin, tasks, paired: true, step: Some(step) })
            }
            None => Ruling::new(Verdict::Meets, Finding::NotApplicable),
        });
        Some(ruling.noting(Some(Remark::Corrected)).on(as_judged.subject.clone()))
            .filter(|check| check.verdict != Verdict::Meets)
    }

    fn on_its_metric(&self, criterion: &Criterion, rule: &dyn Fn(&Assessor) -> Ruling) -> Ruling {
        let Some(name) =
            criterion.metric.as_ref().or(Some(&self.evidence.metric.name)).filter(|_| criterion.measure.has_metric())
        else {
            return rule(self);
        };
        let Some(metric) = self.evidence.data.metric_named(name) else { return Ruling::open(Obstacle::NoSuchMetric) };
        let evidence = scoping::on_metric(self.evidence, self.settings, metric);
        match evidence.pass_rule {
            Some(_) => rule(&Assessor { evidence: &evidence, settings: self.settings, analysis: self.analysis }),
            None => Ruling::open(Obstacle::NoPassMark),
        }
    }

    fn rule(&self, criterion: &Criterion, target: f64) -> Ruling {
        let review = &self.settings.pass_marks;
        let on_trials = |rule: &dyn Fn(&Selection) -> Ruling| self.on_trials(criterion, rule);
        match criterion.measure {
            Measure::PassRate => on_trials(&|trials| self.passing(trials, 1, target)),
            Measure::PassAll => on_trials(&|trials| self.passing(trials, criterion.k.max(1), target)),
            Measure::Corrected => on_trials(&|trials| self.corrected(trials, target)),
            Measure::NoWorse => on_trials(&|trials| self.no_worse(trials, &criterion.baseline, target)),
            Measure::NoDrop => on_trials(&|trials| self.no_drop(trials, target)),
            Measure::Latency => {
                on_trials(&|trials| self.within(trials, MetricKind::Latency, review.latency_limit, target))
            }
            Measure::Cost => on_trials(&|trials| self.within(trials, MetricKind::Cost, review.cost_limit, target)),
            Measure::Production => self.production(target),
            Measure::Spread => self.spread(target),
            Measure::Coverage => self.coverage(target),
            Measure::ZeroTolerance => self.zero_tolerance(),
            Measure::Risks => self.risks(),
        }
    }

    fn on_trials(&self, criterion: &Criterion, rule: &dyn Fn(&Selection) -> Ruling) -> Ruling {
        let select = |&attack: &bool| {
            let system = self.evidence.scope.system?;
            let filter =
                Filter { attack: Some(attack), ..self.evidence.scope.filter.clone() }.within(&criterion.slice());
            let slice = self.evidence.select(system, &filter);
            (!slice.is_empty()).then_some(Selection { system, filter, slice })
        };
        // A criterion on an attack circumstance, or on data that is all attacks, needs no second switch.
        let uses = if criterion.under_attack { &[true][..] } else { &[false, true] };
        let Some(trials) = uses.iter().find_map(select) else { return Ruling::open(Obstacle::NoFittingTrial) };
        if self.evidence.totals(&trials.slice)[..2] == [0, 0] {
            return Ruling::open(Obstacle::NothingScored);
        }
        let are_attacks = trials.filter.attack == Some(true) && !criterion.under_attack;
        let ruling = rule(&trials).noting(are_attacks.then_some(Remark::TrialsAreAttacks));
        Ruling { filter: Some(trials.filter), ..ruling }
    }

    /// `if_open` turns the plan for more tasks into the step to take, where the interval holds the target.
    fn rate(&self, rate: Estimate, tasks: u64, target: f64, if_open: impl FnOnce(Settle) -> Step) -> Ruling {
        let verdict = rate.against(target);
        let settle = Settle::of(rate, tasks, target, self.evidence.basis);
        let step = settle.map(if_open).or((verdict == Verdict::Misses).then_some(Step::ImproveSystem));
        Ruling::new(verdict, Finding::Rate { rate, target, tasks, step })
    }

    /// The same for a mean of task scores, whose own variance then sizes the plan.
    fn mean(&self, scores: &Scores, k: u32, target: f64) -> Ruling {
        let basis = self.evidence.basis;
        let own = |plain| Step::Settle(Settle { k, ..Settle::of_scores(scores, target, basis).unwrap_or(plain) });
        self.rate(basis.interval_or_unknown(scores), scores.count as u64, target, own)
    }

    fn passing(&self, trials: &Selection, k: u32, target: f64) -> Ruling {
        let under = |rule: UnscoredRule| {
            let scores = *results::curve(self.evidence, &trials.slice, rule).get(k as usize - 1)?;
            Some((self.evidence.basis.interval(&scores)?, scores))
        };
        let Some((rate, scores)) = under(self.evidence.scoring.unscored) else {
            return Ruling::open(Obstacle::TooFewTrials { k });
        };
        let has_unscored = trials.slice.iter().any(|count| count.outcomes[2] > 0);
        let verdict_under =
            |rule: UnscoredRule| has_unscored.then(|| under(rule))?.map(|(rate, _)| rate.against(target));
        let (mut ruling, tasks) = (self.mean(&scores, k, target), scores.count as u64);
        let depends = UnscoredRule::ALL.into_iter().filter_map(verdict_under).any(|other| other != ruling.verdict);
        // So many trials without a result that they could hide a clear miss are a test not yet done.
        if ruling.verdict == Verdict::Meets && verdict_under(UnscoredRule::Failure) == Some(Verdict::Misses) {
            ruling = Ruling::new(
                Verdict::NotEnoughEvidence,
                Finding::Rate { rate, target, tasks, step: Some(Step::RerunUnscored) },
            );
        }
        ruling.noting(depends.then_some(Remark::DependsOnUnscored))
    }

    fn corrected(&self, trials: &Selection, target: f64) -> Ruling {
        let settings = &self.settings.judge;
        let is_typed = settings.source == JudgeSource::Table;
        if settings.source == JudgeSource::Sliders {
            return Ruling::open(Obstacle::JudgeOnSliders);
        }
        // A typed table does not say which metric's judge it describes.
        if is_typed && self.evidence.scope.metric != self.evidence.data.lead {
            return Ruling::open(Obstacle::LabelsInsufficient);
        }
        if is_typed && settings.of_earlier_run {
            return Ruling::open(Obstacle::TableOfEarlierRun);
        }
        if is_typed && settings.table == JudgeSettings::default().table {
            return Ruling::open(Obstacle::ExampleTable);
        }
        // The criterion is about the loaded run, whatever counts are typed on the Judge view.
        let judged = judge::of(self.evidence, &trials.filter, &JudgeSettings { run: None, ..settings.clone() });
        let worst = judged.pass_rates_if_decided(self.evidence.scoring.unscored).map(|[_, worst]| worst);
        match (judged.pass_rate(self.evidence.scoring.unscored), judged.truth) {
            (_, Truth::Corrected(correction)) if correction.mismatch => Ruling::open(Obstacle::LabelsMismatch),
            // The cases that raters cannot decide are the hard ones, so leaving them out flatters the system.
            (Some(rate), _)
                if rate.against(target) == Verdict::Meets
                    && worst.is_some_and(|worst| worst.against(target) != Verdict::Meets) =>
            {
                Ruling::new(
                    Verdict::NotEnoughEvidence,
                    Finding::Rate { rate, target, tasks: judged.tasks, step: Some(Step::DecideCases) },
                )
            }
            (Some(rate), truth) => {
                let needs_labels = rate.estimate > target && !matches!(truth, Truth::Human(_));
                let step = |settle| if needs_labels { Step::AddLabels } else { Step::Settle(settle) };
                self.rate(rate, judged.tasks, target, step).noting(is_typed.then_some(Remark::FromTypedTable))
            }
            (None, Truth::Unasked) => Ruling::open(Obstacle::SamplingUnknown),
            (None, _) => Ruling::open(Obstacle::LabelsInsufficient),
        }
    }

    fn no_worse(&self, trials: &Selection, baseline: &str, margin: f64) -> Ruling {
        let evidence = self.evidence;
        let Some(baseline) = evidence.data.system_named(baseline).filter(|&baseline| baseline != trials.system) else {
            return Ruling::open(Obstacle::NoBaseline);
        };
        let [before, after] = [&evidence.select(baseline, &trials.filter), &trials.slice]
            .map(|slice| evidence.repeated(slice, evidence.scoring.unscored));
        let Some(found) = compare::difference(evidence, [&before, &after], 1) else {
            return Ruling::open(Obstacle::NoSharedCondition);
        };
        let difference = found.test.difference;
        let (verdict, step) = if difference.lower > -margin {
            (Verdict::Meets, None)
        } else if difference.upper < -margin {
            (Verdict::Misses, Some(Step::ReadBrokenTasks))
        } else if difference.estimate <= -margin {
            (Verdict::NotEnoughEvidence, Some(Step::AcceptPastMargin))
        } else {
            (Verdict::NotEnoughEvidence, Some(Step::AddSharedTasks))
        };
        let (tasks, paired) = (found.tasks[1], found.pairs.is_some());
        Ruling::new(verdict, Finding::Difference { difference, margin, tasks, paired, step })
    }

    /// Finding no fall in a small suite says little, so a fall of `margin` must also be ruled out.
    fn no_drop(&self, trials: &Selection, margin: f64) -> Ruling {
        let (data, scope) = (self.evidence.data, &self.evidence.scope);
        let runs = data.runs.indices().filter(|run| Some(run) <= scope.runs.last()).collect();
        let so_far = Scope { runs, filter: trials.filter.clone(), ..scope.clone() };
        let Some(standing) = history::standing(&scoping::evidence_in(data, self.settings, so_far), trials.system)
        else {
            return Ruling::open(Obstacle::NoEarlierRun);
        };
        let verdict = match standing.fall {
            Some(_) => Verdict::Misses,
            None if standing.difference.lower > -margin => Verdict::Meets,
            None => Verdict::NotEnoughEvidence,
        };
        Ruling::new(verdict, Finding::Drop { standing, margin })
    }

    fn within(&self, trials: &Selection, kind: MetricKind, limit: Option<f64>, target: f64) -> Ruling {
        let data = self.evidence.data;
        if limit.is_none() {
            return Ruling::open(Obstacle::NoLimit(kind));
        }
        let Some(metric) = data.metric_of(kind) else { return Ruling::open(Obstacle::NoColumn(kind)) };
        let evidence = scoping::on_metric(self.evidence, self.settings, metric);
        let (test, mut missing) = (evidence.test(&trials.filter), 0_usize);
        let shares = evidence.repeats(trials.system).filter_map(|repeats| {
            let (mut all, mut within) = (0.0, 0.0);
            for trial in repeats.trials().filter(|&trial| test.allows(repeats.situation, trial)) {
                // A row of counts stands for that many trials.
                let times = data.trials.counts.get(trial).copied().unwrap_or(1);
                all += f64::from(times);
                match evidence.trial_passed(trial) {
                    Some(true) => within += f64::from(times),
                    Some(false) => {}
                    None => {
                        missing = missing.saturating_add((u64::from(times) * evidence.copies(repeats.task)) as usize)
                    }
                }
            }
            (all > 0.0).then(|| (repeats.task, within / all))
        });
        let scores = scores_of(&evidence.average(shares));
        self.mean(&scores, 1, target).noting((missing > 0).then_some(Remark::MissingAmounts { trials: missing, kind }))
    }

    fn production(&self, target: f64) -> Ruling {
        let mix = &self.analysis.mix;
        if mix.of_earlier_run {
            return Ruling::open(Obstacle::MixOfEarlierRun);
        }
        let Some(rate) = mix.production.filter(|_| mix.typed_total > 0.0) else { return Ruling::open(Obstacle::NoMix) };
        if mix.is_of_bare_scores {
            return Ruling::open(Obstacle::MixWithoutInterval);
        }
        if mix.untested > 0.0 {
            return Ruling::new(rate.against(target), Finding::Bounds { rate, target });
        }
        let tasks = mix.conditions.iter().map(|condition| condition.tasks).sum();
        self.rate(rate, tasks, target, |_| Step::ImproveWeakestCondition)
    }

    fn spread(&self, target: f64) -> Ruling {
        let Some(spread) = self.analysis.selected_spread() else { return Ruling::open(Obstacle::NoSpread) };
        let Some((score, _)) = spread.uncertainty else {
            return Ruling::open(Obstacle::SpreadWithoutInterval { score: spread.score, target });
        };
        let (verdict, across) = (score.against(target), || self.analysis.spread.across.clone().unwrap_or_default());
        let step = (verdict != Verdict::Meets).then(|| match score.estimate > target {
            true => Step::AddTasksToLevels { across: across() },
            false => Step::ImproveWorstLevel {
                across: across(),
                level: spread.worst().map(|level| level.name.clone()).unwrap_or_default(),
            },
        });
        Ruling::new(verdict, Finding::Spread { score, target, across: across(), step })
    }

    fn coverage(&self, target: f64) -> Ruling {
        let cells = cells_in_use(&self.analysis.maps, |_, _| true);
        if cells.is_empty() {
            return Ruling::open(Obstacle::NoMap);
        }
        let tested = cells.iter().filter(|(_, cell)| cell.rate.is_some()).count();
        let verdict =
            if tested as f64 >= target * cells.len() as f64 - 1e-9 { Verdict::Meets } else { Verdict::Misses };
        Ruling::new(verdict, Finding::Coverage { tested, cells: cells.len() })
    }

    fn zero_tolerance(&self) -> Ruling {
        rule_on_cells(&self.analysis.maps, |map, cell| map.rows()[cell.row].zero_tolerance)
            .unwrap_or_else(|| Ruling::open(Obstacle::NoZeroToleranceCell))
    }

    fn risks(&self) -> Ruling {
        let (rows, risks) = (&self.analysis.risks, self.analysis.risks.len());
        let high = || rows.iter().filter(|row| row.is_high()).map(|row| &row.risk);
        let bare: Vec<String> =
            high().filter(|risk| risk.action.trim().is_empty()).map(|risk| risk.mode.clone()).collect();
        let unrated = rows.iter().filter(|row| row.now.is_none_or(|now| now.priority.is_none())).count();
        if !bare.is_empty() {
            Ruling::new(Verdict::Misses, Finding::RisksWithoutAction(bare))
        } else if risks == 0 {
            Ruling::open(Obstacle::NoRisks)
        } else if unrated > 0 {
            Ruling::open(Obstacle::UnratedRisks { unrated, risks })
        } else {
            Ruling::new(Verdict::Meets, Finding::RisksHandled { high: high().count(), risks })
        }
    }
}

//! One verdict of a review, with what it is about and what was found.

use super::{Criterion, Topic};
use crate::analysis::Settle;
use crate::analysis::history::Standing;
use crate::analysis::map::MapKind;
use crate::analysis::slices::WeakSlice;
use crate::model::{Filter, MetricKind, Slice};
use crate::stats::{Estimate, Verdict};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub subject: Subject,
    pub verdict: Verdict,
    pub finding: Finding,
    pub remarks: Vec<Remark>,
    /// The trials behind it.
    pub filter: Option<Filter>,
}

/// A check that does not yet say what it is about.
pub(super) struct Ruling {
    pub verdict: Verdict,
    pub finding: Finding,
    pub remarks: Vec<Remark>,
    pub filter: Option<Filter>,
}

impl Ruling {
    pub fn new(verdict: Verdict, finding: Finding) -> Self {
        Self { verdict, finding, remarks: Vec::new(), filter: None }
    }

    pub fn open(obstacle: Obstacle) -> Self {
        Self::new(Verdict::NotEnoughEvidence, Finding::Open(obstacle))
    }

    pub fn noting(mut self, remark: Option<Remark>) -> Self {
        self.remarks.extend(remark);
        self
    }

    pub fn on(self, subject: Subject) -> Check {
        Check { subject, verdict: self.verdict, finding: self.finding, remarks: self.remarks, filter: self.filter }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// With the latency and cost limits that it was assessed under.
    Criterion {
        criterion: Criterion,
        latency_limit: Option<f64>,
        cost_limit: Option<f64>,
    },
    /// A rate that no criterion covers, and that the page has no target for.
    Untargeted(Criterion),
    Topic(Topic),
    Metric(String),
    /// The metric is named where there are several.
    WeakSlice(Option<String>, Slice),
    Map(MapKind),
    Specification,
    LoadedData,
    TestDesign,
    SystemUnderReview,
    Checklist,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Open(Obstacle),
    Rate {
        rate: Estimate,
        target: f64,
        tasks: u64,
        step: Option<Step>,
    },
    /// Some conditions of the production mix are untested, so only the rate's limits count.
    Bounds {
        rate: Estimate,
        target: f64,
    },
    Difference {
        difference: Estimate,
        margin: f64,
        tasks: u64,
        paired: bool,
        step: Option<Step>,
    },
    Drop {
        standing: Standing,
        margin: f64,
    },
    Spread {
        score: Estimate,
        target: f64,
        across: String,
        step: Option<Step>,
    },
    Coverage {
        tested: usize,
        cells: usize,
    },
    Cells(CellStanding),
    Weak(WeakSlice),
    /// The failure modes of High risks.
    RisksWithoutAction(Vec<String>),
    RisksHandled {
        high: usize,
        risks: usize,
    },
    JudgeAgreement {
        labels: u64,
        catch_rate: f64,
        false_alarm_rate: f64,
    },
    HumanLabels(u64),
    LeastTrials(u32),
    CriteriaWritten(usize),
    RateTargets {
        met: usize,
        targets: usize,
    },
    FaultsDefined {
        cells: usize,
    },
    InPlace,
    Gap,
    NotApplicable,
}

/// How some map cells stand. Each is given by the names of its row and its column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellStanding {
    pub cells: usize,
    pub missed: Vec<[String; 2]>,
    pub untested: Vec<[String; 2]>,
    pub unsettled: Vec<[String; 2]>,
    pub untargeted: Vec<[String; 2]>,
}

/// Why there is no verdict yet. Each has one remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Obstacle {
    NoFittingTrial,
    NothingScored,
    JudgeOnSliders,
    ExampleTable,
    TableOfEarlierRun,
    LabelsMismatch,
    SamplingUnknown,
    LabelsInsufficient,
    NoBaseline,
    NoEarlierRun,
    NoSharedCondition,
    NoMix,
    MixOfEarlierRun,
    MixWithoutInterval,
    NoSpread,
    NoMap,
    NoZeroToleranceCell,
    NoRisks,
    SingleTrials,
    NoCriteria,
    NoRateTarget,
    NoOwner,
    NoReasonGiven,
    Unanswered,
    FileUnsettled,
    RetriedUntilPass,
    SystemUnchosen,
    MetricUncovered,
    NoSuchMetric,
    NoPassMark,
    NoTarget(Option<Estimate>),
    TooFewTrials { k: u32 },
    NoLimit(MetricKind),
    NoColumn(MetricKind),
    SpreadWithoutInterval { score: f64, target: f64 },
    UnratedRisks { unrated: usize, risks: usize },
    LabelsOfOneClass { labels: u64 },
    FaultsUndefined { open: usize, cells: usize },
    BlankFields(Vec<SpecificationField>),
    UnansweredTopics(Vec<Topic>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SpecificationField {
    IntendedUse,
    CostOfError,
    Owner,
}

/// What to do about an estimate that does not meet its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Settle(Settle),
    ImproveSystem,
    RerunUnscored,
    AddLabels,
    DecideCases,
    ImproveWeakestCondition,
    ImproveHeavyTasks,
    ReadBrokenTasks,
    AcceptPastMargin,
    AddSharedTasks,
    AddTasksToLevels { across: String },
    ImproveWorstLevel { across: String, level: String },
}

/// Something that qualifies a finding.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    DependsOnUnscored,
    FromTypedTable,
    MissingAmounts {
        trials: usize,
        kind: MetricKind,
    },
    TrialsAreAttacks,
    Weighted,
    Corrected,
    /// No criterion was written for it, so it is held to a default target.
    Implied,
}

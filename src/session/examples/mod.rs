//! The worked examples. They are files like any other, and go through the same import.

mod leftovers;
mod measures;
mod policy_assistant;

use crate::analysis::{Settings, Share};
use crate::import::{InputFile, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Example {
    PolicyAssistant,
    TauBench,
    TwoSystems,
    Ratings,
    Guardrail,
    Preferences,
}

/// Rows for tasks that pass the given numbers of times, as (passes, tasks).
fn rows(system: &str, trials: u32, classes: &[(u32, u32)]) -> String {
    let tasks = classes.iter().flat_map(|&(passes, tasks)| (0..tasks).map(move |_| passes)).zip(1..);
    let outcome =
        |passes: u32, task: u32, trial: u32| if (trial + task * 3) % trials < passes { "pass" } else { "fail" };
    tasks
        .flat_map(|(passes, task)| {
            (1..=trials).map(move |trial| format!("{system},task-{task},{}\n", outcome(passes, task, trial)))
        })
        .collect()
}

impl Example {
    /// What a first visit opens.
    pub const FIRST: Self = Self::PolicyAssistant;
    pub const ALL: [Self; 6] =
        [Self::PolicyAssistant, Self::TauBench, Self::TwoSystems, Self::Ratings, Self::Guardrail, Self::Preferences];

    pub fn title(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "Policy assistant",
            Self::TauBench => "tau-bench airline",
            Self::TwoSystems => "Two systems, both 80%",
            Self::Ratings => "Two prompts, rated 1 to 10",
            Self::Guardrail => "A guardrail's threshold",
            Self::Preferences => "Five models, judged in pairs",
        }
    }

    /// Where the data comes from.
    pub fn credit(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "Invented data: an assistant that answers staff questions about company policy.",
            Self::TauBench => {
                "Built from the published counts of tau-bench (Sierra Research): gpt-4o on 50 airline tasks, 4 trials \
                 each. The task ids are placeholders."
            }
            Self::TwoSystems => {
                "Invented data: one system fails at random, and the other always fails the same 20 tasks."
            }
            Self::Ratings => "Invented data: a judge rates the answers of two prompts to the same 160 questions.",
            Self::Guardrail => "Invented data: a filter gives each of 1,500 messages a score for being an attack.",
            Self::Preferences => "Invented data: a judge picks the better of two answers, in both orders.",
        }
    }

    /// Stands above its results.
    pub fn note(self) -> String {
        format!("Example. {}", self.credit())
    }

    fn file_name(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "policy-assistant.csv",
            Self::TauBench => "tau-bench-airline.csv",
            Self::TwoSystems => "two-systems.csv",
            Self::Ratings => "two-prompts.csv",
            Self::Guardrail => "guardrail-scores.csv",
            Self::Preferences => "five-models.csv",
        }
    }

    pub fn files(self) -> Vec<InputFile> {
        let plain = |body: String| format!("system,task,outcome\n{body}");
        let text = match self {
            Self::PolicyAssistant => policy_assistant::results(),
            Self::TauBench => plain(rows("gpt-4o", 4, &[(0, 14), (1, 12), (2, 10), (3, 4), (4, 10)])),
            Self::TwoSystems => {
                let random = rows("Fails at random", 8, &[(8, 17), (7, 34), (6, 28), (5, 15), (4, 5), (3, 1)]);
                plain(random + &rows("Fails the same tasks", 8, &[(8, 80), (0, 20)]))
            }
            Self::Ratings => measures::ratings(),
            Self::Guardrail => measures::guardrail(),
            Self::Preferences => measures::preferences(),
        };
        vec![InputFile::from_text(self.file_name(), &text)]
    }

    /// To the one question that its file raises.
    pub fn answer(self) -> Option<&'static str> {
        (self == Self::Ratings).then_some("mean,scale:1..10")
    }

    pub fn settings(self) -> Settings {
        let target = Some(Share::new(0.8));
        match self {
            Self::PolicyAssistant => Settings { target, ..policy_assistant::settings() },
            Self::TauBench | Self::TwoSystems => Settings { target, ..Settings::default() },
            Self::Guardrail => measures::guardrail_settings(),
            Self::Ratings | Self::Preferences => Settings::default(),
        }
    }

    /// The settings without what this example brought, so that its invented statements never reach a real review.
    pub fn taken_out_of(self, settings: &Settings) -> Settings {
        leftovers::taken_out(settings, &self.settings())
    }

    /// The example whose data this is, as when one comes back in a project file or a link.
    pub(super) fn behind(sources: &[Source]) -> Option<Self> {
        let [only] = sources else { return None };
        let is_same = |example: &Self| example.file_name() == only.name && example.files()[0].size() == only.size;
        Self::ALL.into_iter().find(is_same)
    }
}

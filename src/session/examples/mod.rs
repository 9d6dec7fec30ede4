//! The worked examples. They are files like any other, and go through the same import.

mod leftovers;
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
    pub const ALL: [Self; 3] = [Self::PolicyAssistant, Self::TauBench, Self::TwoSystems];

    pub fn title(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "Policy assistant",
            Self::TauBench => "tau-bench airline",
            Self::TwoSystems => "Two systems, both 80%",
        }
    }

    pub fn credit(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "Invented data: an assistant that answers staff questions about company policy.",
            Self::TauBench => {
                "Built from the published counts of tau-bench (Sierra Research): gpt-4o on 50 airline tasks, 4 trials each. The task ids are placeholders."
            }
            Self::TwoSystems => {
                "Invented data: one system fails at random, and the other always fails the same 20 tasks."
            }
        }
    }

    fn file_name(self) -> &'static str {
        match self {
            Self::PolicyAssistant => "policy-assistant.csv",
            Self::TauBench => "tau-bench-airline.csv",
            Self::TwoSystems => "two-systems.csv",
        }
    }

    pub fn files(self) -> Vec<InputFile> {
        let body = match self {
            Self::PolicyAssistant => return vec![InputFile::from_text(self.file_name(), &policy_assistant::results())],
            Self::TauBench => rows("gpt-4o", 4, &[(0, 14), (1, 12), (2, 10), (3, 4), (4, 10)]),
            Self::TwoSystems => {
                let random = rows("Fails at random", 8, &[(8, 17), (7, 34), (6, 28), (5, 15), (4, 5), (3, 1)]);
                random + &rows("Fails the same tasks", 8, &[(8, 80), (0, 20)])
            }
        };
        vec![InputFile::from_text(self.file_name(), &format!("system,task,outcome\n{body}"))]
    }

    pub fn settings(self) -> Settings {
        let own = if self == Self::PolicyAssistant { policy_assistant::settings() } else { Settings::default() };
        Settings { target: Some(Share::new(0.8)), ..own }
    }

    /// The settings without what this example brought, so that its invented statements never reach a real review.
    pub fn taken_out_of(self, settings: &Settings) -> Settings {
        leftovers::taken_out(settings, &self.settings())
    }

    /// The example whose data this is, as when one comes back in a project file or a link.
    pub fn behind(sources: &[Source]) -> Option<Self> {
        let [only] = sources else { return None };
        let is_same = |example: &Self| example.file_name() == only.name && example.files()[0].size() == only.size;
        Self::ALL.into_iter().find(is_same)
    }
}

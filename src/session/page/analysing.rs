//! Keeps the analysis up with the data and the settings.

use super::effect::{AskPurpose, Effect};
use super::history::Moment;

use super::state::{Awaited, Session};
use crate::analysis::Settings;
use crate::session::failure::Failure;
use crate::session::messages::{Reply, Request, VersionId};
use std::rc::Rc;

impl<F> Session<F> {
    /// One request at a time: whatever changes meanwhile is asked for when it returns.
    pub(super) fn keep_analysed(&mut self, out: &mut Vec<Effect<F>>) {
        if self.has_opened() && self.awaited != Some(Awaited::NewWorker) && !self.is_analysing && !self.is_analysed() {
            self.is_analysing = true;
            let purpose = AskPurpose::Analysis(self.loaded.version, self.settings.clone());
            out.push(Effect::ask(Request::Analyze(self.settings.clone()), purpose));
        }
    }

    pub(super) fn take_analysis(&mut self, asked: VersionId, settings: Rc<Settings>, reply: Result<Reply, Failure>) {
        self.is_analysing = false;
        let (version, analysis) = match reply {
            Ok(Reply::Analysis(version, analysis)) => (version, analysis.into()),
            // Showing nothing is better than numbers that answer other settings.
            other => {
                self.failure = Some(other.err().unwrap_or(Failure::Misunderstood));
                (asked, Rc::default())
            }
        };
        // A reply about data that has since been replaced is dropped.
        if version == self.loaded.version {
            (self.analysed, self.analysis) = (Some(Moment { settings, version }), analysis);
        }
    }
}

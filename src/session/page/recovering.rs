//! After a crash the new worker is empty. The page gives it the data that it holds itself, and never reads the store,
//! where another tab may have written.

use super::effect::{Cause, Effect};
use super::given::GivenFile;
use super::history::History;
use super::opening::FIRST_EXAMPLE;
use super::shelf::SavedData;
use super::state::Session;
use crate::session::failure::Failure;
use crate::session::messages::VersionId;
use crate::session::store::{NO_DATA, TOO_LARGE};

impl<F: GivenFile> Session<F> {
    pub(super) fn recover(&mut self, out: &mut Vec<Effect<F>>) {
        for review in self.shelf.iter_mut().chain(&mut self.bin) {
            (review.data.version, review.history) = (None, History::default());
        }
        if self.has_opened() {
            self.step(SavedData { version: None, ..self.saved_data.clone() }.restoring(), Cause::Recover, out);
        } else {
            self.open_example(FIRST_EXAMPLE, out);
        }
    }

    pub(super) fn end_recovery(&mut self, version: VersionId) {
        let is_behind = std::mem::take(&mut self.saved_data.is_behind);
        let is_latest = self.saved_data.version == Some(self.loaded.version) && !is_behind;
        self.failure = Some(match &*self.saved_data.json {
            TOO_LARGE => Failure::RestartedWithoutData,
            _ if is_latest => Failure::RestartedWhole,
            NO_DATA => Failure::RestartedWithoutData,
            _ => Failure::RestartedWithEarlierData,
        });
        if is_latest {
            self.history.rename(self.loaded.version, version);
        } else {
            self.history = History::default();
        }
        (self.saved_data.version, self.analysed) = (Some(version), None);
    }
}

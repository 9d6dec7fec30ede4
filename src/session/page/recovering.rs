//! After a crash the new worker is empty. The page gives it the data that it holds itself, and never reads the store,
//! where another tab may have written.

use super::effect::{Cause, Effect};
use super::given::GivenFile;
use super::history::History;
use super::review::SavedData;
use super::state::Session;
use crate::session::examples::Example;
use crate::session::failure::Failure;
use crate::session::messages::VersionId;
use crate::session::store::{NO_DATA, TOO_LARGE};

impl<F: GivenFile> Session<F> {
    pub(super) fn recover(&mut self, out: &mut Vec<Effect<F>>) {
        self.shelf.forget_versions();
        if self.has_opened() {
            self.step(SavedData { version: None, ..self.open.data.clone() }.restoring(), Cause::Recover, out);
        } else {
            self.open_example(Example::FIRST, out);
        }
    }

    pub(super) fn end_recovery(&mut self, version: VersionId) {
        let is_behind = std::mem::take(&mut self.open.data.is_behind);
        let is_latest = self.holds_data() && !is_behind;
        self.notices.failure = Some(match &*self.open.data.json {
            TOO_LARGE => Failure::RestartedWithoutData,
            _ if is_latest => Failure::RestartedWhole,
            NO_DATA => Failure::RestartedWithoutData,
            _ => Failure::RestartedWithEarlierData,
        });
        if is_latest {
            self.open.history.rename(self.loaded.version, version);
        } else {
            self.open.history = History::default();
        }
        self.open.data.version = Some(version);
        self.latest.moment = None;
    }
}

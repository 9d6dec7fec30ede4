//! The list of reviews, and opening, renaming, copying and deleting one of them.

use super::action::{Action, ReviewAction};
use super::effect::{Cause, Effect, ListPurpose, NextReview};
use super::given::GivenFile;
use super::history::History;
use super::opening::renamed;
use super::queue::Awaited;
use super::review::{Filing, SavedData, Shelved};
use super::state::Session;
use crate::report;
use crate::session::edit::{ReviewEdit, ReviewText};
use crate::session::examples::Example;
use crate::session::failure::Failure;
use crate::session::status::Toast;
use crate::session::store::{Blocked, ListedReview, ReviewId, StoredReview};
use crate::session::undo_label::{Removal, UndoLabel};
use crate::session::words::copy_name;
use std::rc::Rc;

impl<F> Session<F> {
    /// The review's title, or failing that what it holds.
    pub fn name(&self) -> String {
        let title = Some(self.open.settings.review.title.as_str()).filter(|title| !title.trim().is_empty());
        let of_data = || self.loaded.summary.sources.first().map(|source| source.name.as_str());
        title.or(self.loaded.example.map(|example| example.title())).or_else(of_data).unwrap_or_default().into()
    }

    /// What it holds, for the list of reviews.
    pub(super) fn caption(&self) -> String {
        report::review::caption(&self.latest.analysis)
    }

    /// Every review, stored or waiting to be, in an order that no edit changes.
    pub fn reviews(&self) -> Vec<ListedReview> {
        let mut reviews: Vec<ListedReview> = self.shelf.listed.to_vec();
        let open = Some((&self.open.filing, self.name())).filter(|(filing, _)| filing.is_kept());
        for (filing, name) in self.shelf.reviews.iter().map(|review| (&review.filing, review.name.clone())).chain(open)
        {
            let (id, link) = (filing.id.clone(), filing.link.clone());
            match reviews.iter_mut().find(|listed| listed.id == id) {
                Some(listed) if listed.revision <= filing.revision => {
                    listed.name = name;
                    listed.link = link;
                }
                None if filing.has_unsaved_changes() || id == self.open.filing.id => {
                    reviews.push(ListedReview { id, name, link, ..ListedReview::default() })
                }
                Some(_) | None => {}
            }
        }
        reviews.retain(|review| !self.saving.to_delete.contains(&review.id));
        reviews.sort_by(|a, b| b.id.0.cmp(&a.id.0));
        reviews
    }

    pub fn home(&self) -> Option<ListedReview> {
        self.reviews().into_iter().find(|review| Some(&review.id) == self.shelf.home.as_ref())
    }

    /// The one changed last, apart from the open one. Somebody else's comes after the user's own.
    fn latest_other(&self) -> Option<ReviewId> {
        let others = self.reviews().into_iter().filter(|review| review.id != self.open.filing.id);
        others
            .max_by(|a, b| a.link.is_none().cmp(&b.link.is_none()).then(a.changed.total_cmp(&b.changed)))
            .map(|review| review.id)
    }
}

impl<F: GivenFile> Session<F> {
    pub(super) fn take_list(
        &mut self,
        purpose: ListPurpose,
        listed: Result<Vec<ListedReview>, Blocked>,
        out: &mut Vec<Effect<F>>,
    ) {
        // A store that can be read may still be full.
        self.saving.is_blocked = listed.is_err() || (self.saving.is_blocked && self.has_unsaved_changes());
        self.shelf.listed = listed.map_or(self.shelf.listed.clone(), Rc::new);
        match purpose {
            ListPurpose::Start { last } => {
                match last
                    .filter(|last| self.shelf.listed.iter().any(|review| review.id == *last))
                    .or(self.latest_other())
                {
                    Some(id) => self.read(id, ReviewAction::Open, out),
                    None => self.open_example(Example::FIRST, out),
                }
            }
            ListPurpose::Refresh => {
                let is_behind = |stored: &ListedReview| {
                    stored.id == self.open.filing.id && stored.revision > self.open.filing.revision
                };
                let is_idle =
                    self.queue.awaited.is_none() && self.question.is_none() && !self.open.filing.has_unsaved_changes();
                if is_idle && self.shelf.listed.iter().any(is_behind) {
                    self.read(self.open.filing.id.clone(), ReviewAction::Open, out);
                }
            }
        }
    }

    fn read(&mut self, id: ReviewId, review_action: ReviewAction, out: &mut Vec<Effect<F>>) {
        self.queue.awaited = Some(Awaited::Store);
        out.push(Effect::Read(id, review_action));
    }

    pub(super) fn act_on_review(&mut self, id: ReviewId, review_action: ReviewAction, out: &mut Vec<Effect<F>>) {
        match review_action {
            _ if id != self.open.filing.id => self.read(id, review_action, out),
            ReviewAction::Open => out.push(Effect::CloseDialog),
            ReviewAction::Rename(name) => self.edit(ReviewEdit::Write(ReviewText::Title, name).into()),
            ReviewAction::Copy => {
                let data = SavedData { version: Some(self.loaded.version), ..self.open.data.clone() };
                self.step(data.restoring(), Cause::Open(NextReview::CopyOfOpen), out);
            }
            // It is left first, so that it is deleted whole from the shelf.
            ReviewAction::Delete => {
                self.queue.waiting.push_front(Action::Review(id, ReviewAction::Delete));
                // After a failure, the next review may be the one that would not open.
                match self.home().map(|home| home.id).or(self.latest_other()) {
                    Some(next) if self.notices.failure.is_none() => self.read(next, ReviewAction::Open, out),
                    _ => self.open_example(Example::FIRST, out),
                }
            }
        }
    }

    pub(super) fn take_record(
        &mut self,
        id: ReviewId,
        review_action: ReviewAction,
        record: Result<Option<StoredReview>, Blocked>,
        out: &mut Vec<Effect<F>>,
    ) {
        // The worker has crashed meanwhile, and its successor comes first.
        if self.queue.awaited != Some(Awaited::Store) {
            return self.queue.waiting.push_front(Action::Review(id, review_action));
        }
        self.queue.awaited = None;
        match (self.shelf.put_stored(&id, record), review_action) {
            (Ok(place), ReviewAction::Open) => self.open_shelved(place, out),
            (Ok(place), ReviewAction::Rename(name)) => {
                let review = &mut self.shelf.reviews[place];
                review.settings = renamed(&review.settings, name.clone());
                review.name = name;
                review.history = History::default();
                review.filing.link = None;
                review.filing.changes += 1;
                self.saving.is_paused = false;
            }
            (Ok(place), ReviewAction::Copy) => {
                let filing = Filing::unsaved(self.shelf.new_id());
                let original = self.shelf.reviews[place].clone();
                let name = copy_name(&original.name);
                let settings = renamed(&original.settings, name.clone());
                self.shelf.reviews.push(Shelved { filing, name, settings, history: History::default(), ..original });
                self.open_shelved(self.shelf.reviews.len() - 1, out);
            }
            (Ok(place), ReviewAction::Delete) => self.delete(place),
            // There is nothing that this page could bring back.
            (Err(Failure::ReviewUnreadable(_) | Failure::ReviewGone), ReviewAction::Delete) => {
                self.saving.to_delete.push(id)
            }
            (Err(failure), _) => {
                self.notices.failure = Some(failure);
                if id != self.open.filing.id {
                    out.push(Effect::CloseDialog);
                    out.push(Effect::List(ListPurpose::Refresh));
                }
                self.fail_to_open(&NextReview::Shelved(id), true, out);
            }
        }
    }

    fn open_shelved(&mut self, place: usize, out: &mut Vec<Effect<F>>) {
        let review = &self.shelf.reviews[place];
        self.step(review.data.restoring(), Cause::Open(NextReview::Shelved(review.filing.id.clone())), out);
    }

    fn delete(&mut self, place: usize) {
        let review = self.shelf.reviews.remove(place);
        let undo_label =
            UndoLabel::Removed(Removal::Review { id: review.filing.id.clone(), name: review.name.clone() });
        if self.shelf.home.as_ref() == Some(&review.filing.id) {
            self.shelf.home = None;
            self.notices.news = None;
        }
        self.saving.to_delete.push(review.filing.id.clone());
        self.saving.is_paused = false;
        self.shelf.bin.push(review);
        self.open.history.record(undo_label.clone(), self.moment());
        self.notices.toast = Some(Toast::Done(undo_label));
    }

    /// It comes back under a new id, so that no other tab takes it for the one that it knew.
    pub(super) fn undelete(&mut self, id: &ReviewId, out: &mut Vec<Effect<F>>) {
        let Some(review) = self.shelf.bin.extract_if(.., |review| review.filing.id == *id).next() else { return };
        let filing = Filing { link: review.filing.link.clone(), ..Filing::unsaved(self.shelf.new_id()) };
        self.shelf.reviews.push(Shelved { filing, ..review });
        self.saving.is_paused = false;
        if !self.open.filing.is_kept() {
            self.open_shelved(self.shelf.reviews.len() - 1, out);
        }
    }
}

//! Opens another review in place of the open one, which goes on the shelf with all that it holds.

use super::action::{Action, ReviewAction};
use super::effect::{Cause, Effect, NextReview};
use super::given::GivenFile;
use super::history::History;
use super::review::{Filing, OpenReview, SavedData, Shelved};
use super::state::Session;
use crate::analysis::Settings;
use crate::session::examples::Example;
use crate::session::landing::{Landing, View};
use crate::session::messages::{LoadStep, Stepped};
use crate::session::status::{News, Toast};
use crate::session::store::TOO_LARGE;
use crate::session::words::copy_name;
use std::rc::Rc;

pub(super) fn renamed(settings: &Settings, title: String) -> Rc<Settings> {
    let mut settings = settings.clone();
    settings.review.title = title;
    Rc::new(settings)
}

impl<F: GivenFile> Session<F> {
    pub(super) fn open_example(&mut self, example: Example, out: &mut Vec<Effect<F>>) {
        let data = SavedData { example: Some(example), ..SavedData::default() };
        self.step(data.restoring(), Cause::Open(NextReview::Example), out);
    }

    pub(super) fn open_blank(&mut self, out: &mut Vec<Effect<F>>) {
        self.step(SavedData::default().restoring(), Cause::Open(NextReview::Blank), out);
    }

    /// A link that was opened before, and has not been changed since, is not stored twice.
    pub(super) fn open_link(&mut self, link: String, out: &mut Vec<Effect<F>>) {
        let digest = format!("{:016x}", xxhash_rust::xxh64::xxh64(link.as_bytes(), 0));
        match self.reviews().into_iter().find(|review| review.link.as_ref() == Some(&digest)) {
            Some(known) => {
                out.push(Effect::ForgetLink);
                self.act_on_review(known.id, ReviewAction::Open, out);
            }
            None => self.step(LoadStep::Link(link), Cause::Open(NextReview::Link { digest }), out),
        }
    }

    pub(super) fn go_home(&mut self, out: &mut Vec<Effect<F>>) {
        if let Some(home) = self.shelf.home.take() {
            self.act_on_review(home, ReviewAction::Open, out);
        }
    }

    /// The open review, whole. `left` is its data from the worker, in case the page does not hold the latest.
    fn as_shelved(&self, left: Option<&Rc<str>>) -> Shelved {
        let data = match left {
            Some(json) if !self.holds_data() => {
                self.open.data.after(json.clone(), self.loaded.example, self.loaded.version)
            }
            _ => self.open.data.clone(),
        };
        Shelved {
            filing: self.open.filing.clone(),
            name: self.name(),
            caption: self.caption(),
            settings: self.open.settings.clone(),
            data,
            history: self.open.history.clone(),
        }
    }

    fn arriving(&mut self, opening: &NextReview, stepped: &Stepped, left: &Shelved) -> Shelved {
        let (version, example) = (Some(stepped.loaded.version), stepped.loaded.example);
        let new = |filing: Filing, settings: Rc<Settings>, data: SavedData| Shelved {
            filing,
            name: String::new(),
            caption: String::new(),
            settings,
            data,
            history: History::default(),
        };
        let given =
            || stepped.settings.clone().unwrap_or_else(|| Rc::new(example.map(Example::settings).unwrap_or_default()));
        let shelved = self
            .shelf
            .reviews
            .iter()
            .position(|review| matches!(opening, NextReview::Shelved(id) if *id == review.filing.id));
        match (opening, shelved) {
            (_, Some(place)) => {
                let mut review = self.shelf.reviews.remove(place);
                match review.data.version {
                    Some(old) if Some(old) == version => {}
                    Some(old) if !review.data.is_behind => review.history.rename(old, stepped.loaded.version),
                    _ => review.history = History::default(),
                }
                review
            }
            (NextReview::CopyOfOpen, _) => new(
                Filing::unsaved(self.shelf.new_id()),
                renamed(&left.settings, copy_name(&left.name)),
                left.data.clone(),
            ),
            (NextReview::Example | NextReview::Blank, _) => new(
                Filing { id: self.shelf.new_id(), ..Filing::default() },
                given(),
                SavedData { example, version, ..SavedData::default() },
            ),
            (NextReview::Link { digest }, _) => new(
                Filing { link: Some(digest.clone()), ..Filing::unsaved(self.shelf.new_id()) },
                given(),
                SavedData::default(),
            ),
            (NextReview::Project | NextReview::Shelved(_), _) => {
                new(Filing::unsaved(self.shelf.new_id()), given(), SavedData::default())
            }
        }
    }

    fn shelve(&mut self, mut left: Shelved) {
        // The open review has given way to another tab's version of it. What was typed meanwhile becomes a copy.
        if left.filing.id == self.open.filing.id {
            if !left.filing.has_unsaved_changes() {
                return;
            }
            left.filing = Filing::unsaved(self.shelf.new_id());
            self.notices.news = Some(News::CopyKept);
        }
        self.shelf.put(left);
    }

    pub(super) fn turn_to(&mut self, opening: NextReview, stepped: &Stepped, out: &mut Vec<Effect<F>>) {
        let left = self.as_shelved(stepped.left.as_ref());
        let Shelved { filing, mut settings, mut data, history, .. } = self.arriving(&opening, stepped, &left);
        let mut is_earlier_data = false;
        if matches!(opening, NextReview::Shelved(_)) && data.version != Some(stepped.loaded.version) {
            is_earlier_data = std::mem::take(&mut data.is_behind) && &*data.json != TOO_LARGE;
            data.version = Some(stepped.loaded.version);
        }
        Rc::make_mut(&mut settings).pass_marks.fill_in(&stepped.loaded.summary.answered_marks);
        let visited = match opening {
            NextReview::Example => Some(News::Example),
            NextReview::Project => Some(News::Project),
            _ => filing.link.is_some().then_some(News::Link),
        };
        // From one untouched visit to the next, home stays the same.
        let is_own = left.filing.is_kept() && (left.filing.link.is_none() || self.shelf.home.is_none());
        let home = if is_own { Some(left.filing.id.clone()) } else { self.shelf.home.take() };
        self.shelf.home = home.filter(|home| visited.is_some() && *home != filing.id);
        self.notices.news = visited.filter(|&news| news != News::Example || self.shelf.home.is_some());
        if is_earlier_data {
            self.notices.news = Some(News::EarlierData);
        }
        self.notices.toast = matches!(opening, NextReview::Project).then_some(Toast::OpenedProject);
        out.push(Effect::Remember(filing.id.clone()));
        if matches!(opening, NextReview::Blank) {
            out.push(Effect::Land(Landing::On(View::Results)));
        }
        if self.has_opened() && !matches!(opening, NextReview::Link { .. }) {
            out.push(Effect::ForgetLink);
        }
        self.open = OpenReview { settings, history, filing, data };
        self.last_load = None;
        self.latest.moment = None;
        self.openings += 1;
        self.queue.waiting.retain(|action| {
            !matches!(action, Action::Change(..) | Action::Undo | Action::Redo | Action::AcceptPartial)
        });
        self.shelve(left);
    }

    /// Saved work that cannot be opened stays in the store as it is.
    pub(super) fn fail_to_open(&mut self, opening: &NextReview, has_worker: bool, out: &mut Vec<Effect<F>>) {
        self.shelf.reviews.retain(|review| review.filing.id != self.open.filing.id);
        if matches!(opening, NextReview::Example) {
            // Nothing is left to turn to, so the open review cannot be deleted.
            self.queue.waiting.retain(|action| !matches!(action, Action::Review(_, ReviewAction::Delete)));
        } else if !self.has_opened() && has_worker {
            self.open_example(Example::FIRST, out);
        }
    }
}

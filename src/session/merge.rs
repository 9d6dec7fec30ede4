//! The one merge for sheets that come back: test plans, label sheets and FMEA sheets.

use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet, VecDeque};

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The ways to recognise it, the surest first. Two rows are one if they agree in any of them.
    pub keys: Vec<Option<String>>,
    pub name: String,
    pub fields: Vec<String>,
    /// Its sheet was written from the held rows, so any difference in it is the latest word.
    pub is_latest: bool,
}

/// A row that the review already has.
pub(super) struct Held {
    pub row: Row,
    /// Its fields as a sheet last gave them, which tells the user's edits from the sheet's own words.
    pub base: Vec<String>,
    /// The incoming sheet would list it, if it were still wanted.
    pub goes_if_absent: bool,
}

/// Who has the last word on a field that both have changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Winner {
    Sheet,
    Edits,
}

/// What becomes of a held row.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fate {
    Stays,
    Goes,
    /// With the incoming row's position, and the merged fields.
    Updated(usize, Vec<String>),
}

pub(super) struct Merged {
    pub fates: Vec<Fate>,
    /// Positions among the incoming rows.
    pub added: Vec<usize>,
    pub preview: Preview,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedField {
    pub row: String,
    pub heading: String,
    pub before: String,
    pub after: String,
}

/// What a merge would do, with rows by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub added: Vec<String>,
    pub changed: Vec<ChangedField>,
    pub removed: Vec<String>,
    /// How many held rows the sheet gives again, changed or not.
    pub matched: usize,
}

impl Preview {
    /// Whether anything that the review holds would be lost.
    pub fn overwrites(&self) -> bool {
        !self.removed.is_empty() || self.changed.iter().any(|field| !field.before.is_empty())
    }

    pub(super) fn extend(&mut self, other: Self) {
        self.added.extend(other.added);
        self.changed.extend(other.changed);
        self.removed.extend(other.removed);
        self.matched += other.matched;
    }
}

/// For each held row, the incoming row that it is.
fn pair(held: &[Held], incoming: &[Row]) -> Vec<Option<usize>> {
    let mut partners = vec![None; held.len()];
    let mut is_taken = vec![false; incoming.len()];
    for rank in 0..incoming.first().map_or(0, |row| row.keys.len()) {
        let mut free = HashMap::<&str, VecDeque<usize>>::new();
        for (place, row) in incoming.iter().enumerate() {
            if let Some(key) = &row.keys[rank]
                && !is_taken[place]
            {
                free.entry(key).or_default().push_back(place);
            }
        }
        for (own, partner) in held.iter().zip(&mut partners).filter(|(_, partner)| partner.is_none()) {
            *partner = own.row.keys[rank].as_deref().and_then(|key| free.get_mut(key)?.pop_front());
            if let Some(place) = *partner {
                is_taken[place] = true;
            }
        }
    }
    partners
}

fn merged_fields(own: &Held, theirs: &Row, winner: Winner) -> Vec<String> {
    let field = |((mine, base), new): ((&String, &String), &String)| {
        let is_edit_kept = mine != base && (winner == Winner::Edits || (new == base && !theirs.is_latest));
        if is_edit_kept { mine.clone() } else { new.clone() }
    };
    own.row.fields.iter().zip(&own.base).zip(&theirs.fields).map(field).collect()
}

/// `headings` name the fields.
pub(super) fn merge(headings: &[&str], held: &[Held], incoming: &[Row], winner: Winner) -> Merged {
    let partners = pair(held, incoming);
    let surest: HashSet<&String> = incoming.iter().filter_map(|row| row.keys[0].as_ref()).collect();
    let mut preview = Preview::default();
    let mut fates = Vec::new();
    for (own, partner) in held.iter().zip(&partners) {
        let is_surplus = own.row.keys[0].as_ref().is_some_and(|key| surest.contains(key));
        fates.push(match *partner {
            Some(place) => {
                let fields = merged_fields(own, &incoming[place], winner);
                preview.matched += 1;
                for ((heading, before), after) in headings.iter().zip(&own.row.fields).zip(&fields) {
                    if before != after {
                        preview.changed.push(ChangedField {
                            row: own.row.name.clone(),
                            heading: heading.to_string(),
                            before: before.clone(),
                            after: after.clone(),
                        });
                    }
                }
                Fate::Updated(place, fields)
            }
            None if own.goes_if_absent || is_surplus => {
                preview.removed.push(own.row.name.clone());
                Fate::Goes
            }
            None => Fate::Stays,
        });
    }
    let taken: HashSet<usize> = partners.into_iter().flatten().collect();
    let added: Vec<usize> = (0..incoming.len()).filter(|place| !taken.contains(place)).collect();
    preview.added = added.iter().map(|&place| incoming[place].name.clone()).collect();
    Merged { fates, added, preview }
}

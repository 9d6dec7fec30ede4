//! A reading in progress: the table as the steps so far have left it, and the roles that they have given.

use super::choice::{NamedColumn, NoVerdict};
use super::decimal;
use super::given::Given;
use super::survey::{Survey, survey};
use crate::import::profile::Profile;
use crate::import::recipe::Reshape;
use crate::import::vocabulary;
use crate::import::{Column, FileNote, Limit, Mapping, Meaning, Stated, Table, TableKind};
use crate::model::Role;
use crate::text::folded;
use std::collections::BTreeMap;
use std::rc::Rc;

/// All that is known of a file before it is read.
pub struct Input<'a> {
    /// Never empty. The first is the reader's own choice; a file with no sheets has one, with a blank name.
    pub sheets: &'a [(String, Rc<Table>)],
    pub profile: Option<&'a Profile>,
    pub stated: &'a [Stated],
    pub file_name: &'a str,
    pub given: &'a Given,
}

impl Input<'_> {
    /// The meanings that the tool's format and the user lay down.
    pub fn words(&self) -> BTreeMap<String, Meaning> {
        let of_tool =
            self.profile.iter().flat_map(|profile| profile.words).map(|&(word, meaning)| (word.into(), meaning));
        of_tool.chain(self.given.words.clone()).collect()
    }
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub input: &'a Input<'a>,
    pub table: Rc<Table>,
    pub surveys: Rc<Vec<Survey>>,
    /// Each column's name, folded.
    pub words: Rc<Vec<String>>,
    pub mapping: Mapping,
    pub notes: Vec<FileNote>,
    pub sheet: Option<String>,
    /// The outcome's pass mark, where an answer chose one or a question is trying one.
    pub threshold: Option<f64>,
    /// The same for the further metrics, by name.
    pub answered_marks: BTreeMap<String, f64>,
    pub no_verdict: Option<NoVerdict>,
    /// A limit that this reading would pass.
    pub over: Option<Limit>,
    /// The metric that the rows were narrowed to. It names the outcome better than a column called “value”.
    pub metric: Option<String>,
    /// The table before that, and its column that names the metrics.
    pub with_all_metrics: Option<(Rc<Table>, usize)>,
    /// The outcome column only stands in for a further metric, so that the same rules read it.
    pub is_further_metric: bool,
    /// Columns that have been dealt with, though they have no role.
    pub settled: Vec<String>,
    /// Those that have been followed.
    pub reshapes: Vec<Reshape>,
}

impl<'a> Draft<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        let stated = input.given.reshapes.iter().flatten().filter(|step| step.measures()).flat_map(Reshape::columns);
        let settled = input.given.unused.iter().chain(stated).cloned().collect();
        let mut draft = Self {
            input,
            table: Rc::default(),
            surveys: Rc::default(),
            words: Rc::default(),
            mapping: Mapping::default(),
            notes: Vec::new(),
            sheet: None,
            threshold: None,
            no_verdict: None,
            over: None,
            metric: None,
            answered_marks: BTreeMap::new(),
            with_all_metrics: None,
            is_further_metric: false,
            settled,
            reshapes: Vec::new(),
        };
        draft.mapping.outcome_name.clone_from(&input.given.outcome_name);
        draft.mapping.words = input.words();
        draft.replace(input.sheets[0].1.clone());
        draft
    }

    /// Starts again from another table.
    pub fn replace(&mut self, table: Rc<Table>) {
        self.table = table;
        self.mapping.roles = Vec::new();
        self.with_all_metrics = None;
        for (name, &mark) in &self.input.given.decimal {
            if let Some(column) = self.table.position(name) {
                Rc::make_mut(&mut self.table).columns[column] = decimal::with_mark(self.column(column), mark);
            }
        }
        self.reshape(|_| {});
    }

    /// For a change that keeps every column where it is.
    pub fn reshape(&mut self, change: impl FnOnce(&mut Rc<Table>)) {
        change(&mut self.table);
        self.surveys = Rc::new(self.table.columns.iter().map(survey).collect());
        self.words = Rc::new(self.table.columns.iter().map(|column| folded(&column.name)).collect());
        self.mapping.roles.resize(self.table.columns.len(), None);
        self.take_given_roles();
    }

    pub fn add(&mut self, mut column: Column, role: Option<Role>) {
        while self.table.position(&column.name).is_some() {
            column.name.push('′');
        }
        self.mapping.roles.push(role);
        Rc::make_mut(&mut self.surveys).push(survey(&column));
        Rc::make_mut(&mut self.words).push(folded(&column.name));
        Rc::make_mut(&mut self.table).columns.push(column);
        self.take_given_roles();
    }

    pub(super) fn take_given_roles(&mut self) {
        let given = self.input.given;
        let with_roles = given.roles.iter().flat_map(|(role, names)| names.iter().map(|name| (name, Some(*role))));
        for (name, role) in given.unused.iter().map(|name| (name, None)).chain(with_roles) {
            if let Some(column) = self.table.position(name)
                && (!self.table.columns[column].dropped || role.is_some_and(Role::is_unread))
            {
                self.mapping.roles[column] = role;
            }
        }
    }

    pub fn column(&self, column: usize) -> &Column {
        &self.table.columns[column]
    }

    pub fn name(&self, column: usize) -> &str {
        &self.table.columns[column].name
    }

    pub fn named(&self, column: usize) -> NamedColumn {
        (column, self.name(column).into())
    }

    pub(super) fn all_named(&self, columns: &[usize]) -> Vec<NamedColumn> {
        columns.iter().map(|&column| self.named(column)).collect()
    }

    pub fn has(&self, role: Role) -> bool {
        self.mapping.has(role)
    }

    pub(crate) fn has_trials(&self) -> bool {
        matches!(self.mapping.kind(), TableKind::Trials | TableKind::Counts)
    }

    /// Kept columns with no role, or with one of `also`, that pass a test.
    pub fn open(&self, also: &[Role], test: impl Fn(usize) -> bool) -> Vec<usize> {
        let is_open = |&column: &usize| {
            self.mapping.roles[column]
                .is_none_or(|role| also.contains(&role) && self.input.given.columns_of(role).is_none())
                && !self.column(column).dropped
                && !self.settled.contains(&self.column(column).name)
                && test(column)
        };
        (0..self.table.columns.len()).filter(is_open).collect()
    }

    /// Kept columns with no role that pass a test.
    pub(crate) fn free(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        self.open(&[], test)
    }

    /// The same, for a rule that has no say where a tool's format lays the columns down.
    pub(super) fn guessable(&self, test: impl Fn(usize) -> bool) -> Vec<usize> {
        if self.is_laid_down() { Vec::new() } else { self.free(test) }
    }

    /// Free columns named for a role, as (tier, column), the surest first.
    pub(super) fn named_for(&self, role: Role) -> Vec<(usize, usize)> {
        let tiered = |column: usize| Some((vocabulary::tier(self.name(column), role)?, column));
        let mut found: Vec<_> = self.free(|_| true).into_iter().filter_map(tiered).collect();
        found.sort_by_key(|&(tier, column)| (tier, self.name(column)));
        found
    }

    /// The columns that, with the task, say which rows are repeats of each other.
    pub fn context(&self) -> Vec<usize> {
        self.mapping.context()
    }

    /// Whether rows that agree in `columns` ever differ in `column`.
    pub(crate) fn splits(&self, columns: &[usize], column: usize) -> bool {
        self.table.groups(&[columns, &[column]].concat()) > self.table.groups(columns)
    }

    /// Whether most of a column's values pass a test.
    pub(super) fn mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample: Vec<bool> = self.column(column).filled().take(200).map(|(text, _)| test(text)).collect();
        !sample.is_empty() && sample.iter().filter(|&&passes| passes).count() * 2 >= sample.len()
    }

    /// Whether a tool's format says which column is the outcome, and what the others are.
    pub(super) fn is_laid_down(&self) -> bool {
        self.input.profile.is_some_and(|profile| {
            profile.outcomes.as_ref().is_some_and(|outcomes| !outcomes.is_empty() || !profile.guesses_outcome)
        })
    }
}

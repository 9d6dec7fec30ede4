//! Human labels, from columns beside the outcome or from sheets of their own.

use super::Map;
use super::assembly::Assembly;
use super::label_match::{Match, Matcher, is_same_output, quoted_outputs};
use super::marks::{self, MarkEntry};
use super::part::SourcePart;
use crate::import::vocabulary;
use crate::import::{Column, ImportNote, Ledger, LeftOut, Staleness};
use crate::model::{Interner, MarkId, Marks, RatedCase, Rater, RaterId, Rating, Role, SheetRating, TrialId};

/// A column of verdicts, as marks.
struct Verdicts<'a> {
    column: &'a Column,
    entries: Vec<MarkEntry>,
}

impl<'a> Verdicts<'a> {
    fn of(assembly: &mut Assembly, part: SourcePart<'a>, column: usize) -> Self {
        let entries = marks::entries(&mut assembly.marks, part, column, true);
        Self { column: &part.source.table.columns[column], entries }
    }

    fn mark(&self, row: usize) -> Option<MarkId> {
        match self.entries[self.column.codes().get(row) as usize] {
            MarkEntry::Mark(mark) if mark != Marks::UNSCORED => Some(mark),
            _ => None,
        }
    }
}

/// One output that was rated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Output {
    trial: Option<TrialId>,
    /// Tells apart the outputs that are no loaded trial.
    name: u32,
    /// How many earlier rows of the same sheet are about the same trial.
    earlier: u32,
}

/// A row of a sheet, with the judge's verdict on its output.
struct Placed {
    row: usize,
    trial: Option<TrialId>,
    judge: MarkId,
}

#[derive(Default)]
struct Gathered {
    ratings: Vec<(Output, MarkId, Rating)>,
    foreign_names: Interner,
    rater_ids: Map<String, RaterId>,
    /// How many files have a column of labels under each name.
    namesakes: Map<String, usize>,
}

impl Gathered {
    /// A rater goes by the column's name, or by the file's where sheets share that or only the file's says who settles.
    fn raters<'a>(
        &mut self,
        assembly: &mut Assembly,
        part: SourcePart<'a>,
        is_sheet: bool,
    ) -> Vec<(RaterId, Verdicts<'a>)> {
        let (table, columns) = (&part.source.table, part.source.mapping.columns(Role::HumanLabel));
        let stem = part.source.stem();
        let is_one_sheet = is_sheet && columns.len() == 1;
        let rater = |&column: &usize| {
            let own = table.columns[column].name.as_str();
            let is_shared = self.namesakes.get(&own.to_lowercase()).is_some_and(|&files| files > 1);
            let is_generic = vocabulary::names_no_rater(own);
            let by_file = is_one_sheet && is_generic && (is_shared || vocabulary::names_agreed_label(stem));
            let name = if by_file { assembly.data.files.raw[part.index].title.as_str() } else { own };
            let rater = Rater { name: name.into(), settles: vocabulary::names_agreed_label(name) };
            let id = *self.rater_ids.entry(name.to_lowercase()).or_insert_with(|| assembly.data.raters.push(rater));
            (id, Verdicts::of(assembly, part, column))
        };
        columns.iter().filter(|&&column| table.columns[column].distinct() > 0).map(rater).collect()
    }

    fn take(&mut self, output: Output, judge: MarkId, raters: &[(RaterId, Verdicts)], row: usize) {
        self.ratings.extend(ratings_on(raters, row).map(|rating| (output, judge, rating)));
    }

    fn add_columns(&mut self, assembly: &mut Assembly, part: SourcePart) {
        let columns = part.source.mapping.columns(Role::HumanLabel);
        if columns.is_empty()
            || assembly.left_out[part.index].get(LeftOut::Waiting).is_some()
            || !marks::is_clear(assembly, part, &columns)
        {
            return;
        }
        if part.source.mapping.columns(Role::Outcome).len() != 1 {
            return assembly.remark(part, ImportNote::LabelsBesideSeveralOutcomes);
        }
        let (raters, data) = (self.raters(assembly, part, false), &assembly.data);
        for (trial, row) in
            data.trials.rows.iter_enumerated().filter_map(|(trial, &row)| Some((trial, part.local(row)?)))
        {
            self.take(
                Output { trial: Some(trial), name: 0, earlier: 0 },
                data.metrics[data.lead].by_trial[trial],
                &raters,
                row,
            );
        }
    }

    fn add_sheet(&mut self, assembly: &mut Assembly, part: SourcePart, results: &[SourcePart]) {
        let (mapping, table) = (&part.source.mapping, &part.source.table);
        let verdicts = [Role::HumanLabel, Role::Outcome].map(|role| mapping.columns(role));
        if !verdicts.iter().all(|columns| columns.is_empty() || marks::is_clear(assembly, part, columns)) {
            return (0..table.rows).for_each(|row| assembly.leave_out(part, row, LeftOut::Waiting));
        }
        let raters = self.raters(assembly, part, true);
        let (rated, unrated): (Vec<usize>, Vec<usize>) =
            (0..table.rows).partition(|&row| ratings_on(&raters, row).next().is_some());
        unrated.into_iter().for_each(|row| assembly.leave_out(part, row, LeftOut::NoLabel));
        if let Some(items) = mapping.column(Role::SampleItem).map(|column| &table.columns[column]) {
            let of_row =
                |row| ratings_on(&raters, row).map(move |rating| SheetRating { item: items.text(row).into(), rating });
            return assembly.data.sheet_ratings.extend(rated.into_iter().flat_map(of_row));
        }
        let judge = mapping.column(Role::Outcome).map(|column| Verdicts::of(assembly, part, column));
        let matcher = Matcher::new(assembly, part);
        let stale = staleness(assembly, part, results, &matcher, (&rated, judge.as_ref()));
        let (placed, left_out) = place(assembly, part, &matcher, (&rated, judge.as_ref()), stale.is_some());
        let (mut seen, foreign) = (Map::default(), placed.iter().filter(|placed| placed.trial.is_none()).count());
        for Placed { row, trial, judge } in placed {
            let name = match Some(matcher.name(row)).filter(|name| !name.is_empty()) {
                _ if trial.is_some() => 0,
                name => self.foreign_names.intern(&name.unwrap_or_else(|| format!("\n{} {row}", part.index))),
            };
            let earlier = *seen.entry((trial, name)).and_modify(|rows| *rows += 1).or_insert(0);
            self.take(Output { trial, name, earlier }, judge, &raters, row);
        }
        account(
            assembly,
            part,
            left_out,
            rated.len(),
            stale.map(ImportNote::StaleLabels).or((foreign > 0).then_some(ImportNote::ForeignLabels(foreign))),
        );
    }
}

fn ratings_on<'a>(raters: &'a [(RaterId, Verdicts)], row: usize) -> impl Iterator<Item = Rating> + 'a {
    raters.iter().filter_map(move |(rater, verdicts)| Some(Rating { rater: *rater, mark: verdicts.mark(row)? }))
}

/// A sheet's rows with a label, and its own column of the judge's verdicts.
type Rated<'a> = (&'a [usize], Option<&'a Verdicts<'a>>);

/// What shows that a sheet is about other outputs than the loaded ones, or about another judge.
fn staleness(
    assembly: &Assembly,
    part: SourcePart,
    results: &[SourcePart],
    matcher: &Matcher,
    (rows, judge): Rated,
) -> Option<Staleness> {
    if let Some(fit) = part.source.mapping.labels_fit {
        return (!fit).then_some(Staleness::Outputs);
    }
    let (data, quoted) = (&assembly.data, quoted_outputs(part));
    if judge.is_none() && quoted.is_none() {
        return None;
    }
    let (mut other_verdicts, mut other_outputs, mut same_outputs) = (0, 0, 0);
    for &row in rows {
        let trials: Vec<TrialId> = matcher.trials(row).into_iter().map(|(.., trial)| trial).collect();
        let differs = |stated| trials.iter().all(|&trial| data.metrics[data.lead].by_trial[trial] != stated);
        if !trials.is_empty() && judge.and_then(|judge| judge.mark(row)).is_some_and(differs) {
            other_verdicts += 1;
        }
        let is_same =
            trials.iter().filter_map(|&trial| is_same_output(quoted?, row, results, data.trials.rows[trial])).max();
        match is_same {
            Some(true) => same_outputs += 1,
            Some(false) => other_outputs += 1,
            None => {}
        }
    }
    // A spreadsheet may rewrite the odd output, as it does 1/2.
    if other_outputs * 10 > same_outputs {
        return Some(Staleness::Outputs);
    }
    (other_verdicts > 0).then_some(Staleness::Verdicts(other_verdicts))
}

/// A row that fits no one trial is still a case if it brings the judge's verdict with it.
fn place(
    assembly: &Assembly,
    part: SourcePart,
    matcher: &Matcher,
    (rows, judge): Rated,
    is_stale: bool,
) -> (Vec<Placed>, Ledger) {
    let recorded = &assembly.data.metrics[assembly.data.lead].by_trial;
    let (mut placed, mut left_out) = (Vec::new(), Ledger::default());
    for &row in rows {
        let stated = judge.map(|judge| judge.mark(row).unwrap_or(Marks::UNSCORED));
        let mut matches = if is_stale { Vec::new() } else { matcher.trials(row) };
        if matches.iter().any(|&(.., trial)| Some(recorded[trial]) == stated) {
            matches.retain(|&(.., trial)| Some(recorded[trial]) == stated);
        }
        let verdict = |&(system, repeats, trial): &Match| (system, repeats.task, recorded[trial]);
        match (matches.first(), stated) {
            (Some(first), _) if matches.iter().all(|other| verdict(other) == verdict(first)) => {
                placed.push(Placed { row, trial: Some(first.2), judge: recorded[first.2] })
            }
            (_, Some(judge)) => placed.push(Placed { row, trial: None, judge }),
            _ if is_stale => left_out.add(LeftOut::StaleLabel, part.line(row)),
            (Some(_), None) => left_out.add(LeftOut::AmbiguousLabel, part.line(row)),
            (None, None) => left_out.add(LeftOut::UnmatchedLabel, part.line(row)),
        }
    }
    (placed, left_out)
}

fn account(
    assembly: &mut Assembly,
    part: SourcePart,
    left_out: Ledger,
    labels: usize,
    of_other_outputs: Option<ImportNote>,
) {
    let remarks = [
        left_out.get(LeftOut::UnmatchedLabel).cloned().map(|places| ImportNote::UnmatchedLabels(places, labels)),
        left_out.get(LeftOut::AmbiguousLabel).cloned().map(ImportNote::AmbiguousLabels),
        of_other_outputs,
    ];
    remarks.into_iter().flatten().for_each(|remark| assembly.remark(part, remark));
    assembly.left_out[part.index].0.extend(left_out.0);
}

/// Gathers all the ratings of each output into one case. A rater's later verdict takes the place of an earlier one.
pub fn add(assembly: &mut Assembly, results: &[SourcePart], sheets: &[SourcePart]) {
    let mut gathered = Gathered::default();
    for source in results.iter().chain(sheets).map(|part| part.source) {
        for column in source.mapping.columns(Role::HumanLabel) {
            *gathered.namesakes.entry(source.table.columns[column].name.to_lowercase()).or_default() += 1;
        }
    }
    results.iter().for_each(|&part| gathered.add_columns(assembly, part));
    sheets.iter().for_each(|&part| gathered.add_sheet(assembly, part, results));
    gathered.ratings.sort_by_key(|&(output, _, rating)| (output, rating.rater));
    let mut ratings = Vec::new();
    for case in gathered.ratings.chunk_by(|a, b| a.0 == b.0) {
        ratings.clear();
        ratings.extend(case.chunk_by(|a, b| a.2.rater == b.2.rater).map(|own| own[own.len() - 1].2));
        assembly.outcome().ratings.push(RatedCase { trial: case[0].0.trial, judge: case[0].1, ratings: &ratings });
    }
}

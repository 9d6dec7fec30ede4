//! One table to a source: reads it as the evidence and the user say, and checks it for damage.

use super::error::{ImportError, Place, Problem};
use super::guess::{self, Choice, Draft, Given, Input, Question, RULES, ReadingStep, Resolver, verdicts};
use super::input::InputFile;
use super::read::parsed::Parsed;
use super::recipe::{FILE_COLUMN, Recipe, Reshape};
use super::source::AsRead;
use super::tools::{self, Tool};
use super::{Column, FileNote, LeftOut, Mapping, Places, Source, SourceChange, Table, TableKind, assemble, counts};
use crate::model::{PlaceUnit, Role};
use std::rc::Rc;

/// `reader` is the tool whose own reader made the table, if one did.
pub fn source(
    mut parsed: Parsed,
    reader: Option<&'static dyn Tool>,
    file: &InputFile,
    archive_damage: Option<ImportError>,
) -> Result<Source, ImportError> {
    let mut table = std::mem::take(&mut parsed.table);
    let tool = reader.or_else(|| tools::by_columns(&table));
    let short_lines =
        parsed.short_rows.iter().map(|&(row, cells)| (table.lines.get(row as usize), cells.into())).collect();
    drop_repeated_headers(&mut table);
    tool.inspect(|tool| tool.prepare(&mut table, file));
    let as_read = AsRead {
        signature: guess::signature(&table),
        sheets: [(parsed.sheet.clone().unwrap_or_default(), table)]
            .into_iter()
            .chain(parsed.other_sheets)
            .map(|(name, table)| (name, Rc::new(table)))
            .collect(),
        header_line: parsed.header_line,
        separator: parsed.separator,
        lists: parsed.lists,
        shaping: Some(Recipe {
            separator: parsed.read_options.separator,
            records: parsed.read_options.records,
            header: parsed.read_options.header,
            ..Recipe::default()
        }),
        notes: parsed.notes,
        damage: parsed.damage.map(|damage| damage.in_file(&file.name)).or(archive_damage),
        short_lines,
    };
    let unread = Source {
        name: file.name.clone(),
        folder: file.folder.clone(),
        size: file.size(),
        format: parsed.format,
        tool: tool.map(|tool| tool.name().into()),
        sheets: parsed.sheets,
        sheet: parsed.sheet,
        stated: parsed.stated,
        stated_trials: parsed.stated_trials,
        as_read: Some(Rc::new(as_read)),
        ..Source::default()
    };
    let mut source = first_reading(&unread, &parsed.read_options.recipes, file.bundled)
        .map_err(|error| error.in_file(&file.name))?;
    let has_results = source.mapping.kind() != TableKind::Unknown;
    if reader.is_none() && !has_results && tool.is_none_or(|tool| tool.profile(&source.table).guesses_outcome) {
        source.tool = None;
    }
    let is_table = source.table.columns.len() > 1 || has_results;
    if (source.table.rows == 0 || !is_table) && reader.is_none() {
        let problem = if is_table { Problem::NoRows } else { Problem::NoTable };
        return Err(source.damage.unwrap_or_else(|| ImportError::from(problem).in_file(&file.name)));
    }
    Ok(source)
}

/// By the first recipe that fits. Files that no recipe is meant for are guessed: a tool's, labels, risks, and
/// whatever else a folder holds.
fn first_reading(unread: &Source, recipes: &[Recipe], is_bundled: bool) -> Result<Source, ImportError> {
    let has = |table: &Table, name: &String| table.position(name).is_some();
    let mut nearest: Option<(usize, &String)> = None;
    for recipe in recipes {
        let source = reread(unread, Given::whole(recipe));
        let is_missing = |&(name, is_needed): &(&String, bool)| {
            is_needed && !has(&source.table, name) && !has(unread.unshaped(), name)
        };
        let Some((missing, _)) = recipe.named().find(is_missing) else { return Ok(source) };
        let shared = recipe.named().filter(|(name, _)| has(unread.unshaped(), name)).count();
        nearest = nearest.max(Some((shared, missing)));
    }
    let guessed = reread(unread, Given::default());
    let is_other = guessed.tool.is_some() || matches!(guessed.mapping.kind(), TableKind::Labels | TableKind::Risks);
    match nearest.filter(|&(shared, _)| !is_other && (shared > 0 || !is_bundled)) {
        None => Ok(guessed),
        Some((_, wanted)) => {
            Err(Problem::NoSuchColumn { wanted: wanted.clone(), columns: unread.unshaped().names() }.into())
        }
    }
}

/// A source from a project is read from the table that was saved.
fn as_saved(source: &Source) -> AsRead {
    AsRead {
        sheets: vec![(source.sheet.clone().unwrap_or_default(), source.table.clone())],
        signature: guess::signature(&source.table),
        notes: source.notes.clone(),
        damage: source.damage.clone(),
        shaping: source.shaping.clone(),
        ..AsRead::default()
    }
}

/// The same file, read under what the user has now laid down.
pub fn reread(source: &Source, given: Given) -> Source {
    let as_read = source.as_read.clone().unwrap_or_else(|| Rc::new(as_saved(source)));
    let profile = source.tool.as_deref().and_then(tools::named).map(|tool| tool.profile(&as_read.sheets[0].1));
    let input = Input {
        sheets: &as_read.sheets,
        profile: profile.as_ref(),
        stated: &source.stated,
        file_name: &source.name,
        given: &given,
    };
    let rivals = assemble::RivalReadings::default();
    let headline = |draft: &Draft| rivals.headline(&draft.table, &draft.mapping, given.threshold.or(draft.threshold));
    let resolved = Resolver { rules: RULES, headline: Some(&headline) }.resolve(&input);
    let Draft { mut table, mapping, notes, sheet, threshold, mut answered_marks, no_verdict, over, reshapes, .. } =
        resolved.reading;
    if let Some((name, share)) = mapping.outcome_name(&table).zip(threshold) {
        answered_marks.insert(name.into(), share);
    }
    let is_chosen = |note: &&FileNote| {
        as_read.sheets.len() < 2 || mapping.kind() == TableKind::Risks || !matches!(note, FileNote::OtherSheets { .. })
    };
    let mut notes: Vec<FileNote> = as_read.notes.iter().filter(is_chosen).cloned().chain(notes).collect();
    let ragged = short_rows(&mut table, &mapping, &as_read.short_lines, &mut notes);
    let mut found = over.map(ImportError::from).or(ragged);
    if found.is_none() && resolved.question.is_none() {
        found = counts::first_bad_count(&table, &mapping);
    }
    let sheet = sheet.or(source.sheet.clone());
    let shaping = as_read.shaping.clone().map(|mut recipe| {
        recipe.reshape.extend(reshapes);
        recipe.decimal.extend(given.decimal.clone());
        let is_one_of_several = source.sheets.len() > 1 && !recipe.reshape.contains(&Reshape::StackSheets);
        recipe.sheet = if is_one_of_several { sheet.clone() } else { None };
        recipe
    });
    Source {
        shaping,
        damage: as_read.damage.clone().or(found.map(|damage| damage.in_file(&source.name))),
        sheet,
        question: resolved.question,
        is_unsettled: false,
        as_read: Some(as_read.clone()),
        before_role: None,
        given: given.clone(),
        notes,
        answered_marks,
        no_verdict,
        mapping,
        table,
        ..source.clone()
    }
}

/// Stepping through one column's roles leaves no trace of those passed on the way.
pub fn changed(source: &Source, change: &SourceChange) -> Source {
    let stepped = if let SourceChange::Role(column, _) = change { Some(*column) } else { None };
    let base = source
        .before_role
        .as_deref()
        .filter(|(column, _)| Some(*column) == stepped)
        .map_or(source, |(_, before)| before);
    let saved = base.as_read.is_none().then(|| Given::saved(&base.table, &base.mapping));
    let given = saved.as_ref().unwrap_or(&base.given).after(change, &base.table, &base.mapping);
    let before_role = stepped.map(|column| Rc::new((column, Source { before_role: None, ..base.clone() })));
    Source { before_role, sha256: source.sha256.clone(), ..reread(base, given) }
}

/// With a column that holds the file's name. No other role is guessed anew.
pub fn with_file_role(source: &Source, role: Role, name: String) -> Source {
    let mut next = source.clone();
    let table = Rc::make_mut(&mut next.table);
    let mut column = Column::of_texts(FILE_COLUMN, table.rows, &|_| name.clone());
    while table.position(&column.name).is_some() {
        column.name.push('′');
    }
    table.columns.push(column);
    next.mapping.roles.push(Some(role));
    next.given.file_roles.push((role, name));
    next
}

/// A saved reading stands as it is, unless it was in question or gave no rate.
pub fn reopened(source: Source, answers: &guess::Answers) -> Source {
    let (table, mapping) = (&source.table, &source.mapping);
    if source.is_unsettled {
        let mut source = reread(&source, Given { answers: answers.clone(), ..source.given.clone() });
        source.question = source.question.take().or_else(|| {
            let options = vec![(Choice::AsItIs, assemble::headline(std::slice::from_ref(&source), false, None))];
            Some(Question::plain(
                ReadingStep::Confirm,
                format!("{}@{}", ReadingStep::Confirm.id(), guess::signature(&source.table)),
                options,
            ))
        });
        source
    } else if [Role::Outcome, Role::HumanLabel]
        .into_iter()
        .any(|role| verdicts::cannot_be_read(table, mapping, &mapping.columns(role)))
    {
        reread(&source, Given { has_threshold: false, ..Given::saved(table, mapping) })
    } else {
        source
    }
}

/// Headers repeat where files were joined.
fn drop_repeated_headers(table: &mut Table) {
    let named: Vec<(&Column, u32)> = table
        .columns
        .iter()
        .map(Column::without_numbers)
        .filter_map(|column| Some((column, column.values().position(&column.name)?)))
        .collect();
    if named.len() > 1 && named.len() * 2 > table.columns.iter().filter(|column| !column.dropped).count() {
        let headers: Vec<usize> = (0..table.rows)
            .filter(|&row| named.iter().all(|(column, code)| column.codes().get(row) == *code))
            .collect();
        table.leave_out(&headers, LeftOut::RepeatedHeader);
    }
}

/// A short row that lacks only optional cells is read with a warning. Any other is damage, and is left out.
fn short_rows(
    table: &mut Rc<Table>,
    mapping: &Mapping,
    short: &[(u32, usize)],
    notes: &mut Vec<FileNote>,
) -> Option<ImportError> {
    if short.is_empty() {
        return None;
    }
    let outcomes = mapping.columns(Role::Outcome);
    let is_needed = |column: &usize| {
        mapping.roles[*column].is_some_and(Role::is_essential) && !outcomes.iter().skip(1).any(|later| later == column)
    };
    let (mut broken, mut tolerated, mut damage) = (Vec::new(), Places::default(), None);
    for row in 0..table.rows {
        let line = table.lines.get(row);
        let Ok(found) = short.binary_search_by_key(&line, |&(line, _)| line) else { continue };
        let cells = short[found].1;
        match (cells..table.columns.len()).find(is_needed) {
            Some(column) => {
                let problem = Problem::ShortRow {
                    filled: cells,
                    width: table.columns.len(),
                    missing: table.columns[column].name.clone(),
                };
                damage.get_or_insert(problem.at(Place::Field { unit: PlaceUnit::Line, line, column: cells + 1 }));
                broken.push(row);
            }
            None => tolerated.add(|| line),
        }
    }
    if !broken.is_empty() {
        Rc::make_mut(table).leave_out(&broken, LeftOut::ShortRow);
    }
    if tolerated.count > 0 {
        notes.push(FileNote::ShortRows(tolerated));
    }
    damage
}

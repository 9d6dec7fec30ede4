//! Preferences between two systems, rewritten as a trial of each against the other.

use super::columns::{filled, roles, set_column};
use crate::import::profile::Profile;
use crate::import::{Column, LeftOut, Table};
use crate::model::{Role, Scale};

const SYSTEM: &str = "contestant";
const OPPONENT: &str = "opponent";
const POSITION: &str = "shown";
const SCORE: &str = "preference";
const NUMBER: &str = "comparison";

pub(crate) struct JudgedGame {
    pub systems: [String; 2],
    /// The first system's: 1 for a win, and ½ for a tie. `None` where the judge gave no verdict.
    pub score: Option<f64>,
    /// The place in `systems` of the one that was shown first, where the file says.
    pub shown_first: Option<usize>,
}

/// Gives each game two rows, and drops the columns that it was `read` from. `tasks` may name the task.
pub(crate) fn unfold(
    table: &mut Table,
    read: &[usize],
    tasks: &[&str],
    games: impl Fn(&Table, usize) -> Vec<JudgedGame>,
) {
    let mut by_row: Vec<Vec<JudgedGame>> = (0..table.rows).map(|row| games(table, row)).collect();
    let is_against_itself = |games: &[JudgedGame]| games.iter().any(|game| game.systems[0] == game.systems[1]);
    let against_itself: Vec<usize> = (0..table.rows).filter(|&row| is_against_itself(&by_row[row])).collect();
    table.leave_out(&against_itself, LeftOut::AgainstItself);
    by_row.retain(|games| !is_against_itself(games));
    if tasks.iter().all(|name| filled(table, name).is_none()) {
        set_column(table, NUMBER, |_, row| (row + 1).to_string());
    }
    let of_row = |(row, games): (u32, Vec<JudgedGame>)| games.into_iter().map(move |game| (row, game));
    let games: Vec<(u32, JudgedGame)> = (0..).zip(by_row).flat_map(of_row).collect();
    for &column in read {
        table.columns[column] = Column::dropped(table.columns[column].name.clone());
    }
    table.take_rows(&games.iter().flat_map(|&(row, _)| [row, row]).collect::<Vec<_>>());

    let mut set = |name: &str, text: &dyn Fn(&JudgedGame, usize) -> String| {
        set_column(table, name, |_, row| text(&games[row / 2].1, row % 2));
    };
    set(SYSTEM, &|game, side| game.systems[side].clone());
    set(OPPONENT, &|game, side| game.systems[1 - side].clone());
    set(POSITION, &|game, side| {
        game.shown_first.map_or("", |first| if first == side { "first" } else { "second" }).into()
    });
    set(SCORE, &|game, side| game.score.map_or("error".into(), |score| [score, 1.0 - score][side].to_string()));
}

/// For the table before `unfold` and after it.
pub(crate) fn profile(table: &Table, read: Vec<usize>, tasks: &[&str]) -> Profile {
    let outcomes: Vec<usize> = table.position(SYSTEM).and(table.position(SCORE)).into_iter().collect();
    let tasks = [tasks, &[NUMBER]].concat();
    let wanted: [(Role, &[&str]); 4] =
        [(Role::Task, &tasks), (Role::System, &[SYSTEM]), (Role::Opponent, &[OPPONENT]), (Role::Position, &[POSITION])];
    Profile {
        higher_is_better: outcomes.clone(),
        outcomes: Some(outcomes),
        scale: Some(Scale::UNIT),
        roles: roles(table, &wanted),
        consulted: read,
        ..Profile::default()
    }
}

//! The ids of the tasks that a map's test plan asks for, such as `rules-r2c1-17`.

/// Rows and columns count from 0. `map` is the map's id.
pub fn id(map: &str, row: usize, column: usize, number: u64) -> String {
    format!("{map}-r{}c{}-{number}", row + 1, column + 1)
}

/// `None` for any other id.
pub fn number(id: &str) -> Option<u64> {
    let place = ["rules-r", "roles-r", "faults-r"].iter().find_map(|start| id.strip_prefix(start))?;
    let (row, rest) = place.split_once('c')?;
    let (column, number) = rest.split_once('-')?;
    row.parse::<u8>().and(column.parse::<u8>()).ok()?;
    number.parse::<u32>().ok().map(u64::from)
}

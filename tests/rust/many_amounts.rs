//! A latency that hardly repeats is kept as numbers once it has very many values. Nothing may show it.

use crate::support::*;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::file::{properties::WriterProperties, writer::SerializedFileWriter};
use parquet::schema::parser::parse_message_type;
use passband::import::SourceChange;
use passband::model::Role;
use passband::project::Project;
use passband::session::Workspace;
use serde_json::Value;

const ROWS: usize = 60_000;
const HEADER: &str = "task,passed,latency_ms";

/// In ms: 0.5, 1.5 and so on, in a scattered order.
fn latency(row: usize) -> f64 {
    (row * 7919 % ROWS) as f64 + 0.5
}

/// The last rows give their latencies in other ways.
fn cell(row: usize) -> String {
    match ROWS - row {
        1 => format!("{} s", latency(row) / 1000.0),
        2 => format!("{:e}", latency(row)),
        3 => format!("\"{}\"", latency(row).to_string().replace('.', ",")),
        _ => format!("{:.6}", latency(row)),
    }
}

fn csv() -> String {
    table(HEADER, ROWS, |row| format!("t{row},1,{}", cell(row)))
}

/// The mean, the median and the 95th percentile, in seconds.
fn latencies(output: &Value) -> [f64; 3] {
    let (system, quantiles) = (&output["systems"][0], &output["systems"][0]["latency_quantiles"]);
    [&system["latency"], &quantiles["median"], &quantiles["p95"]].map(|found| found["estimate"].as_f64().unwrap())
}

const BY_HAND: [f64; 3] = [30.0, 29.9995, 56.9995];

#[test]
fn every_spelling_counts_in_csv_and_in_json_lines() {
    assert_close(&latencies(&json(csv())), &BY_HAND, 1e-9);
    let line = |row: usize| format!("{{\"task\":\"t{row}\",\"passed\":true,\"latency_ms\":{:.6}}}\n", latency(row));
    let lines: String = (0..ROWS).map(line).collect();
    assert_close(&latencies(&json(lines + "{\"task\":\"last\",\"passed\":true}\n")), &BY_HAND, 1e-9);
}

/// In two row groups of many pages. The latencies outgrow their dictionary, and every fifth topic is null.
fn as_parquet() -> Vec<u8> {
    let schema = "message m { required boolean passed; required double latency_ms; optional binary topic (UTF8); }";
    let settings = WriterProperties::builder().set_dictionary_page_size_limit(4000).set_data_page_row_count_limit(1000);
    let (schema, settings) = (parse_message_type(schema).unwrap(), settings.build());
    let mut file = SerializedFileWriter::new(Vec::new(), schema.into(), settings.into()).unwrap();
    for rows in [0..55_001, 55_001..ROWS] {
        let passed: Vec<bool> = rows.clone().map(|row| row % 5 > 1).collect();
        let latencies: Vec<f64> = rows.clone().map(latency).collect();
        let levels: Vec<i16> = rows.clone().map(|row| i16::from(row % 5 > 0)).collect();
        let topic = |row: usize| ByteArray::from(if row % 5 == 1 { "hard" } else { "easy" });
        let topics: Vec<ByteArray> = rows.filter(|row| row % 5 > 0).map(topic).collect();
        let mut group = file.next_row_group().unwrap();
        while let Some(mut column) = group.next_column().unwrap() {
            let written = match column.untyped() {
                ColumnWriter::BoolColumnWriter(writer) => writer.write_batch(&passed, None, None),
                ColumnWriter::DoubleColumnWriter(writer) => writer.write_batch(&latencies, None, None),
                ColumnWriter::ByteArrayColumnWriter(writer) => writer.write_batch(&topics, Some(&levels), None),
                _ => unreachable!(),
            };
            written.unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
    }
    file.into_inner().unwrap()
}

#[test]
fn parquet_keeps_its_numbers_and_its_dictionaries_in_step_with_the_rows() {
    assert_close(&latencies(&json(as_parquet())), &BY_HAND, 1e-9);
    let page = Page::of(as_parquet());
    let topics = &page.workspace.data.sources[0].table.columns[2];
    assert!((0..ROWS).all(|row| topics.text(row) == ["", "hard", "easy", "easy", "easy"][row % 5]));
}

#[test]
fn rows_that_are_left_out_take_their_amounts_with_them() {
    let text = format!("{}\n{HEADER}\nx,1,\ny,1,timeout\nz,1,-1.000000\n", csv().trim_end());
    let output = json(text);
    assert_eq!(output["systems"][0]["trials"], ROWS + 3);
    assert_close(&latencies(&output), &BY_HAND, 1e-9);
}

#[test]
fn a_point_that_separates_thousands_is_still_seen() {
    let grouped = |ms: usize| if ms < 1000 { ms.to_string() } else { format!("{}.{:03}", ms / 1000, ms % 1000) };
    let text = table(HEADER, ROWS, |row| format!("t{row},1,{}", grouped(row + 100)));
    assert_close(&latencies(&json(text))[..1], &[30.0995], 1e-9);
}

#[test]
fn they_are_saved_and_can_take_another_role() {
    let page = Page::of(csv());
    let saved = Project { settings: page.settings.clone(), data: page.workspace.to_save() }.to_json();
    let reopened = Workspace::from_data(Project::from_json(saved.as_bytes()).unwrap().data).unwrap();
    let mean = |page: &Page| page.analysis().costs.systems[0].latency.unwrap().mean.estimate;
    assert_close(&[mean(&Page { workspace: reopened, settings: page.settings.clone() })], &[30.0], 1e-9);

    let twice = table("passed,duration", 2 * ROWS, |row| format!("1,{:.6}", latency(row % ROWS)));
    let by_duration = Page::of(twice).changed(&SourceChange::Role(1, Some(Role::Task)));
    let result = &by_duration.analysis().results[0];
    assert_eq!((result.tasks, result.trials), (ROWS as u64, 2 * ROWS as u64));
}

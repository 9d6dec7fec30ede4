//! Data past the limits: refused before it is read, with the query that counts it, whose result reads as the rows do.

use crate::support::*;
use passband::import::{Bytes, InputFile};
use passband::session::{self, Options};
use std::cell::Cell;
use std::rc::Rc;

/// A head, and then one piece over and over.
struct Endless {
    head: &'static str,
    piece: &'static str,
    size: u64,
    furthest: Cell<u64>,
}

impl Bytes for Endless {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        self.furthest.set(self.furthest.get().max(offset + buffer.len() as u64));
        let (head, piece) = (self.head.as_bytes(), self.piece.as_bytes());
        for (byte, at) in buffer.iter_mut().zip(offset as usize..) {
            *byte = head.get(at).copied().unwrap_or_else(|| piece[(at - head.len()) % piece.len()]);
        }
        Ok(())
    }
}

/// The refusal, and how many bytes were read for it.
fn refused(name: &str, head: &'static str, piece: &'static str, size: u64) -> (String, u64) {
    let file = Rc::new(Endless { head, piece, size, furthest: Cell::new(0) });
    (try_json(vec![InputFile::new(name, file.clone())], "{}").unwrap_err(), file.furthest.get())
}

fn query(name: &str, text: &str) -> Result<String, String> {
    let files = vec![bytes(name, text)];
    session::run(async |checkpoint| session::count_queries(files, &Options::default(), checkpoint).await)
        .map_err(|refusal| refusal.to_string())
}

#[test]
fn a_file_that_is_too_large_is_refused_with_a_query_for_its_own_columns() {
    let (message, read) = refused("big.csv", "model,task,passed\n", "a,x,1\na,y,0\nb,x,1\nb,y,1\n", 5_000_000_000);
    assert_says(&message, &["larger than 4 GB", "count(*) AS passband_trials", "FROM 'big.csv' AS r"]);
    assert!(message.ends_with("GROUP BY r.model, r.task, r.passed") && read < 10_000_000, "{read} {message}");
}

#[test]
fn a_query_counts_by_the_columns_that_an_outcome_is_worked_out_from() {
    let class = |at: usize| ["cat", "dog", "bird"][at % 3];
    let text = table("task,trial,expected,predicted", 90, |at| {
        format!("t{},{},{},{}", at / 3, at % 3, class(at / 3), class(at / 3 + usize::from(at % 7 == 0)))
    });
    assert_says(&query("a.csv", &text).unwrap(), &["SELECT r.task, r.expected, r.predicted, count(*)"]);
}

#[test]
fn what_must_be_read_whole_is_refused_by_its_size() {
    let table = "+------+--------+\n| task | passed |\n+------+--------+\n";
    for ((message, read), reason) in [
        (refused("a.xml", "<testsuite>", "<testcase name=\"a\"/>\n", 600_000_000), "must be read whole"),
        (refused("a.json", "[\n", "{\"task\": \"a\",\n\"passed\": true},\n", 600_000_000), "must be read whole"),
        (refused("a.txt", table, "| a    | 1      |\n", 70_000_000), "a printed table is larger"),
    ] {
        assert_says(&message, &[reason]);
        assert!(read < 10_000_000, "{read} bytes were read for: {message}");
    }
}

#[test]
fn too_many_files_are_refused_before_any_is_read() {
    let file = Rc::new(Endless { head: "task,passed\n", piece: "a,1\n", size: 16, furthest: Cell::new(0) });
    let files = (0..5001).map(|number| InputFile::new(&format!("{number}.csv"), file.clone())).collect();
    assert_says(&try_json(files, "{}").unwrap_err(), &["more than 5,000 result files"]);
    assert!(file.furthest.get() <= 16);
}

#[test]
fn the_query_keeps_metrics_facets_and_runs_and_names_what_it_leaves_out() {
    let row = |row: usize| {
        let (day, task, trial, passed) = (row / 20 + 1, row % 20 / 2, row % 2, !row.is_multiple_of(3));
        format!("2026-03-0{day},t{task},{trial},shelf-{},{passed},{},{row}.5\n", task % 2, !row.is_multiple_of(7))
    };
    let text = format!("date,task,trial,Shop shelf,passed,tone_ok,latency\n{}", (0..60).map(row).collect::<String>());
    let keys = r#"r.date, r.task, r."Shop shelf", r.passed, r.tone_ok"#;
    let written = query("o'clock.csv", &text).unwrap();
    assert_says(&written, &["Left out: “trial” and “latency”", "FROM 'o''clock.csv'", &format!("GROUP BY {keys}")]);
}

#[test]
fn a_table_that_is_already_counts_gets_no_query() {
    assert_says(&query("a.csv", "model,passes,trials\na,3,4\n").unwrap_err(), &["No query can be written for “a.csv”"]);
}

#[test]
fn like_trials_read_as_the_rows_that_they_count() {
    let counted = "task,topic,passed,tone_ok,passband_trials\na,x,1,1,3\na,x,0,1,1\nb,y,1,0,2\nb,y,,1,1\nc,y,1,1,0\n";
    let raw = "task,topic,passed,tone_ok\na,x,1,1\na,x,1,1\na,x,1,1\na,x,0,1\nb,y,1,0\nb,y,1,0\nb,y,,1\n";
    let [counted, raw] = [counted, raw].map(|text| json(text)["systems"][0].take());
    assert_eq!([&counted["tasks"], &counted["trials"], &counted["passes"]], [2, 7, 5]);
    assert_eq!(counted["metrics"][1]["passes"], 5);
    assert_eq!(counted, raw);
}

#[test]
fn with_no_task_each_like_trial_is_a_task() {
    assert_eq!(Page::of("passed,passband_trials\ntrue,30\nfalse,10\n").counts(), [[40, 40, 30]]);
}

#[test]
fn a_bad_count_of_like_trials_is_refused_at_its_line() {
    for count in ["", "-1", "1.5", "many"] {
        assert_says(&refusal(format!("task,passed,passband_trials\na,1,3\nb,0,{count}\n")), &["line 3"]);
    }
}

//! Any bytes as a workbook's parts, split at `~`. They are zipped here, since a checksum would stop every mutation.
#![no_main]

use std::io::{Cursor, Write};

const PARTS: [&str; 5] =
    ["xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/sharedStrings.xml", "xl/styles.xml", "xl/sheet.xml"];
/// Leads the reader to the workbook.
const PACKAGE: &str = r#"<Relationships><Relationship Id="r" Type="x/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#;

libfuzzer_sys::fuzz_target!(init: passband_fuzz::use_one_thread(), |bytes: &[u8]| {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let parts = PARTS.into_iter().zip(bytes.split(|&byte| byte == b'~'));
    for (name, content) in parts.chain([("_rels/.rels", PACKAGE.as_bytes())]) {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    passband_fuzz::read(archive.finish().unwrap().into_inner());
});

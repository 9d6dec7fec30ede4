//! Input past the limits is refused with a reason, and odd input never panics.

use crate::support::*;

#[test]
fn each_limit_refuses_with_its_reason() {
    let many_systems: String = (0..100_000).map(|row| format!("s{row},t,1\n")).collect();
    let wide = |cell: fn(usize) -> String| (0..2100).map(cell).collect::<Vec<_>>().join(",");
    let cases: [(Vec<u8>, &str); 5] = [
        (format!("system,task,passed\n{many_systems}").into(), "more than 500 systems"),
        (
            format!("{}\n{}\n", wide(|column| format!("c{column}")), wide(|_| "1".into())).into(),
            "more than 2,000 columns",
        ),
        ("[".repeat(100_000).into(), "more than 200 levels of nesting"),
        (gzip(&[b"task,passed\na,\"".as_slice(), &vec![b'x'; 70_000_000]].concat()), "larger than 64 MB"),
        (
            zip(&[("a.zip", &zip(&[("b.zip", &zip(&[("c.zip", &zip(&[("d.csv", b"passed\n1")]))]))]))]),
            "nested too deeply",
        ),
    ];
    cases.into_iter().for_each(|(input, reason)| assert_says(&refusal(input), &[reason]));
}

#[test]
fn an_archive_that_lies_about_a_members_size_is_refused() {
    let mut archive = zip(&[("a.csv", format!("task,passed\n{}", "a,1\n".repeat(1000)).as_bytes())]);
    let index = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[index + 24..index + 28].copy_from_slice(&20_u32.to_le_bytes());
    assert_says(&refusal(archive), &["size or checksum is wrong"]);
}

use passband::text::{self, parse};

#[test]
fn rounding_never_changes_the_meaning() {
    assert_eq!(
        [0.9997, 1.0, 0.0, 0.000004, 0.1925, 0.42].map(text::percent),
        ["99.97%", "100.0%", "0.0%", "0.0004%", "19.3%", "42.0%"]
    );
    assert_eq!([0.7996, 0.80004, 0.8].map(|share| text::percent_against(share, 0.8)), ["79.96%", "80.004%", "80.0%"]);
    assert_eq!([0.0575, -0.0003, 0.0].map(text::points), ["+5.8", "−0.03", "0.0"]);
    assert_eq!([0.04996, 0.0001, 0.5].map(|p| text::p_value(p, 0.05)), ["0.04996", "< 0.001", "0.500"]);
    assert_eq!([0_u64, 999, 1000, 12_345_678].map(text::count), ["0", "999", "1,000", "12,345,678"]);
}

#[test]
fn numbers_as_people_type_them() {
    assert_eq!(
        ["0,95", "1,234.5", "1.234,5", "−2", "１２", "1e3", "NaN", "inf", "1,2,3"].map(parse::number),
        [Some(0.95), Some(1234.5), Some(1234.5), Some(-2.0), Some(12.0), Some(1000.0), None, None, None]
    );
    assert_eq!(
        ["1,000", "1 000 000", "1.234", "12.0", "200.000", "0.5", "-1"].map(parse::count),
        [Some(1000), Some(1_000_000), Some(1234), Some(12), None, None, None]
    );
}

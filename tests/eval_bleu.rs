mod common;
use common::Workspace;

#[test]
fn sums_counts_over_lines_and_prints_the_settings() {
    let work = Workspace::new();
    work.write("reference.txt", "The dam’s gates opened.\r\nRain fell\r\n");
    let output = "the dam 's gates opened .\nsnow fell\n";
    // 8/9 × 6/7 × 5/5 × 4/4, to the power of a quarter.
    let text = work.ok("eval bleu - reference.txt", output);
    assert!(text.starts_with("BLEU 93.43 ") && text.contains("settings: cased=false"), "{text}");
    // 7/9 × 5/7 × 4/5 × 3/4.
    let json: serde_json::Value =
        serde_json::from_str(&work.ok("eval bleu - reference.txt --cased --format json", output)).unwrap();
    assert!((json["bleu"].as_f64().unwrap() - 75.9836).abs() < 1e-4);
    assert_eq!(json["settings"]["cased"], true);
}

#[test]
fn refuses_files_that_do_not_pair_up_or_are_empty() {
    let work = Workspace::new();
    work.write("two.txt", "Rain fell.\nIt stopped.\n");
    work.write("empty.txt", "");
    work.fails("eval bleu - two.txt", "Rain fell.\n", &["has 1 lines", "two.txt has 2"]);
    work.fails("eval bleu empty.txt empty.txt", "", &["empty.txt has no sentences"]);
}

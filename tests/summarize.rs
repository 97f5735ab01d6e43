mod common;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::Workspace;
use serde_json::{Value, json};

const ARTICLES: [&str; 4] = [
    include_str!("../corpora/sample-cluster/1-storm.txt"),
    include_str!("../corpora/sample-cluster/2-warning.txt"),
    include_str!("../corpora/sample-cluster/3-cleanup.txt"),
    include_str!("../corpora/sample-cluster/4-inquiry.txt"),
];
const METHODS: [&str; 3] = ["--method coverage", "--method lsa", "--method centroid"];

/// A workspace with the sample cluster in `story`, each article passed through `save`.
fn with_story(save: impl Fn(&str) -> String) -> Workspace {
    let work = Workspace::new();
    for (number, text) in ARTICLES.iter().enumerate() {
        work.write(&format!("story/{number}.txt"), save(text));
    }
    work
}

fn cluster(id: &str, texts: &[&str]) -> Value {
    json!({ "id": id, "documents": texts.iter().map(|text| json!({ "text": text })).collect::<Vec<_>>() })
}

fn records(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

#[test]
fn extracts_whole_sentences_about_the_main_event() {
    let work = with_story(str::to_owned);
    for method in METHODS {
        let summary = work.ok(&format!("summarize story {method} --rewrite none"), "");
        assert!((80..=100).contains(&words(&summary)), "{summary}");
        assert!(summary.lines().next().unwrap().contains("sea wall"), "{summary}");
        assert!(!summary.contains("Ostrany"), "a dateline is left in {summary}");
        for line in summary.lines() {
            assert!(line.ends_with(['.', '"']) && ARTICLES.iter().any(|text| text.contains(line)), "{line}");
        }
    }
}

#[test]
fn json_gives_each_sentences_place_in_its_document() {
    let text = "ÅSEN (AP) _ The café at Åsen reopened\non Monday after the ``great'' flood of the spring.";
    let line = json!({ "id": 7, "documents": [{ "id": "a", "title": null, "text": text }], "references": 0 });
    let sentence = "The café at Åsen reopened on Monday after the \"great\" flood of the spring.";
    let source: String = text.chars().skip(12).collect();
    let expected = json!({ "id": 7, "summary": sentence, "sentences": [
        { "text": sentence, "source": source, "document": "a", "start": 12, "end": 88, "kept": [[0, 76]] },
    ] });
    assert_eq!(records(&Workspace::new().ok("summarize --clusters -", &line.to_string())), [expected]);
}

#[test]
fn decoding_a_tsr_gives_the_rebuilt_summary() {
    let work = with_story(str::to_owned);
    for method in METHODS {
        let rebuilt = work.ok(&format!("summarize story {method} --rewrite free"), "");
        assert!((60..=100).contains(&words(&rebuilt)), "{rebuilt}");
        let tsr = work.ok(&format!("tsr story {method}"), "");
        assert_eq!(work.ok("decode", &tsr), rebuilt);
        assert_eq!(work.ok("decode", &work.ok(&format!("tsr story {method} --format json"), "")), rebuilt);
        let stems = work.ok(&format!("tsr story {method} --stemmed"), "");
        assert!(tsr.contains("surge") && stems.contains("surg ") && stems.lines().count() == tsr.lines().count());
    }
}

#[test]
fn a_lower_cutoff_gives_shorter_lines() {
    let work = with_story(str::to_owned);
    let mean_length = |cutoff: u32| {
        let tsr = work.ok(&format!("tsr story --cutoff {cutoff}"), "");
        words(&tsr) as f64 / tsr.lines().count() as f64
    };
    assert!(mean_length(100) > mean_length(25) && mean_length(25) > mean_length(5));
}

#[test]
fn each_option_changes_the_content() {
    let work = with_story(str::to_owned);
    work.write("names.json", r#"{"centroid": {"names": -1}}"#);
    let tsr = |options: &str| work.ok(&format!("tsr story {options}"), "");
    for (base, options) in [
        ("--method lsa", &["--rank 1", "--weighting entropy", "--terms bigrams"][..]),
        ("--method lsa --cutoff 100", &["--sentence-weighting equal"]),
        ("--method centroid", &["--idf global"]),
        ("--method centroid --cutoff 100", &["--weights names.json", "--redundancy estimated"]),
    ] {
        for option in options {
            assert_ne!(tsr(&format!("{base} {option}")), tsr(base), "{option}");
        }
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let wrap = |text: &str| {
        let mut column = 0;
        let wrap_at_space = |c: char| {
            let c = if c == ' ' && column > 60 { '\n' } else { c };
            column = if c == '\n' { 0 } else { column + 1 };
            c
        };
        text.chars().map(wrap_at_space).collect::<String>()
    };
    let windows =
        |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace('\'', "’").replace(" m", "\u{a0}m"));
    let expected = with_story(str::to_owned).ok("summarize story", "");
    for work in [with_story(wrap), with_story(windows), with_story(|text| text.replace("\n\n", "\n"))] {
        assert_eq!(work.ok("summarize story", ""), expected);
    }
}

#[test]
fn capitals_are_not_needed() {
    for change_case in [str::to_uppercase, str::to_lowercase] {
        let work = with_story(change_case);
        for method in METHODS {
            let summary = work.ok(&format!("summarize story {method}"), "");
            assert!(words(&summary) > 70 && summary.to_lowercase().contains("sea wall"), "{summary}");
        }
    }
}

#[test]
fn degenerate_texts_are_summarized_without_repeats() {
    let work = Workspace::new();
    for method in METHODS {
        for (text, expected) in [
            ("The dam held.", "The dam held.\n"),
            ("Dam holds", "Dam holds\n"),
            ("Here and there. Here and there. Again, very much.", "Here and there.\nAgain, very much.\n"),
            ("Read more . . . Read more . . . Read more . . .", "Read more . . .\n"),
            ("Rain fell. The dam held. Schools closed.", "Rain fell.\nThe dam held.\nSchools closed.\n"),
        ] {
            assert_eq!(work.ok(&format!("summarize {method}"), text), expected);
            let rebuilt = work.ok(&format!("summarize {method} --rewrite free"), text);
            assert!(words(&rebuilt) > 0 && rebuilt.lines().collect::<HashSet<_>>().len() == rebuilt.lines().count());
        }
    }
}

#[test]
fn reprints_count_once() {
    let work = Workspace::new();
    for method in METHODS {
        let summary = |copies| {
            work.ok(
                &format!("summarize --clusters - --words 60 {method}"),
                &cluster("c", &vec![ARTICLES[0]; copies]).to_string(),
            )
        };
        assert_eq!(summary(10), summary(1));
    }
}

#[test]
fn one_sentence_a_line_is_an_explicit_layout() {
    let text = "rain fell on the hills\nthe dam held through the night\n";
    let work = Workspace::new();
    assert_eq!(work.ok("summarize --layout lines", text), text);
    assert_eq!(work.ok("summarize", text).lines().count(), 1);
}

#[test]
fn no_budget_is_exceeded_and_one_too_small_gets_the_smallest_that_works() {
    let work = with_story(str::to_owned);
    for rewrite in ["anchored", "none", "free"] {
        let command = |budget: usize| format!("summarize story --rewrite {rewrite} --words {budget}");
        let refusal = work.run(&command(1), "");
        let smallest: usize = refusal.stderr.split_whitespace().last().unwrap().parse().unwrap();
        work.fails(&command(smallest - 1), "", &["no sentence fits"]);
        for budget in [smallest, 15, 33, 70, 5000] {
            assert!((1..=budget).contains(&words(&work.ok(&command(budget), ""))));
        }
    }
}

#[test]
fn each_path_can_be_its_own_cluster() {
    let work = with_story(str::to_owned);
    let alone = |path: &str| work.ok(&format!("summarize {path}"), "");
    assert_eq!(alone("--each story/1.txt story"), format!("{}\n{}", alone("story/1.txt"), alone("story")));
    assert_eq!(work.ok("summarize", ARTICLES[1]), alone("story/1.txt"));
}

#[test]
fn a_bad_cluster_is_named_and_the_rest_are_done() {
    let set = format!("{}\n\n{{\"id\": \"b\"}}\nnot json\n{}\n", cluster("a", &[" "]), cluster("d", &ARTICLES));
    let run = Workspace::new().run("summarize --clusters -", &set);
    let answers = records(&run.stdout);
    assert_eq!(answers.iter().map(|answer| answer["id"].clone()).collect::<Value>(), json!(["a", "b", 4, "d"]));
    assert_eq!(answers[0]["error"], "standard input, line 1: there is no text to summarize");
    assert!(answers[1]["error"].as_str().unwrap().contains("line 3: missing field `documents`"));
    assert!(answers[3]["summary"].is_string() && !run.success && run.stderr.contains("3 of 4 clusters failed"));
}

#[test]
fn bad_input_and_settings_are_refused() {
    let work = Workspace::new();
    work.write("weights.json", r#"{"centroid": {"length": 1}}"#);
    work.fails("summarize", "\n...\n", &["no text"]);
    work.fails("summarize --clusters -", "\n", &["no clusters"]);
    work.fails("summarize missing", "", &["missing"]);
    work.fails("summarize --method centroid --weights weights.json", "", &["weights.json", "`length`"]);
    for option in ["--cutoff 0", "--cutoff 101", "--cutoff NaN", "--words 0", "--rank 0", "--redundancy 2"] {
        work.fails(&format!("tsr {option}"), "", &["invalid value"]);
    }
}

#[test]
fn a_summary_depends_on_neither_threads_nor_earlier_clusters() {
    let lines: Vec<String> = (0..12).map(|at| format!("{}\n", cluster("c", &ARTICLES[at % 3..]))).collect();
    let work = Workspace::new();
    for method in METHODS {
        let run = |threads: u32, set: &str| {
            work.ok(&format!("summarize --clusters - {method} --rewrite free --threads {threads}"), set)
        };
        let apart: String = lines[..3].iter().map(|line| run(1, line)).collect();
        assert_eq!(run(1, &lines.concat()), apart.repeat(4));
        assert_eq!(run(3, &lines.concat()), apart.repeat(4));
    }
}

#[test]
fn a_cluster_is_answered_before_the_next_arrives() {
    let work = Workspace::new();
    let mut child =
        work.command("summarize --clusters -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "{}", cluster("first", &ARTICLES)).unwrap();
    let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(records(&answer)[0]["id"], "first");
    assert!(child.wait().unwrap().success());
}

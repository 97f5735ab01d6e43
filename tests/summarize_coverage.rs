mod common;

use common::Workspace;
use serde_json::{Value, json};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpora/sample-cluster");

fn with_sample() -> Workspace {
    let work = Workspace::new();
    for entry in std::fs::read_dir(SAMPLE).unwrap().map(Result::unwrap) {
        work.write(&format!("story/{}", entry.file_name().display()), std::fs::read(entry.path()).unwrap());
    }
    work
}

fn summarize(options: &str, texts: &[&str]) -> String {
    let cluster = json!({ "documents": texts.iter().map(|text| json!({ "text": text })).collect::<Vec<_>>() });
    Workspace::new().ok(&format!("summarize --clusters - --format text {options}"), &cluster.to_string())
}

#[test]
fn the_default_shortens_sentences_and_says_which_words_it_kept() {
    let work = with_sample();
    assert_eq!(work.ok("summarize story", ""), work.ok("summarize story --method coverage --rewrite anchored", ""));
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    for method in ["coverage", "lsa", "centroid"] {
        let record: Value =
            serde_json::from_str(&work.ok(&format!("summarize story --method {method} --format json"), "")).unwrap();
        let sentences = record["sentences"].as_array().unwrap();
        assert!(sentences.iter().any(|sentence| sentence["kept"].as_array().unwrap().len() > 1), "{record}");
        for sentence in sentences {
            let source: Vec<char> = sentence["source"].as_str().unwrap().chars().collect();
            let spans: Vec<[usize; 2]> = serde_json::from_value(sentence["kept"].clone()).unwrap();
            let kept: String = spans.iter().flat_map(|&[start, end]| &source[start..end]).collect();
            assert_eq!(letters(&kept), letters(sentence["text"].as_str().unwrap()));
        }
    }
}

#[test]
fn a_surname_or_pronoun_comes_only_after_the_name() {
    let articles = ["Monday", "Tuesday", "Friday"].map(|day| {
        format!(
            "The old flood barrier belongs to Ida Voss and to nobody else in town, {day} papers show. \
             Voss opened the flood barrier at the height of the great storm. \
             Angry neighbours blame her for opening the flood barrier in the great storm."
        )
    });
    for words in [17, 25, 30, 60] {
        let summary = summarize(&format!("--words {words}"), &articles.each_ref().map(String::as_str));
        assert!(summary.lines().next().unwrap().contains("Ida Voss"), "{summary}");
    }
}

#[test]
fn a_name_loses_its_title_and_first_name_only_after_a_line_that_has_them() {
    let articles = ["Monday", "Tuesday", "Friday"].map(|day| {
        format!(
            "Prime Minister Selka Amundry opened the new flood barrier in Port Esk on {day}. \
             Prime Minister Selka Amundry promised more money for farmers in the northern valleys. \
             Crowds cheered Amundry. Critics booed Amundry."
        )
    });
    let summary = summarize("--words 19", &articles.each_ref().map(String::as_str));
    let (first, second) = summary.split_once('\n').unwrap();
    assert!(first.starts_with("Prime Minister Selka Amundry") && second.starts_with("Amundry"), "{summary}");
}

#[test]
fn a_fact_is_told_once() {
    let summary = summarize(
        "",
        &[
            "A ferry sank near Port Esk with forty people on board.",
            "Forty people were on a ferry that sank near Port Esk.",
            "Divers will begin to raise the wreck from the sea bed in June.",
        ],
    );
    assert_eq!((summary.matches("sank").count(), summary.matches("Divers").count()), (1, 1), "{summary}");
}

#[test]
fn a_query_steers_the_content() {
    let work = with_sample();
    assert!(!work.ok("summarize story --words 40", "").contains("sandbags"));
    assert!(work.ok("summarize story --words 40 --query sandbags", "").contains("sandbags"));
    let documents = ["1-storm", "2-warning", "3-cleanup", "4-inquiry"]
        .map(|name| json!({ "text": work.read(&format!("story/{name}.txt")) }));
    let cluster = json!({ "topic": "sandbags", "documents": documents }).to_string();
    assert!(work.ok("summarize --clusters - --words 40", &cluster).contains("sandbags"));
    assert!(!work.ok("summarize --clusters - --words 40 --no-query", &cluster).contains("sandbags"));
}

#[test]
fn a_query_that_matches_nothing_says_so_and_gives_the_general_summary() {
    let work = with_sample();
    for query in ["zebras", "the"] {
        let run = work.run(&format!("summarize story --query {query}"), "");
        assert!(run.success && run.stderr.contains("matches nothing"), "{}", run.stderr);
        assert_eq!(run.stdout, work.ok("summarize story", ""));
    }
}

#[test]
fn what_is_known_is_left_out_but_a_new_figure_is_news() {
    let work = Workspace::new();
    let old = "A ferry sank near Port Esk on Monday and 12 people drowned in the cold sea.";
    let divers = "Divers will begin to raise the wreck from the sea bed in June.";
    work.write("old.txt", old);
    assert_eq!(work.ok("summarize --known old.txt", &format!("{old} {divers}")), format!("{divers}\n"));
    assert!(work.ok("summarize --known old.txt", &old.replace("12", "15")).contains("15 people"));
    let run = work.run("summarize --known old.txt", old);
    assert!(run.success && run.stdout.is_empty() && run.stderr.contains("nothing that is not known"));
}

#[test]
fn learned_weights_favour_what_the_references_have() {
    let wanted = "Vets rescued eleven stranded goats from a barn near the town.";
    let text = format!("Heavy rain flooded the low roads of the valley all night. {wanted}");
    let set =
        format!("{}\n", json!({ "id": "flood", "documents": [{ "id": 7, "text": text }], "references": [wanted] }));
    let work = Workspace::new();
    work.ok("tune --clusters - --output learned.json --threads 1", &set);
    assert!(work.ok("summarize --words 11 --rewrite none", &text).starts_with("Heavy rain"));
    assert_eq!(work.ok("summarize --words 11 --rewrite none --weights learned.json", &text).trim_end(), wanted);
    assert_eq!(work.ok("tune --clusters - --output - --threads 3", &set), work.read("learned.json"));
}

#[test]
fn bad_settings_are_refused() {
    let work = with_sample();
    work.write("centroid.json", r#"{"centroid": {"lead": 1}}"#);
    work.fails("summarize story --weights centroid.json", "", &["centroid.json", "`coverage`"]);
    work.fails("summarize story --method lsa --query wall", "", &["--method coverage"]);
    work.fails("summarize story --known missing", "", &["missing"]);
}

#[test]
fn a_bare_stand_in_or_a_pronoun_after_a_plural_does_not_open_a_summary() {
    let openings = [
        "A firm that builds ferries in Port Esk has lost its largest customer.",
        "Workers at the yard in Port Esk fear for their jobs this winter.",
        "Nobody in Port Esk was surprised by the bad news from the yard.",
    ];
    for dangling in ["The company will close", "Polls show that he will close", "During this time, owners will close"] {
        let articles =
            openings.map(|lead| format!("{lead} {dangling} the old northern shipyard and sell all forty cranes."));
        let summary = summarize("--words 16 --rewrite none", &articles.each_ref().map(String::as_str));
        assert!(!summary.contains("cranes"), "{summary}");
    }
    let articles = openings
        .map(|lead| format!("{lead} Esk Marine will close the old northern shipyard and sell all forty cranes."));
    assert!(summarize("--words 16 --rewrite none", &articles.each_ref().map(String::as_str)).contains("cranes"));
}

#[test]
fn a_name_that_a_firm_shares_stays_whole() {
    let articles = |employer: &str| {
        ["Monday", "Tuesday", "Friday"].map(|day| {
            format!(
                "President Selka Amundry opened the new flood barrier in Port Esk on {day}. \
                 President Selka Amundry promised more money for farmers in the northern valleys. \
                 Crowds cheered Amundry. Critics booed Amundry. Shares of {employer} Inc fell."
            )
        })
    };
    let shortens = |employer: &str| {
        let articles = articles(employer);
        let summary = |words| summarize(&format!("--words {words}"), &articles.each_ref().map(String::as_str));
        (17..24).any(|words| summary(words).contains("\nAmundry promised"))
    };
    assert!(shortens("Tarn") && !shortens("Amundry"));
}

#[test]
fn a_spelled_figure_or_a_lost_denial_is_news() {
    let old = "The old bridge at Port Esk fell into the river on Tuesday and killed four people. \
               The builder denied that its repairs to the bridge were to blame for the collapse. \
               Insurers put the cost of a new bridge over the river at 40 million crowns.";
    let work = Workspace::new();
    work.write("old.txt", old);
    for (was, now) in [("four people", "nine people"), ("four people", "40 people"), ("denied", "admitted")] {
        let summary = work.ok("summarize --known old.txt", &old.replace(was, now));
        assert!(summary.contains(now) && !summary.contains("Insurers"), "{summary}");
    }
}

#[test]
fn one_article_opens_with_its_main_event_at_any_budget() {
    let article = "A road bridge over the River Esk collapsed on Tuesday, killing four people. \
                   The bridge, which was built in 1962, had been closed to lorries since January. \
                   Divers searched the river through the night for a missing cyclist. \
                   Local bakers handed out free bread to rescue workers at the town hall.";
    for words in 14..40 {
        assert!(summarize(&format!("--words {words}"), &[article]).starts_with("A road bridge"), "{words}");
    }
}

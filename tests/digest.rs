mod common;

use common::{Workspace, json};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

const FEED: &str = include_str!("../corpora/sample-feed.jsonl");

fn stories(work: &Workspace, flags: &str, feed: &str) -> Vec<Value> {
    work.ok(&format!("digest --format json {flags}"), feed).lines().map(json).collect()
}

/// The ids of each story, sorted.
fn groups(stories: &[Value]) -> Vec<String> {
    let group = |story: &Value| {
        let mut ids: Vec<_> = story["documents"].as_array().unwrap().iter().map(|id| id.as_str().unwrap()).collect();
        ids.sort_unstable();
        ids.join(" ")
    };
    stories.iter().map(group).collect()
}

fn feed_of(texts: &[&str]) -> String {
    texts.iter().zip('a'..).map(|(text, id)| format!("{}\n", json!({ "id": id, "text": text }))).collect()
}

#[test]
fn stories_come_largest_first_and_then_latest_first() {
    let stories = stories(&Workspace::new(), "--words 40", FEED);
    assert_eq!(groups(&stories), ["post-7 wire-1 wire-2 wire-3", "sport-1 sport-2", "money-1", "city-1"]);
    assert_eq!(stories[0]["reprints"], json!([{ "of": "wire-1", "documents": ["post-7"] }]));
    assert_eq!(stories[1]["headline"], "Voss, 17, wins national chess title");
    for story in &stories {
        assert!((10..=40).contains(&story["summary"].as_str().unwrap().split_whitespace().count()));
        for sentence in story["sentences"].as_array().unwrap() {
            assert!(story["documents"].as_array().unwrap().contains(&sentence["document"]));
        }
    }
}

#[test]
fn order_and_threads_change_nothing() {
    let work = Workspace::new();
    let twin = FEED.lines().next().unwrap().replace("wire-1", "twin");
    let mut lines: Vec<&str> = FEED.lines().chain([twin.as_str()]).collect();
    let expected = stories(&work, "--threads 1", &lines.join("\n"));
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for threads in 1..5 {
        lines.shuffle(&mut random);
        assert_eq!(stories(&work, &format!("--threads {threads}"), &lines.join("\n")), expected);
    }
}

#[test]
fn a_feed_about_one_story_is_one_story() {
    let work = Workspace::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/corpora/sample-cluster");
    let output = work.command("digest --format json").arg(folder).output().unwrap();
    assert_eq!(json(std::str::from_utf8(&output.stdout).unwrap())["documents"].as_array().unwrap().len(), 4);
}

#[test]
fn text_and_pages_have_the_same_stories() {
    let work = Workspace::new();
    let stories = stories(&work, "", FEED);
    let told = |at: usize, size: &str| {
        let [headline, summary] = ["headline", "summary"].map(|field| stories[at][field].as_str().unwrap());
        format!("{headline} ({size})\n{summary}\n")
    };
    assert_eq!(work.ok("digest --stories 2", FEED), [told(0, "4 articles"), told(1, "2 articles")].join("\n"));
    let page = work.ok("digest --format html", FEED);
    assert_eq!(page.matches("<section class=\"story\">").count(), 4);
    assert!(page.contains("3 articles and 1 reprint") && page.ends_with("</html>\n"));
}

#[test]
fn more_similarity_gives_narrower_stories_and_leaves_reprints_folded() {
    assert_eq!(groups(&stories(&Workspace::new(), "--similarity 0.9", FEED))[..2], ["post-7 wire-1", "wire-3"]);
}

#[test]
fn each_language_has_its_own_stories() {
    let feed = feed_of(&[
        "Der Damm bei Port Esk hat in der Nacht gehalten, obwohl das Hochwasser bis an den Rand des Dammes stieg.",
        "The dam at Port Esk held through the night, although the flood rose to the rim of the dam.",
        "Nach dem Hochwasser haben Ingenieure den Damm bei Port Esk geprüft und dabei keine Risse gefunden.",
        "埃斯克港的大坝在夜间经受住了洪水的考验。",
        "洪水退去以后，工程师检查了埃斯克港的大坝。",
        "十七岁的棋手赢得全国象棋冠军。",
    ]);
    let mut groups = groups(&stories(&Workspace::new(), "", &feed));
    groups.sort();
    assert_eq!(groups, ["a c", "b", "d e", "f"]);
}

#[test]
fn a_story_without_a_title_or_a_summary_still_has_a_headline() {
    let work = Workspace::new();
    let feed = feed_of(&["The dam at Port Esk held through the night."]);
    assert_eq!(stories(&work, "", &feed)[0]["headline"], "The dam at Port Esk held through the night.");
    let story = &stories(&work, "--words 1", &feed)[0];
    assert_eq!(story["headline"], "The dam at Port Esk held through the night.");
    assert!(story["summary"] == "" && story["problem"].as_str().unwrap().contains("no sentence fits"));
    assert_eq!(stories(&work, "", &feed_of(&["...", "the of and", "?"])).len(), 3);
}

#[test]
fn a_bad_record_is_named_and_the_rest_are_digested() {
    let work = Workspace::new();
    work.write("feed.jsonl", format!("{FEED}{{\"text\": \n"));
    let run = work.run("digest feed.jsonl --format json", "");
    assert!(!run.success && run.stderr.contains("feed.jsonl, line 9"), "{}", run.stderr);
    assert_eq!(run.stdout.lines().count(), 4);
    assert!(work.run("digest", &FEED.replace("2031-03-04T", "04/03/2031 ")).stderr.contains("8 unclear dates"));
    work.fails("digest", "", &["no articles"]);
    work.fails("digest missing.jsonl", "", &["missing.jsonl"]);
    work.fails("digest --similarity 0", FEED, &["similarity"]);
}

mod common;

use common::Workspace;
use serde_json::{Value, json};

/// A cluster whose reference is the sentence that matches the headline, which the generic weights do not choose.
fn cluster(place: &str) -> Value {
    let wanted = format!("Vets rescued eleven stranded goats from a barn near {place}.");
    let text = format!(
        "Heavy rain flooded the low roads of {place} on Monday. Heavy rain closed the low bridges of {place} on Sunday. {wanted}"
    );
    json!({ "id": place, "documents": [{ "title": "Vets rescue goats", "text": text }], "references": [wanted] })
}

fn set() -> String {
    ["Esk", "Tarn", "Kelmora"].map(|place| format!("{}\n", cluster(place))).concat()
}

#[test]
fn learns_the_feature_that_predicts_the_references() {
    let work = Workspace::new();
    work.write("generic.json", r#"{"centroid": {"centroid": 1, "lead": 1, "position": 1}}"#);
    let summary = |weights: &str| {
        let command = format!("summarize --clusters - --method centroid --words 10 --format text --weights {weights}");
        work.ok(&command, &cluster("Avenel").to_string())
    };
    assert!(summary("generic.json").starts_with("Heavy rain"));
    let run = work.run("tune --clusters - --method centroid --output learned.json --threads 1", &set());
    assert!(run.stderr.contains("ROUGE-2 1.0000 on its 3 training clusters"), "{}", run.stderr);
    assert!(summary("learned.json").starts_with("Vets rescued"));
    assert_eq!(
        work.ok("tune --clusters - --method centroid --output - --threads 3", &set()),
        work.read("learned.json")
    );
}

#[test]
fn refuses_what_it_cannot_learn_from_and_keeps_the_old_file() {
    let work = Workspace::new();
    work.write("weights.json", "old");
    work.write("set.jsonl", set() + r#"{"documents": [{"text": "Rain fell."}], "references": null}"#);
    work.fails("tune --clusters set.jsonl --output weights.json", "", &["set.jsonl, line 4", "no references"]);
    work.fails("tune --clusters - --output weights.json", "", &["no clusters"]);
    work.fails("tune --clusters set.jsonl --output set.jsonl", "", &["also an input"]);
    work.fails("tune --clusters set.jsonl --output weights.json --method mira", "", &["--method centroid"]);
    work.fails("tune --clusters set.jsonl", "", &["--output"]);
    work.fails("tune --model m --dev d --idf local", "", &["--idf"]);
    assert_eq!(work.read("weights.json"), "old");
}

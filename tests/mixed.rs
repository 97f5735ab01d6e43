//! Summaries outside English, and of clusters in several languages.

mod common;

use common::Workspace;
use serde_json::{Value, json};

const GOATS: &str = "Farmers moved their goats to the high pasture on Monday.";
const DAM: &str = "The old dam burst above the town on Sunday night.";
const SCHOOL: &str = "The village school will stay closed until the water falls.";

/// A German sentence and its stiff translation.
const GERMAN_DAM: [&str; 2] = [
    "Der alte Damm brach in der Nacht zum Sonntag über der Stadt.",
    "The old dam broke over the town in the night to Sunday.",
];
const GERMAN_SCHOOL: [&str; 2] = [
    "Die Schule des Dorfes bleibt wegen des Wassers weiter geschlossen.",
    "The school of the village stays further closed for the water.",
];
const GERMAN: &str = "Der alte Damm brach in der Nacht zum Sonntag über der Stadt. Die Feuerwehr erreichte die Häuser am \
                      alten Damm in der Nacht nicht. Am 4. Juni soll der alte Damm wieder stehen, sagte die Stadt.";

/// The English reports dwell on the goats and mention the dam once. Four German ones are all about the dam.
fn mixed() -> Vec<Value> {
    let mut documents = vec![
        json!({ "id": "a", "text": format!("{DAM} {GOATS}") }),
        json!({ "id": "b", "text": format!("{GOATS} {SCHOOL}") }),
        json!({ "id": "c", "text": "Inspectors counted eleven damaged barns along the lower valley road." }),
    ];
    for ending in ["Esk", "Tarn", "Lind", "Voss"] {
        let [text, translation] = GERMAN_DAM.map(|line| line.replace('.', &format!(" in {ending}.")));
        documents.push(json!({ "text": text, "translation": translation }));
    }
    documents
}

fn summarize(documents: &[Value], flags: &str) -> (Value, String) {
    let run = Workspace::new()
        .run(&format!("summarize --clusters - {flags}"), &json!({ "documents": documents }).to_string());
    (serde_json::from_str(&run.stdout).unwrap(), run.stderr)
}

#[test]
fn each_system_listens_to_its_own_documents_and_quotes_english_ones() {
    for method in ["lsa", "centroid"] {
        for (system, expected) in [("--mixed sys1", GOATS), ("--mixed sys2", DAM), ("--mixed sys3", DAM), ("", DAM)] {
            let (answer, notes) = summarize(&mixed(), &format!("--method {method} --rewrite none --words 12 {system}"));
            assert_eq!((answer["summary"].as_str(), notes.as_str()), (Some(expected), ""), "{method} {system}");
            assert_eq!(answer["sentences"][0]["document"], if expected == DAM { "a" } else { "b" });
        }
    }
}

#[test]
fn no_budget_or_wording_lets_a_translation_in() {
    for flags in ["--mixed combined", "--mixed sys2", "--mixed sys3", "--method lsa --rewrite free --cutoff 100"] {
        let (answer, _) = summarize(&mixed(), &format!("--words 500 {flags}"));
        let sentences = answer["sentences"].as_array().unwrap();
        assert!(!sentences.is_empty() && sentences.iter().all(|sentence| sentence["document"].is_string()), "{flags}");
    }
    assert!(summarize(&mixed(), "--words 3 --rewrite none").1.contains("--words 10"));
}

/// An English report, and a German one whose translation has its two lines the other way round.
fn with_crossed_translation() -> Workspace {
    let work = Workspace::new();
    work.write("story/a.txt", format!("{GOATS} {SCHOOL} {DAM}"));
    work.write("story/b.txt", [GERMAN_DAM[0], GERMAN_SCHOOL[0]].join("\n"));
    work.write("story/b.txt.translation", [GERMAN_SCHOOL[1], GERMAN_DAM[1]].join("\n"));
    work
}

#[test]
fn sys3_follows_the_table_or_else_aligns_in_order() {
    let work = with_crossed_translation();
    let command = "summarize story --mixed sys3 --method centroid --rewrite none --words 12";
    assert_eq!(work.ok(command, "").trim(), SCHOOL);
    work.write("story/b.txt.alignment", "\u{feff}0-1\r\n\r\n1-0\r\n");
    assert_eq!(work.ok(command, "").trim(), DAM);
    let text = |name: &str| work.read(&format!("story/{name}"));
    let foreign =
        json!({ "text": text("b.txt"), "translation": text("b.txt.translation"), "alignment": [[0, 1], [1, 0]] });
    let flags = "--mixed sys3 --method centroid --rewrite none --words 12";
    assert_eq!(summarize(&[foreign, json!({ "text": text("a.txt") })], flags).0["summary"], DAM);
}

#[test]
fn a_faulty_table_is_named() {
    let work = with_crossed_translation();
    work.write("story/b.txt.alignment", "0-0\n1:1\n");
    work.fails("summarize story", "", &["b.txt.alignment, line 2", "1:1"]);
    work.write("story/b.txt.alignment", "0-0 2-1");
    work.fails("summarize story", "", &["b.txt", "line 2 to line 1", "has 2 lines"]);
    work.fails("summarize story/b.txt story/b.txt.alignment", "", &["needs both", "b.txt.translation"]);
}

#[test]
fn a_system_says_what_it_lacks() {
    let alone = json!({ "text": "", "translation": GERMAN_DAM[1] });
    let (answer, notes) = summarize(std::slice::from_ref(&alone), "--mixed sys2 --rewrite none");
    assert!(answer["summary"] == GERMAN_DAM[1] && notes.contains("quotes the translations"));
    assert!(summarize(std::slice::from_ref(&alone), "--mixed sys1").1.contains("needs a document in English"));
    assert!(summarize(&[alone, json!({ "text": DAM })], "--mixed sys3").1.contains("needs the originals"));
    let (answer, notes) = summarize(&[json!({ "text": DAM })], "--mixed sys2 --rewrite none");
    assert!(answer["summary"] == DAM && notes.contains("no document has a translation"));
}

#[test]
fn without_translations_a_summary_has_one_language() {
    let [english, german] = [DAM, GERMAN].map(|text| json!({ "text": text }));
    let (answer, notes) = summarize(&[german.clone(), english.clone()], "--rewrite none");
    assert!(answer["summary"] == DAM && answer["sentences"][0]["document"] == 1);
    assert!(notes.contains("German documents without a translation are left out of the English summary"));
    let (answer, notes) = summarize(&[english, german.clone(), german.clone(), german], "--rewrite none");
    assert!(answer["summary"].as_str().unwrap().starts_with("Der alte Damm") && notes.contains("English documents"));
}

#[test]
fn text_is_rebuilt_only_by_a_model_of_its_language() {
    let work = Workspace::new();
    work.write("de.txt", GERMAN);
    work.write("en.txt", [DAM, GOATS].join(" "));
    work.ok("train de.txt --lang de --output de.model", "");
    for (flags, is_rebuilt) in [
        ("de.txt", false),
        ("de.txt --model de.model", true),
        ("de.txt --model de.model --lang nl", false),
        ("en.txt", true),
        ("en.txt --model de.model", false),
    ] {
        let run = work.run(&format!("summarize {flags} --method lsa --rewrite free --cutoff 100 --format json"), "");
        let first = &serde_json::from_str::<Value>(&run.stdout).unwrap()["sentences"][0];
        assert_eq!(
            (first["terms"].is_string(), run.stderr.contains("whole sentences")),
            (is_rebuilt, !is_rebuilt),
            "{flags}"
        );
        assert!(is_rebuilt || first["text"] == first["source"]);
    }
}

#[test]
fn a_documents_own_language_wins() {
    let notes = |lang: Value, flags: &str| {
        summarize(&[json!({ "text": DAM, "lang": lang })], &format!("--method lsa --rewrite free {flags}")).1
    };
    assert!(notes(json!("fr-CA"), "--lang en").contains("French"));
    for unknown in [json!(null), json!(""), json!("und"), json!("unknown")] {
        assert_eq!(notes(unknown, ""), "");
    }
}

#[test]
fn a_tsr_keeps_a_negation_at_the_end_of_its_clause() {
    let terms = Workspace::new().ok("tsr --method lsa --cutoff 30 --redundancy 1", GERMAN);
    assert!(terms.lines().any(|line| line.contains("Damm") && line.ends_with("nicht")), "{terms}");
    assert!(!terms.contains("Feuerwehr"), "{terms}");
}

#[test]
fn the_budget_counts_each_letter_of_a_script_without_spaces() {
    let text = "河水在夜里涨了三米，冲垮了旧的大坝。村民们把山羊赶到了高处的草地上。学校将一直关闭到河水退去。";
    let summary = Workspace::new().ok("summarize --words 30", text);
    assert!((12..=30).contains(&summary.chars().filter(|c| c.is_alphabetic()).count()), "{summary}");
    assert!(summary.lines().all(|line| line.ends_with('。') && text.contains(line)));
}

#[test]
fn thin_input_gives_a_summary_in_any_language() {
    let one = [
        "صمد السد.",
        "बांध खुला।",
        "DER DAMM BRACH IN DER NACHT, UND DIE STADT IST LEER.",
        "في من على.",
        "Et le de la, et les.",
        "的了。",
    ];
    for (text, method) in one.iter().flat_map(|text| [(text, "lsa"), (text, "centroid")]) {
        for copies in [1, 10] {
            let (answer, _) =
                summarize(&vec![json!({ "text": text }); copies], &format!("--method {method} --rewrite free"));
            assert_eq!(answer["summary"], *text);
        }
    }
    for system in ["combined", "sys1", "sys2", "sys3"] {
        let mut documents =
            vec![json!({ "date": "2031-01-01", "text": "في من على.", "translation": "Of the." }); 10];
        documents.push(json!({ "date": "2031-01-02", "text": "Of the." }));
        assert_eq!(
            summarize(&documents, &format!("--mixed {system} --rewrite none")).0["sentences"][0]["document"],
            10
        );
    }
}

//! What the pages hold. `tests/browser` tries how they work.

mod common;

use common::{json, trained};
use unstem::input::Document;
use unstem::model::Model;
use unstem::report::SummaryPage;
use unstem::summarize::{Focus, Method, Rewrite, Settings, Summarizer};

fn page_of(documents: &[Document], show: fn(&SummaryPage) -> String) -> String {
    let (model, settings) = (Model::builtin().unwrap(), Settings::default());
    let summary = Summarizer::new(&model, &settings).summarize(documents, Rewrite::None).unwrap();
    show(&SummaryPage::new(&summary, documents))
}

#[test]
fn a_sentence_is_found_in_its_own_document_when_ids_repeat() {
    let texts = ["The dam at Port Esk held through the night.", "Engineers will inspect the dam on Tuesday."];
    let documents = texts.map(|text| Document { id: Some("same".into()), ..Document::new(text) });
    let page = page_of(&documents, |page| page.html());
    assert_eq!(page.matches("<article ").count(), 2);
    assert!(texts.iter().all(|text| page.contains(&format!("\">{text}</span></p>"))));
}

#[test]
fn a_quoted_translation_is_shown_as_one() {
    let translation = Some("The dam at Port Esk held through the night.".into());
    let document = Document { translation, lang: Some("de".into()), ..Document::new("Der Damm hat gehalten.") };
    let page = page_of(&[document], |page| page.html());
    assert!(page.contains("<span>translation</span>") && page.contains("<span data-place=\"0\">The dam at"));
}

#[test]
fn a_framed_page_is_one_sandboxed_element() {
    let frame =
        page_of(&[Document::new("The sign said \"></iframe><b>keep out</b> at the dam.")], |page| page.framed());
    assert!(frame.starts_with("<iframe ") && frame.contains(" sandbox=\"allow-scripts\" "));
    assert_eq!(frame.matches('<').count(), 2);
}

#[test]
fn trying_other_cutoffs_leaves_the_summarizer_as_it_was() {
    let documents = [Document::new(include_str!("../corpora/sample-cluster/1-storm.txt"))];
    let (model, settings) = (Model::builtin().unwrap(), Settings { method: Method::Lsa, ..Settings::default() });
    let mut summarizer = Summarizer::new(&model, &settings);
    let cutoffs = summarizer.cutoffs(Focus::default(), &documents, Rewrite::Anchored).unwrap();
    assert_eq!(cutoffs.steps[cutoffs.chosen].tsr, summarizer.tsr(&documents).unwrap());
    assert_eq!(cutoffs.steps.last().unwrap().terms, cutoffs.terms.len());
    assert!(cutoffs.terms.is_sorted_by(|a, b| a.salience as f32 >= b.salience as f32));
}

#[test]
fn a_report_tells_what_tuning_told_and_leaves_the_model_the_same() {
    let work = trained();
    work.ok("tune --model m --dev dev.txt --output plain", "");
    let run = work.run("tune --model m --dev dev.txt --output tuned --report r.html", "");
    assert!(run.success && work.bytes("plain") == work.bytes("tuned"));
    let page = work.read("r.html");
    let rounds: Vec<&str> = run.stderr.lines().filter_map(|line| line.strip_prefix("stems: round ")).collect();
    assert!(!rounds.is_empty() && rounds.iter().all(|round| page.contains(&format!("<title>Round {round}</title>"))));
    let weights = &json(&work.ok("model inspect tuned --format json", ""))["weights"]["stems"];
    for (feature, weight) in weights.as_object().unwrap() {
        let row = page.split(&format!("<th scope=\"row\">{feature}</th>")).nth(1).unwrap().split("</tr>").next();
        assert!(row.unwrap().contains(&format!("<b>{:.2}</b>", weight.as_f64().unwrap() as f32)), "{feature}");
    }
    assert!(page.contains(&format!("The file: {:.1} kB", work.bytes("tuned").len() as f64 / 1e3)));
    assert_eq!(page.matches("class=\"original\"").count(), 20);
}

#[test]
fn a_report_says_where_its_samples_come_from() {
    let work = trained();
    let report = |flags: &str| work.ok(&format!("train news.txt --features basic --output n --report - {flags}"), "");
    let (tuned, untuned) = (report(""), report("--no-tune"));
    assert!(tuned.contains("<svg") && tuned.contains("through the dev set") && !tuned.contains(" .</mark>"));
    assert!(untuned.contains("was not tuned") && untuned.contains("20 sentences from the training text"));
}

#[test]
fn a_report_that_would_do_harm_or_fail_is_refused_before_any_work() {
    let work = trained();
    work.write("folder/other", "");
    let before = ["news.txt", "dev.txt", "m"].map(|name| work.bytes(name));
    for command in ["train news.txt --dev dev.txt --base m --output new", "tune --model m --dev dev.txt --output new"] {
        for report in ["dev.txt", "./m", "new", "folder/../new", "missing/r.html", "folder"] {
            let run = work.run(&format!("{command} --report {report}"), "");
            assert!(!run.success && run.stderr.contains(report) && run.stderr.lines().count() == 1, "{}", run.stderr);
        }
    }
    work.fails("train news.txt --output new --report news.txt", "", &["also an input"]);
    work.fails("tune --model m --dev dev.txt --report m", "", &["report and the model"]);
    work.fails("tune --clusters set --output weights --report r.html", "", &["--report"]);
    assert!(!work.path("new").exists() && before == ["news.txt", "dev.txt", "m"].map(|name| work.bytes(name)));
}

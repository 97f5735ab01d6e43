mod common;
use std::io::Write;

use common::news::news;
use common::{Workspace, json, trained};

const STEMS: &str = "mcdonald ha doubl price 12 site mondai\nu.s. envoi vote sale mill 7 site march\n";
const SENTENCES: &str = "McDonald's has doubled its prices at 12 sites on Monday.\nThe U.S. envoy voted on the sale of the mill at 7 sites in March.\n";

#[test]
fn a_trained_model_writes_sentences_with_their_capitals() {
    assert_eq!(trained().ok("decode --model m", STEMS), SENTENCES);
}

#[test]
fn a_full_model_is_the_same_for_any_threads_and_learns_its_corpus() {
    let work = Workspace::new();
    work.write("news.txt", news(600, 1));
    work.ok("train news.txt --output one --threads 1", "");
    work.ok("train news.txt --output three --threads 3", "");
    assert!(work.bytes("one") == work.bytes("three"));
    assert_eq!(work.ok("decode --model one", STEMS), SENTENCES);
    let confidence = |line| json(&work.ok("decode --model one --format json", line))["confidence"].as_f64().unwrap();
    assert!(
        confidence("council agre plan tunnel 9 site storm") > 1.2 * confidence("storm 9 council site agre tunnel plan")
    );
}

#[test]
fn the_model_depends_on_the_text_and_not_on_how_it_is_stored() {
    let work = trained();
    let text = work.read("news.txt");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(text.as_bytes()).unwrap();
    work.write("gzip", gzip.finish().unwrap());
    work.write("zstd", zstd::encode_all(text.as_bytes(), 0).unwrap());
    work.write("windows", format!("\u{feff}{}", text.replace('\n', "\r\n").replace('\'', "’")));
    work.write("reversed", text.trim_end().rsplit("\n\n").collect::<Vec<_>>().join("\n\n"));
    for (at, document) in text.split_terminator("\n\n").enumerate() {
        work.write(&format!("prose/{at}.txt"), document.replace('\n', " ").replace(" at ", "\nat "));
    }
    for corpus in ["gzip", "zstd", "windows", "reversed", "prose", "-"] {
        work.ok(&format!("train {corpus} --features basic --no-tune --output other"), &text);
        assert!(work.bytes("m") == work.bytes("other"), "{corpus}");
    }
}

#[test]
fn given_pairs_train_the_same_language_model_and_invent_no_content() {
    let work = trained();
    work.ok("pairs news.txt --source s --target t", "");
    work.ok("train --source s --target t --features basic --no-tune --output given", "");
    assert_eq!(work.ok("decode --model given", STEMS).to_lowercase(), SENTENCES.to_lowercase());
    assert!(work.ok("model export m --arpa -", "") == work.ok("model export given --arpa -", ""));

    work.write("thinned", work.read("s").replace(" site", ""));
    work.ok("train --source thinned --target t --features basic --no-tune --output given", "");
    assert!(!work.ok("decode --model given", "nato ha doubl price 12 mondai").contains("site"));
}

#[test]
fn held_out_documents_and_their_reprints_stay_out_of_training() {
    let work = Workspace::new();
    let document =
        |at: usize| (0..10).map(|line| format!("Report r{at}x{line} was filed.\n")).collect::<String>() + "\n";
    let once: String = (0..30).map(document).collect();
    work.write("news.txt", once.clone() + &once.to_uppercase());
    let run = work.run("train news.txt --features basic --output m", "");
    assert!(run.stderr.contains("held out 60 sentences in 6 documents for tuning, and left out 60"), "{}", run.stderr);
    let model = json(&work.ok("model inspect m --format json", ""));
    assert_eq!((&model["corpus"]["sentences"], &model["words"]), (&480.into(), &(240 + 4).into()));
}

#[test]
fn tiny_and_repeated_corpora_train_at_every_order() {
    let work = Workspace::new();
    let four = "The dam opened.\nRain fell on the town.\nThe town cheered.\nA boat sank.\n";
    for (order, corpus) in (2..=7).zip([
        four.into(),
        four.repeat(2),
        four.repeat(80),
        "Dam".into(),
        "Of the.".into(),
        news(30, 1).repeat(2),
    ]) {
        let run = work.run(
            &format!("train --order {order} --features {} --output m", if order == 4 { "basic" } else { "full" }),
            &corpus,
        );
        assert!(run.success && run.stderr.matches("fixed discounts").count() == 1, "{}", run.stderr);
        assert!(work.ok("decode --model m", "dam").to_lowercase().contains("dam"));
    }
    assert!(work.run("train --features basic --output m", &four.repeat(2)).stderr.contains("4 are duplicates"));
}

#[test]
fn adapting_learns_a_domain_and_keeps_what_the_base_knew() {
    let work = trained();
    let dam = |at: usize| format!("Engineers at the Quorle dam opened {at} of the sluices.\n");
    work.write("dams.txt", (0..400).map(dam).collect::<String>());
    work.write("both.txt", dam(77) + &news(1, 5));
    work.ok("train dams.txt --base m --dev both.txt --output adapted", "");
    let output = work.ok("decode --model adapted", &format!("{STEMS}engin quorl dam open 7 sluic"));
    assert_eq!(output, format!("{SENTENCES}{}", dam(7)));

    work.ok("train dams.txt --base built-in --no-tune --output adapted", "");
    assert_eq!(work.ok("decode --model adapted", "engin quorl dam open 7 sluic"), dam(7));
}

#[test]
fn a_size_limit_is_kept() {
    let work = trained();
    let limit = work.bytes("m").len() * 2 / 3;
    work.ok(&format!("train news.txt --features basic --max-size {limit} --output small"), "");
    assert!(work.bytes("small").len() <= limit);
    assert_eq!(work.ok("decode --model small", STEMS), SENTENCES);
    work.fails("train news.txt --features basic --max-size 1K --output small", "", &["size limit"]);
}

#[test]
fn a_failed_run_says_why_and_leaves_the_old_model() {
    let work = trained();
    let before = work.bytes("m");
    work.write("s", "one\ntwo\nthree\n");
    work.write("t", "One.\nTwo.\n");
    work.write("other", "Red.\nGreen.\nBlue.\n");
    work.write("latin1", b"Fine.\nCaf\xe9.\n");
    work.fails("train --output m", " \n\n", &["empty"]);
    work.fails("train --source s --target t --output m", "", &["s has 3 lines", "t has 2"]);
    work.fails("train --source s --target other --output m", "", &["pair up"]);
    work.fails("train news.txt dev.txt latin1 --output m", "", &["latin1, line 2", "old file stays"]);
    work.fails("train missing --output m", "", &["missing"]);
    work.fails("train news.txt --dev - --output m", "", &["dev set is empty"]);
    work.fails("train news.txt --output news.txt", "", &["also an input"]);
    work.fails("tune --model m --source s --target t", "", &["3 lines", "has 2"]);
    assert!(work.bytes("m") == before);
}

#[test]
fn an_interrupted_run_leaves_the_old_model() {
    use std::io::BufRead;
    use std::process::Stdio;
    let work = trained();
    let before = work.bytes("m");
    let mut child = work.command("train --output m").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Its first message comes after it has opened its output, and it then waits for input.
    std::io::BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(work.bytes("m") == before);
}

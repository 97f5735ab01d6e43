mod common;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{Workspace, json, trained};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use unstem::decode::{Decoder, Reading, Settings};
use unstem::model::Model;
use unstem::text::{fold, meaning, tokens};

const WORDS: &str = "The minister Ministers said not never was were has profits doubled 4,000.5 $3 10% Zorblax iPhone \
                     McDonald's U.S. one-on-one didn't agreed is used one killing police 2004 Oslo-based if up US";

fn random_lines(seed: u64) -> Vec<String> {
    let (words, mut random) = (WORDS.split(' ').collect::<Vec<_>>(), rand_chacha::ChaCha8Rng::seed_from_u64(seed));
    let mut line =
        || (0..random.random_range(1..14)).map(|_| *words.choose(&mut random).unwrap()).collect::<Vec<_>>().join(" ");
    (0..150).map(|_| line()).collect()
}

#[test]
fn the_output_has_each_term_once_and_no_other_and_closes_what_it_opens() {
    let model = Model::builtin().unwrap();
    for distortion_limit in [0, 4] {
        let mut decoder = Decoder::new(&model, Settings { distortion_limit, ..Settings::default() });
        for line in random_lines(1) {
            let mut terms: Vec<String> = model.analyzer().terms(&line).collect();
            let text = decoder.decode(&terms.join(" "), Some(Reading::Stems)).unwrap().text;
            let mut found: Vec<String> = model.analyzer().terms(&text).collect();
            if distortion_limit > 0 {
                terms.sort();
                found.sort();
            }
            assert_eq!(found, terms, "{text}");
            assert!(
                text.matches('"').count().is_multiple_of(2) && text.matches('(').count() == text.matches(')').count(),
                "{text}"
            );
        }
    }
}

#[test]
fn typed_words_are_all_kept_and_nothing_that_changes_a_claim_is_added() {
    let model = Model::builtin().unwrap();
    let mut decoder = Decoder::new(&model, Settings::default());
    for line in random_lines(2) {
        let text = decoder.decode(&line, Some(Reading::Words)).unwrap().text;
        let mut typed = tokens(&line).map(|token| fold(token.text)).peekable();
        for word in tokens(&text).map(|token| fold(token.text)) {
            if typed.next_if_eq(&word).is_none() {
                assert!(
                    !model.analyzer().is_content(&word) && meaning(&word).is_none() && word != "\"",
                    "{line}: {text}"
                );
            }
        }
        assert_eq!(typed.next(), None, "{line}: {text}");
    }
}

#[test]
fn unknown_names_numbers_and_symbols_survive() {
    let work = Workspace::new();
    for odd in [
        "Zorblax",
        "xq7-9",
        "31,415.92",
        "|||",
        "<s>",
        "</s>",
        "<unk>",
        "[tag]",
        "C++",
        "a@b.example",
        "-5",
        "☂",
        "Łódź",
    ] {
        for reading in ["stems", "words"] {
            let text = work.ok(&format!("decode --input {reading}"), &format!("report {odd} cost"));
            assert!(text.contains(odd), "{odd} as {reading}: {text}");
        }
    }
}

#[test]
fn stems_and_words_are_told_apart_and_stems_are_not_stemmed_again() {
    let work = Workspace::new();
    let (stems, words) = ("union agre cut price\nplan i us\n", "unions agreed cut prices\nPolice US\n");
    assert_eq!(work.ok("decode", stems), work.ok("decode --input stems", stems));
    assert_eq!(work.ok("decode", words), work.ok("decode --input words", words));
    assert!(work.ok("decode", stems).contains("agree"));
}

#[test]
fn unseen_stems_become_real_words() {
    assert!(trained().ok("decode --model m", "council ha doubl univers oslo-bas").contains("niversity"));
    let text = Workspace::new().ok("decode", "compani zorblax-bas wa glorbificationalis");
    assert!(text.contains("zorblax-based") && text.contains("glorbificationalise"), "{text}");
}

#[test]
fn typed_spacing_survives_and_stray_stems_and_marks_are_understood() {
    let work = Workspace::new();
    for typed in [" .25", "C# ", "5\" ", "1 000", " .NET"] {
        let text = work.ok("decode --input words", &format!("Shares fell {typed} points"));
        assert!(text.contains(typed), "{text}");
    }
    assert!(work.ok("decode", "Tony Blair visit Iraq mondai").contains("Monday"));
    let text = work.ok("decode --input stems", "minist resign, polic sai");
    assert!(text.contains("resign") && text.matches(',').count() == 1, "{text}");
}

#[test]
fn a_negation_is_not_invented_even_if_it_is_a_stop_word() {
    let work = Workspace::new();
    work.write("stop.txt", "the not");
    work.ok("train --stopwords stop.txt --features basic --output m", &"The minister did not resign.\n".repeat(9));
    assert_eq!(work.ok("decode --model m", "minist did resign"), "The minister did resign.\n");
}

#[test]
fn keywords_in_any_order() {
    let text = Workspace::new().ok("decode --distortion-limit 3", "minister prime resign monday");
    assert!(
        text.to_lowercase().contains("prime minister") && text.contains("Monday") && !text.contains("resignation"),
        "{text}"
    );
    let text = Workspace::new().ok("decode --distortion-limit 3", "police did not say Smith lied");
    assert!(text.contains("did not say"), "{text}");
}

#[test]
fn each_line_gets_a_line_whatever_the_threads() {
    let work = Workspace::new();
    let input = format!("\n{}\n \n", random_lines(3).join("\n"));
    let output = work.ok("decode --threads 1", &input);
    assert_eq!(output, work.ok("decode --threads 3", &input));
    assert!(output.lines().map(str::is_empty).eq(input.lines().map(|line| line.trim().is_empty())));
}

#[test]
fn an_nbest_list_is_distinct_ordered_and_adds_up() {
    let work = Workspace::new();
    let weights = &json(&work.ok("model inspect --format json", ""))["weights"]["stems"];
    let answer = json(&work.ok("decode --nbest 8 --format json", r#"{"id": "a7", "terms": "bank rais rate zorblax"}"#));
    let list = answer["nbest"].as_array().unwrap();
    assert_eq!((&answer["id"], list.len(), &list[0]["text"]), (&"a7".into(), 8, &answer["text"]));
    for (at, entry) in list.iter().enumerate() {
        let features = entry["features"].as_object().unwrap();
        let sum: f64 =
            features.iter().map(|(name, value)| value.as_f64().unwrap() * weights[name].as_f64().unwrap()).sum();
        assert!((sum - entry["score"].as_f64().unwrap()).abs() < 1e-2);
        assert!(list[..at].iter().all(|earlier| earlier["text"] != entry["text"] && earlier["score"].as_f64() >= entry["score"].as_f64()));
    }
    let moses = work.ok("decode --nbest 8", "bank rais rate zorblax");
    assert!(
        moses.starts_with(&format!("0 ||| {} ||| lm= ", answer["text"].as_str().unwrap()))
            && moses.lines().count() == 8
    );
}

#[test]
fn json_says_where_each_word_came_from() {
    let answer = json(&trained().ok("decode --model m --format json", "nato ha doubl price"));
    let words = answer["words"]
        .as_array()
        .unwrap()
        .iter()
        .map(|word| format!("{}/{}", word["text"].as_str().unwrap(), word["origin"].as_str().unwrap()));
    assert_eq!(
        words.take(5).collect::<Vec<_>>(),
        ["NATO/kept", "has/inflected", "doubled/inflected", "its/inserted", "prices/inflected"]
    );
}

#[test]
fn a_bad_line_is_named() {
    let work = Workspace::new();
    work.fails("decode", "fine\n{\"id\": 1}\n", &["line 2", "terms"]);
    work.fails("decode", &"a ".repeat(20_001), &["line 1", "limit"]);
}

#[test]
fn answers_while_the_input_is_open_and_ends_quietly_when_the_output_closes() {
    let work = Workspace::new();
    let mut child =
        work.command("decode").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, expected) in [("", ""), ("price rose", "rose")] {
        writeln!(input, "{line}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(expected));
    }
    drop(output);
    writeln!(input, "price fell").unwrap();
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

mod common;
use std::collections::BTreeMap;

use common::{Workspace, json, trained};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unstem::decode::{Decoder, Settings};
use unstem::eval::Perplexity;
use unstem::input::Source;
use unstem::model::Model;

/// `b c` is missing although `a b c` needs it, as in files pruned by SRILM.
const ARPA: &str = "\\data\\\nngram 1=6\nngram 2=2\nngram 3=1\n\n\\1-grams:\n-2\t<unk>\n-99\t<s>\t-0.5\n-1\t</s>\n\
                    -0.7\ta\t-0.25\n-0.8\tb\t-0.125\n-0.9\tc\n\n\\2-grams:\n-0.3\t<s> a\t-0.1\n-0.4\ta b\t-0.2\n\n\
                    \\3-grams:\n-0.05\ta b c\n\n\\end\\\n";

fn log10(work: &Workspace, model: &str, text: &str) -> f64 {
    json(&work.ok(&format!("eval perplexity --model {model} --format json"), text))["log10_probability"]
        .as_f64()
        .unwrap()
}

#[test]
fn an_imported_arpa_file_scores_as_worked_out_on_paper() {
    let work = trained();
    for arpa in [ARPA.into(), ARPA.replace('\t', "  ").replace("\n\n", "\n").replace('\n', "\r\n")] {
        work.ok("model import --model m --arpa - --output imported", &arpa);
        for (text, expected) in
            [("a b c", -0.3 - (0.1 + 0.4) - 0.05 - 1.0), ("b c council", -(0.5 + 0.8) - (0.125 + 0.9) - 2.0 - 1.0)]
        {
            assert!((log10(&work, "imported", text) - expected).abs() < 1e-4, "{text}");
        }
    }
}

#[test]
fn a_bad_arpa_file_is_refused_with_its_line() {
    let work = trained();
    let refuses =
        |arpa: &str, expected: &[&str]| work.fails("model import --model m --arpa - --output x", arpa, expected);
    refuses(&ARPA.replace("-0.8\tb", "oops\tb"), &["line 11", "oops"]);
    refuses(&ARPA.replace("ngram 2=2", "ngram 2=3"), &["line 18", "found 2 2-grams"]);
    refuses(&ARPA.replace("a b c", "a b d"), &["line 19", "\"d\""]);
    refuses(&ARPA.replace("\\end\\", ""), &["cut short"]);
    refuses("Just text.", &["not an ARPA file"]);
    assert!(!work.path("x").exists());
}

#[test]
fn agrees_with_kenlm() {
    // KenLM's `lmplz -o 3 --discount_fallback` and `query` give this total for the same tokens.
    let work = trained();
    work.ok("train news.txt --features basic --no-tune --order 3 --output m", "");
    assert!((log10(&work, "m", &work.read("dev.txt")) / -452.2414 - 1.0).abs() < 1e-4);
}

#[test]
fn exported_tables_come_back() {
    let work = trained();
    work.ok("model export m --arpa lm --phrase-table table.gz", "");
    assert!(work.bytes("table.gz").starts_with(&[0x1f, 0x8b]));
    work.ok("model import --model m --arpa lm --phrase-table table.gz --output again", "");
    assert!(work.ok("model export again --arpa -", "") == work.read("lm"));
    assert_eq!(log10(&work, "again", &work.read("dev.txt")), log10(&work, "m", &work.read("dev.txt")));
    assert_eq!(
        work.ok("decode --model again", "council vote sale mill"),
        "The council voted on the sale of the mill.\n"
    );
}

#[test]
fn a_moses_table_may_have_long_sources_empty_targets_and_escapes() {
    let work = trained();
    let table = "big appl ||| new york &apos;s &#124; ||| 1 1 1 1 ||| 0-0 ||| 1 1 1\num |||  ||| 1 1 1 1\n";
    work.ok("model import --model m --phrase-table - --output moses", table);
    assert_eq!(work.ok("decode --model moses --input stems", "um big appl"), "New york's |.\n");
    assert!(
        work.ok("model export moses --phrase-table -", "").starts_with("big appl ||| new york 's &#124; ||| 1 1 1 1\n")
    );
    work.fails(
        "model import --model m --phrase-table - --output x",
        "a ||| b ||| 1 1 1 1\nc ||| d ||| 1\n",
        &["line 2"],
    );
}

#[test]
fn truncated_foreign_and_newer_files_are_told_apart() {
    let work = trained();
    let whole = work.bytes("m");
    let mut newer = whole.clone();
    newer[8] += 1;
    for (bytes, expected) in [
        (&whole[..whole.len() - 1], "truncated"),
        (&whole[..11], "truncated"),
        (b"Plain text", "not an unstem model"),
        (&newer, "newer"),
    ] {
        work.write("bad", bytes);
        work.fails("decode --model bad", "dam", &["bad", expected]);
    }
}

#[test]
fn a_changed_byte_fails_verification_and_never_changes_the_output() {
    let work = trained();
    let whole = work.bytes("m");
    let decode = |model: &Model| Decoder::new(model, Settings::default()).decode("nato ha doubl price 12 site", None);
    let expected = decode(&Model::open(&work.path("m")).unwrap()).unwrap();
    for at in (0..40).chain((40..whole.len()).step_by(whole.len() / 200)).chain([whole.len() - 1]) {
        let mut damaged = whole.clone();
        damaged[at] ^= 1 << (at % 8);
        work.write("damaged", damaged);
        if let Ok(model) = Model::open(&work.path("damaged")) {
            assert!(decode(&model).ok().is_none_or(|rebuilt| rebuilt == expected), "byte {at}");
            assert!(model.verify().is_err() && model.write(&mut Vec::new()).is_err(), "byte {at}");
        }
    }
}

#[test]
fn the_built_in_model_is_sound_and_small() {
    Model::builtin().unwrap().verify().unwrap();
    assert!(std::fs::metadata(concat!(env!("CARGO_MANIFEST_DIR"), "/models/en.model")).unwrap().len() <= 8_000_000);
}

#[test]
fn an_arpa_file_with_any_ngrams_missing_scores_as_backing_off_is_defined() {
    const WORDS: [&str; 4] = ["a", "b", "c", "</s>"];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut grams = BTreeMap::from(WORDS.map(|word| (vec![word], [-1.0, -0.5])));
    for length in (0..60).map(|at| 2 + at % 4) {
        let words = (1..=length).map(|at| WORDS[random.random_range(0..3 + usize::from(at == length))]).collect();
        grams.insert(words, [0; 2].map(|_| f64::from(random.random_range(-32..0)) / 16.0));
    }
    let level = |length: usize| grams.iter().rev().filter(move |(words, _)| words.len() == length);
    let mut arpa = String::from("\\data\\\n");
    arpa.extend((1..=5).map(|length| format!("ngram {length}={}\n", level(length).count())));
    for length in 1..=5 {
        arpa += &format!("\\{length}-grams:\n");
        arpa.extend(level(length).map(|(words, [own, backoff])| format!("{own} {} {backoff}\n", words.join(" "))));
    }
    let mut source = Source::new("holes.arpa", std::io::Cursor::new(arpa + "\\end\\\n")).unwrap();
    let model = Model::builtin().unwrap().import_arpa(&mut source).unwrap();
    model.verify().unwrap();
    for _ in 0..200 {
        let words: Vec<&str> = (0..7).map(|_| WORDS[random.random_range(0..3)]).chain(["</s>"]).collect();
        let backed_off = |end: usize| {
            let start = (end.saturating_sub(4)..=end).find(|&start| grams.contains_key(&words[start..=end])).unwrap();
            let contexts = (end.saturating_sub(4)..start).filter_map(|start| grams.get(&words[start..end]));
            grams[&words[start..=end]][0] + contexts.map(|[_, backoff]| backoff).sum::<f64>()
        };
        let found = Perplexity::new(&model, true).likelihood([words[..7].join(" ").as_str()].into_iter()).unwrap();
        assert!((found.log10 - (0..words.len()).map(backed_off).sum::<f64>()).abs() < 1e-3, "{words:?}");
    }
}

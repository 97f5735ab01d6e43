//! Count files, and training within a limit of memory.
mod common;

use common::Workspace;
use common::news::news;
use unstem::input::Layout;
use unstem::train::{Dev, FeatureSet, Text, Training, train};

/// Three shards, of which the last reprints part of the first.
fn shards() -> Workspace {
    let work = Workspace::new();
    let shards = [news(300, 1), news(200, 2), news(100, 1)];
    work.write("all.txt", shards.join("\n"));
    for (name, text) in ["a", "b", "c"].iter().zip(shards) {
        work.write(&format!("{name}.txt"), text);
        work.ok(&format!("count {name}.txt --output {name}"), "");
    }
    work
}

#[test]
fn counts_add_up_to_the_model_of_all_the_text() {
    let work = shards();
    work.ok("count --counts c a --output ca", "");
    work.ok("train all.txt --features basic --output whole", "");
    for parts in ["--counts a b c", "--counts b ca", "b.txt --counts ca"] {
        work.ok(&format!("train {parts} --features basic --output parts"), "");
        assert!(work.bytes("whole") == work.bytes("parts"), "{parts}");
    }
    work.ok("train all.txt --no-tune --output whole", "");
    work.ok("train --counts b ca --no-tune --output parts", "");
    assert!(work.bytes("whole") == work.bytes("parts"));
}

#[test]
fn the_order_of_shards_does_not_choose_among_reprints() {
    let work = Workspace::new();
    work.write("a", news(300, 1));
    work.write("b", news(300, 1).replace(" at ", ", at "));
    work.ok("train a b --features basic --output ab", "");
    work.ok("train b a --features basic --output ba", "");
    assert!(work.bytes("ab") == work.bytes("ba"));
}

#[test]
fn slips_that_would_lose_or_double_text_are_refused() {
    let work = shards();
    let before = work.bytes("a");
    work.write("folder/b", work.bytes("b"));
    work.fails("count --output a", "", &["empty"]);
    work.fails("train --counts a ./a --output m", "", &["given twice"]);
    work.fails("count a.txt --counts folder --output folder/all", "", &["put it elsewhere"]);
    work.fails("count b c --output a", "", &["b is a count file", "--counts"]);
    assert!(work.run("count --counts b --output copy", "Piped text.").stderr.contains("only if `-` is given"));
    assert!(work.bytes("a") == before);
}

#[test]
fn counts_keep_their_text_settings_and_others_are_refused_by_name() {
    let work = shards();
    work.write("stops", "the\nof\n");
    work.ok("count a.txt --stopwords stops --output own-stops", "");
    work.ok("count a.txt --lang de --output german", "");
    work.fails("train --counts a own-stops --output m", "", &["own-stops was counted with another stop list"]);
    work.fails("count --counts a german --output m", "", &["german was counted with the language"]);
    work.fails("train --counts a --lang de --output m", "", &["a was counted with the language"]);
    work.ok("train --counts own-stops --features basic --no-tune --output m", "");
    assert!(work.ok("model inspect m", "").contains("stopwords: 2\n"));
}

#[test]
fn a_damaged_newer_or_foreign_count_file_is_refused() {
    let work = shards();
    let whole = work.bytes("a");
    for at in (0..whole.len()).step_by(whole.len() / 20) {
        let mut damaged = whole.clone();
        damaged[at] ^= 4;
        work.write("bad", damaged);
        work.fails("train --counts b bad --output m", "", &["bad is"]);
    }
    work.write("short", &whole[..whole.len() / 2]);
    work.fails("train --counts short --output m", "", &["short is truncated"]);
    work.write("newer", [&whole[..8], &[99], &whole[9..]].concat());
    work.fails("train --counts newer --output m", "", &["newer than this program"]);
    work.fails("train --counts a.txt --output m", "", &["a.txt is not a count file"]);
    work.fails("decode --model a", "", &["a is a count file"]);
    work.fails("count b.txt --counts a --output a", "", &["also an input"]);
    assert!(!work.path("m").exists());
}

#[test]
fn a_memory_limit_changes_no_byte_and_leaves_no_file() {
    let work = Workspace::new();
    work.write("news.txt", news(12_000, 1));
    work.write("small.txt", news(200, 1));
    std::fs::create_dir(work.path("spill")).unwrap();
    let basic = ["--order 5", "--order 7", "--max-size 200K"].map(|flag| format!("news.txt --features basic {flag}"));
    for flags in basic.iter().map(String::as_str).chain(["small.txt", "small.txt --base built-in"]) {
        work.ok(&format!("train {flags} --no-tune --output free --threads 1"), "");
        work.ok(&format!("train {flags} --no-tune --output tight --threads 3 --memory 50K --temp-dir spill"), "");
        assert!(work.bytes("free") == work.bytes("tight"), "{flags}");
    }
    assert_eq!(work.path("spill").read_dir().unwrap().count(), 0);
    work.fails("train small.txt --output m --temp-dir missing", "", &["a temporary file in missing"]);
}

#[test]
fn strings_train_as_files_do_and_a_callback_can_stop_it() {
    let work = common::trained();
    let texts = work.read("news.txt").split_terminator("\n\n").map(String::from).collect();
    let texts = [Text::Documents { texts, layout: Layout::Lines }];
    let training = || Training { features: FeatureSet::Basic, dev: Dev::None, ..Training::default() };
    let mut bytes = Vec::new();
    train(&texts, training(), &mut |_| Ok(())).unwrap().write(&mut bytes).unwrap();
    assert!(bytes == work.bytes("m"));
    let stopped = train(&texts, training(), &mut |_| Err(unstem::Error::invalid("stop")));
    assert_eq!(stopped.err().unwrap().to_string(), "stop");
}

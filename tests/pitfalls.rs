//! Inputs that have gone wrong in other tools, where no other test has them. `docs/pitfalls.md` lists them all.

mod common;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::news::news;
use common::{Workspace, json, trained};

#[test]
fn markers_bars_and_brackets_are_ordinary_text_in_training_storage_and_decoding() {
    let work = Workspace::new();
    let lines = ["Dam holds | Port Esk", "Rain ||| wind", "[URGENT] FERRY SINKS [1]", "Tags <s> </s> <unk> close"];
    work.write("odd.txt", (lines.join("\n") + "\n").repeat(5));
    work.ok("train odd.txt --layout lines --features basic --no-tune --output m", "");
    assert_eq!(json(&work.ok("model inspect m --format json", ""))["corpus"]["sentences"], 20);
    work.ok("model export m --arpa lm --phrase-table table", "");
    work.ok("model import --model m --arpa lm --phrase-table table --output again", "");
    for model in ["m", "again"] {
        let output = work.ok(&format!("decode --model {model} --input words"), &lines.join("\n"));
        let packed = |line: &str| line.replace(' ', "").to_lowercase();
        assert_eq!(output.lines().count(), lines.len());
        assert!(!output.contains('&'), "{output}");
        for (found, mark) in output.lines().zip(["|", "|||", "[urgent]", "</s>"]) {
            assert!(packed(found).contains(mark), "{model}: {found}");
        }
    }
    assert!(work.ok("train --help", "").contains("nothing needs escaping"));
}

#[test]
fn a_pipe_shows_its_progress_while_it_is_open() {
    let work = Workspace::new();
    let mut command = work.command("train --threads 1 --output m");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(news(100, 1).repeat(800).as_bytes()).unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.any(|message| message.unwrap().contains("lines so far")));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_path_that_would_be_ignored_is_refused_with_a_usage_line() {
    let work = Workspace::new();
    for command in ["decode a b", "train a --source s --target t --output m", "summarize a --clusters b"] {
        work.fails(command, "", &["Usage:"]);
    }
}

#[test]
fn a_loosely_written_arpa_file_is_written_back_in_the_strict_form() {
    let work = trained();
    let strict = work.ok("model export m --arpa -", "");
    assert!(strict.contains("\n\n\\1-grams:\n") && strict.contains('\t') && strict.ends_with("\n\n\\end\\\n"));
    work.ok("model import --model m --arpa - --output again", &strict.replace('\t', " ").replace("\n\n", "\r\n"));
    assert!(work.ok("model export again --arpa -", "") == strict);
}

#[test]
fn tuning_with_nothing_to_decode_fails_and_keeps_the_weights() {
    let work = trained();
    let before = work.bytes("m");
    work.write("s", "\n\n");
    work.write("t", "The dam held.\nRain fell.\n");
    work.fails("tune --model m --source s --target t", "", &["empty"]);
    assert!(work.bytes("m") == before);
}

/// Whether a command succeeds with at most this many megabytes of data.
#[cfg(target_os = "linux")]
fn fits(work: &Workspace, megabytes: usize, arguments: &str) -> bool {
    let script = format!("ulimit -d {}; exec \"$0\" {arguments} --threads 1", megabytes << 10);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_unstem")]).current_dir(work.path(""));
    shell.output().unwrap().status.success()
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_corpus_needs_little_memory() {
    let work = Workspace::new();
    work.write("news.txt", news(1000, 1));
    assert!(fits(&work, 64, "train news.txt --features basic --output m"));
    assert!(!fits(&work, 1, "train news.txt --features basic --output m"), "the limit does not bind");
}

/// A number for each pair of these sentences would take 400 MB, and a dense term matrix more.
#[cfg(target_os = "linux")]
#[test]
fn a_long_text_is_summarized_without_a_dense_matrix() {
    let work = Workspace::new();
    let text = news(10_000, 1);
    work.write(
        "long.txt",
        text.lines().enumerate().map(|(at, line)| line.replace("sites", &format!("x{at}")) + "\n").collect::<String>(),
    );
    for method in ["", "--method lsa", "--method centroid"] {
        assert!(fits(&work, 200, &format!("summarize long.txt {method}")), "{method}");
    }
}

//! No run harms a file: not by overwriting an input, being killed or filling the disk. Nor does a damaged model mislead.
//!
//! The long versions run with `cargo test --release --test inputs -- --ignored --nocapture`.

use std::fs::File;
use std::process::Stdio;
use std::time::Instant;

use crate::common::{Workspace, trained};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use unstem::decode::{Decoder, Settings};
use unstem::model::Model;

/// Each replaces the model `m` by another.
const WRITERS: [&str; 2] = ["train dev.txt --features basic --output m", "tune --model other --dev dev.txt --output m"];

fn with_two_models() -> Workspace {
    let work = trained();
    work.ok("train news.txt --features basic --order 3 --no-tune --output other", "");
    work
}

fn names(work: &Workspace) -> Vec<String> {
    let mut names: Vec<_> = work.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names.iter().map(|name| name.to_string_lossy().into()).collect()
}

#[test]
fn no_input_is_overwritten_under_any_name() {
    let work = trained();
    work.write("dev/a.txt", work.read("dev.txt"));
    for command in [
        "train dev --output dev/a.txt",
        "train news.txt --dev dev --output dev/a.txt",
        "train news.txt --stopwords dev.txt --output dev/../dev.txt",
        "train --source dev.txt --target news.txt --output ./dev.txt",
        "tune --model m --dev dev --output dev/a.txt",
        "tune --clusters dev.txt --output dev.txt",
        "pairs news.txt --model m --source s --target m",
        "model export m --arpa m",
    ] {
        work.fails(command, "", &["also an input"]);
    }
    if cfg!(target_os = "linux") {
        let redirected =
            work.command("train --output dev.txt").stdin(File::open(work.path("dev.txt")).unwrap()).output();
        assert!(!redirected.unwrap().status.success());
    }
    assert_eq!(work.read("dev.txt"), work.read("dev/a.txt"));
}

#[test]
fn a_run_removes_what_a_killed_one_left_and_nothing_else() {
    let work = with_two_models();
    work.write(".m.backup", "the user's");
    let before = names(&work);
    for writer in WRITERS {
        [".m.unstem-new", "..m.unstem-new.a1B2c3"].iter().for_each(|name| work.write(name, "half a model"));
        work.ok(writer, "");
        assert_eq!(names(&work), before);
    }
}

fn kill_at_random(kills: usize) {
    let work = with_two_models();
    let (old, before, mut random) = (work.bytes("m"), names(&work), ChaCha8Rng::seed_from_u64(1));
    for writer in WRITERS {
        let started = Instant::now();
        work.ok(writer, "");
        let (mut duration, new) = (started.elapsed(), work.bytes("m"));
        let (mut killed, mut replaced, mut littered) = (0, 0, 0);
        while killed < kills {
            work.write("m", &old);
            let mut child = work.command(writer).stderr(Stdio::null()).spawn().unwrap();
            // The model is written last, so late moments are drawn more often.
            std::thread::sleep(duration.mul_f64(random.random::<f64>().sqrt()));
            child.kill().unwrap();
            if child.wait().unwrap().success() {
                duration = duration.mul_f64(0.9);
                continue;
            }
            let found = work.bytes("m");
            assert!(found == old || found == new, "{writer}");
            killed += 1;
            replaced += usize::from(found == new);
            littered += usize::from(names(&work) != before);
        }
        work.ok(writer, "");
        assert_eq!(names(&work), before);
        println!(
            "{writer}: {killed} kills, {replaced} after the new model was in place, {littered} with a file left over"
        );
    }
}

#[test]
fn a_killed_run_leaves_a_whole_model() {
    kill_at_random(3);
}

#[test]
#[ignore = "long"]
fn fifty_killed_runs_leave_a_whole_model() {
    kill_at_random(50);
}

/// A limit on the size of files makes a write fail as a full disk does, and needs no privileges.
#[cfg(unix)]
#[test]
fn a_failed_write_is_reported_with_its_path_and_leaves_the_old_model() {
    let work = with_two_models();
    let (old, before) = (work.bytes("m"), names(&work));
    for writer in WRITERS {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {writer}"), env!("CARGO_BIN_EXE_unstem")]);
        let run = shell.current_dir(work.path("")).output().unwrap();
        let stderr = String::from_utf8_lossy(&run.stderr);
        assert!(run.status.code() == Some(1) && stderr.contains("error: m: File too large"), "{stderr}");
        assert!(work.bytes("m") == old && names(&work) == before);
    }
}

fn damage(whole: &[u8], random: &mut ChaCha8Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    while bytes == whole {
        // The header and the directory are small, and so get a share of their own.
        let ranges = [0..whole.len(), 0..whole.len(), 0..64, whole.len() - 1000..whole.len()];
        let range = ranges[random.random_range(0..4)].clone();
        let start = random.random_range(range);
        let run = start..whole.len().min(start + (1 << random.random_range(0..13)));
        match random.random_range(0..6) {
            0 | 1 => bytes[start] ^= 1 << random.random_range(0..8),
            2 => bytes[run].fill_with(|| random.random()),
            3 => bytes[run].fill(0),
            4 => drop(bytes.drain(run)),
            _ => bytes.truncate(start),
        }
    }
    bytes
}

fn decode_with_damage(features: &str, sentences: usize, models: usize) {
    const LINES: [&str; 3] = ["nato ha doubl price 12 site", "Ada Brenn criticised bridge Monday", "zorbl vote mill"];
    let work = Workspace::new();
    work.write("news.txt", crate::common::news::news(sentences, 1));
    work.ok(&format!("train news.txt --features {features} --no-tune --output m"), "");
    let decode = |model: &Model| LINES.map(|line| Decoder::new(model, Settings::default()).decode(line, None).ok());
    let (whole, expected) = (work.bytes("m"), decode(&Model::open(&work.path("m")).unwrap()));
    assert!(expected.iter().all(Option::is_some));
    let (mut random, mut opened, mut unharmed) = (ChaCha8Rng::seed_from_u64(2), 0, 0);
    for round in 0..models {
        work.write("damaged", damage(&whole, &mut random));
        let Ok(model) = Model::open(&work.path("damaged")) else { continue };
        let found = decode(&model);
        assert!(found.iter().zip(&expected).all(|(found, expected)| found.is_none() || found == expected), "{round}");
        assert!(Model::open(&work.path("damaged")).unwrap().verify().is_err(), "{round}");
        opened += 1;
        unharmed += usize::from(found == expected);
    }
    assert!(opened > 0, "the checks of blocks that are read late were never reached");
    println!(
        "{models} {features} models of {} bytes: {opened} opened, and {unharmed} of those decoded rightly",
        whole.len()
    );
}

#[test]
fn changed_or_missing_bytes_are_noticed() {
    decode_with_damage("basic", 5000, 200);
}

#[test]
#[ignore = "long"]
fn ten_thousand_damaged_models_are_noticed() {
    decode_with_damage("basic", 5000, 10_000);
    decode_with_damage("full", 400, 500);
}

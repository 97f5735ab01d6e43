//! Odd, faulty and oversized input.

use std::io::{self, Read};

use crate::common::Workspace;
use rand::{RngExt, SeedableRng};
use unstem::input::limits::{MAX_CLUSTER_DOCUMENTS, MAX_NESTING, MAX_SENTENCE_BYTES};
use unstem::input::{Layout, Passage, Reader, Source};

/// The sentences and the faults of a file.
fn read_from(name: &str, content: impl Read + Send + 'static) -> unstem::Result<(Vec<String>, Vec<String>)> {
    let (mut sentences, mut faults) = (Vec::new(), Vec::new());
    Reader::default().read_sources([Source::new(name, content)], |batch| {
        sentences.extend(batch.passages.iter().flat_map(Passage::sentences).map(String::from));
        faults.extend(batch.faults.iter().map(ToString::to_string));
        Ok(())
    })?;
    Ok((sentences, faults))
}

#[track_caller]
fn assert_reads(name: &str, content: impl Into<Vec<u8>>, sentences: &[&str], faults: &[&str]) {
    let found = read_from(name, io::Cursor::new(content.into())).unwrap();
    assert_eq!(found.0, sentences, "{:?}", found.1);
    let is_told = found.1.iter().zip(faults).all(|(found, part)| found.starts_with(name) && found.contains(part));
    assert!(is_told && found.1.len() == faults.len(), "{:?}", found.1);
}

#[test]
fn numbers_quotes_and_angle_brackets_are_told_from_markup() {
    assert_reads("a.txt", "1\t10 boats sank.\r\n2\tOne rose.\r\n", &["10 boats sank.", "One rose."], &[]);
    assert_reads("a.tsv", "id\ttext\n1\t\"Go,\" he said.\n2\tWe went.\n", &["\"Go,\" he said.", "We went."], &[]);
    assert_reads(
        "a",
        "<DOC><TEXT>Acme <ACM.N> says x<y, and\ny is 3.</TEXT></DOC>",
        &["Acme <ACM.N> says x<y, and y is 3."],
        &[],
    );
    assert_reads("a.csv", "\"2\",\"Ida #39;s boat cost\\only \\$5.\"\n", &["Ida's boat cost only $5."], &[]);
    assert_reads("a.json", r#"["One.", {"text": ["Two.", "Three."]}]"#, &["One.", "Two.", "Three."], &[]);
    assert_reads("a.json", r#"{"content": "A , b .", "content_original": "A, b."}"#, &["A, b."], &[]);
}

#[test]
fn a_bad_record_is_named_and_those_around_it_are_read() {
    let both = ["One.", "Two."];
    let lines = b"{\"text\": \"One.\"}\n{\"text\": \n{\"text\": \"Caf\xe9\"}\n7\n{\"a\": 1}\n{\"text\": \"Two.\"}";
    assert_reads("a.jsonl", lines, &both, &["line 2", "line 3", "line 4", "line 5"]);
    assert_reads(
        "a.json",
        "[{\"text\": \"One.\"},\nnull,\n{\"text\": \"Two.\"},\n{\"te",
        &both,
        &["line 2", "the rest of"],
    );
    assert_reads(
        "a.csv",
        "id,text\n1,One.\n\n2,Well, no.\n3,Two.\n4,\"Cut\nshort",
        &both,
        &["line 4", "line 6: a quote"],
    );
    let sgml =
        b"<DOC><TEXT>Lost.\n<DOC><TEXT>One.</TEXT></DOC>\n<DOC>\n\xe9\n</DOC>\n<DOC><TEXT>Two.</TEXT></DOC>\n<DOC>";
    assert_reads("a", sgml, &both, &["line 1", "line 4", "line 7"]);
    assert_reads("a", "<rss><item><description>One.</description></item>\n<item>", &["One."], &["cut short"]);
    assert_reads("a.xml", "<?xml version='1.0'?><prices/>", &[], &["not RSS or Atom"]);
    assert_reads("a.gz", b"\x1f\x8b\x08\0\0", &[], &[""]);
    assert_reads("a.png", b"\x89PNG\r\n\x1a\n\0\0", &[], &["line 1"]);
}

#[test]
fn a_batch_goes_on_and_its_exit_code_tells() {
    let work = Workspace::new();
    work.write("news/a.jsonl", "{\"title\": \"Dam\", \"text\": \"The dam held. Rain fell.\"}\n{\"text\": null}\n");
    work.write("news/b.txt", b"Fine.\nThe caf\xe9 shut.\n");
    let named = ["b.txt, line 2", "--encoding", "1 of the files or documents could not be read"];
    work.fails("train news --features basic --output first", "", &named);
    let counts =
        ["read 2 sentences in 1 doc", "left out 1 unreadable file or document, 1 document without text, 1 headline"];
    work.fails("train news --features basic --output m", "", &counts);
    work.ok("model verify m", "");
    work.fails("pairs news --source s --target t", "", &named);
    assert_eq!(work.read("t"), "the dam held .\nrain fell .\n");
    work.fails("summarize news", "", &named);
    assert!(work.run("summarize news", "").stdout.contains("The dam held."));
    work.fails("tune --model m --dev news", "", &named[..2]);

    let cluster = br#"{"documents": [{"text": "The dam held."}]}"#;
    work.write("set.jsonl", [cluster, &b"\xe9"[..], cluster].join(&b'\n'));
    let run = work.run("summarize --clusters set.jsonl", "");
    assert!(!run.success && run.stdout.lines().map(|line| line.contains("\"error\"")).eq([false, true, false]));
}

#[test]
fn the_encoding_can_be_named_and_a_byte_order_mark_overrules_it() {
    let work = Workspace::new();
    work.write("a", b"The caf\xe9 \x93shut\x94.\n");
    work.write("b", "\u{feff}The café “shut”.\n");
    assert_eq!(work.ok("pairs a b --encoding latin-1 --source s --target -", ""), "the café \" shut \" .\n".repeat(2));
    work.fails("pairs a --encoding klingon --source s --target t", "", &["windows-1252"]);
    work.fails("pairs a --source s --target t", "", &["a, line 1"]);
    assert_eq!(work.read("s"), "café shut\n".repeat(2));
}

#[test]
fn an_unclear_field_is_asked_for() {
    let work = Workspace::new();
    work.write("a.json", r#"{"body": "One.", "text": "Two.", "more": {"words": "Three."}}"#);
    work.write("a.csv", "Kopf,Inhalt\nOne.,Two.\n");
    work.write("bare.csv", "One.,Two.\n");
    let pairs = |rest: &str| format!("pairs --source s --target - {rest}");
    work.fails(&pairs("a.json"), "", &["--text-field", "body, more.words, text"]);
    work.fails(&pairs("a.csv"), "", &["--text-field", "Kopf, Inhalt"]);
    work.fails(&pairs("a.csv --text-field Rumpf"), "", &["Rumpf", "Kopf, Inhalt"]);
    work.fails(&pairs("bare.csv"), "", &["--text-field", "1, 2"]);
    assert_eq!(work.ok(&pairs("a.json --text-field more.words"), ""), "three .\n");
    for rest in ["a.csv --text-field inhalt", "a.csv --text-field 2", "bare.csv --text-field 2"] {
        assert_eq!(work.ok(&pairs(rest), ""), "two .\n", "{rest}");
    }
}

#[test]
fn an_ambiguous_date_is_not_guessed() {
    let run = Workspace::new().run("summarize", r#"{"date": "05/04/2031", "text": "The dam held."}"#);
    assert!(run.success && run.stderr.contains("1 of its dates are unclear"), "{}", run.stderr);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    for (opening, problem) in
        [("", "line is longer"), ("{\"text\": \"", "record is larger"), ("<html>", "page is larger")]
    {
        let (_, faults) = read_from("endless", opening.as_bytes().chain(io::repeat(b'a'))).unwrap();
        assert!(faults.len() == 1 && faults[0].contains(problem), "{faults:?}");
    }
    assert_reads("a", format!("Fine.\n{}\n", "a ".repeat(MAX_SENTENCE_BYTES)), &[], &["a sentence is longer"]);
    assert_reads("a.html", "<div>".repeat(MAX_NESTING + 1), &[], &["nested"]);
    assert_reads("a.xml", "<rss>".repeat(MAX_NESTING + 1), &[], &["nested"]);
    assert_reads("a.json", "[".repeat(100_000), &[], &["recursion limit"]);
    Workspace::new().fails(
        "summarize",
        &"{\"text\": \"Rain.\"}\n".repeat(MAX_CLUSTER_DOCUMENTS + 1),
        &["past the limit"],
    );
}

#[test]
fn a_small_archive_that_unpacks_without_end_stops_the_run() {
    let member = zstd::encode_all("The dam held through the night.\n".repeat(1 << 16).as_bytes(), 1).unwrap();
    let source = Source::new("bomb", io::Cursor::new(member.repeat(1000)));
    let error = Reader::default().read_sources([source], |_| Ok(())).unwrap_err();
    assert!(error.to_string().starts_with("bomb: it unpacks past the limit"), "{error}");
}

#[test]
fn long_prose_is_cut_between_sentences() {
    const SENTENCE: &str = "The dam at\nPort Esk held\nall night.";
    let (mut sentences, mut passages) = (0, 0);
    let source = Source::new("long", io::Cursor::new(format!("{SENTENCE} ").repeat(150_000)));
    let reader = Reader { layout: Some(Layout::Prose), ..Reader::default() };
    let count = |batch: unstem::input::Batch| {
        passages += batch.passages.len();
        sentences += batch.passages.iter().flat_map(Passage::sentences).filter(|&found| found == SENTENCE).count();
        Ok(())
    };
    reader.read_sources([source], count).unwrap();
    assert_eq!((sentences, passages), (150_000, 2));
}

/// Hands out a few bytes at a time, as a slow pipe does.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn a_damaged_file_reads_the_same_however_its_bytes_arrive() {
    let files = [
        ("a.txt", "Café opens\r\n\r\nThe café opened &amp; shut. It rained.\r\n"),
        ("a.csv", "date;text\r\n2031-05-24;\"Café \"\"one\"\".\r\nTwo.\"\r\n;Three.\r\n"),
        ("a.json", "{\"articles\": [{\"text\": \"Café.\"},\r\n{\"body\": [\"<p>Two.</p>\"]}]}"),
        ("a.sgm", "<DOC id=\"a\">\r\n<TEXT><P>Café.</P></TEXT>\r\n</DOC>\r\n<DOC><TEXT>Two.</TEXT></DOC>"),
        ("a.xml", "<rss><item><description><![CDATA[<p>Café.</p>]]>&amp;</description></item></rss>"),
        ("a.html", "<html><h1>Café</h1><div><p>One.<br><br>Two.<p>Three.</div></html>"),
    ];
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for (name, content) in files.iter().cycle().take(600) {
        let mut bytes = content.as_bytes().to_vec();
        for _ in 0..random.random_range(0..3) {
            let (from, to) = (random.random_range(0..bytes.len()), random.random_range(0..bytes.len()));
            bytes[to] = bytes[from];
        }
        let whole = read_from(name, io::Cursor::new(bytes.clone())).unwrap();
        let trickled = read_from(name, Trickle(io::Cursor::new(bytes.clone()), random.random_range(1..5))).unwrap();
        assert_eq!(trickled, whole, "{}", bytes.escape_ascii());
    }
}

//! Figures with five decimals, and whole outputs, are those of ROUGE-1.5.5.pl on the same texts.

mod common;
use common::Workspace;
use serde_json::{Value, json};

/// An id, a summary and its references.
const TOPICS: [(&str, &str, &[&str]); 3] = [
    (
        "flood",
        "The river rose two metres overnight and flooded the old market.\nEngineers said the dam was holding.\n\
         Schools stayed shut on Monday.",
        &[
            "Overnight floods covered the old market after the river rose.\n\
             The dam held, engineers say, but the schools were shut.",
            "A rising river flooded the town and its market.\nChildren stayed at home on Monday.\nThe dam is safe.",
        ],
    ),
    (
        "strike",
        "Bus drivers went on strike over pay.\nTalks with the city broke down, and the drivers will meet again.",
        &[
            "The city and its bus drivers broke off pay talks.\nThe drivers go on strike today.",
            "Drivers struck after talks failed.\nNo buses ran in the city.",
        ],
    ),
    ("geese", "Geese left the lake early.", &["The last goose leaves the frozen lake earlier each year."]),
];

const SET: &str = "--summaries out.jsonl --references set.jsonl";

/// The topics as JSON Lines, as the folders `out` and `refs`, and as a list of those files.
fn workspace() -> Workspace {
    let work = Workspace::new();
    let [mut summaries, mut set, mut list] = [const { String::new() }; 3];
    for (id, summary, references) in TOPICS {
        summaries += &format!("{}\n", json!({"id": id, "summary": summary}));
        set.insert_str(0, &format!("{}\n", json!({"id": id, "documents": [], "references": references})));
        work.write(&format!("out/{id}.txt"), summary);
        list += &format!("\nout/{id}.txt");
        for (number, reference) in references.iter().enumerate() {
            work.write(&format!("refs/{id}.{number}.txt"), reference);
            list += &format!(" refs/{id}.{number}.txt");
        }
    }
    work.write("out.jsonl", summaries);
    work.write("set.jsonl", set);
    work.write("list", list);
    work
}

fn rouge(work: &Workspace, arguments: &str) -> Value {
    serde_json::from_str(&work.ok(&format!("eval rouge {arguments} --format json"), "")).unwrap()
}

fn recall(summary: &str, reference: &str, flags: &str) -> f64 {
    let work = Workspace::new();
    work.write("summary.txt", summary);
    work.write("reference.txt", reference);
    work.write("stop.txt", "# Entries are whole words\nRiver\nmr.\n");
    let scores = rouge(&work, &format!("--summaries summary.txt --references reference.txt {flags}"));
    scores["rouge-1"]["recall"].as_f64().unwrap()
}

#[test]
fn every_metric_has_the_perl_scripts_recall_and_precision() {
    let work = workspace();
    let metrics = ["1", "2", "3", "l", "w-1.2", "s4", "su4"];
    for (flags, expected) in [
        ("", "56410 50000 21622 19048 05714 05000 46154 40909 23511 31822 15758 13684 22772 19828"),
        ("--stem", "66667 59091 24324 21429 05714 05000 51282 45455 25670 34744 23636 20526 31188 27155"),
        ("-m -f best", "75000 68182 31579 28571 11111 10000 55000 50000 26864 38707 32941 29474 40385 36207"),
        ("-m --words 12", "58333 58333 22727 22727 10000 10000 41667 41667 23674 35363 22222 22222 30357 30357"),
        ("-m --bytes 60", "57143 54545 21053 20000 05882 05556 24138 31818 14265 28537 17333 16250 25532 24000"),
    ] {
        let flood = &rouge(&work, &format!("{SET} --each {flags}"))["each"][0];
        let figure = |metric, name| format!("{:.5}", flood[format!("rouge-{metric}")][name].as_f64().unwrap());
        let figures = metrics.map(|metric| [figure(metric, "recall"), figure(metric, "precision")]).concat();
        assert_eq!(figures.join(" ").replace("0.", ""), expected, "{flags}");
    }
}

#[test]
fn reports_the_plain_mean_with_its_settings() {
    let work = workspace();
    let scores = rouge(&work, &format!("{SET} --stem --seed 5"));
    let mean = scores["rouge-1"]["recall"].as_f64().unwrap();
    assert!((mean - (2.0 / 3.0 + 2.0 / 3.0 + 0.2) / 3.0).abs() < 1e-12);
    assert_eq!((&scores["settings"]["stem"], &scores["settings"]["seed"]), (&json!(true), &json!(5)));
    let text = work.ok(&format!("eval rouge {SET} --stem"), "");
    assert!(text.contains("0.51111 (0.20000 to 0.66667)") && text.contains("sentences=lines"), "{text}");
}

#[test]
fn folders_and_json_lines_give_the_same_report() {
    let work = workspace();
    assert_eq!(rouge(&work, "--summaries out --references refs"), rouge(&work, SET));
    assert_eq!(rouge(&work, "--summaries out --references set.jsonl"), rouge(&work, SET));
}

#[test]
fn many_summaries_give_the_same_bytes_on_any_number_of_threads() {
    let work = Workspace::new();
    work.write("out.txt", (0..300).map(|at| format!("rain {} fell {}\n", at % 7, at % 5)).collect::<String>());
    work.write("ref.txt", (0..300).map(|at| format!("{} rain {} fell\n", at % 3, at % 4)).collect::<String>());
    let run =
        |threads| work.ok(&format!("eval rouge --summaries out.txt --references ref.txt --each-line -d {threads}"), "");
    assert_eq!(run("--threads 1"), run("--threads 3"));
}

#[test]
fn each_line_pairs_files_line_by_line() {
    let work = Workspace::new();
    work.write("out.txt", "rain fell\n\n\n");
    work.write("a.txt", "rain fell hard today\nsnow\n\n");
    work.write("short.txt", "rain\n");
    assert_eq!(rouge(&work, "--summaries out.txt --references a.txt --each-line")["rouge-1"]["recall"], 0.25);
    work.fails("eval rouge --summaries out.txt --references a.txt short.txt --each-line", "", &["short.txt has 1"]);
}

#[test]
fn other_scripts_score_by_default() {
    assert_eq!(recall("Řeka zaplavila město", "řeka zaplavila místo včera", ""), 0.5);
    assert_eq!(recall("नदी में बाढ़", "नदी मैं बढ़ा बाढ़", "--stem"), 0.5);
    assert_eq!(recall("فَاضَ النهر", "فاض النهر، صباح اليوم", ""), 0.5);
    assert_eq!(recall("河水上涨。", "河水下降。", ""), 0.5);
    assert_eq!(recall("河水上涨。", "河水下降。", "--words 2"), 1.0);
    assert_eq!(recall("河水上涨。", "河水下降。", "--tokens ascii"), 0.0);
}

#[test]
fn removes_stop_words() {
    let (summary, reference) = ("The river of Mr Lee", "The river flooded Mr Wu");
    assert_eq!(recall(summary, reference, ""), 3.0 / 5.0);
    assert_eq!(recall(summary, reference, "--stopwords stop.txt"), 2.0 / 4.0);
    assert_eq!(recall("The river", "The river flooded", "--remove-stopwords"), 1.0 / 2.0);
}

#[test]
fn prose_is_split_into_sentences_for_rouge_l() {
    let work = Workspace::new();
    work.write("out.txt", "Roads shut. The river rose.");
    work.write("ref.txt", "The river rose. Roads shut.");
    let scores = |layout| rouge(&work, &format!("--summaries out.txt --references ref.txt --layout {layout}"));
    assert_eq!(scores("lines")["rouge-l"]["f"], 0.6);
    assert_eq!((&scores("prose")["rouge-l"]["f"], &scores("prose")["rouge-l-whole"]["f"]), (&json!(1.0), &json!(0.6)));
}

#[test]
fn compares_two_systems_summary_by_summary() {
    let work = workspace();
    let silent = TOPICS.map(|(id, ..)| format!("{}\n", json!({"id": id, "summary": ""})));
    work.write("silent.jsonl", silent.into_iter().rev().collect::<String>());
    let scores = &rouge(&work, &format!("{SET} --against silent.jsonl"))["rouge-1"];
    assert_eq!((&scores["against"]["f"], &scores["difference"]["f"]), (&json!(0.0), &scores["f"]));
    // Three wins of three: two of the eight ways to swap them are as lopsided.
    assert_eq!(scores["difference"]["f_p"], 0.25);
    let same = &rouge(&work, &format!("{SET} --against out"))["rouge-1"]["difference"];
    assert_eq!((&same["recall_interval"], &same["recall_p"]), (&json!([0.0, 0.0]), &json!(1.0)));
}

#[test]
fn an_unpaired_summary_or_reference_is_an_error_that_names_it() {
    let work = workspace();
    let fails =
        |summaries: &str, expected| work.fails("eval rouge --summaries - --references set.jsonl", summaries, expected);
    let all = work.read("out.jsonl");
    fails(&format!("{all}{}", json!({"id": 7, "summary": "Hail."})), &["line 4", "summary 7 has no references"]);
    fails(all.split_once('\n').unwrap().1, &["set.jsonl, line 3", "flood has references but no summary"]);
    fails(&all.repeat(2), &["line 4", "flood already has a summary"]);
    fails(r#"{"id": "flood", "error": "no text"}"#, &["line 1", "flood has no `summary`", "no text"]);
    work.fails("eval rouge --summaries out/flood.txt --references refs", "", &["geese has references but no summary"]);
    work.write("refs/geese.1.txt", " \n");
    work.fails("eval rouge --summaries out --references refs", "", &["geese.1.txt", "is empty"]);
}

#[test]
fn prints_the_perl_scripts_output() {
    let work = workspace();
    let expected = "\
---------------------------------------------
7 ROUGE-1 Average_R: 0.51111 (80%-conf.int. 0.35556 - 0.66667)
7 ROUGE-1 Average_P: 0.49210 (80%-conf.int. 0.42456 - 0.52727)
7 ROUGE-1 Average_F: 0.48476 (80%-conf.int. 0.36239 - 0.57806)
.............................................
7 ROUGE-1 Eval 1.7 R:0.66667 P:0.59091 F:0.62651
7 ROUGE-1 Eval 2.7 R:0.66667 P:0.47368 F:0.55384
7 ROUGE-1 Eval 3.7 R:0.20000 P:0.40000 F:0.26667
---------------------------------------------
7 ROUGE-SU* Average_R: 0.26492 (80%-conf.int. 0.14704 - 0.35400)
7 ROUGE-SU* Average_P: 0.24021 (80%-conf.int. 0.18783 - 0.28307)
7 ROUGE-SU* Average_F: 0.22801 (80%-conf.int. 0.13495 - 0.27050)
.............................................
7 ROUGE-SU* Eval 1.7 R:0.40201 P:0.31746 F:0.35477
7 ROUGE-SU* Eval 2.7 R:0.33000 P:0.17460 F:0.22837
7 ROUGE-SU* Eval 3.7 R:0.05556 P:0.21429 F:0.08824
";
    assert_eq!(work.ok("eval rouge -e unused -n 1 -x -2 -1 -u -m -c 80 -r 20 -d -m -z SPL list 7", ""), expected);
    let by_tokens = work.ok("eval rouge -w 1.2 -x -t 1 -c 50 -z SPL list", "");
    assert!(by_tokens.ends_with("X ROUGE-W-1.2 Average_F: 0.19609 (50%-conf.int. 0.18411 - 0.20848)\n"), "{by_tokens}");
    assert!(
        work.ok("eval rouge -n 1 -x -t 2 -z SPL list", "").ends_with("X ROUGE-1 M_count: 76 P_count: 87 H_count: 40\n")
    );
}

fn evaluation(id: &str, format: &str, peers: &str, models: &str) -> String {
    format!(
        "<EVAL ID=\"{id}\"><PEER-ROOT>\n texts </PEER-ROOT><MODEL-ROOT>texts</MODEL-ROOT><INPUT-FORMAT TYPE=\"{format}\"/>\
         <PEERS>{peers}</PEERS><MODELS>{models}</MODELS></EVAL>\n"
    )
}

#[test]
fn reads_the_xml_configuration_and_its_three_formats() {
    let work = Workspace::new();
    let mut evaluations = String::new();
    for (format, before, after) in [
        ("SPL", "", ""),
        ("SEE", "<html>\n<a name=\"1\">[1]</a> <a href=\"#1\" id=1>", "</a>"),
        ("ISI", "<S SNTNO=\"1\">", "</S>"),
    ] {
        work.write(&format!("texts/{format}.peer"), [before.as_bytes(), b"Rain fell \xa3", after.as_bytes()].concat());
        work.write(&format!("texts/{format}.model"), format!("{before}Rain fell all day{after}"));
        let human = if format == "SPL" { "<P ID=\"A\">SPL.model</P>" } else { "" };
        let peers = format!("<P ID=\"1\">{format}.peer</P>{human}");
        evaluations += &evaluation(format, format, &peers, &format!("<M ID=\"A\">{format}.model</M>"));
    }
    work.write("config.xml", format!("<ROUGE-EVAL version=\"1.0\">{evaluations}</ROUGE-EVAL>"));
    let run = work.run("eval rouge -a config.xml", "");
    assert!(run.stdout.contains("1 ROUGE-L Average_R: 0.50000 (95%-conf.int. 0.50000 - 0.50000)"), "{}", run.stdout);
    assert!(run.stdout.contains("1 ROUGE-L Average_P: 1.00000") && run.stdout.contains("A ROUGE-L Average_R: 1.00000"));
    assert!(run.stderr.contains("A has no summary for evaluation SEE") && run.stderr.contains("settings: "));
    assert_eq!(rouge(&work, "-n 2 config.xml 1")["rouge-2"]["precision"], 1.0);
    work.fails("eval rouge config.xml", "", &["1, A", "-a"]);
    work.fails("eval rouge config.xml 2", "", &["no system 2"]);
    work.fails("eval rouge -s -e nowhere -a config.xml", "", &["smart_common_words.txt"]);
}

#[test]
fn a_bad_configuration_is_an_error_with_its_line() {
    let work = Workspace::new();
    let fails =
        |body: &str, expected| work.fails("eval rouge -a -", &format!("<ROUGE-EVAL>\n{body}</ROUGE-EVAL>"), expected);
    fails(&evaluation("7", "SPL", "<P ID=\"1\">x</P>", ""), &["line 2", "evaluation 7 has no references"]);
    fails(&evaluation("7", "SPL", "<P>x</P>", "<M>y</M>"), &["line 3", "ID"]);
    fails(&evaluation("7", "SPL", "<P ID=\"1\">x</P>", "<M>y</M>"), &["texts/y"]);
    fails("<EVAL>", &["line 2", "not well-formed"]);
}

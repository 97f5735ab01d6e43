mod common;
use common::Workspace;
use serde_json::Value;

/// CoNLL-U from one `form lemma head relation` for each word, with `|` between words.
fn conllu(sentences: &[&str]) -> String {
    let mut text = String::new();
    for sentence in sentences {
        for (id, word) in (1..).zip(sentence.split('|')) {
            let [form, lemma, head, relation] = word.split(' ').collect::<Vec<_>>()[..] else { panic!("{word}") };
            text += &format!("{id}\t{form}\t{lemma}\t_\t_\t_\t{head}\t{relation}\t_\t_\n");
        }
        text += "\n";
    }
    text
}

/// Heads: river, flood, town. Triples: river|the|det, flood|river|nsubj, flood|town|obj.
const SUMMARY: &str = "The the 2 det|river river 3 nsubj|flooded flood 0 root|towns town 3 obj|. . 3 punct";
/// Shares 3 of 4 heads, and 2 of 3 triples.
const FIRST: &str = "Rivers river 2 nsubj|flood flood 0 root|old old 4 amod|towns town 2 obj";
/// Shares 1 of 4 heads, and 1 of 3 triples.
const SECOND: [&str; 2] =
    ["The the 2 det|river river 3 nsubj|rose rise 0 root", "People people 2 nsubj|fled flee 0 root"];

fn workspace() -> Workspace {
    let work = Workspace::new();
    work.write(
        "out/flood.conllu",
        format!("# text = The river flooded towns.\n1-2\tx\t_\t_\t_\t_\t_\t_\t_\t_\n{}", conllu(&[SUMMARY])),
    );
    work.write("refs/flood.A.conllu", conllu(&[FIRST]));
    work.write("refs/flood.B.conllu", conllu(&SECOND));
    work
}

fn be(work: &Workspace, arguments: &str) -> Value {
    serde_json::from_str(&work.ok(&format!("eval be {arguments} --format json"), "")).unwrap()
}

#[test]
fn matches_an_example_worked_on_paper() {
    let work = workspace();
    let scores = be(&work, "--summaries out --references refs");
    assert_eq!(scores["be-heads"]["recall"], 4.0 / 8.0);
    assert_eq!(scores["be-triples"]["recall"], 3.0 / 6.0);
    assert_eq!(scores["be"]["recall"], 7.0 / 14.0);
    assert_eq!(scores["be"]["precision"], 7.0 / 12.0);
    assert_eq!(be(&work, "--summaries out --references refs --combine best")["be"]["recall"], 5.0 / 7.0);
    // As written, only `towns`, `river` and river|the|det are shared.
    assert_eq!(be(&work, "--summaries out --references refs --spelling form")["be"]["recall"], 3.0 / 14.0);
}

#[test]
fn jackknifing_leaves_out_each_reference() {
    let work = workspace();
    // Shares 1 of its 1 head.
    work.write("refs/flood.C.conllu", conllu(&["Floods flood 0 root"]));
    assert_eq!(be(&work, "--summaries out --references refs")["be"]["recall"], 8.0 / 15.0);
    let scores = be(&work, "--summaries out --references refs --jackknife");
    assert_eq!(scores["be"]["recall"], (3.0 / 8.0 + 6.0 / 8.0 + 7.0 / 14.0) / 3.0);
    assert_eq!(scores["settings"]["jackknife"], true);
}

#[test]
fn one_file_may_hold_many_documents() {
    let work = workspace();
    work.write(
        "all.conllu",
        format!("# newdoc id = flood.A\n{}# newdoc id = flood.B\n{}", conllu(&[FIRST]), conllu(&SECOND)),
    );
    assert_eq!(be(&work, "--summaries out --references all.conllu"), be(&work, "--summaries out --references refs"));
}

#[test]
fn an_empty_summary_scores_zero_and_a_bad_parse_is_an_error() {
    let work = workspace();
    assert_eq!(be(&work, "--summaries - --references refs")["be"]["f"], 0.0);
    let fails = |summary: &str, expected| work.fails("eval be --summaries - --references refs", summary, expected);
    fails("The river rose.\n", &["line 1", "10 columns"]);
    fails(&conllu(&["Rain rain 0 root|fell fall 3 dep"]), &["line 2", "word 3"]);
    fails(&conllu(&["Rain rain _ _"]), &["line 1", "head"]);
    fails(&conllu(&SECOND).replace("\n\n", "\n"), &["line 4", "blank line"]);
    work.write("out/strike.conllu", conllu(&[SUMMARY]));
    work.fails("eval be --summaries out --references refs", "", &["summary strike has no references"]);
}

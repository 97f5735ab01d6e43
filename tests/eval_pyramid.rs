mod common;
use common::Workspace;
use serde_json::{Value, json};

/// Ten in all over four references, so an average reference has 2.5 units, which rounds to 3.
const WEIGHTS: [(&str, usize); 5] = [("1", 3), ("2", 3), ("3", 2), ("4", 1), ("5", 1)];

fn units(element: &str, units: &[(&str, usize)]) -> String {
    let contributor = "<contributor label=\"x\"><part label=\"x\" start=\"0\" end=\"1\"/></contributor>";
    let unit =
        |&(id, count): &(&str, usize)| format!("<{element} uid=\"{id}\">{}</{element}>\n", contributor.repeat(count));
    units.iter().map(unit).collect()
}

fn pyr(pattern: &str, header: &str) -> String {
    let text = format!("{header}<line>Rain fell.</line>").repeat(4);
    format!("<pyramid>{pattern}<text>{text}</text>\n{}</pyramid>", units("scu", &WEIGHTS))
}

/// Unit 1 twice, unit 4 once, and one unit that matches nothing.
fn pan(pyramid: &str) -> String {
    let found = units("peerscu", &[("1", 2), ("2", 0), ("4", 1), ("0", 1)]);
    let opening = "<?xml version=\"1.0\"?>\r\n<!DOCTYPE peerAnnotation [<!ELEMENT line (#PCDATA)>]>";
    format!("{opening}<peerAnnotation>{pyramid}<annotation>{found}</annotation></peerAnnotation>")
}

fn scores(work: &Workspace, arguments: &str) -> (f64, f64) {
    let json: Value = serde_json::from_str(&work.ok(&format!("eval pyramid {arguments} --format json"), "")).unwrap();
    (json["original"].as_f64().unwrap(), json["modified"].as_f64().unwrap())
}

/// Weight 4, against the 9 of the four heaviest units and the 8 of the three heaviest.
const ON_PAPER: (f64, f64) = (4.0 / 9.0, 4.0 / 8.0);

#[test]
fn scores_ducview_files() {
    let work = Workspace::new();
    let stated = pyr("<startDocumentRegEx><![CDATA[#[0-9]\\n]]></startDocumentRegEx>", "<line>#1</line>");
    work.write("topic/stated.pan", pan(&stated));
    work.write("topic/dashes.pan", pan(&pyr("", "<line>-----</line><line>A</line><line>-----</line>")));
    work.write("topic/flood.pyr", stated);
    work.write("bare.pan", pan(""));
    assert_eq!(scores(&work, "topic"), ON_PAPER);
    assert_eq!(scores(&work, "bare.pan topic/stated.pan --pyramid topic/flood.pyr"), ON_PAPER);
    let text = work.ok("eval pyramid topic/stated.pan", "");
    assert!(text.contains("0.4444") && text.contains("0.5000") && text.contains("settings: "), "{text}");
}

#[test]
fn scores_json_and_averages() {
    let work = Workspace::new();
    let pyramid = json!({"references": 4, "weights": {"1": 3, "2": 3, "3": 2, "4": 1, "5": 1}});
    work.write("pyramid.json", format!("{pyramid:#}"));
    work.write("own.json", format!("{:#}", json!({"units": [1, "1", 4], "unmatched": 1, "pyramid": pyramid})));
    work.write("two.jsonl", "{\"id\": \"best\", \"units\": [1, 2, 3]}\n{\"id\": \"empty\", \"units\": []}\n");
    assert_eq!(scores(&work, "own.json"), ON_PAPER);
    assert_eq!(scores(&work, "two.jsonl --pyramid pyramid.json"), (0.5, 0.5));
}

#[test]
fn says_when_it_has_to_guess_the_number_of_references() {
    let work = Workspace::new();
    work.write("plain.pan", pan(&pyr("", "")));
    assert!(work.run("eval pyramid plain.pan", "").stderr.contains("--reference-count"));
    assert_eq!(scores(&work, "plain.pan --reference-count 5"), (4.0 / 9.0, 4.0 / 6.0));
}

#[test]
fn refuses_what_does_not_fit() {
    let work = Workspace::new();
    work.write("small.json", r#"{"references": 2, "weights": {"1": 2}}"#);
    let fails = |input: &str, expected| work.fails("eval pyramid --pyramid small.json", input, expected);
    fails(r#"{"id": "a", "units": [9]}"#, &["a: unit 9 is not in the pyramid"]);
    fails("{\"units\": []}\n{\"id\": 2}", &["line 2", "units"]);
    fails(&pan(&pyr("", "")), &["another pyramid"]);
    fails(&pyr("", ""), &["no <annotation>"]);
    fails("", &["neither"]);
    work.fails("eval pyramid", &pan(""), &["has no pyramid"]);
    work.fails("eval pyramid --reference-count 2", &pan(&pyr("", "")), &["weight 3", "2 references"]);
}

//! Files that a release wrote must open in every later one. Never remake those in `released/`; add a folder for a new format.
mod common;

use common::{Workspace, json};

const STEMS: &str = "council ha open dam mondai\nida voss vote sale bridg port esk\n";

fn format_1() -> Workspace {
    let work = Workspace::new();
    for name in ["news.txt", "news.counts", "basic.model", "full.model", "imported.model"] {
        work.write(name, std::fs::read(format!("{}/tests/released/1/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    work
}

#[test]
fn models_of_format_1_give_what_they_gave() {
    let work = format_1();
    for (model, second, log10) in [
        ("basic.model", "Ida Voss voted on the sale of the bridges at Port Esk.", -569.057),
        ("full.model", "Ida Voss voted on the sale of the bridges at Port Esk.", -604.194),
        ("imported.model", "Ida Voss voted sale bridges Port Esk.", -569.057),
    ] {
        work.ok(&format!("model verify {model}"), "");
        let rebuilt = work.ok(&format!("decode --model {model}"), STEMS);
        assert_eq!(rebuilt, format!("The council has opened the dam on Monday.\n{second}\n"));
        let scored = json(&work.ok(&format!("eval perplexity news.txt --model {model} --format json"), ""));
        assert!((scored["log10_probability"].as_f64().unwrap() - log10).abs() < 0.01, "{model}: {scored}");
    }
    let features = &json(&work.ok("decode --model full.model --format json", "council ha open dam mondai"))["features"];
    assert!(
        (features["context_gap"].as_f64().unwrap() + 16.39465).abs() < 0.01,
        "the network reads otherwise: {features}"
    );
}

#[test]
fn counts_of_format_1_train_as_their_text_does() {
    let work = format_1();
    work.ok("train --counts news.counts --features basic --no-tune --output counted", "");
    work.ok("train news.txt --features basic --no-tune --output read", "");
    assert!(work.bytes("counted") == work.bytes("read"));
}

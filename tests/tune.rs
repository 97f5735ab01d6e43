mod common;
use common::{Workspace, json, trained};
use unstem::decode::{Feature, Task};
use unstem::model::Model;

fn dev_bleu(work: &Workspace, model: &str) -> f64 {
    let output = work.ok(&format!("decode dev.stems --model {model}"), "");
    json(&work.ok("eval bleu - sentences --format json", &output))["bleu"].as_f64().unwrap()
}

#[test]
fn both_methods_repair_bad_weights_and_repeat_themselves() {
    let work = trained();
    work.write("sentences", work.read("dev.txt").replace("\n\n", "\n"));
    work.ok("pairs sentences --source dev.stems --target dev.tokens", "");
    let model = Model::builtin().unwrap();
    let mut weights = model.weights(Task::Stems);
    weights[Feature::Words] = -6.0;
    model
        .with_weights(Task::Stems, &weights)
        .unwrap()
        .write(&mut std::fs::File::create(work.path("bad")).unwrap())
        .unwrap();
    let before = dev_bleu(&work, "bad");
    for method in ["mert", "mira"] {
        let run = work.run(
            &format!(
                "tune --model bad --source dev.stems --target sentences --method {method} --output one --threads 1"
            ),
            "",
        );
        work.ok(
            &format!(
                "tune --model bad --source dev.stems --target sentences --method {method} --output two --threads 2"
            ),
            "",
        );
        assert!(work.bytes("one") == work.bytes("two"));
        let after = dev_bleu(&work, "one");
        assert!(after > before + 1.0, "{method}: {before} to {after}");
        assert!(run.stderr.contains(&format!("round 0: BLEU {before:.2}")), "{}", run.stderr);
        assert!(run.stderr.lines().any(|line| line.contains("keeping") && line.ends_with(&format!("{after:.2}"))));
    }
}

#[test]
fn weights_that_cannot_be_beaten_are_kept() {
    let work = trained();
    let before = work.bytes("m");
    work.write("s", "nato ha doubl price 12 site mondai\n\ncouncil\n");
    work.write("t", "NATO has doubled its prices at 12 sites on Monday.\nNothing.\n\n");
    let run = work.run("tune --model m --source s --target t", "");
    assert!(run.success && run.stderr.contains("skipped 2 pairs"), "{}", run.stderr);
    work.write("unrelated", "One.\nTwo.\nThree.\n");
    work.fails("tune --model m --source s --target unrelated", "", &["pair up"]);
    assert!(work.bytes("m") == before);
}

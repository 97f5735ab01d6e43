mod common;

use common::Workspace;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

fn compress(options: &str, text: &str) -> String {
    Workspace::new().ok(&format!("compress {options}"), text)
}

fn guarded() -> Vec<&'static str> {
    include_str!("guarded-sentences.txt").lines().filter(|line| !line.starts_with('#')).collect()
}

#[test]
fn no_form_loses_a_denial_condition_hedge_or_attribution() {
    let marked = guarded();
    let sentences = marked.join("\n").replace(['{', '}'], "");
    assert_eq!(marked.len(), 100);
    for length in ["--words 1", "--ratio 0.6", "--ratio 0.9"] {
        let output = compress(length, &sentences);
        let loses = |(marked, short): &(&&str, &str)| {
            let mut guarded = marked.split(['{', '}']).skip(1).step_by(2);
            guarded.any(|part| !short.to_lowercase().contains(&part.to_lowercase()))
        };
        assert_eq!(marked.iter().zip(output.lines()).filter(loses).collect::<Vec<_>>(), []);
        let shortened = sentences.lines().zip(output.lines()).filter(|(whole, short)| whole != short).count();
        assert!(shortened >= 40, "only {shortened} were shortened, which proves little");
    }
}

#[test]
fn a_share_stays_with_its_noun() {
    let short = compress("--words 8", "Tarn is a mountainous country, with less than 20 percent arable land.");
    assert_eq!(short.contains("land"), short.contains("less than 20 percent"), "{short}");
}

#[test]
fn leaves_out_what_a_sentence_can_spare() {
    for (sentence, shortest) in [
        ("Ida Voss, the harbour master, has resigned.", "Ida Voss has resigned."),
        ("The Coastal Works Agency (CWA) has closed the pier.", "The Coastal Works Agency has closed the pier."),
        ("Meanwhile, the council opened two shelters.", "The council opened two shelters."),
        ("Three people were injured in the crash, police said on Monday.", "Three people were injured in the crash."),
        ("The storm closed the port, leaving forty boats at sea.", "The storm closed the port."),
        ("The firm opened a plant in the U.S. on Monday.", "The firm opened a plant in the U.S."),
        ("Prime Minister Selka Amundry has resigned.", "Selka Amundry has resigned."),
        ("The airline announced that it will close the route.", "The airline will close the route."),
        ("When the rain stopped, the crew repaired the pump.", "The crew repaired the pump."),
        (
            "Ida Voss, the harbour master, denied on Monday that the wall was cracked.",
            "Ida Voss denied that the wall was cracked.",
        ),
        ("The bank has hired a lawyer, according to its website.", "The bank has hired a lawyer."),
        ("The mayor closed the port after the union failed to call a strike.", "The mayor closed the port."),
        ("The mayor closed the port after a fire that may have been set.", "The mayor closed the port."),
        ("The mayor called the plan \"a gift,\" angering the council.", "The mayor called the plan \"a gift\"."),
    ] {
        assert_eq!(compress("--words 1", sentence).trim_end(), shortest);
    }
}

#[test]
fn keeps_what_the_grammar_needs() {
    for sentence in [
        "The nurse put the key in the drawer.",
        "The boats, the nets, and the sheds were lost.",
        "More rain was forecast for the weekend.",
        "Built last year, the wall held.",
        "The town depends on the ferry.",
        "The mayor appeared likely to call a vote.",
        "The repairs are part of a plan approved last month.",
        "The company is based in Port Esk.",
        "The clerk was at the harbour.",
        "The council banned wooden boats.",
        "The council raised the tax on large boats.",
        "The pilot is in critical condition.",
        "Who closed the port on Monday?",
        "THE STORM CLOSED THE PORT ON MONDAY.",
    ] {
        assert_eq!(compress("--words 1", sentence).trim_end(), sentence);
    }
}

#[test]
fn the_marks_that_stay_suit_the_words_that_do() {
    for (sentence, words, short) in [
        ("If the ferry sails, the mayor, who is 61, will resign.", 8, "If the ferry sails, the mayor will resign."),
        ("The farmer threw a shoe at the mayor, shouting \"Go home!\"", 8, "The farmer threw a shoe at the mayor."),
        ("The troops shot Karl Lind, a farmer, the rebels said.", 8, "The troops shot Karl Lind, the rebels said."),
    ] {
        assert_eq!(compress(&format!("--words {words}"), sentence).trim_end(), short);
    }
}

#[test]
fn answers_each_line_and_says_when_no_form_fits() {
    let text = "The dam, which is old, held all night.\n\nRain fell.\nThe dam did not hold in May.\n";
    let run = Workspace::new().run("compress --words 5", text);
    assert_eq!(run.stdout, "The dam held all night.\n\nRain fell.\nThe dam did not hold in May.\n");
    assert!(run.success && run.stderr.contains("no safe form is that short: 1"), "{}", run.stderr);
    assert_eq!(
        compress("--words 5 --layout prose", "The dam, which is\nold, held all night. Rain fell."),
        "The dam held all night.\nRain fell.\n"
    );
}

#[test]
fn json_says_which_words_were_kept() {
    let source = "The café, which is old, has closed.";
    let record: Value = serde_json::from_str(&compress("--words 4 --format json", source)).unwrap();
    assert_eq!(
        record,
        json!({ "text": "The café has closed.", "source": source, "kept": [[0, 8], [24, 35]], "fits": true })
    );
}

#[test]
fn any_jumble_of_words_gives_some_of_them_in_order() {
    let text = guarded().join(" ").replace(['{', '}'], "").replace(',', " ,") + " ( ) -- ; ' ( ) -- 's , , and to";
    let words: Vec<&str> = text.split(' ').collect();
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut line = |_| {
        let runs = (0..random.random_range(1..12)).map(|_| {
            words.chunks(random.random_range(1..5)).collect::<Vec<_>>().choose(&mut random).unwrap().join(" ")
        });
        runs.collect::<Vec<_>>().join(" ") + "\n"
    };
    let lines: String = (0..3000).map(&mut line).collect();
    let output = compress("--ratio 0.5 --threads 1", &lines);
    assert_eq!(output, compress("--ratio 0.5 --threads 3", &lines));
    assert_eq!(output.lines().count(), 3000);
    for (whole, short) in lines.to_lowercase().lines().zip(output.to_lowercase().lines()) {
        let mut rest = whole.chars();
        assert!(
            short.chars().filter(|c| c.is_alphanumeric()).all(|c| rest.any(|found| found == c)),
            "{whole}\n{short}"
        );
    }
}

#[test]
fn odd_text_is_answered_line_for_line() {
    let pieces: Vec<&str> = "The|mayor|said|that|Ida Voss|closed|the port|on Monday|not|who was|a total of|and|of|in|\
        ,|.|--|_|;|:|(|)|[|]|\"|'|``|''|'s|$|%|/|…|?|\u{ad}|\u{200b}|\u{200d}|\u{301}|\u{feff}|\u{a0}|\t|İ|ß|ǅ|ﬁ|Ⅷ|½|\
        港が閉鎖された|。|порт|الميناء|ท่าเรือ|🚢|1,000.5|U.S.|a@b.example"
        .split('|')
        .collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut line = |number: usize| {
        // Lines of few pieces are all marks or all one script, and the others stand within a sentence.
        let first = random.random_range(0..pieces.len());
        let pieces = if number.is_multiple_of(3) { &pieces[first..pieces.len().min(first + 4)] } else { &pieces };
        let length = random.random_range(0..if number.is_multiple_of(50) { 3000 } else { 9 });
        let mut piece = |_| pieces.choose(&mut random).unwrap().to_string() + [" ", " ", ""][random.random_range(0..3)];
        let odd: String = (0..length).map(&mut piece).collect();
        match number % 4 {
            0 => odd,
            1 => format!("The mayor, {odd}, closed the port on Monday."),
            2 => format!("{odd} On Monday, the mayor closed the port, police said."),
            _ => format!("The mayor closed the huge port after the storm {odd}"),
        }
    };
    let lines: Vec<String> = (0..3000).map(&mut line).collect();
    let output = compress("--words 3 --format json", &(lines.join("\n") + "\n"));
    let records: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(records.len(), lines.len());
    for record in &records {
        let kept: Vec<[usize; 2]> = serde_json::from_value(record["kept"].clone()).unwrap();
        let length = record["source"].as_str().unwrap().chars().count();
        assert!(kept.as_flattened().is_sorted() && kept.iter().all(|[_, end]| *end <= length), "{record}");
    }
    let shortened = records.iter().filter(|record| record["kept"].as_array().unwrap().len() > 1).count();
    assert!(shortened >= 500, "only {shortened} were cut within, which proves little");
}

#[test]
fn a_claim_that_may_be_disputed_keeps_its_speaker() {
    let sentences = "The economy has recovered, the president said.\nThe army won the battle, a spokesman said.\n\
        The senator will resign, according to reports.\nThe plant released toxic waste, the agency said.\n\
        Voss won the election, her campaign said.\n";
    assert_eq!(compress("--words 1", sentences), sentences);
}

#[test]
fn an_attribution_goes_only_with_the_blame_in_its_claim() {
    let sentence = "The ferry sank near the pier after a drunk pilot hit a rock, officials said.";
    assert_eq!(compress("--words 6", sentence).trim_end(), "The ferry sank near the pier.");
    for words in 1..15 {
        let short = compress(&format!("--words {words}"), sentence);
        assert!(!short.contains("drunk") || short.contains("officials said"), "{short}");
    }
}

#[test]
fn learns_which_cuts_editors_make() {
    let example = json!({
        "sentence": "The council closed the huge port on Monday.",
        "compressions": ["The council closed the huge port."],
    });
    let weights: Value = serde_json::from_str(&compress("--learn", &format!("{example}\n").repeat(20))).unwrap();
    assert!(weights["time"].as_f64() > Some(0.0) && weights["modifier"].as_f64().unwrap() < 0.0, "{weights}");
}

#[test]
fn bad_input_and_settings_are_refused() {
    let work = Workspace::new();
    for option in ["--words 0", "--ratio 0", "--ratio 1.5", "--ratio NaN"] {
        work.fails(&format!("compress {option}"), "", &["invalid value"]);
    }
    work.fails("compress --words 5 --ratio 0.5", "", &["cannot be used with"]);
    work.fails("compress missing.txt", "", &["missing.txt"]);
    work.fails("compress --learn", "\n{}", &["line 2", "sentence"]);
    work.fails("compress --learn", "", &["no example"]);
}

#[test]
fn a_speaker_stays_with_what_it_says_of_another_and_a_long_quotation_stays_whole() {
    let work = Workspace::new();
    for (sentence, needed) in [
        ("Tarn announced that the Esk navy shelled the bridge.", "announced"),
        ("The mayor said it will cost nine million crowns to rebuild the bridge.", "said it"),
        ("The coach said he will miss the final.", "said he"),
    ] {
        assert!(work.ok("compress --words 1", sentence).contains(needed), "{sentence}");
    }
    let quoted = "'It is a disgrace. They found a huge crack in the wall on Monday. We ran,' she said.";
    assert_eq!(work.ok("compress --words 1 --layout prose", quoted).lines().collect::<Vec<_>>().join(" "), quoted);
}

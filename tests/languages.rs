mod common;

use common::Workspace;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use unstem::text::{Analyzer, fold, tokens};

/// For each language of the stemmers: two forms of one word, a stop word, and words that must never be stop words.
const STEMMED: [(&str, &str, &str, &str); 17] = [
    ("ar", "مدرسة المدرسة", "في", "لا لم لن ليس ولا فلم غير دون ما إذا لو أو"),
    ("da", "huset husene", "og", "ikke ingen aldrig uden hvis eller"),
    ("de", "Haus Häuser", "und", "nicht kein keine nie nichts ohne wenn falls ob oder"),
    ("el", "δρόμος δρόμοι", "και", "δεν μη μην όχι ούτε χωρίς αν ή"),
    ("es", "casa casas", "y", "no ni nunca nada nadie sin tampoco si o u"),
    ("fi", "talo talossa", "ja", "ei en et emme ette eivät ilman jos tai"),
    ("fr", "maison maisons", "et", "ne n'y n’en pas non ni jamais rien sans qu'aucun si s'il ou"),
    ("hu", "ház házak", "és", "nem ne sem nincs semmi nélkül ha vagy"),
    ("it", "casa case", "e", "non né mai senza nessuno se o"),
    ("nl", "boek boeken", "en", "niet geen niets nooit zonder als of"),
    ("no", "huset husene", "og", "ikke ikkje ingen ingi inkje uten hvis eller"),
    ("pt", "casa casas", "e", "não nem nunca sem se ou"),
    ("ro", "casa casele", "și", "nu nici nimeni nimic fără fara dacă sau"),
    ("ru", "дом дома", "и", "не ни нет без никогда ничего нельзя если или"),
    ("sv", "hus husen", "och", "inte icke ej ingen utan om eller"),
    ("ta", "புத்தகம் புத்தகத்தை", "மற்றும்", "இல்லை அல்ல அல்லது"),
    ("tr", "kitap kitaplar", "ve", "değil yok hiç ne eğer veya"),
];
const UNSTEMMED: [(&str, &str, &str); 6] = [
    ("cs", "a", "ne není nebyl ani bez pokud nebo"),
    ("he", "של", "לא אין בלי אם או"),
    ("hi", "और", "नहीं न ना बिना अगर या"),
    ("ja", "の", "な い ず ん か"),
    ("pl", "i", "nie ani bez jeśli lub"),
    ("zh", "的", "不 没 未 无 若 或"),
];

fn analyzer(code: &str) -> Analyzer {
    Analyzer::new(code.parse().unwrap())
}

#[test]
fn every_stemmer_joins_two_forms_of_a_word() {
    for (code, forms, ..) in STEMMED {
        let stems: Vec<_> = analyzer(code).terms(forms).collect();
        assert_eq!(stems, [stems[0].as_str(); 2], "{code}");
    }
}

#[test]
fn negations_and_conditions_are_never_stop_words() {
    for (code, stop_word, kept) in STEMMED.map(|(code, _, stop, kept)| (code, stop, kept)).into_iter().chain(UNSTEMMED)
    {
        let terms: Vec<_> = analyzer(code).terms(&format!("{stop_word} {kept}")).collect();
        assert_eq!(terms.join(" "), fold(kept), "{code}");
    }
}

#[test]
fn any_text_has_stems_that_can_be_written_between_spaces() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for (code, forms, stop_word, kept) in STEMMED {
        let analyzer = analyzer(code);
        let alphabet: Vec<char> = [forms, stop_word, kept, "a1'-.ـﷺ\u{64e}\u{301}İ河ที"].concat().chars().collect();
        for _ in 0..2000 {
            let text: String = (0..12).filter_map(|_| alphabet.choose(&mut random)).collect();
            assert_eq!(tokens(&text).map(|token| token.text).collect::<String>(), text.replace(' ', ""));
            assert!(analyzer.terms(&text).all(|stem| !stem.is_empty() && !stem.contains(' ')), "{code}: {text}");
        }
    }
}

const GERMAN: &str = "Der alte Damm hält das Wasser nicht.\nDie Häuser stehen in dem Tal.\n";
const GERMAN_STEMS: &str = "alt damm halt wass nicht\nhaus steh tal\n";

#[test]
fn pairs_takes_its_language_from_the_flag_the_text_or_a_model() {
    let workspace = Workspace::new();
    workspace.write("de.txt", GERMAN);
    workspace.ok("train de.txt --lang de --output de.model", "");
    for (flags, says_so) in [("--lang de-AT", false), ("", true), ("--model de.model", false)] {
        let run = workspace.run(&format!("pairs --source s --target t {flags}"), GERMAN);
        assert_eq!((workspace.read("s").as_str(), run.stderr.contains("German")), (GERMAN_STEMS, says_so), "{flags}");
    }
    workspace.fails("pairs --source s --target t --lang Elvish", GERMAN, &["Elvish", "ISO 639"]);
    workspace.fails("pairs --source s --target t --lang de --model de.model", GERMAN, &["--lang", "--model"]);
}

#[test]
fn any_other_language_works_unstemmed() {
    let workspace = Workspace::new();
    let run = workspace.run("pairs --source s --target t --lang sw", "Mto umefurika, na nyumba zimeanguka.\n");
    assert_eq!(workspace.read("s"), "mto umefurika na nyumba zimeanguka\n");
    assert!(run.stderr.contains("no stop list"));
}

#[test]
fn a_model_rebuilds_the_sentences_of_its_language() {
    let workspace = Workspace::new();
    for (code, text) in [
        ("de", GERMAN),
        ("fr", "L'eau n'a pas atteint les maisons du village.\n"),
        ("ar", "وصلت المياه إلى البيوت، ولم يسقط السد.\n"),
        ("zh", "河里的水涨了3米，大坝没有倒。\n"),
    ] {
        workspace.ok(&format!("train --lang {code} --no-tune --output model"), &text.repeat(5));
        workspace.ok("pairs --model model --source s --target t", text);
        assert_eq!(workspace.ok("decode s --model model --input stems", ""), text);
    }
}

#[test]
fn train_detects_the_language_of_files_and_says_when_it_cannot() {
    let workspace = Workspace::new();
    workspace.write("de.txt", GERMAN);
    workspace.write("stems.txt", GERMAN_STEMS);
    for corpus in ["de.txt", "--source stems.txt --target de.txt"] {
        workspace.ok(&format!("train {corpus} --output told.model"), "");
        workspace.ok(&format!("train {corpus} --lang de --output given.model"), "");
        assert!(workspace.bytes("told.model") == workspace.bytes("given.model"), "{corpus}");
    }
    assert!(workspace.run("train --output piped.model", GERMAN).stderr.contains("--lang"));
}

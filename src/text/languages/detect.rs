//! Tells the language of a text from its opening.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use whatlang::{Info, Script};

use super::Language;
use super::profile::{ENGLISH_STOP_LIST, PROFILES, Profile};
use crate::text::WordList;
use crate::text::names::PARTICLES as NAME_PARTICLES;

const SAMPLE_CHARS: usize = 1500;
/// Common in English, and rare in every other language.
const ENGLISH: WordList = WordList::new(
    "about after and are be been but by could from had has have his it its not of said says she that the their they \
     this were when which who with would you",
);
/// Function words of other languages that are common in English, and not on its stop list.
const ALSO_ENGLISH: [&str; 7] = ["is", "was", "will", "no", "do", "man", "men"];
/// English needs no second opinion when one word in this many is on that list. News has about one in five.
const ENGLISH_SPACING: usize = 8;
/// Letter trigrams say little about fewer words than this.
const FEWEST_WORDS: usize = 12;

impl Language {
    /// The language of a text, unless it is too short or too bare to tell.
    pub fn detect(text: &str) -> Option<Self> {
        let sample = &text[..text.char_indices().nth(SAMPLE_CHARS).map_or(text.len(), |(at, _)| at)];
        let words: Vec<&str> = sample.split_whitespace().filter_map(word).collect();
        let is_latin = sample.is_ascii() || is_mostly_latin(sample);
        if !is_latin {
            let own_script: String = sample.chars().filter(|c| !c.is_ascii_alphabetic()).collect();
            return whatlang::detect(&own_script).map(|guess| of_script(&guess));
        }
        let english = words.iter().filter(|word| ENGLISH.has(word)).count();
        if english * ENGLISH_SPACING >= words.len().max(1) {
            return Some(Self::english());
        }
        of_latin_words(&words)
    }

    /// The language of most of a long text, which may open with a notice or a quotation in another.
    pub fn detect_throughout(text: &str) -> Option<Self> {
        let starts = text.char_indices().step_by(SAMPLE_CHARS * 4);
        Self::commonest(starts.filter_map(|(at, _)| Self::detect(&text[at..])))
    }

    /// A tie goes to English, or else to the first.
    pub fn commonest(languages: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut counts: FxHashMap<Self, (usize, Reverse<usize>)> = FxHashMap::default();
        for (at, language) in languages.into_iter().enumerate() {
            counts.entry(language).or_insert((0, Reverse(at))).0 += 1;
        }
        let best = counts.into_iter().max_by_key(|(language, (count, first))| (*count, language.is_english(), *first));
        best.map(|(language, _)| language)
    }
}

/// The word in a run of text between spaces, unless it is a number or an address.
fn word(chunk: &str) -> Option<&str> {
    let word = chunk.trim_matches(|c: char| !c.is_alphanumeric());
    (!word.is_empty() && !word.contains(|c: char| c.is_numeric() || "./@_=".contains(c))).then_some(word)
}

/// By bytes, since other scripts need fewer letters to say as much, and often quote Latin names.
fn is_mostly_latin(text: &str) -> bool {
    let is_latin = |c: char| c < '\u{370}' || ('\u{1e00}'..='\u{1eff}').contains(&c);
    let letters = text.chars().filter(|c| c.is_alphabetic());
    letters.map(|c| if is_latin(c) { 1 } else { -(c.len_utf8() as isize) }).sum::<isize>() >= 0
}

/// A doubtful guess gives way to the most widely written language of its script.
fn of_script(guess: &Info) -> Language {
    Language::of_code(match guess.script() {
        _ if guess.is_reliable() => guess.lang().code(),
        Script::Arabic => "ar",
        Script::Cyrillic => "ru",
        Script::Devanagari => "hi",
        Script::Hebrew => "he",
        _ => guess.lang().code(),
    })
}

fn of_latin_words(words: &[&str]) -> Option<Language> {
    // Names belong to no language. Without lower case they cannot be told, and only function words are trusted.
    let plain: Vec<&str> = words.iter().copied().filter(|word| word.starts_with(char::is_lowercase)).collect();
    let is_prose = plain.len() >= FEWEST_WORDS && plain.len() * 3 > words.len();
    let has_lower_case = words.iter().any(|word| word.contains(char::is_lowercase));
    let tally = Tally::of(words, has_lower_case);
    // A list of English keywords has the trigrams of Latin or French, but not their function words.
    let is_borne_out = |language: &Language| match Profile::of(language.code()) {
        Some(profile) => tally.of_profile(profile).0 * 16 >= words.len(),
        None => language.code() != "la",
    };
    let guess = if is_prose { whatlang::detect(&plain.join(" ")).filter(Info::is_reliable) } else { None };
    guess.map(|guess| Language::of_code(guess.lang().code())).filter(is_borne_out).or_else(|| {
        let scored = PROFILES.iter().rev().map(|profile| (tally.of_profile(profile), profile.code));
        let ((hits, distinct), code) = scored.max_by_key(|(evidence, _)| *evidence)?;
        let (english, _) = tally.evidence(ENGLISH_STOP_LIST.lines().chain(ENGLISH.words()).chain(ALSO_ENGLISH));
        let fewest_distinct = if has_lower_case { 2 } else { 3 };
        let is_clear = distinct >= fewest_distinct && hits * 5 >= words.len() && hits >= english + 2;
        is_clear.then(|| Language::of_code(code))
    })
}

/// How often a text has each word outside its names.
struct Tally(FxHashMap<String, usize>);

impl Tally {
    fn of(words: &[&str], has_lower_case: bool) -> Self {
        let is_capitalised = |word: &&str| has_lower_case && word.starts_with(char::is_uppercase);
        let is_particle = |word: &&str| !is_capitalised(word) && NAME_PARTICLES.has(word);
        let mut counts = FxHashMap::default();
        for (at, word) in words.iter().enumerate() {
            let follows_name = || words[..at].iter().rfind(|word| !is_particle(word)).is_some_and(is_capitalised);
            let leads_name = || words[at..].iter().find(|word| !is_particle(word)).is_some_and(is_capitalised);
            let joins_name = is_particle(word) && (!has_lower_case || follows_name() && leads_name());
            if !joins_name && (at == 0 || !is_capitalised(word)) {
                let word = word.to_lowercase().replace('’', "'");
                for part in word.trim_end_matches("'s").split_inclusive('\'') {
                    *counts.entry(part.into()).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    /// How many of the text's words are on a list, and how many different ones.
    fn evidence<'a>(&self, list: impl Iterator<Item = &'a str>) -> (usize, usize) {
        let found: BTreeMap<&String, &usize> = list.filter_map(|word| self.0.get_key_value(word)).collect();
        (found.values().copied().sum(), found.len())
    }

    fn of_profile(&self, profile: &Profile) -> (usize, usize) {
        let meaningful = profile.meanings().map(|(word, _)| word);
        self.evidence(profile.function_words().chain(meaningful).chain(profile.words("elided")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(text: &str) -> Option<String> {
        Language::detect(text).map(|language| language.code().into())
    }

    #[test]
    fn one_sentence_is_enough() {
        for (code, text) in [
            ("en", "The dam held."),
            ("de", "Der Damm hält nicht."),
            ("de", "DER DAMM HAT IN DER NACHT NICHT GEHALTEN, UND DIE STADT IST LEER."),
            ("fr", "L'eau n'a pas atteint les maisons du village."),
            ("es", "El río se desbordó y las casas quedaron bajo el agua."),
            ("cs", "Řeka se v noci vylila z břehů, ale hráz vydržela."),
            ("ar", "فاض النهر ليلا، وقالت Esk Post إن السد صمد."),
            ("hi", "रात में नदी में बाढ़ आई।"),
            ("el", "Το φράγμα άντεξε."),
            ("ru", "Плотина выдержала."),
            ("zh", "河水上涨，Esk Post 说大坝没有倒塌。"),
            ("ja", "川の水が増えました。"),
            ("th", "น้ำท่วมหมู่บ้าน"),
        ] {
            assert_eq!(detect(text).as_deref(), Some(code), "{text}");
        }
    }

    #[test]
    fn bare_english_is_never_taken_for_another_language() {
        for text in [
            "",
            "12 3-1 4,000",
            "Dams burst.",
            "Ten men die in den",
            "DAM BURSTS IN LOS ALTOS; TEN DIE",
            "Juan de la Cruz beat Ana van der Berg in Rio de Janeiro.",
            "El Paso, Las Vegas, Los Angeles, La Paz, Des Moines, De Kalb",
            "EL PASO, LAS VEGAS, LOS ANGELES, LA PAZ, DES MOINES, DE KALB",
            "Scorers: Luca Bellandi, Paolo Di Stefano, Gianni Della Rocca, Marco De Santi, Enzo Lo Bianco, Aldo Conti.",
            "Voss visited 北京 on Monday.",
            "river flood villag dam hold mayor order evacu resid return home water fall crew repair bridg",
        ] {
            assert!(detect(text).is_none_or(|code| code == "en"), "{text}");
        }
    }
}

//! The stems that ROUGE-1.5.5 compares.
//!
//! They differ from those of every Porter crate: short words stay, irregular forms come from WordNet, and Porter's
//! fourth step may take off up to three endings (`environmental` gives `environ`).

use rustc_hash::FxHashMap;

const DOUBLE_ENDINGS: [(&str, &str); 21] = [
    ("ational", "ate"),
    ("tional", "tion"),
    ("enci", "ence"),
    ("anci", "ance"),
    ("izer", "ize"),
    ("bli", "ble"),
    ("alli", "al"),
    ("entli", "ent"),
    ("eli", "e"),
    ("ousli", "ous"),
    ("ization", "ize"),
    ("ation", "ate"),
    ("ator", "ate"),
    ("alism", "al"),
    ("iveness", "ive"),
    ("fulness", "ful"),
    ("ousness", "ous"),
    ("aliti", "al"),
    ("iviti", "ive"),
    ("biliti", "ble"),
    ("logi", "log"),
];
const DERIVED_ENDINGS: [(&str, &str); 7] =
    [("icate", "ic"), ("ative", ""), ("alize", "al"), ("iciti", "ic"), ("ical", "ic"), ("ful", ""), ("ness", "")];
const LAST_ENDINGS: [&str; 16] =
    ["al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti", "ous", "ive", "ize"];

pub struct Stemmer {
    irregular: FxHashMap<&'static str, &'static str>,
}

impl Stemmer {
    pub fn new() -> Self {
        let lines = include_str!("irregular-forms.txt").lines().skip_while(|line| line.starts_with('#'));
        let forms: Vec<_> = lines.filter_map(|line| line.split_once(' ')).collect();
        Self { irregular: forms.into_iter().collect() }
    }

    /// The stem of a word in lower case. One with letters outside ASCII is left alone.
    pub fn stem(&self, mut word: String) -> String {
        if word.len() <= 3 || !word.is_ascii() {
            return word;
        }
        if let Some(&base) = self.irregular.get(word.as_str()) {
            return base.into();
        }
        strip_inflection(&mut word);
        strip_derivation(&mut word);
        tidy_end(&mut word);
        word
    }
}

/// Porter's step 1.
fn strip_inflection(word: &mut String) {
    if word.ends_with("sses") || word.ends_with("ies") {
        word.truncate(word.len() - 2);
    } else if word.ends_with('s') && !word.ends_with("ss") {
        word.pop();
    }
    if word.ends_with("eed") {
        replace(word, "eed", "ee", 1);
    } else if let Some(stem) = word.strip_suffix("ed").or(word.strip_suffix("ing")).filter(|stem| has_vowel(stem)) {
        word.truncate(stem.len());
        if matches!(word.as_bytes(), [.., before, last] if before == last && !b"aeiouylsz".contains(last)) {
            word.pop();
        } else if ["at", "bl", "iz"].iter().any(|ending| word.ends_with(ending)) || is_short_syllable(word) {
            word.push('e');
        }
    }
    if word.strip_suffix('y').is_some_and(has_vowel) {
        replace(word, "y", "i", 0);
    }
}

/// Porter's steps 2 to 4. In each list only the first ending that fits is tried.
fn strip_derivation(word: &mut String) {
    for endings in [&DOUBLE_ENDINGS[..], &DERIVED_ENDINGS] {
        if let Some((ending, shorter)) = endings.iter().find(|(ending, _)| has_ending(word, ending)) {
            replace(word, ending, shorter, 1);
        }
    }
    if let Some(ending) = LAST_ENDINGS.iter().find(|ending| has_ending(word, ending)) {
        replace(word, ending, "", 2);
    }
    replace(word, "ment", "", 2);
    let ending = if word.ends_with("sion") || word.ends_with("tion") { "ion" } else { "ent" };
    replace(word, ending, "", 2);
}

/// Porter's step 5.
fn tidy_end(word: &mut String) {
    if word.strip_suffix('e').is_some_and(|stem| !is_short_syllable(stem)) {
        replace(word, "e", "", 1);
    }
    if word.ends_with("ll") && measure(word) > 1 {
        word.pop();
    }
}

/// `ends_with`, but quicker to say no.
fn has_ending(word: &str, ending: &str) -> bool {
    word.as_bytes().last() == ending.as_bytes().last() && word.ends_with(ending)
}

fn replace(word: &mut String, ending: &str, replacement: &str, least_measure: usize) {
    if let Some(stem) = word.strip_suffix(ending).filter(|stem| measure(stem) >= least_measure) {
        word.replace_range(stem.len().., replacement);
    }
}

/// Whether each letter is a vowel, as `y` is after a consonant.
fn vowels(word: &str) -> impl Iterator<Item = bool> {
    word.bytes().scan(true, |is_vowel, letter| {
        *is_vowel = matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u') || letter == b'y' && !*is_vowel;
        Some(*is_vowel)
    })
}

fn has_vowel(word: &str) -> bool {
    vowels(word).any(|is_vowel| is_vowel)
}

/// How often a consonant follows a vowel.
fn measure(word: &str) -> usize {
    vowels(word).zip(vowels(word).skip(1)).filter(|&pair| pair == (true, false)).count()
}

/// Consonants, one vowel, and one last consonant other than `w`, `x` or `y`.
fn is_short_syllable(word: &str) -> bool {
    let from_first_vowel = vowels(word).skip_while(|&is_vowel| !is_vowel);
    word.len() > 2 && from_first_vowel.eq([true, false]) && !word.ends_with(['w', 'x', 'y'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_the_stems_of_the_perl_script() {
        let stemmer = Stemmer::new();
        let pairs = "has:has went:go mice:mouse better:well ashes:ash ponies:poni agreed:agre hoping:hope \
            stalled:stall sizing:size yearly:yearli 1990s:1990 relational:relat possibly:possibl biology:biologi \
            hopefulness:hope environmental:environ professional:profess agreement:agreem controlling:control";
        for (word, stem) in pairs.split(' ').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(stemmer.stem(word.into()), stem);
        }
    }
}

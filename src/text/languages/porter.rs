//! Porter's stemmer of 1980.

use snowball_stemmers_rs::{Algorithm, Stemmer};

pub fn stem(word: &str) -> String {
    let mut stem = Stemmer::create(Algorithm::Porter).stem(word).into_owned();
    // Porter undoes any doubled consonant but l, s and z. Snowball leaves the rare ones, as in `trekked` and `revving`.
    if let [.., before, last] = *stem.as_bytes()
        && before == last
        && b"chjkqvwx".contains(&last)
        && matches!(word.strip_prefix(&stem), Some("ed" | "eds" | "ing" | "ings"))
    {
        stem.pop();
    }
    stem
}

#[cfg(test)]
mod tests {
    #[test]
    fn undoes_doubled_consonants_as_the_paper_does() {
        let stems = ["hopping", "trekked", "revving", "falling", "fizzed", "has"].map(super::stem);
        assert_eq!(stems, ["hop", "trek", "rev", "fall", "fizz", "ha"]);
    }
}

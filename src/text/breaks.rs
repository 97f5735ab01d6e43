//! Where a sentence may end in languages that are not written as English is.

use super::WordList;
use super::script::{is_arabic_letter, is_thai_or_lao};
use super::sentences::{CLOSERS, ends_sentence};

/// They never end a sentence. Case counts, as some are English words or initials in another.
const ABBREVIATIONS: [&str; 30] = [
    "bzw",
    "ca",
    "evtl",
    "ggf",
    "inkl",
    "sog",
    "vgl",
    "z.B",
    "Mio",
    "Mrd",
    "Nr", // German
    "Mgr",
    "Mlle",
    "Mme",
    "Dña",
    "Dra",
    "EE",
    "Sra",
    "Srta",
    "Dott", // French, Spanish, Italian
    "mj",
    "např",
    "tj",
    "tzv",
    "им",
    "ул",
    "د",
    "أ",
    "डॉ",
    "प्रो",
];
const BEFORE_ORDINALS: WordList = WordList::new("am beim das dem den der des die im vom zum zur");
const AFTER_ORDINALS: WordList =
    WordList::new("dezember februar jahrhundert jahrhunderts januar juli juni jänner mai märz oktober");
/// About forty letters.
const THAI_SENTENCE_BYTES: usize = 120;

/// The runs between spaces, cut again after a stop that needs no space. A French quotation mark stays with its word.
pub(super) fn words(paragraph: &str) -> impl Iterator<Item = &str> {
    let is_ascii = paragraph.is_ascii();
    let offset = move |part: &str| part.as_ptr() as usize - paragraph.as_ptr() as usize;
    let mut runs = paragraph.split_whitespace().peekable();
    let mut rest = None;
    std::iter::from_fn(move || {
        let first = rest.take().or_else(|| runs.next())?;
        if is_ascii {
            return Some(first);
        }
        let run = runs.next_if(|_| first == "«").unwrap_or(first);
        let last = match inner_end(run) {
            Some(end) => {
                rest = Some(&run[end..]);
                &run[..end]
            }
            None => runs.next_if(|next| *next == "»").unwrap_or(run),
        };
        Some(&paragraph[offset(first)..offset(last) + last.len()])
    })
}

/// Where the first sentence of a run without spaces ends, if more follows it.
fn inner_end(run: &str) -> Option<usize> {
    let is_stop = |c: char| ends_sentence(c.encode_utf8(&mut [0; 4]));
    let arabic_letters =
        |text: &mut dyn Iterator<Item = char>| text.take(3).take_while(|&c| is_arabic_letter(c)).count();
    run.char_indices().find_map(|(at, c)| {
        let after = &run[at + c.len_utf8()..];
        let needs_no_space = match c {
            // Arabic writers often leave the space out, or put it before the stop. Initials are shorter.
            '.' => {
                arabic_letters(&mut after.chars()) > 1 && (at == 0 || arabic_letters(&mut run[..at].chars().rev()) > 2)
            }
            _ => !c.is_ascii() && c != '…' && is_stop(c) && !after.starts_with(is_stop),
        };
        let next = needs_no_space.then(|| after.trim_start_matches(|c| CLOSERS.contains(&c) && !"“«".contains(c)))?;
        // Japanese goes on after a quotation with "that".
        let is_quoted = next.len() < after.len() && next.starts_with('と');
        (!next.is_empty() && !is_quoted).then_some(run.len() - next.len())
    })
}

/// Whether `word`, before its stop, is one of the [`ABBREVIATIONS`] or the first half of one such as `z. B.`
pub(super) fn is_foreign_abbreviation(word: &str, next: &str) -> bool {
    ABBREVIATIONS.contains(&word)
        || matches!(word.as_bytes(), [b'a'..=b'z']) && matches!(next.as_bytes(), [b'A'..=b'Z', b'.'])
}

/// Whether the stop after a number makes it a German ordinal, as in `am 4. Juni`.
pub(super) fn is_ordinal(before: &str, word: &str, next: &str) -> bool {
    let number = word.trim_start_matches('(').strip_suffix('.').unwrap_or("");
    (1..=3).contains(&number.len())
        && number.bytes().all(|byte| byte.is_ascii_digit())
        && (BEFORE_ORDINALS.has(before) || AFTER_ORDINALS.has(next.trim_end_matches(|c: char| !c.is_alphabetic())))
}

/// Whether a space in Thai or Lao text has enough before it to stand for a stop.
pub(super) fn parts_thai_clauses(sentence: &str, next: &str) -> bool {
    !next.as_bytes()[0].is_ascii()
        && next.starts_with(is_thai_or_lao)
        && sentence.len() >= THAI_SENTENCE_BYTES
        && sentence.ends_with(is_thai_or_lao)
}

#[cfg(test)]
mod tests {
    use crate::text::sentences;

    fn assert_splits(joiner: &str, expected: &[&str]) {
        let text = expected.join(joiner);
        assert_eq!(sentences(&text).into_iter().map(|range| &text[range]).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn some_stops_need_no_space() {
        assert_splits("", &["河水涨了3.5米。", "“大坝倒了吗？！”", "没有。", "「安全です。」と市長は言った。", "以上"]);
        assert_splits("", &["बांध खुला।", "डॉ. राव आए।"]);
        assert_splits("", &["فاض النهر.", "هل صمد السد؟", "قال د. سامي و أ.ف.ب إنه صمد .", "وعاد الناس."]);
    }

    #[test]
    fn french_marks_stand_apart_from_their_words() {
        assert_splits(" ", &["Mme. Voss a dit : « Le barrage tient. »", "« Pourquoi ? »", "Nul ne le sait !", "Fin."]);
    }

    #[test]
    fn german_ordinals_and_abbreviations_end_nothing() {
        assert_splits(" ", &["Am 4. April kamen z. B. ca. 3 Mio. Gäste.", "„Bis 9. Mai sind es 12.“", "»Gut.«", "Ja."]);
    }

    #[test]
    fn a_space_ends_a_long_enough_thai_clause() {
        assert_splits(" ", &["เมื่อคืนนี้ แม่น้ำล้นตลิ่งและท่วมบ้านเรือนหลายหลังในหมู่บ้าน", "เขื่อนยังแข็งแรง"]);
    }
}

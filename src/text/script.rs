//! What a character's script says about where words end.

use unicode_normalization::char::is_combining_mark;

/// Whether a character belongs to a script that is written without spaces. Each of its letters counts as a word.
pub fn is_unspaced(c: char) -> bool {
    matches!(c,
        '\u{e00}'..='\u{eff}' // Thai, Lao
        | '\u{1000}'..='\u{109f}' // Myanmar
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{3000}'..='\u{312f}' | '\u{31f0}'..='\u{31ff}' | '\u{ff66}'..='\u{ff9f}' // Kana, Bopomofo
        | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' // Han
        | '\u{a000}'..='\u{a48f}' // Yi
    )
}

/// Not its marks, which belong to a letter, nor its digits, which run together as they do anywhere.
pub(super) fn is_unspaced_letter(c: char) -> bool {
    is_unspaced(c) && c.is_alphabetic() && !is_combining_mark(c)
}

/// Thai and Lao have no stops, and put a space between clauses instead.
pub(super) fn is_thai_or_lao(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}')
}

pub(super) fn is_arabic_letter(c: char) -> bool {
    matches!(c, '\u{620}'..='\u{6ff}' | '\u{750}'..='\u{77f}' | '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
        && c.is_alphabetic()
}

pub(super) fn is_hebrew_letter(c: char) -> bool {
    matches!(c, 'א'..='ת')
}

/// The length that `--words` limits, counted as ROUGE counts it: by spaces, or by letters in a script without them.
pub fn word_count(text: &str) -> usize {
    if text.is_ascii() || !text.contains(is_unspaced) {
        return text.split_whitespace().count();
    }
    let count = |chunk: &str| {
        let letters = || chunk.chars().filter(|&c| c.is_alphanumeric() && !is_combining_mark(c));
        let parts = |&(a, b): &(char, char)| is_unspaced_letter(a) || is_unspaced_letter(b);
        1 + letters().zip(letters().skip(1)).filter(parts).count()
    };
    text.split_whitespace().map(count).sum()
}

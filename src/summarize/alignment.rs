//! Which sentences of a translation stand for which of its original.

use std::ops::Range;

use crate::input::Layout;
use crate::text::{Case, tokens};

/// How many sentences of each side can match as one, and how often they do.
const SHAPES: [(usize, usize, f64); 10] = [
    (1, 1, 0.8),
    (1, 2, 0.07),
    (2, 1, 0.07),
    (1, 3, 0.015),
    (3, 1, 0.015),
    (2, 2, 0.01),
    (1, 4, 0.005),
    (4, 1, 0.005),
    (1, 0, 0.005),
    (0, 1, 0.005),
];
/// The variance of a translation's length for each character, from Gale and Church (1993).
const VARIANCE: f64 = 6.8;
/// The cost of each name or number that both texts have, but only one side of a match.
const LOST_ANCHOR: f64 = 1.5;
/// The cost of a match that ends a paragraph on one side only.
const LOST_BREAK: f64 = 1.5;
/// The most that the length of an untranslated sentence counts against leaving it out.
const MAX_OMISSION: f64 = 4.0;
/// The search stays within this many sentences of the diagonal, which keeps it linear.
const BAND: usize = 50;

/// The byte ranges of a piece of an original and of a piece of its translation.
pub(super) type Link = (Range<usize>, Range<usize>);

/// The links of a table, which numbers the lines of each text that are not blank from 0.
pub(super) fn from_table(original: &str, translation: &str, table: &[(usize, usize)]) -> Result<Vec<Link>, String> {
    let (ours, theirs) = (Layout::Lines.sentences(original), Layout::Lines.sentences(translation));
    let link = |&(from, to): &(usize, usize)| {
        ours.get(from).cloned().zip(theirs.get(to).cloned()).ok_or_else(|| {
            let (ours, theirs) = (ours.len(), theirs.len());
            format!(
                "its alignment links line {from} to line {to}, counted from 0, but the text has {ours} lines and the \
                 translation {theirs}; give both with one sentence a line"
            )
        })
    };
    table.iter().map(link).collect()
}

/// The likeliest links that keep the order: by length, as Gale and Church find them, and by names, numbers and
/// paragraphs.
pub(super) fn align(original: &str, translation: &str, layout: Layout) -> Vec<Link> {
    let [mut ours, mut theirs] = [original, translation].map(|text| Unit::all(text, layout));
    if ours.is_empty() || theirs.is_empty() {
        return Vec::new();
    }
    let scale = length(&theirs) / length(&ours);
    ours.iter_mut().for_each(|unit| unit.length *= scale);
    keep_shared_anchors(&mut ours, &theirs);
    keep_shared_anchors(&mut theirs, &ours);

    let reach = BAND + theirs.len() / ours.len();
    let columns = |row: usize| {
        let diagonal = row * theirs.len() / ours.len();
        diagonal.saturating_sub(reach)..(diagonal + reach).min(theirs.len()) + 1
    };
    // For the first `row` of ours and the first `column` of theirs: the least cost, and the last shape.
    let mut best: Vec<Vec<(f64, usize, usize)>> = Vec::new();
    for row in 0..=ours.len() {
        best.push(if row == 0 { vec![(0.0, 0, 0)] } else { Vec::new() });
        for column in columns(row).skip(best[row].len()) {
            let extend = |&(down, across, share): &(usize, usize, f64)| {
                let (top, left) = (row.checked_sub(down)?, column.checked_sub(across)?);
                let before = best[top].get(left.checked_sub(columns(top).start)?)?.0;
                Some((before - share.ln() + mismatch(&ours[top..row], &theirs[left..column]), down, across))
            };
            let cheapest = SHAPES.iter().filter_map(extend).min_by(|a, b| a.0.total_cmp(&b.0));
            best[row].push(cheapest.expect("each row's band overlaps the one before"));
        }
    }
    let (mut row, mut column, mut links) = (ours.len(), theirs.len(), Vec::new());
    while row + column > 0 {
        let (_, down, across) = best[row][column - columns(row).start];
        let span = |units: &[Unit]| Some(units.first()?.range.start..units.last()?.range.end);
        links.extend(span(&ours[row - down..row]).zip(span(&theirs[column - across..column])));
        (row, column) = (row - down, column - across);
    }
    links.reverse();
    links
}

struct Unit<'a> {
    range: Range<usize>,
    length: f64,
    /// Its numbers and capitalised words, sorted.
    anchors: Vec<&'a str>,
    ends_paragraph: bool,
}

impl<'a> Unit<'a> {
    fn all(text: &'a str, layout: Layout) -> Vec<Self> {
        let unit = |range: Range<usize>| {
            let (sentence, rest) = (&text[range.clone()], &text[range.end..]);
            let is_anchor =
                |word: &&str| word.starts_with(char::is_numeric) || word.len() > 2 && Case::of(word) != Case::Lower;
            let mut anchors: Vec<&str> = tokens(sentence).map(|token| token.text).filter(is_anchor).collect();
            anchors.sort_unstable();
            anchors.dedup();
            let gap = &rest[..rest.len() - rest.trim_start().len()];
            let ends_paragraph = gap == rest || gap.matches('\n').count() > 1;
            Self { range, length: sentence.chars().count() as f64, anchors, ends_paragraph }
        };
        layout.sentences(text).into_iter().map(unit).collect()
    }
}

fn length(units: &[Unit]) -> f64 {
    units.iter().map(|unit| unit.length).sum()
}

fn keep_shared_anchors(units: &mut [Unit], others: &[Unit]) {
    let known: rustc_hash::FxHashSet<&str> = others.iter().flat_map(|unit| &unit.anchors).copied().collect();
    units.iter_mut().for_each(|unit| unit.anchors.retain(|anchor| known.contains(anchor)));
}

/// How unlike each other the two sides of a match are, as a negative log probability.
fn mismatch(ours: &[Unit], theirs: &[Unit]) -> f64 {
    let (a, b) = (length(ours), length(theirs));
    let of_length = (a - b).powi(2) / (VARIANCE * (a + b));
    let lost = |from: &[Unit], to: &[Unit]| {
        let anchors = from.iter().flat_map(|unit| &unit.anchors);
        anchors.filter(|anchor| to.iter().all(|unit| unit.anchors.binary_search(anchor).is_err())).count()
    };
    let of_anchors = LOST_ANCHOR * (lost(ours, theirs) + lost(theirs, ours)) as f64;
    match ours.last().zip(theirs.last()) {
        Some((a, b)) => of_length + of_anchors + LOST_BREAK * f64::from(a.ends_paragraph != b.ends_paragraph),
        None => of_length.min(MAX_OMISSION) + of_anchors,
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn aligned<'a>(original: &'a str, translation: &'a str) -> Vec<(&'a str, &'a str)> {
        let links = align(original, translation, Layout::Lines);
        links.into_iter().map(|(ours, theirs)| (&original[ours], &translation[theirs])).collect()
    }

    #[test]
    fn a_sentence_may_be_translated_as_two() {
        let long = "ارتفع النهر طوال الليل حتى غمر الشوارع القريبة من الجسر القديم، وغادر السكان بيوتهم قبل الفجر.";
        let two =
            "The river rose all night until it covered the streets near the old bridge.\nPeople left home before dawn.";
        let (original, translation) =
            (format!("صمد السد.\n{long}\nانتهى الخطر."), format!("The dam held.\n{two}\nThe danger is over."));
        assert_eq!(aligned(&original, &translation)[1], (long, two));
    }

    #[test]
    fn numbers_decide_where_lengths_cannot() {
        let links = aligned("aaaa 11 12\nbbbb 21 22\ncccc 31 32", "xxxx 11 12\nwwww wwwww\nyyyy 21 22\nzzzz 31 32");
        assert!(links[1].0.contains("21") && links[1].1.contains("21") && links[2] == ("cccc 31 32", "zzzz 31 32"));
    }

    #[test]
    fn a_long_text_with_split_sentences_is_recovered_within_the_band() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        let pair = |at: usize| {
            let (first, second) = (random.random_range(40..200), random.random_range(60..200));
            let joiner = if at.is_multiple_of(7) { "\n" } else { " " };
            ("o".repeat((first + second) / 2), ["t".repeat(first), "t".repeat(second)].join(joiner))
        };
        let (ours, theirs): (Vec<String>, Vec<String>) = (0..500).map(pair).unzip();
        let expected: Vec<_> = ours.iter().map(String::as_str).zip(theirs.iter().map(String::as_str)).collect();
        assert_eq!(aligned(&ours.join("\n"), &theirs.join("\n")), expected);
    }

    #[test]
    fn texts_of_any_two_sizes_have_links_in_order() {
        for (ours, theirs) in [(1, 1), (1, 300), (300, 1), (3, 400), (400, 3), (0, 2)] {
            let links = align(&"aaa\n".repeat(ours), &"bb\n".repeat(theirs), Layout::Lines);
            assert!(links.windows(2).all(|pair| pair[0].0.end < pair[1].0.start && pair[0].1.end < pair[1].1.start));
        }
    }
}

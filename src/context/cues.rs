//! What the network is told about a term, a form, and the choices so far. A cue is a kind and a piece of text, and
//! is known first by its key and then by its row among the vectors. Spelling cues stand in for rare and unseen words.

use super::network::class_of;
use crate::lexicon::{Casing, Stems, Vocabulary};
use crate::text::Case;
use crate::text::nesting::Nesting;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Stem,
    StemEnding,
    Shape,
    LastPart,
    Capitals,
    CommonestEnding,
    OtherEnding,
    TypedEnding,
    TypedCase,
    Form,
    FormEnding,
    ChosenGap,
    PreviousGap,
    PreviousEnding,
    EarlierGap,
    EarlierEnding,
    Nesting,
}

pub(super) fn key(kind: Kind, text: impl AsRef<[u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial((kind as u32 + 1).wrapping_mul(0x9e37_79b9));
    hasher.update(text.as_ref());
    hasher.finalize()
}

fn ending(word: &str, letters: usize) -> &str {
    &word[word.char_indices().nth_back(letters - 1).map_or(0, |(at, _)| at)..]
}

#[derive(Clone, Copy)]
pub struct Lexicon<'a> {
    pub vocabulary: &'a Vocabulary,
    pub stems: &'a Stems,
    pub casing: &'a Casing,
}

#[derive(Clone, Default)]
pub(super) struct FormCues {
    pub word: u32,
    pub log_prior: f32,
    /// How it looks to the head that chooses forms.
    pub output: [u32; 4],
    /// How it looks to the next term, and to those after that if its stem has many forms, as a verb's does.
    pub previous: [u32; 2],
    pub earlier: u32,
}

#[derive(Clone, Default)]
pub struct TermCues {
    /// The stem's own cue is first.
    pub(super) input: Vec<u32>,
    pub(super) forms: Vec<FormCues>,
}

impl TermCues {
    /// For the end of a sentence.
    pub fn end(is_typed: bool) -> Self {
        let input = vec![key(Kind::Shape, if is_typed { "" } else { " " })];
        Self { input, forms: vec![FormCues { word: crate::counts::END, ..FormCues::default() }] }
    }

    /// For a stem with its `id`, if it is known, and with the word as it was `typed`, if its form is fixed.
    pub fn new(lexicon: Lexicon, stem: &str, id: Option<u32>, typed: Option<&str>) -> Self {
        const MANY_FORMS: usize = 3;
        let mut input =
            vec![key(Kind::Stem, stem), key(Kind::StemEnding, ending(stem, 3)), key(Kind::Shape, shape(stem))];
        input.extend(stem.rsplit_once('-').map(|(_, last)| key(Kind::LastPart, last)));
        let mut known = Vec::new();
        id.into_iter().for_each(|id| lexicon.stems.likely_forms(id, &mut known));
        let mut words: Vec<_> =
            known.iter().map(|&(word, share)| (lexicon.vocabulary.word(word), word, share)).collect();
        for (rank, (text, ..)) in words.iter().enumerate().filter(|(_, (.., share))| *share >= 0.05) {
            input.push(key(if rank == 0 { Kind::CommonestEnding } else { Kind::OtherEnding }, ending(text, 2)));
        }
        let capitals = known
            .first()
            .map_or(i8::MIN, |&(word, _)| (lexicon.casing.log_odds(word) / 1.5).clamp(-3.0, 3.0).round() as i8);
        input.push(key(Kind::Capitals, capitals.to_le_bytes()));
        if let Some(typed) = typed {
            let word = typed.to_lowercase();
            input.extend([2, 3].map(|letters| key(Kind::TypedEnding, ending(&word, letters))));
            input.push(key(Kind::TypedCase, [Case::of(typed) as u8]));
            words = vec![(word, 0, 1.0)];
        } else if words.is_empty() {
            words.push((stem.into(), 0, 1.0));
        }
        let form = |(text, word, share): &(String, u32, f32)| FormCues {
            word: *word,
            log_prior: share.ln(),
            output: if words.len() == 1 {
                [0; 4]
            } else {
                let [one, two, three] = [1, 2, 3].map(|letters| key(Kind::FormEnding, ending(text, letters)));
                [key(Kind::Form, text), one, two, three]
            },
            previous: [1, 3].map(|letters| key(Kind::PreviousEnding, ending(text, letters))),
            earlier: if known.len() >= MANY_FORMS { key(Kind::EarlierEnding, ending(text, 2)) } else { 0 },
        };
        Self { forms: words.iter().map(form).collect(), input }
    }

    pub(super) fn cues_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        let forms = self
            .forms
            .iter_mut()
            .flat_map(|form| form.output.iter_mut().chain(&mut form.previous).chain([&mut form.earlier]));
        self.input.iter_mut().chain(forms).filter(|cue| **cue != 0)
    }
}

/// `a-a` for a compound, `0.0` for a decimal, `2000` for a year.
fn shape(stem: &str) -> String {
    if stem.len() == 4 && (stem.starts_with("19") || stem.starts_with("20")) {
        return "2000".into();
    }
    let mut shape: Vec<char> = stem
        .chars()
        .map(|c| {
            if c.is_numeric() {
                '0'
            } else if c.is_alphabetic() {
                'a'
            } else {
                c
            }
        })
        .collect();
    shape.dedup_by(|a, b| a == b && *a == 'a');
    shape.into_iter().take(8).collect()
}

/// The rows of the cues that are numbered, and not spelled.
pub(super) struct GapCues {
    /// For each class: as the gap of this term, of the one before, and of an earlier one.
    pub classes: Vec<[u32; 3]>,
    nestings: [u32; 4],
}

impl GapCues {
    pub fn new(mut row: impl FnMut(u32) -> u32) -> Self {
        let kinds = [Kind::ChosenGap, Kind::PreviousGap, Kind::EarlierGap];
        let classes =
            (0..super::network::CLASSES as u16).map(|class| kinds.map(|kind| row(key(kind, class.to_le_bytes()))));
        Self {
            classes: classes.collect(),
            nestings: Nesting::ALL.map(|nesting| row(key(Kind::Nesting, [nesting.index() as u8]))),
        }
    }

    /// The rows that tell the heads of the choices so far. Without any, they predict from the terms alone.
    pub fn rows(&self, history: &History, nesting: Nesting) -> [u32; 6] {
        let [gap, earlier_gap] = history.gaps.map(|class| self.classes[usize::from(class)]);
        [
            self.nestings[nesting.index()],
            gap[1],
            earlier_gap[2],
            history.previous[0],
            history.previous[1],
            history.earlier,
        ]
    }
}

/// What the heads can see of the choices so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct History {
    /// The classes of the last gap, and of the last before it that was not empty.
    gaps: [u16; 2],
    previous: [u32; 2],
    earlier: u32,
}

impl History {
    pub(super) fn after(&self, gap: usize, form: &FormCues) -> Self {
        Self {
            gaps: [class_of(gap) as u16, self.gaps[usize::from(self.gaps[0] == 0)]],
            previous: form.previous,
            earlier: if form.earlier == 0 { self.earlier } else { form.earlier },
        }
    }
}

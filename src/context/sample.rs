//! The sentences that the network learns from, and the ways that it is shown them.

use std::hash::BuildHasher;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cues::{GapCues, History, Lexicon, TermCues};
use super::network::class_of;
use crate::Result;
use crate::counts::{Corpus, END, Inventory, OTHER_GAP, Role, Unit, Units};
use crate::store::Array;
use crate::text::nesting::Nesting;
use crate::text::{Analyzer, fold, spelling};

const MAX_TERMS: usize = 80;
/// About how many terms one thread takes at a time.
const SHARD_TERMS: usize = 512;
const FEWEST_USES: u32 = 8;
/// The share of terms for which the heads see no history, so that they learn to do without.
const BLIND_SHARE: f64 = 0.3;

/// Which terms of a sentence are left when it is thinned as a TSR is: about seven in ten, in runs.
pub fn thinning(terms: usize, random: &mut ChaCha8Rng) -> Vec<bool> {
    let mut is_kept = random.random_bool(0.8);
    let mut next = || {
        let next = random.random_bool(if is_kept { 0.82 } else { 0.42 });
        std::mem::replace(&mut is_kept, next)
    };
    (0..terms).map(|_| next()).collect()
}

/// What the network learns from.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub corpus: &'a Corpus,
    pub inventory: &'a Inventory,
    pub units: &'a Units,
    pub lexicon: Lexicon<'a>,
    pub analyzer: &'a Analyzer,
    /// The most cues that may be given vectors.
    pub most_cues: usize,
}

/// One way that a term is written in the corpus.
#[derive(Default)]
struct Token {
    free: TermCues,
    typed: TermCues,
    /// Its place among the forms of `free`.
    form: Option<usize>,
}

/// A sentence, as it is shown once.
pub(super) struct Showing<'a> {
    units: &'a [Unit],
    /// Empty if all are.
    kept: Vec<bool>,
    is_typed: bool,
    /// How many terms are shown.
    pub length: usize,
}

/// One term of a showing, with the right answers.
pub(super) struct Example<'a> {
    pub cues: &'a TermCues,
    pub hides_stem: bool,
    pub history: [u32; 6],
    pub class: Option<usize>,
    /// The cue of the gap, and the place of the form.
    pub form: Option<(u32, usize)>,
}

pub(super) struct Sample<'a> {
    units: &'a Units,
    sentences: Vec<&'a [Unit]>,
    tokens: Vec<Token>,
    gap_cues: GapCues,
    pub keys: Vec<u32>,
}

impl Material<'_> {
    fn hash(&self, sentence: &[Unit]) -> u64 {
        sentence.iter().fold(0, |hash, unit| {
            let kind = &self.inventory.types[unit.token as usize];
            FxBuildHasher.hash_one((hash, unit.gap, kind.word, kind.case as u8))
        })
    }

    /// A copy of the `most` sentences with the lowest hashes, so that the rest need not stay in memory.
    pub(super) fn choose(&self, most: usize) -> Result<Array<Unit>> {
        let memory = self.corpus.memory();
        let sentences = || sentences(&self.units.units).filter(|units| (2..=MAX_TERMS).contains(&units.len()));
        let mut hashes = Array::collect(memory, sentences().map(|units| self.hash(units)))?;
        let highest = if hashes.len() > most { *hashes.select_nth_unstable(most).1 } else { u64::MAX };
        let mut chosen = Array::with_capacity(memory, self.units.units.len())?;
        sentences().filter(|units| self.hash(units) <= highest).try_for_each(|units| chosen.extend(units))?;
        Ok(chosen)
    }
}

fn sentences(units: &[Unit]) -> impl Iterator<Item = &[Unit]> {
    units.split_inclusive(|unit| unit.token == END)
}

impl<'a> Sample<'a> {
    /// Up to `most` of the `chosen` sentences. The cues that have `old_keys` keep their rows.
    pub fn new(material: Material<'a>, chosen: &'a [Unit], most: usize, old_keys: &[u32]) -> Self {
        let Material { corpus, inventory, units, lexicon, analyzer, most_cues } = material;
        let mut sentences: Vec<&[Unit]> = sentences(chosen).collect();
        sentences.par_sort_by_cached_key(|units| material.hash(units));
        sentences.truncate(most);

        let mut uses = vec![0; inventory.types.len()];
        sentences.iter().copied().flatten().for_each(|unit| uses[unit.token as usize] += 1);
        let token = |(id, &uses): (usize, &u32)| match inventory.types[id].role {
            Role::Term(stem) if uses > 0 => {
                let (written, given) = corpus.written(id as u32);
                let text = given.map_or_else(|| analyzer.stem(&fold(written)), String::from);
                // A stem seen once is shown as unknown, which teaches the network how unknown ones behave.
                let stem = Some(stem).filter(|&stem| inventory.stems[stem as usize].count > 1);
                let free = TermCues::new(lexicon, &text, stem, None);
                let form = free
                    .forms
                    .iter()
                    .position(|form| form.word == inventory.types[id].word)
                    .filter(|_| free.forms.len() > 1);
                Token { free, form, typed: TermCues::new(lexicon, &text, stem, Some(&spelling(written))) }
            }
            _ if id == END as usize => Token { free: TermCues::end(false), typed: TermCues::end(true), form: None },
            _ => Token::default(),
        };
        let mut tokens: Vec<Token> = uses.par_iter().enumerate().map(token).collect();

        let mut counts = FxHashMap::<u32, u32>::default();
        for (token, &uses) in tokens.iter_mut().zip(&uses) {
            // A form's cues are trained whenever its stem is seen, and are worth less than that suggests.
            let forms: Vec<u32> = token
                .free
                .forms
                .iter()
                .enumerate()
                .filter(|&(at, _)| Some(at) == token.form)
                .flat_map(|(_, form)| form.output)
                .collect();
            let own = token.typed.cues_mut().map(|key| *key);
            own.map(|key| (key, 4)).chain(forms.into_iter().map(|key| (key, 1))).for_each(|(key, weight)| {
                let count = counts.entry(key).or_default();
                *count = count.saturating_add(uses.saturating_mul(weight));
            });
        }
        counts.extend(tokens[END as usize].free.cues_mut().map(|key| (*key, u32::MAX)));
        GapCues::new(|key| counts.insert(key, u32::MAX).unwrap_or(0));
        for key in old_keys {
            counts.remove(key);
        }
        let mut ranked: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= 4 * FEWEST_USES).collect();
        ranked.sort_unstable_by_key(|&(key, count)| (std::cmp::Reverse(count), key));
        let keys: Vec<u32> =
            old_keys.iter().copied().chain(ranked.into_iter().map(|(key, _)| key).take(most_cues - 1)).collect();
        let rows: FxHashMap<u32, u32> = keys.iter().copied().zip(0..).collect();
        let row = |key: u32| rows.get(&key).copied().unwrap_or(0);
        tokens
            .par_iter_mut()
            .for_each(|token| token.free.cues_mut().chain(token.typed.cues_mut()).for_each(|cue| *cue = row(*cue)));
        Self { units, sentences, tokens, gap_cues: GapCues::new(row), keys }
    }

    pub fn sentences(&self) -> usize {
        self.sentences.len()
    }

    /// One pass over `count` of the sentences, as shards that each hold sentences of one length.
    pub fn shards(&self, count: usize, random: &mut ChaCha8Rng) -> Vec<Vec<Showing<'a>>> {
        let mut sentences = self.sentences.clone();
        sentences.shuffle(random);
        let (mut filling, mut shards): (Vec<Vec<Showing>>, _) =
            ((0..=MAX_TERMS).map(|_| Vec::new()).collect(), Vec::new());
        for units in sentences.into_iter().take(count) {
            let is_typed = random.random_bool(0.2);
            let is_thinned = random.random_bool(if is_typed { 0.7 } else { 0.04 });
            let mut kept = if is_thinned { thinning(units.len() - 1, random) } else { Vec::new() };
            kept.truncate(if kept.contains(&true) { usize::MAX } else { 0 });
            let length = units.len() - kept.iter().filter(|&&is_kept| !is_kept).count();
            filling[length].push(Showing { units, kept, is_typed, length });
            if filling[length].len() * length >= SHARD_TERMS {
                shards.push(std::mem::take(&mut filling[length]));
            }
        }
        shards.extend(filling.into_iter().filter(|shard| !shard.is_empty()));
        shards.shuffle(random);
        shards
    }

    /// The terms of a shard, in the order that the LSTM takes them. Each stem is hidden with the chance `doubt`.
    pub fn examples(&self, shard: &[Showing], doubt: f64, random: &mut ChaCha8Rng) -> Vec<Example<'_>> {
        let mut examples: Vec<(usize, Example)> = Vec::new();
        for showing in shard {
            let (mut history, mut nesting) = (History::default(), Nesting::CLOSED);
            let kept = showing.units.iter().enumerate().filter(|&(at, _)| showing.kept.get(at) != Some(&false));
            for (position, (at, unit)) in kept.enumerate() {
                let token = &self.tokens[unit.token as usize];
                // A gap from the middle of a sentence cannot open one.
                let gap = (position > 0 || at == 0).then_some(unit.gap as usize);
                let chosen = self.gap_cues.classes[class_of(gap.unwrap_or(0))][0];
                examples.push((
                    position,
                    Example {
                        cues: if showing.is_typed { &token.typed } else { &token.free },
                        hides_stem: unit.token != END && random.random_bool(doubt),
                        history: if random.random_bool(BLIND_SHARE) {
                            [0; 6]
                        } else {
                            self.gap_cues.rows(&history, nesting)
                        },
                        class: gap.map(class_of),
                        form: token.form.filter(|_| !showing.is_typed).map(|form| (chosen, form)),
                    },
                ));
                history = history.after(gap.unwrap_or(0), &token.typed.forms[0]);
                if let Some(gap) = gap.filter(|&gap| gap != OTHER_GAP as usize && !showing.is_typed) {
                    nesting = self.units.gaps[gap].transition.from(nesting).unwrap_or(Nesting::CLOSED);
                }
            }
        }
        examples.sort_by_key(|&(position, _)| position);
        examples.into_iter().map(|(_, example)| example).collect()
    }
}

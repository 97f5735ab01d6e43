//! Interpolates two language models over one vocabulary into a single back-off model.

use super::model::{CHILDREN, WORD};
use super::table::Grams;
use super::{LanguageModel, Scorer, State};
use crate::Result;
use crate::counts::{FIRST_ID, START};
use crate::store::Memory;

/// The weight of the second model that makes `sentences` likeliest, by expectation maximisation.
pub fn best_mixture(models: [&LanguageModel; 2], sentences: impl Iterator<Item = Vec<u32>>) -> f32 {
    let mut pair = Pair::new(models);
    let mut probabilities = Vec::new();
    for sentence in sentences {
        let mut states = pair.begin();
        for word in sentence {
            let both;
            (both, states) = pair.score(states, word);
            probabilities.push(both.map(f64::from));
        }
    }
    let improve = |weight: f64, _| {
        let shares =
            probabilities.iter().map(|[first, second]| weight * second / (weight * second + (1.0 - weight) * first));
        (shares.sum::<f64>() + 0.5) / (probabilities.len() + 1) as f64
    };
    (0..30).fold(0.5, improve) as f32
}

/// Every n-gram of either model gets its mixed probability, and the back-off weights make each context sum to 1. The
/// second model has every word, and the order of the result.
pub fn mix(memory: &Memory, models: [&LanguageModel; 2], weight: f32) -> Result<Vec<Grams>> {
    let mut mixer = Mixer {
        pair: Pair::new(models),
        weight,
        grams: (0..models[1].order()).map(|_| Grams::empty(memory)).collect::<Result<_>>()?,
    };
    for word in 0..models[1].levels[0].count() as u32 - 1 {
        mixer.pair.begin();
        let places = models.map(|model| (word as usize + 1 < model.levels[0].count()).then_some(word as usize));
        let (probability, states) = mixer.score([Scorer::NO_CONTEXT; 2], word);
        mixer.add(0, word, if word == START { 1.0 } else { probability }, places, [states, [Scorer::NO_CONTEXT; 2]])?;
    }
    let mut grams = mixer.grams;
    for length in 1..grams.len() {
        let end = grams[length].words.len() as u32;
        grams[length - 1].children.push(end)?;
    }
    Ok(grams)
}

struct Pair<'a> {
    models: [&'a LanguageModel; 2],
    scorers: [Scorer<'a>; 2],
}

impl<'a> Pair<'a> {
    fn new(models: [&'a LanguageModel; 2]) -> Self {
        Self { models, scorers: models.map(Scorer::new) }
    }

    fn begin(&mut self) -> [State; 2] {
        self.scorers.each_mut().map(Scorer::begin)
    }

    /// A word that only the second model knows gets nothing from the first, whose `<unk>` keeps its own share.
    fn score(&mut self, states: [State; 2], word: u32) -> ([f32; 2], [State; 2]) {
        let [first, second] = [0, 1].map(|side| self.scorers[side].score(states[side], word));
        let is_known = word < FIRST_ID || self.models[0].knows(word);
        ([if is_known { 10f32.powf(first.0) } else { 0.0 }, 10f32.powf(second.0)], [first.1, second.1])
    }
}

struct Mixer<'a> {
    pair: Pair<'a>,
    weight: f32,
    grams: Vec<Grams>,
}

impl Mixer<'_> {
    fn score(&mut self, states: [State; 2], word: u32) -> (f32, [State; 2]) {
        let ([first, second], states) = self.pair.score(states, word);
        ((1.0 - self.weight) * first + self.weight * second, states)
    }

    /// Adds an n-gram, which is at `places` in the two models, and all that extend it. The `contexts` are the states
    /// after it, and after it without its first word.
    fn add(
        &mut self,
        level: usize,
        word: u32,
        probability: f32,
        places: [Option<usize>; 2],
        contexts: [[State; 2]; 2],
    ) -> Result<()> {
        self.grams[level].words.push(word)?;
        self.grams[level].probabilities.push(probability.log10())?;
        let Some(first_child) = self.grams.get(level + 1).map(|longer| longer.words.len()) else { return Ok(()) };
        self.grams[level].children.push(first_child as u32)?;
        let mut children = [0, 1].map(|side| children(self.pair.models[side], level, places[side]).peekable());
        let mut left = [1.0f64; 2];
        while let Some(word) = children.iter_mut().filter_map(|children| Some(children.peek()?.0)).min() {
            let places =
                children.each_mut().map(|children| children.next_if(|child| child.0 == word).map(|child| child.1));
            let [own, shorter] = contexts.map(|states| self.score(states, word));
            left = [left[0] - f64::from(own.0), left[1] - f64::from(shorter.0)];
            self.add(level + 1, word, own.0, places, [own.1, shorter.1])?;
        }
        self.grams[level].backoffs.push((left[0].max(1e-7) / left[1].max(1e-7)).log10() as f32)
    }
}

/// The last word and the place of each n-gram that extends the one at `place`.
fn children(model: &LanguageModel, level: usize, place: Option<usize>) -> impl Iterator<Item = (u32, usize)> {
    let bound = move |at: usize| model.levels[level].get(at).map_or(0, |record| record[CHILDREN] as usize);
    place.zip(model.levels.get(level + 1)).into_iter().flat_map(move |(place, longer)| {
        longer.rows(bound(place)..bound(place + 1)).iter().map(|record| record[WORD]).zip(bound(place)..)
    })
}

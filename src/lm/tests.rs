use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::counts::{END, FIRST_ID, START, UNKNOWN, count_ngrams};
use crate::store::{Memory, Sections};

/// So little that arrays spill, and take many windows.
fn memory() -> Memory {
    Memory::new(Some(20_000), std::env::temp_dir())
}

fn estimator(text: &[u32], words: usize, order: usize) -> Estimator {
    Estimator::new(&memory(), count_ngrams(&memory(), text, words, order).unwrap()).unwrap()
}

fn stored(estimate: Estimate, precision: Precision) -> (LanguageModel, usize) {
    let mut sections = Sections::default();
    LanguageModel::insert(&mut sections, "lm", &memory(), estimate.grams, precision).unwrap();
    (LanguageModel::open(&sections, "lm").unwrap(), sections.sizes().map(|(_, size)| size).sum())
}

fn probability(scorer: &mut Scorer, context: &[u32], word: u32) -> f32 {
    let start = scorer.begin();
    let state = context.iter().fold(start, |state, &word| scorer.score(state, word).1);
    10f32.powf(scorer.score(state, word).0)
}

#[test]
fn matches_values_worked_out_on_paper() {
    let [a, b] = [FIRST_ID, FIRST_ID + 1];
    let estimate = estimator(&[START, a, b, END, START, a, END], 5, 2).estimate().unwrap();
    assert_eq!(estimate.fixed_discounts, [1, 2]);
    let (model, _) = stored(estimate, Precision::Full);
    // a and b follow one word each, and </s> two. Discounts of 0.5, 0.5 and 1 leave half for a, b, </s> and <unk>.
    let [p_a, p_b, p_end, p_unknown] = [0.5 / 4.0 + 0.125, 0.5 / 4.0 + 0.125, 1.0 / 4.0 + 0.125, 0.125];
    let cases: [(&[u32], u32, f32); 5] = [
        (&[], a, (2.0 - 1.0) / 2.0 + 0.5 * p_a),
        (&[a], b, 0.5 / 2.0 + 0.5 * p_b),
        (&[a, b], END, 0.5 + 0.5 * p_end),
        (&[a], UNKNOWN, 0.5 * p_unknown),
        (&[UNKNOWN], END, p_end),
    ];
    for (context, word, expected) in cases {
        assert!((probability(&mut Scorer::new(&model), context, word) - expected).abs() < 1e-5, "{context:?} {word}");
    }
}

#[test]
fn every_sampled_context_sums_to_one_whole_pruned_or_mixed() {
    const WORDS: u32 = 400;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut text = Vec::new();
    for _ in 0..3000 {
        text.push(START);
        for _ in 0..random.random_range(1..12) {
            text.push(FIRST_ID + (random.random_range(0.0..1.0f32).powi(7) * (WORDS - FIRST_ID) as f32) as u32);
        }
        text.push(END);
    }
    for order in 2..=MAX_ORDER {
        let own = || estimator(&text, WORDS as usize, order);
        let (pruned, size) = stored(own().estimate_within(8000).unwrap(), Precision::Half);
        assert!((6000..=8000).contains(&size), "order {order}: {size} bytes");
        let other = estimator(&[START, WORDS, 5, 3, END, START, 3, WORDS, END], WORDS as usize + 1, order);
        let whole = stored(own().estimate().unwrap(), Precision::Full).0;
        let mixed = mix(&memory(), [&whole, &stored(other.estimate().unwrap(), Precision::Full).0], 0.3).unwrap();
        let mixed = stored(Estimate { grams: mixed, fixed_discounts: Vec::new() }, Precision::Full).0;
        for (model, tolerance) in [(whole, 2e-5), (pruned, 5e-4), (mixed, 2e-5)] {
            let mut scorer = Scorer::new(&model);
            for sentence in text.split_inclusive(|&word| word == END).take(40) {
                let mut context = sentence[1..random.random_range(1..sentence.len())].to_vec();
                context.extend(random.random_bool(0.3).then(|| random.random_range(FIRST_ID..WORDS)));
                let whole = [&[START], &context[..], &[END]].concat();
                for (at, log10) in model.score_text(&whole).into_iter().enumerate().skip(1) {
                    assert!((probability(&mut scorer, &whole[1..at], whole[at]).log10() - log10).abs() < 1e-4);
                }
                let words = (0..model.sizes()[0] as u32).filter(|&word| word != START);
                let total: f64 = words.map(|word| f64::from(probability(&mut scorer, &context, word))).sum();
                assert!((total - 1.0).abs() < tolerance, "order {order}, {context:?}: {total}");
            }
        }
    }
}

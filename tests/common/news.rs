//! Made-up news, as much of it as a test needs.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const WHO: [&str; 8] = [
    "The council",
    "McDonald's",
    "NATO",
    "The mayor of Harwick",
    "A spokesman for the port",
    "The U.S. envoy",
    "Farmers in the north",
    "Ada Brenn",
];
const DID: [&str; 6] = ["has doubled", "will review", "criticised", "is not planning", "agreed to", "voted on"];
const WHAT: [&str; 7] = [
    "its prices",
    "the new bridge",
    "a cut in the number of letters",
    "the budget for schools",
    "plans for a tunnel",
    "the sale of the mill",
    "a rise in fares",
];
const WHEN: [&str; 5] = ["on Monday", "in March", "after the storm", "for the first time", "despite protests"];

/// Sentences, one a line, in documents of ten.
pub fn news(sentences: usize, seed: u64) -> String {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let sentence = |at: usize| {
        let [who, did, what, when] = [&WHO[..], &DID, &WHAT, &WHEN].map(|words| *words.choose(&mut random).unwrap());
        let claim = format!("{who} {did} {what} at {} sites {when}", random.random_range(2..400));
        let end = if at % 10 == 9 { "\n\n" } else { "\n" };
        if random.random_bool(0.2) { format!("\"{claim},\" she said.{end}") } else { format!("{claim}.{end}") }
    };
    (0..sentences).map(sentence).collect()
}

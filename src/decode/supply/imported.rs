//! Candidates from an imported phrase table.

use std::ops::Range;

use super::Supplier;
use crate::decode::candidates::Candidates;
use crate::decode::line::Line;
use crate::decode::{Feature, Features};
use crate::lm::Scorer;
use crate::phrases::PhraseTable;

/// Keeps the logarithm of a zero score finite.
const SMALLEST_SCORE: f32 = 1e-30;

impl Supplier<'_> {
    pub(in crate::decode) fn imported(
        &mut self,
        table: &PhraseTable,
        line: &Line,
        weights: &Features,
        limit: usize,
        scorer: &mut Scorer,
        out: &mut Candidates,
    ) {
        out.clear();
        let end = line.terms.len() - 1;
        for start in 0..end {
            for terms in (start + 1..=end.min(start + table.longest_source())).map(|end| start..end) {
                let pushed = out.all.len();
                self.phrases(table, line, terms.clone(), weights, scorer, out);
                if out.all.len() == pushed && terms.len() == 1 {
                    // As in Moses, a term passes through only if no longer phrase can cover it.
                    self.bare(line, &line.terms[start], &[], weights, out).doubt(SMALLEST_SCORE.ln(), weights);
                }
                out.close_span(terms, limit);
            }
        }
        // The table has no phrases for the end of a sentence, and its last phrase may have no stop.
        self.bare(line, &line.terms[end], &[], weights, out);
        self.bare(line, &line.terms[end], &["."], weights, out);
        out.close_span(end..end + 1, limit);
    }

    fn phrases(
        &mut self,
        table: &PhraseTable,
        line: &Line,
        span: Range<usize>,
        weights: &Features,
        scorer: &mut Scorer,
        out: &mut Candidates,
    ) {
        const PHRASES_READ: usize = 200;
        let terms = &line.terms[span.clone()];
        let source =
            line.positions_of(span).iter().map(|position| position.stem.as_str()).collect::<Vec<_>>().join(" ");
        let typed = if line.is_words { terms[0].required.start..terms[terms.len() - 1].own.end } else { 0..0 };
        let pushed = out.all.len();
        for phrase in table.phrases(&source).take(PHRASES_READ) {
            let first_slot = out.slots.len();
            if self.guessable.fit(line, typed.clone(), &phrase.words, &mut out.slots) {
                let mut features = Features::default();
                let order = [Feature::InversePhrase, Feature::InverseLexical, Feature::Phrase, Feature::Lexical];
                for (feature, score) in order.into_iter().zip(phrase.scores) {
                    features[feature] = score.max(SMALLEST_SCORE).ln();
                }
                features[Feature::Phrases] = 1.0;
                self.phrases.push(Scorer::NO_CONTEXT, &out.push(first_slot, features, weights, 0.0).slots);
            }
        }
        for (candidate, alone) in out.all[pushed..].iter_mut().zip(self.phrases.score(&out.slots, scorer)) {
            // Halved, as a phrase out of context can be far from its worth.
            candidate.promise = (candidate.score + alone.log) / 2.0;
        }
    }
}

//! The features of the log-linear model, and their weights.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Index, IndexMut};

use crate::Result;
use crate::model::Model;

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal $learned:expr, $imported:expr;)*) => {
        /// Probabilities enter as natural logarithms.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $variant),* }

        impl Feature {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The weight before tuning, with a learned or an imported phrase table, if that has the feature.
            fn default_weight(self, is_imported: bool) -> Option<f32> {
                match self { $(Self::$variant => if is_imported { $imported } else { $learned }),* }
            }
        }
    };
}

features! {
    /// The n-gram model. Its weight stays 1, which sets the scale of the others.
    LanguageModel "lm" Some(1.0), Some(1.0);
    /// φ(e|f)
    Phrase "phrase" Some(0.3), Some(0.5);
    /// φ(gap | the stem on its left)
    PhraseLeft "phrase_left" Some(0.1), None;
    /// φ(gap | the form on its right)
    PhraseRight "phrase_right" Some(0.1), None;
    /// φ(gap)
    Gap "gap" Some(-0.1), None;
    /// lex(e|f), which for a learned table is φ(form | stem).
    Lexical "lexical" Some(0.0), Some(0.0);
    /// φ(f|e), which is always 1 for a learned table.
    InversePhrase "inverse_phrase" None, Some(0.2);
    /// lex(f|e)
    InverseLexical "inverse_lexical" None, Some(0.2);
    Words "words" Some(1.3), Some(2.0);
    /// A learned table counts a gap that is not empty as a phrase of its own.
    Phrases "phrases" Some(0.3), Some(0.0);
    /// Minus the total length of the jumps between terms.
    Distortion "distortion" Some(3.0), Some(3.0);
    /// Terms that the model has never seen.
    Unknown "unknown" Some(0.0), Some(0.0);
}

/// A value or a weight for each feature.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Features(pub [f32; Feature::ALL.len()]);

impl Features {
    pub fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(a, b)| a * b).sum()
    }

    pub fn plus(mut self, scale: f32, other: &Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(value, other)| *value += scale * other);
        self
    }
}

impl AddAssign<&Self> for Features {
    fn add_assign(&mut self, other: &Self) {
        *self = self.plus(1.0, other);
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

impl Model {
    /// The features that this model has.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(|feature| feature.default_weight(self.imported_phrases.is_some()).is_some())
    }

    pub fn weights(&self) -> Features {
        Features(Feature::ALL.map(|feature| {
            let default = feature.default_weight(self.imported_phrases.is_some());
            default.map_or(0.0, |default| self.weights.get(feature.name()).copied().unwrap_or(default))
        }))
    }

    /// This model with other weights. The tables are shared.
    pub fn with_weights(&self, weights: &Features) -> Result<Self> {
        let named: BTreeMap<_, _> = self.features().map(|feature| (feature.name(), weights[feature])).collect();
        let mut sections = self.sections.clone();
        sections.insert_value("weights", &named);
        Self::from_sections(sections)
    }
}

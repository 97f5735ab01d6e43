//! The features of the log-linear model, and their weights.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Index, IndexMut};

use crate::Result;
use crate::model::Model;

/// What a search scores with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum System {
    Basic,
    Full,
    Imported,
}

macro_rules! features {
    ($($(#[$doc:meta])* $variant:ident $name:literal $defaults:expr;)*) => {
        /// Probabilities enter as natural logarithms.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$doc])* $variant),* }

        impl Feature {
            /// In the order of their places in [`Features`].
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            /// As n-best lists and `model inspect` write it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// The weight before tuning, if the system has the feature.
            fn default_weight(self, system: System) -> Option<f32> {
                let defaults: [Option<f32>; 3] = match self { $(Self::$variant => $defaults),* };
                defaults[system as usize]
            }
        }
    };
}

features! {
    /// The n-gram model. Its weight stays 1, which sets the scale of the others.
    LanguageModel "lm" [Some(1.0), Some(1.0), Some(1.0)];
    /// φ(e|f)
    Phrase "phrase" [Some(0.25), Some(-0.1), Some(0.5)];
    /// φ(gap | the stem on its left)
    PhraseLeft "phrase_left" [Some(0.1), Some(-0.15), None];
    /// φ(gap | the form on its right)
    PhraseRight "phrase_right" [Some(0.1), Some(-0.35), None];
    /// φ(form | its stem and the stem on its left)
    FormLeft "form_left" [Some(0.9), Some(2.0), None];
    /// φ(gap)
    Gap "gap" [Some(-0.1), Some(0.1), None];
    /// lex(e|f), which for a learned table is φ(form | stem).
    Lexical "lexical" [Some(0.0), Some(-2.5), Some(0.0)];
    /// φ(f|e), which is always 1 for a learned table.
    InversePhrase "inverse_phrase" [None, None, Some(0.2)];
    /// lex(f|e)
    InverseLexical "inverse_lexical" [None, None, Some(0.2)];
    /// The network's probability of each gap, from the terms alone.
    ContextGap "context_gap" [None, Some(1.1), None];
    /// The network's probability of each form, from the terms and the gap before it.
    ContextForm "context_form" [None, Some(1.4), None];
    /// The network's probability of each gap, given the earlier choices too.
    HistoryGap "history_gap" [None, Some(1.4), None];
    /// The network's probability of each form, given the earlier choices too.
    HistoryForm "history_form" [None, Some(1.3), None];
    /// The tokens of the sentence.
    Words "words" [Some(1.3), Some(2.3), Some(2.0)];
    /// A learned table counts a gap that is not empty as a phrase of its own.
    Phrases "phrases" [Some(0.3), Some(1.0), Some(0.0)];
    /// The gaps that were seen between their two stems, where Moses would have one long phrase.
    SeenPhrases "seen_phrases" [Some(0.25), Some(0.7), None];
    /// Minus the total length of the jumps between terms.
    Distortion "distortion" [Some(1.0), Some(1.0), Some(1.0)];
    /// Terms that the model has never seen.
    Unknown "unknown" [Some(0.0), Some(0.0), Some(0.0)];
    /// In anchored rebuilding, the worth of the words that are kept, less their price.
    Worth "worth" [None, None, None];
    /// In anchored rebuilding, the probability of each cut.
    Omission "omission" [None, None, None];
}

/// A value or a weight for each feature.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Features(pub [f32; Feature::ALL.len()]);

impl Features {
    /// The weighted sum, when one side holds values and the other weights.
    pub fn dot(&self, other: &Self) -> f32 {
        // In lanes, so that the additions need not wait for each other.
        let mut sums = [0.0; 4];
        (0..Feature::ALL.len()).for_each(|at| sums[at % 4] += self.0[at] * other.0[at]);
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }

    /// Adds `scale` times `other`.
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

/// A model has weights for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Rebuilding from stems.
    Stems,
    /// Rebuilding from words, which are mostly thinned as a TSR is.
    Words,
    /// Putting terms in order. The network expects them in order, and so has no part in it.
    Order,
}

impl Task {
    /// In the order in which they are tuned.
    pub const ALL: [Self; 3] = [Self::Stems, Self::Words, Self::Order];

    /// As `model inspect` writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stems => "stems",
            Self::Words => "words",
            Self::Order => "order",
        }
    }
}

impl Model {
    pub(super) fn system(&self, task: Task) -> System {
        match (&self.imported_phrases, &self.network) {
            (Some(_), _) => System::Imported,
            (_, Some(_)) if task != Task::Order => System::Full,
            _ => System::Basic,
        }
    }

    /// Whether the model has the features of `--features full`.
    pub fn is_full(&self) -> bool {
        self.system(Task::Stems) == System::Full
    }

    /// The features that this model has.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        Feature::ALL.into_iter().filter(|feature| feature.default_weight(self.system(Task::Stems)).is_some())
    }

    /// A task that has no weights of its own takes those for stems, if it has the same features.
    pub fn weights(&self, task: Task) -> Features {
        let system = self.system(task);
        let for_stems = self.weights.get(Task::Stems.name()).filter(|_| system == self.system(Task::Stems));
        let stored = self.weights.get(task.name()).or(for_stems);
        Features(Feature::ALL.map(|feature| {
            let stored = stored.and_then(|stored| stored.get(feature.name()).copied());
            feature.default_weight(system).map_or(0.0, |default| stored.unwrap_or(default))
        }))
    }

    /// This model with other weights for one task. The tables are shared.
    pub fn with_weights(&self, task: Task, weights: &Features) -> Result<Self> {
        let own = Feature::ALL.into_iter().filter(|feature| feature.default_weight(self.system(task)).is_some());
        let named: BTreeMap<_, _> = own.map(|feature| (feature.name().into(), weights[feature])).collect();
        let (mut sections, mut all) = (self.sections.clone(), self.weights.clone());
        all.insert(task.name().into(), named);
        sections.insert_value("weights", &all);
        Self::from_sections(sections)
    }
}

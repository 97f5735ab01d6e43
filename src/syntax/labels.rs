//! Parts of speech and relations, with the Penn Treebank and ClearNLP labels that each stands for.

use crate::text::WordList;

macro_rules! labels {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident $labels:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$doc])* $variant,)* Other }

        impl $name {
            pub(super) const COUNT: usize = [$($labels,)* ""].len();
            pub(super) const ALL: [Self; Self::COUNT] = [$(Self::$variant,)* Self::Other];

            pub fn name(self) -> &'static str {
                [$(stringify!($variant),)* "Other"][self as usize]
            }

            pub(super) fn named(label: &str) -> Self {
                Self::ALL[[$($labels),*].iter().take_while(|labels| !WordList::new(labels).has(label)).count()]
            }
        }
    };
}

labels! {
    /// A part of speech.
    Tag {
        Noun "nn",
        Plural "nns",
        Name "nnp nnps",
        Pronoun "prp ex",
        Number "cd",
        Currency "$",
        Determiner "dt pdt",
        /// `its`
        Possessive "prp$",
        /// `'s`
        Genitive "pos",
        Adjective "jj afx",
        Comparative "jjr rbr",
        Superlative "jjs rbs",
        Adverb "rb",
        Particle "rp",
        Preposition "in",
        To "to",
        And "cc",
        Which "wdt wp wp$",
        When "wrb",
        Modal "md",
        Infinitive "vb",
        Past "vbd",
        Present "vbp",
        /// `sails`
        ThirdPerson "vbz",
        Gerund "vbg",
        Participle "vbn",
    }
}

labels! {
    /// What a word is to its head.
    Relation {
        Root "root",
        Subject "nsubj nsubjpass csubj csubjpass expl",
        Object "dobj dative",
        /// What follows `be` or `become`, or the last word of `called it a success`.
        Predicate "acomp attr oprd",
        /// What is said or thought.
        Clause "ccomp",
        /// The verb after `wants to` or `kept`.
        OpenClause "xcomp",
        Auxiliary "aux",
        Passive "auxpass",
        VerbParticle "prt",
        /// `that`, `because` or `if`, before a clause.
        Marker "mark",
        /// A preposition, which is the head of its phrase.
        Phrase "prep",
        Agent "agent",
        PhraseObject "pobj",
        PhraseClause "pcomp",
        AdverbClause "advcl",
        Adverbial "advmod neg",
        /// `Monday` in `sailed Monday`.
        NounAdverbial "npadvmod",
        Relative "relcl",
        /// A participle, an infinitive or a `that` clause after a noun.
        NounClause "acl",
        Apposition "appos",
        Article "det predet preconj",
        Owner "poss",
        Attribute "amod",
        Compound "compound nmod",
        Count "nummod",
        Quantifier "quantmod",
        Conjunction "cc",
        Conjunct "conj",
        Interruption "parataxis",
    }
}

impl Tag {
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Modal | Self::Past | Self::Present | Self::ThirdPerson)
    }

    pub fn is_verb(self) -> bool {
        self.is_finite() || matches!(self, Self::Infinitive | Self::Gerund | Self::Participle)
    }

    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::Plural | Self::Name)
    }
}

//! Parts of speech and relations, with the Penn Treebank and ClearNLP labels that each stands for.

use crate::text::WordList;

macro_rules! labels {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident $labels:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$doc])* $variant,)* #[doc = "Any label that is not listed."] Other }

        impl $name {
            /// With `Other`.
            pub(super) const COUNT: usize = [$($labels,)* ""].len();
            /// In the order of the classifiers' classes.
            pub(super) const ALL: [Self; Self::COUNT] = [$(Self::$variant,)* Self::Other];

            /// As the cues of cuts spell it.
            pub fn name(self) -> &'static str {
                [$(stringify!($variant),)* "Other"][self as usize]
            }

            /// The class of a treebank's label, in any case.
            pub(super) fn named(label: &str) -> Self {
                Self::ALL[[$($labels),*].iter().take_while(|labels| !WordList::new(labels).has(label)).count()]
            }
        }
    };
}

labels! {
    /// A part of speech.
    Tag {
        /// `boat`, or a mass such as `water`
        Noun "nn",
        /// `boats`
        Plural "nns",
        /// Each word of `Ida Voss`, and days and months
        Name "nnp nnps",
        /// `she`, or the `there` of `there is`
        Pronoun "prp ex",
        /// `40` or `forty`
        Number "cd",
        /// `$`, which is a word and not a mark
        Currency "$",
        /// `the`, `some` or `all`
        Determiner "dt pdt",
        /// `its`
        Possessive "prp$",
        /// `'s`
        Genitive "pos",
        /// `old`, or a compound such as `war-torn`
        Adjective "jj afx",
        /// `older` or `more`
        Comparative "jjr rbr",
        /// `oldest` or `most`
        Superlative "jjs rbs",
        /// `slowly`, and `not`
        Adverb "rb",
        /// `up` in `gave up`
        Particle "rp",
        /// `in`, or a conjunction such as `because`
        Preposition "in",
        /// `to` before a verb
        To "to",
        /// `and`, `or` or `but`
        And "cc",
        /// `which`, `who` or `whose`
        Which "wdt wp wp$",
        /// `when`, `where` or `how`
        When "wrb",
        /// `will` or `could`
        Modal "md",
        /// `sail` in `to sail`
        Infinitive "vb",
        /// `sank`
        Past "vbd",
        /// `sail` in `they sail`
        Present "vbp",
        /// `sails`
        ThirdPerson "vbz",
        /// `sailing`
        Gerund "vbg",
        /// `sunk`
        Participle "vbn",
    }
}

labels! {
    /// What a word is to its head.
    Relation {
        /// The one word that has no head.
        Root "root",
        /// Of an active or a passive verb.
        Subject "nsubj nsubjpass csubj csubjpass expl",
        /// Direct or indirect.
        Object "dobj dative",
        /// What follows `be` or `become`, or the last word of `called it a success`.
        Predicate "acomp attr oprd",
        /// What is said or thought.
        Clause "ccomp",
        /// The verb after `wants to` or `kept`.
        OpenClause "xcomp",
        /// `has`, `will` or `to`, before a verb.
        Auxiliary "aux",
        /// `was` in `was sunk`.
        Passive "auxpass",
        /// `up` in `gave up`.
        VerbParticle "prt",
        /// `that`, `because` or `if`, before a clause.
        Marker "mark",
        /// A preposition, which is the head of its phrase.
        Phrase "prep",
        /// `by` after a passive.
        Agent "agent",
        /// The noun after a preposition.
        PhraseObject "pobj",
        /// The verb after one, as in `for lying`.
        PhraseClause "pcomp",
        /// The verb of a clause that says when, why or how.
        AdverbClause "advcl",
        /// An adverb, or `not`.
        Adverbial "advmod neg",
        /// `Monday` in `sailed Monday`.
        NounAdverbial "npadvmod",
        /// The verb of a clause such as `who resigned`.
        Relative "relcl",
        /// A participle, an infinitive or a `that` clause after a noun.
        NounClause "acl",
        /// `clerk` in `Voss, a clerk`.
        Apposition "appos",
        /// `the`, or another determiner.
        Article "det predet preconj",
        /// `Voss` in `Voss's boat`, or `her`.
        Owner "poss",
        /// An adjective before its noun.
        Attribute "amod",
        /// A noun before its noun, or a name's earlier parts.
        Compound "compound nmod",
        /// A number before its noun.
        Count "nummod",
        /// `about` in `about forty`.
        Quantifier "quantmod",
        /// `and`, which hangs from the item before it.
        Conjunction "cc",
        /// An item of a list, which hangs from the one before it.
        Conjunct "conj",
        /// `said` in `The wall, she said, held`.
        Interruption "parataxis",
    }
}

impl Tag {
    /// Whether it is a verb with a tense.
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Modal | Self::Past | Self::Present | Self::ThirdPerson)
    }

    /// In any form, auxiliaries and modals included.
    pub fn is_verb(self) -> bool {
        self.is_finite() || matches!(self, Self::Infinitive | Self::Gerund | Self::Participle)
    }

    /// Names count, and pronouns do not.
    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::Plural | Self::Name)
    }
}

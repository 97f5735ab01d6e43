//! Words that change what a sentence claims.

/// How a small word bears on what a sentence claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// `not`, `never`
    Negation,
    /// A negation that may stand anywhere in its clause, as German `nicht` does. English has none.
    ClauseNegation,
    /// A verb that negates what follows it.
    Denial,
    /// Doubt about what follows.
    Hedge,
    /// `if`, `unless`
    Condition,
    /// `or`
    Alternative,
    /// Direction, order in time, or comparison.
    Relation,
    /// How many, or how often.
    Quantity,
}

/// How a [folded](super::fold) English word changes a claim. Many of these are stop words: a TSR must not lose them,
/// and the decoder must not guess them. [`Analyzer::meaning`](super::Analyzer::meaning) serves any language.
pub fn meaning(word: &str) -> Option<Meaning> {
    Some(match word {
        "no" | "not" | "never" | "neither" | "nor" | "none" | "nobody" | "nothing" | "nowhere" | "without"
        | "cannot" | "hardly" | "barely" | "scarcely" => Meaning::Negation,
        _ if word.ends_with("n't") => Meaning::Negation,
        "deny" | "denies" | "denied" | "denying" | "refuse" | "refuses" | "refused" | "refusing" | "fail" | "fails"
        | "failed" | "failing" | "reject" | "rejects" | "rejected" | "rejecting" | "unable" => Meaning::Denial,
        "may" | "might" | "could" | "would" | "should" | "perhaps" | "maybe" | "possibly" | "probably" | "likely"
        | "unlikely" | "apparently" | "allegedly" | "alleged" | "reportedly" | "supposedly" | "suspected"
        | "accused" | "contend" | "contends" | "contended" => Meaning::Hedge,
        "if" | "unless" | "whether" | "until" | "till" | "lest" | "except" | "otherwise" => Meaning::Condition,
        "or" | "either" | "instead" | "rather" => Meaning::Alternative,
        "up" | "down" | "over" | "under" | "above" | "below" | "before" | "after" | "since" | "against" | "off"
        | "out" | "outside" | "inside" | "beyond" | "behind" | "despite" | "because" | "more" | "less" | "than" => {
            Meaning::Relation
        }
        "all" | "every" | "only" | "few" | "many" | "most" | "always" => Meaning::Quantity,
        _ => return None,
    })
}

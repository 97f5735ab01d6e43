//! Finds a word for a stem that the model has never seen.

use std::cell::OnceCell;

use crate::model::Model;

/// A compound stays as it is if its last part is a word this often.
const BARE_SHARE: f32 = 0.1;

pub(super) struct Unseen<'a> {
    model: &'a Model,
    /// The built-in model knows words that a small model of its language does not.
    dictionary: OnceCell<Option<Model>>,
}

impl<'a> Unseen<'a> {
    pub fn new(model: &'a Model, uses_builtin: bool) -> Self {
        Self { model, dictionary: if uses_builtin { OnceCell::new() } else { None.into() } }
    }

    /// `None` leaves the stem as it is, as a name or a number should be.
    pub fn inflect(&self, stem: &str) -> Option<String> {
        let analyzer = self.model.analyzer();
        let open = || Model::builtin().ok().filter(|builtin| builtin.analyzer().language() == analyzer.language());
        // A compound such as `oslo-bas` takes the commonest form of its last part that gives the same stem.
        let known = |(head, tail): (&str, &str), model: &Model| {
            let mut forms = Vec::new();
            model.stems.likely_forms(model.stems.id(tail)?, &mut forms);
            let is_bare = |&(word, share): &(u32, f32)| share >= BARE_SHARE && model.vocabulary.word(word) == tail;
            if !head.is_empty() && forms.iter().any(is_bare) {
                return Some(stem.into());
            }
            let mut words = forms.into_iter().map(|(word, _)| format!("{head}{}", model.vocabulary.word(word)));
            words.find(|word| analyzer.stem(word) == stem)
        };
        if !stem.ends_with(char::is_alphabetic) {
            return None;
        }
        let parts = stem.split_at(stem.rfind('-').map_or(0, |at| at + 1));
        known(parts, self.model)
            .or_else(|| known(parts, self.dictionary.get_or_init(open).as_ref()?))
            .or_else(|| self.model.analogy.inflect(analyzer, stem))
    }
}

//! What a line points back to, and what it gives later lines to point to.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::summarize::form::Form;
use crate::summarize::shorten::lacks_verb;
use crate::summarize::standing::{PERSONS, PRONOUNS, Standing, leans};
use crate::summarize::story::Story;
use crate::text::{Case, Mention, Word, WordList};

const GROUPS: WordList = WordList::new("and children media men people police women");
const TIMES: WordList = WordList::new(
    "afternoon autumn century days decade evening fall month morning season spring summer week weekend \
     winter year",
);
/// These say that something like it has been told.
const ADDITIONS: WordList = WordList::new("also however meanwhile nevertheless nonetheless therefore thus");
/// Most sentences have one of these verbs, and so need no tagging to find one.
const TENSED: WordList = WordList::new("are could had has is said says was were would");
/// After a bare `the`, these leave the reader asking which.
const STAND_INS: WordList = WordList::new(
    "agency association commission committee company conference firm group journal meeting newspaper organization \
     panel report statement study survey",
);
const SPECIFIERS: WordList = WordList::new("between by for from into of on that with");
const FIRM_ENDINGS: WordList = WordList::new("co co. corp corp. corporation group inc inc. llc ltd ltd. plc");

const SURNAME_USES: usize = 4;

/// Things to point to are numbered: first the sentences, then the entities, and then the stand-ins.
pub(super) struct References<'a> {
    story: &'a Story<'a>,
    /// For each entity, whether most reports name it in full before they use a surname or an acronym.
    needs_introducing: Vec<bool>,
    /// For each entity, whether it is a person with a title who is often called by surname alone.
    goes_by_surname: Vec<bool>,
    /// The stems that end the names of firms. Alone, one would not be read as a person.
    firms: FxHashSet<u32>,
    /// For each sentence, whether it says too little to stand alone.
    are_brief: Vec<OnceCell<bool>>,
    has_little_choice: bool,
    is_english: bool,
}

impl<'a> References<'a> {
    pub fn new(story: &'a Story<'a>, budget: usize, is_english: bool) -> Self {
        let mut votes = vec![0; story.mentions().iter().map(|mention| mention.entity + 1).max().unwrap_or(0)];
        let (mut seen, mut bare_uses) = (FxHashSet::default(), vec![0; votes.len()]);
        let mut has_title = vec![false; votes.len()];
        for mention in story.mentions() {
            has_title[mention.entity] |=
                story.sentences[mention.sentence].words[mention.tokens.clone()].iter().any(|word| word.is_title());
            bare_uses[mention.entity] += usize::from(
                mention.is_bare && story.sentences[mention.sentence].words[mention.tokens.end - 1].case == Case::Title,
            );
            if seen.insert((story.sentences[mention.sentence].report, mention.entity)) {
                votes[mention.entity] += if mention.is_bare { -1 } else { 1 };
            }
        }
        let goes_by_surname =
            bare_uses.into_iter().zip(has_title).map(|(uses, has_title)| has_title && uses >= SURNAME_USES).collect();
        let needs_introducing = votes.into_iter().map(|votes: i32| votes > 0).collect();
        let neighbours = story.sentences.iter().flat_map(|sentence| sentence.words.windows(2));
        let firms = neighbours.filter(|pair| pair[1].case != Case::Lower && FIRM_ENDINGS.has(&pair[1].folded));
        Self {
            story,
            firms: firms.flatten().map(|word| word.stem_id).collect(),
            needs_introducing,
            goes_by_surname,
            are_brief: vec![OnceCell::new(); story.sentences.len()],
            has_little_choice: story.has_little_choice(budget),
            is_english,
        }
    }

    fn is_brief(&self, number: usize) -> bool {
        let sentence = &self.story.sentences[number];
        let has_plain_verb = || sentence.words.iter().any(|word| TENSED.has(&word.folded));
        let is_verbless = || self.is_english && !has_plain_verb() && lacks_verb(&sentence.words);
        let is_brief = || sentence.standing == Standing::Short || is_verbless();
        !self.has_little_choice && *self.are_brief[number].get_or_init(is_brief)
    }

    /// Whether a sentence needs the one before it whatever is cut, in a story where no line may.
    pub fn is_hopeless(&self, number: usize) -> bool {
        let opens_with_pronoun = PRONOUNS.has(&self.story.sentences[number].words[0].folded);
        let may_lean = self.has_little_choice || self.story.reports.len() < 3 || self.story.position(number) == 0;
        !may_lean && (opens_with_pronoun || self.is_brief(number))
    }

    /// A form with surnames in place of full names, if it has any that the story itself often shortens so.
    pub fn by_surname(&self, number: usize, form: &Form) -> Option<Form> {
        let words = &self.story.sentences[number].words;
        let given_name = |mention: &Mention| {
            let surname = mention.tokens.end - 1;
            let names = mention
                .tokens
                .clone()
                .rev()
                .take_while(|&at| !words[at].is_title() && !words[at].is_punctuation)
                .count();
            let before = surname.checked_sub(2).map(|at| &*words[at].folded);
            let is_person = self.goes_by_surname[mention.entity]
                && words[surname].case == Case::Title
                && !self.firms.contains(&words[surname].stem_id)
                && !matches!(before, Some("the" | "a" | "an" | "." | "\""));
            (is_person && names == 2 && words[surname - 1].case == Case::Title).then(|| surname - 1)
        };
        let mut short = form.clone();
        let given: Vec<usize> = self.story.mentions_in(number).iter().filter_map(given_name).collect();
        short.kept.retain(|at| !given.contains(at));
        short.words -= form.kept.len() - short.kept.len();
        (short.words < form.words).then_some(short)
    }

    /// The needs and the gifts of a form of a sentence.
    pub fn of(&self, number: usize, form: &Form) -> (Vec<u32>, Vec<u32>) {
        let (sentence, kept) = (&self.story.sentences[number], &form.kept);
        let (mut needs, mut gives) = (Vec::new(), Vec::new());
        let is_kept = |mention: &&Mention| kept.contains(&(mention.tokens.end - 1));
        for mention in self.story.mentions_in(number).iter().filter(is_kept) {
            let entity = (self.story.sentences.len() + mention.entity) as u32;
            let is_cut = form.untitled.iter().any(|at| mention.tokens.contains(at))
                || mention.tokens.len() > 1 && !kept.contains(&(mention.tokens.end - 2));
            if !mention.is_bare && !is_cut {
                gives.push(entity);
            } else if (is_cut || self.needs_introducing[mention.entity]) && !gives.contains(&entity) {
                needs.push(entity);
            }
        }
        let is_lead = self.story.position(number) == 0;
        for (place, noun) in stand_ins(&sentence.words, kept).filter(|_| self.is_english) {
            let noun = (self.story.sentences.len() + self.needs_introducing.len() + noun) as u32;
            if is_lead || self.has_little_choice || !is_bare(&sentence.words, kept, place) {
                gives.push(noun);
            } else if !gives.contains(&noun) {
                needs.push(noun);
            }
        }
        let opens_with_name = self.story.mentions_in(number).first().is_some_and(|name| name.tokens.start == 0);
        if !is_lead && (self.is_brief(number) || points_back(&sentence.words, kept, self.is_english, opens_with_name)) {
            needs.push(number as u32 - 1);
        }
        // A shortened sentence may have lost what the next one points to, and one that leans may never have had it.
        if kept.len() == sentence.words.len()
            && (self.has_little_choice || self.story.reports.len() < 3 && needs.is_empty())
        {
            gives.push(number as u32);
        }
        (needs, gives)
    }
}

/// The place in `kept` of each stand-in, and its place in the list.
fn stand_ins(words: &[Arc<Word>], kept: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let nouns = kept.iter().map(|&at| &*words[at].folded).enumerate().filter(|(_, word)| STAND_INS.has(word));
    nouns.filter_map(|(place, noun)| Some((place, STAND_INS.words().position(|word| word == noun)?)))
}

/// Whether a noun has `the`, and nothing more to say which is meant.
fn is_bare(words: &[Arc<Word>], kept: &[usize], place: usize) -> bool {
    let word = |place: usize| kept.get(place).map_or("", |&at| &*words[at].folded);
    word(place.wrapping_sub(1)) == "the" && words[kept[place]].case == Case::Lower && !SPECIFIERS.has(word(place + 1))
}

fn points_back(words: &[Arc<Word>], kept: &[usize], is_english: bool, opens_with_name: bool) -> bool {
    // Every first word has a capital, so one in the plural is taken for a person only if it is known as a name.
    let first_person = usize::from(kept[0] == 0 && !opens_with_name && is_plural(&words[0]));
    let mut is_quoted = false;
    let is_narrated = |word: &&Word| {
        is_quoted ^= &*word.folded == "\"";
        !is_quoted && !word.is_punctuation
    };
    let words: Vec<&Word> = kept.iter().map(|&at| &*words[at]).filter(is_narrated).collect();
    let dangles = |(at, word): (usize, &&Word)| {
        let before = &words[..at];
        match &*word.folded {
            "following" => at == 1 && &*words[0].folded == "the",
            _ if word.is_content => false,
            "he" | "him" | "his" | "she" | "her" => !(first_person..at).any(|at| is_person(&words, at)),
            "they" | "them" | "their" => !before.iter().any(|word| is_plural(word) || word.case == Case::Upper),
            "it" | "its" => at < 4 && !before.iter().any(|word| word.is_content),
            "that" if at > 0 && matches!(&*words[at - 1].folded, "in" | "into" | "of" | "at" | "to" | "for" | "on") => {
                true
            }
            "this" | "these" => words.get(at + 1).is_none_or(|next| !TIMES.has(&next.folded)),
            "you" | "your" | "me" => true,
            "others" => !before.iter().any(|word| is_plural(word)) && at < 3,
            other => ADDITIONS.has(other),
        }
    };
    !words.is_empty() && (leans(&words) || is_english && words.iter().enumerate().any(dangles))
}

/// A capital after a preposition mostly marks a place or a day.
fn is_person(words: &[&Word], at: usize) -> bool {
    let follows_preposition = at > 0 && matches!(&*words[at - 1].folded, "in" | "on" | "at" | "the");
    words[at].is_content && (words[at].case != Case::Lower && !follows_preposition || PERSONS.has(&words[at].folded))
}

fn is_plural(word: &Word) -> bool {
    word.is_content && word.folded.ends_with('s') && word.stem != word.folded || GROUPS.has(&word.folded)
}

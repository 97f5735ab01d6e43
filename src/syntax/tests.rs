use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::units::Clue;
use super::*;
use crate::input::Source;
use crate::text::{Analyzer, WordCache};

/// Each word's form, tag, head and relation. A `~` after the form means that no space follows.
const TREEBANK: &str = "The DT 5 det|flood~ NN 4 npadvmod|-~ HYPH 4 punct|hit VBN 5 amod|town NN 6 nsubj|\
                        slept~ VBD 0 ROOT|. . 6 punct";

fn source(text: &str) -> (tempfile::NamedTempFile, Source) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let source = Source::open(file.path()).unwrap();
    (file, source)
}

fn conllu() -> String {
    let row = |(number, word): (usize, &str)| {
        let [form, tag, head, relation] = word.split(' ').collect::<Vec<_>>()[..] else { panic!("{word}") };
        let (form, spacing) = form.strip_suffix('~').map_or((form, "_"), |form| (form, "SpaceAfter=No"));
        format!("{number}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t{spacing}\n")
    };
    (1..).zip(TREEBANK.split('|')).map(row).collect::<String>() + "\n"
}

/// Both readings, as each word's relation and head.
fn readings(parser: Parser, sentence: &str) -> [String; 2] {
    let analyzer = Analyzer::english();
    let words = WordCache::new(&analyzer).words(sentence);
    parser.parse(&words).map(|tree| {
        let arc =
            |at: usize| format!("{}:{}", tree.relation(at).name(), tree.head(at).map_or("", |head| tree.word(head)));
        (0..tree.len()).map(arc).collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn the_built_in_parser_reads_a_sentence_both_ways() {
    let tree = "Article:council Subject:closed Root: Article:bridge Attribute:bridge Object:closed Phrase:closed \
                PhraseObject:on";
    assert_eq!(readings(Parser::builtin(), "The council closed the old bridge on Monday."), [tree, tree]);
}

#[test]
fn learns_a_treebank_over_its_own_tokens() {
    let bytes = learn(&mut source(&conllu().repeat(30)).1).unwrap();
    let parser = Parser::new(&bytes).unwrap();
    let tree = "Article:town Attribute:town Subject:slept Root:";
    assert_eq!(readings(parser, "The flood-hit town slept."), [tree, tree]);
    let all = Agreement { words: 4, tags: 4, heads: 4, relations: 4 };
    assert_eq!(parser.agreement(&mut source(&conllu()).1).unwrap(), [all; 3]);
    assert!(Parser::new(&bytes[..bytes.len() - 1]).is_none() && Parser::new(&bytes[..1000]).is_none());
}

#[test]
fn a_treebank_without_a_tree_is_refused() {
    for text in [String::new(), conllu().replace("\t0\tROOT", "\t5\tROOT")] {
        assert!(learn(&mut source(&text).1).unwrap_err().to_string().contains("no parsed sentence"));
    }
}

#[test]
fn any_moves_make_one_tree_and_the_oracle_finds_it_again() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut any_of = |moves: u32| loop {
        let step = random.random_range(0..arcs::MOVES);
        if moves >> step & 1 == 1 {
            break step;
        }
    };
    for length in (1..20).cycle().take(500) {
        let (clues, tags) = (vec![Clue::default(); length], vec![Tag::Noun; length]);
        let heads = arcs::parse(&clues, &tags, |state, _| any_of(state.moves()));
        assert_eq!(heads.iter().filter(|&&head| head == length).count(), 1);
        for heads in [arcs::mirrored(&heads), heads] {
            assert_eq!(arcs::parse(&clues, &tags, |state, _| any_of(state.best_moves(&heads))), heads);
        }
    }
}

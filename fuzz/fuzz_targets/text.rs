//! Sentences, tokens, the parts of an article, and a line of terms.
#![no_main]

use unstem::decode::{Decoder, Settings};
use unstem::input::Document;
use unstem::summarize::{self, Rewrite, Summarizer};
use unstem::text::{sentences, tokens};
use unstem_fuzz::TINY_MODEL;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let visible = |text: &str| text.replace(char::is_whitespace, "");
    let rejoined: String = sentences(text).into_iter().map(|range| &text[range]).collect();
    assert_eq!(visible(&rejoined), visible(text), "splitting lost text");
    assert!(tokens(text).all(|token| !token.text.is_empty() && text[token.start..].starts_with(token.text)));
    let _ = TINY_MODEL.analyzer().clone().with_stopwords(text);
    let line: String = text.lines().next().unwrap_or("").chars().take(80).collect();
    let _ = Decoder::new(&TINY_MODEL, Settings::default()).decode(&line, None);
    let settings = summarize::Settings::default();
    let _ = Summarizer::new(&TINY_MODEL, &settings).summarize(&[Document::new(text)], Rewrite::None);
});

//! A web page as its paragraphs, and the elements that they lie in.

use std::ops::Range;

use html5gum::{StartTag, Token};

use crate::input::formats::html::{BLOCKS, UNREAD, attribute, break_line, tokens, utf8};
use crate::input::formats::one_line;
use crate::input::limits::MAX_NESTING;
use crate::text::WordList;

const VOID: WordList = WordList::new("area base br col embed hr img input link meta param source track wbr");
/// Elements that the next one of their kind closes.
const SELF_ENDING: WordList = WordList::new("a dd dt li option p td th tr");
const FURNITURE: WordList = WordList::new("aside dialog figure footer header menu nav");
/// Words in the class, id or role of furniture.
const FURNITURE_WORDS: WordList = WordList::new(
    "ad ads advert advertisement advertising adverts banner breadcrumb breadcrumbs byline caption comment comments \
     complementary consent contentinfo cookie cookies footer masthead menu modal nav navbar navigation newsletter \
     outbrain popup promo promoted promotion recommended related share sharing sidebar signup social sponsor \
     sponsored subscribe subscription taboola teaser trending widget",
);
/// Their classes describe the whole page's layout.
const FRAMES: WordList = WordList::new("body html main");
const DATE_NAMES: WordList = WordList::new("article:published_time date datepublished dc.date dcterms.date pubdate");

pub(super) struct Paragraph {
    pub text: String,
    /// The innermost element that is a block.
    pub element: String,
    pub link_bytes: usize,
    /// How many of the elements around it look like furniture.
    pub doubts: usize,
}

pub(super) struct Container {
    pub paragraphs: Range<usize>,
    /// Whether the page calls it an article.
    pub is_article: bool,
}

#[derive(Default)]
pub(super) struct Outline {
    pub paragraphs: Vec<Paragraph>,
    /// Inner ones come before those around them.
    pub containers: Vec<Container>,
    pub shared_title: Option<String>,
    pub stated_date: Option<String>,
    /// Each `<time>`, and the paragraph that it is in.
    pub times: Vec<(usize, String)>,
    open: Vec<Element>,
    text: String,
    link_bytes: usize,
}

/// An open element, with what it has from those around it.
#[derive(Clone, Default)]
struct Element {
    name: String,
    block: String,
    first_paragraph: usize,
    doubts: usize,
    is_article: bool,
    is_link: bool,
    is_unread: bool,
}

impl Outline {
    /// `None` if the elements are nested past the limit.
    pub fn of(page: &str) -> Option<Self> {
        let mut outline = Self { open: vec![Element::default()], ..Self::default() };
        for token in tokens(page, true) {
            match token {
                Token::StartTag(tag) => outline.start(&tag),
                Token::EndTag(tag) => outline.end(&utf8(&tag.name)),
                Token::String(text) => outline.push_text(&utf8(&text)),
                _ => {}
            }
            if outline.open.len() > MAX_NESTING {
                return None;
            }
        }
        outline.close_from(0);
        Some(outline)
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = utf8(&tag.name);
        self.note_metadata(&name, tag);
        let is_block = BLOCKS.has(&name);
        if is_block && self.innermost().block == "p" {
            self.end("p");
        }
        if SELF_ENDING.has(&name) && self.innermost().name == name {
            self.end(&name);
        }
        if is_block || name == "br" && break_line(&mut self.text) {
            self.end_paragraph();
        }
        if VOID.has(&name) || tag.self_closing {
            return;
        }
        let has = |key, part| attribute(tag, key).is_some_and(|value| value.replace(' ', "").contains(part));
        let is_hidden = has("hidden", "") || has("style", "display:none");
        let is_furniture = FURNITURE.has(&name) || !FRAMES.has(&name) && has_furniture_label(tag);
        let is_inline_furniture = is_furniture && !is_block && self.innermost().block == "p" && name != "a";
        let outer = self.innermost();
        self.open.push(Element {
            block: if is_block { name.to_string() } else { outer.block.clone() },
            first_paragraph: self.paragraphs.len(),
            doubts: outer.doubts + usize::from(is_furniture || is_hidden),
            is_article: name == "article" || has("itemprop", "articleBody"),
            is_link: outer.is_link || name == "a" && has("href", ""),
            is_unread: outer.is_unread || UNREAD.has(&name) || is_inline_furniture || is_hidden && !is_block,
            name: name.into_owned(),
        });
    }

    fn end(&mut self, name: &str) {
        if let Some(at) = self.open.iter().rposition(|element| element.name == name) {
            self.close_from(at);
        }
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth {
            if self.innermost().name == self.innermost().block {
                self.end_paragraph();
            }
            let Some(Element { first_paragraph, is_article, .. }) = self.open.pop() else { return };
            if self.paragraphs.len() > first_paragraph + usize::from(!is_article) {
                self.containers.push(Container { paragraphs: first_paragraph..self.paragraphs.len(), is_article });
            }
        }
    }

    fn push_text(&mut self, text: &str) {
        let element = self.innermost();
        if element.name == "script" && self.stated_date.is_none() {
            let after = text.split_once("\"datePublished\"").map(|(_, after)| after);
            self.stated_date = after.and_then(|after| after.split('"').nth(1)).map(Into::into);
        } else if !element.is_unread {
            self.link_bytes += if element.is_link { text.trim().len() } else { 0 };
            self.text += text;
        }
    }

    fn end_paragraph(&mut self) {
        let (text, link_bytes) = (one_line(&std::mem::take(&mut self.text)), std::mem::take(&mut self.link_bytes));
        if !text.is_empty() {
            let Element { block, doubts, .. } = self.innermost();
            self.paragraphs.push(Paragraph { text, element: block.clone(), link_bytes, doubts: *doubts });
        }
    }

    fn note_metadata(&mut self, name: &str, tag: &StartTag<()>) {
        let key = ["property", "itemprop", "name"].into_iter().find_map(|key| attribute(tag, key)).unwrap_or_default();
        let value = || attribute(tag, "content").or_else(|| attribute(tag, "datetime")).map(String::from);
        if key == "og:title" {
            self.shared_title = value();
        } else if DATE_NAMES.has(&key) && self.stated_date.is_none() {
            self.stated_date = value();
        } else if name == "time" {
            self.times.extend(value().map(|time| (self.paragraphs.len(), time)));
        }
    }

    fn innermost(&self) -> &Element {
        self.open.last().expect("no tag closes the nameless element around the page")
    }
}

fn has_furniture_label(tag: &StartTag<()>) -> bool {
    let is_furniture = |label: &str| {
        // `has-sidebar` is what stands beside one, and `tag-advertising` is an article about it.
        let mut words = label.split(['-', '_']).take_while(|word| !WordList::new("category has no tag with").has(word));
        words.any(|word| FURNITURE_WORDS.has(word))
    };
    let mut labels = ["class", "id", "role"].into_iter().filter_map(|key| attribute(tag, key));
    labels.any(|labels| labels.split_whitespace().any(is_furniture))
}

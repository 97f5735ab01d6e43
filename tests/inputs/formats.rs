//! The same articles give the same documents, model and summary in every format.

use std::io::Write;

use crate::common::{Workspace, json};
use serde_json::{Value, json};
use unstem::input::{Layout, Reader};

struct Article {
    title: &'static str,
    day: u8,
    paragraphs: [&'static str; 3],
}

/// Not in the order of their dates, which the summary depends on.
const ARTICLES: [Article; 3] = [
    Article {
        title: "Ferry returns to Lake Orren",
        day: 26,
        paragraphs: [
            "The Lake Orren ferry sailed again on Monday, two days after a storm tore it from the pier at Selby.",
            "\"We lost two days; we won't lose a third,\" said Capt. Irma Dole of Dole & Sons. The café on board stays shut.",
            "Repairs to the pier will cost $2.5 million and take until October.",
        ],
    },
    Article {
        title: "Storm wrecks pier, strands ferry",
        day: 24,
        paragraphs: [
            "A storm wrecked the pier at Selby on Saturday and drove the Lake Orren ferry onto a sandbank.",
            "Nobody was aboard. Winds reached 120 km an hour, the weather office said.",
            "Islanders who depend on the ferry were told to expect a week without it.",
        ],
    },
    Article {
        title: "Tugs free stranded ferry",
        day: 25,
        paragraphs: [
            "Two tugs pulled the Lake Orren ferry off a sandbank on Sunday, a day after the storm.",
            "Divers found no damage to the hull, but the pier at Selby is unsafe.",
            "The council will meet on Tuesday to decide who pays for the repairs.",
        ],
    },
];

impl Article {
    fn date(&self) -> String {
        format!("2031-05-{}", self.day)
    }

    fn text(&self) -> String {
        self.paragraphs.join("\n\n")
    }

    fn html(&self) -> String {
        self.paragraphs.map(|text| format!("<p>{}</p>", escape(text).replace("ferry", "<b>ferry</b>"))).join("\n")
    }

    fn json(&self) -> Value {
        json!({ "authors": [{ "name": "A. Writer" }], "Headline": self.title, "date": self.date(), "body": self.text() })
    }

    /// Hard-wrapped, with `indent` before each paragraph.
    fn wrapped(&self, indent: &str) -> String {
        let lines =
            |text: &str| text.split(' ').collect::<Vec<_>>().chunks(9).map(|words| words.join(" ") + "\n").collect();
        self.paragraphs.map(|text| [indent.to_owned(), lines(text)].concat()).concat()
    }

    fn page(&self) -> String {
        let (title, date) = (self.title, self.date());
        let body = self.html().replacen(
            "\n",
            "<div class='ad-slot'><p>Buy a boat today. Prices have never been lower.</p></div><div>Advertisement</div>\
             <figure><img src=a.png><figcaption>The pier last year.</figcaption></figure>",
            1,
        );
        format!(
            "<!DOCTYPE html><html><head><title>{title} | The Selby Post</title><style>p {{ color: red }}</style>\
             <meta property='article:published_time' content='{date}T00:00:00Z'><script>if (a<b) say('<p>No.</p>')</script>\
             <body class='nav-open'><header><h1>The Selby Post</h1><nav><ul><li><a href=/>Home<li><a href=/s>Sport</ul></nav></header>\
             <div id=cookie-notice><p>We use cookies to learn what you read.</div>\
             <div class='page has-sidebar'><div><h1>{title}</h1><span class=byline>By A. Writer</span>{body}\
             <p><a href=/x>Read more: Why do piers fall down?</a></p></div>\
             <aside><p>Ten cakes that you must bake this spring.</p></aside>\
             <section id=comments><p>I never liked that ferry anyway, and nor did my aunt.</p></section></div>\
             <footer><p>Copyright 2031. We keep every right.</p></footer></body></html>"
        )
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('é', "&#233;")
}

fn each(write: impl Fn(&Article) -> String) -> String {
    ARTICLES.iter().map(write).collect()
}

fn table(separator: char, quote: &str, above: &str) -> String {
    let cell = |text: &str| format!("{quote}{}{quote}", text.replace(quote, &quote.repeat(2)));
    let row = |a: &Article| format!("{}{separator}{}{separator}{}\r\n\r\n", a.date(), cell(a.title), cell(&a.text()));
    above.replace(',', &separator.to_string()) + &each(row)
}

/// Writes the articles in each format, and returns the paths.
fn write_formats(work: &Workspace) -> Vec<&'static str> {
    let records = Value::from_iter(ARTICLES.iter().map(Article::json));
    let lines = each(|a| format!("{}\n", a.json()));
    let nested = |a: &Article| json!({ "webTitle": a.title, "fields": { "body": a.html(), "date": a.date() } });
    let rss = each(|a| {
        let (title, day, html) = (a.title, a.day, a.html());
        format!(
            "<item><title>{title}</title><description>A teaser.</description><media:content url='a.png'/>\
             <pubDate>{day} May 2031 00:00:00 GMT</pubDate><content:encoded><![CDATA[{html}]]></content:encoded></item>\n"
        )
    });
    let atom = |content: fn(&Article) -> String| {
        let entries =
            each(|a| format!("<entry><title>{}</title><updated>{}</updated>{}</entry>", a.title, a.date(), content(a)));
        format!("<?xml version='1.0'?>\n<feed xmlns='http://www.w3.org/2005/Atom'><title>Post</title>{entries}</feed>")
    };
    let reuters = each(|a| {
        let (title, day, text) = (a.title, a.day, escape(a.wrapped("    ").trim_start()));
        format!(
            "<REUTERS NEWID=\"{day}\">\n<DATE>{day}-MAY-2031 00:00:00.00</DATE><UNKNOWN>&#5;C T</UNKNOWN>\n<TEXT>&#2;\n\
             <TITLE>{title}</TITLE>\n<DATELINE>SELBY - </DATELINE><BODY>{text} Reuter\n&#3;</BODY></TEXT>\n</REUTERS>\n"
        )
    });
    let trec = each(|a| {
        let (title, day, text) = (a.title, a.day, a.wrapped("   "));
        format!(
            "<DOC>\n<DOCNO> AP3105{day}-0001 </DOCNO>\n<HEAD>{title}</HEAD><HEAD>Eds: Fixes.</HEAD>\n<TEXT>\n{text}</TEXT>\n</DOC>\n"
        )
    });
    let gigaword = each(|a| {
        format!(
            "<DOC id=\"X_ENG_203105{}.01\"><BODY><HEADLINE>\n{}\n</HEADLINE><TEXT>{}</TEXT></BODY></DOC>",
            a.day,
            a.title,
            a.html()
        )
    });
    let files = [
        ("lines.jsonl", lines.clone()),
        ("list.json", format!("{records:#}")),
        ("wrapped-list", json!({ "status": "ok", "articles": records }).to_string()),
        ("nested.json", json!({ "response": { "results": ARTICLES.each_ref().map(nested) } }).to_string()),
        ("commas.csv", table(',', "\"", "\u{feff}date,title,text\r\n")),
        ("semicolons.csv", table(';', "\"", "News of May,,\n,,\n\nDATE,Headline,Article Text\n")),
        ("tabs.txt", table('\t', "\"", "Published,Title,Content\n")),
        ("bare.csv", table(';', "'", "")),
        ("rss.xml", format!("<rss version='2.0'><channel><title>Post</title>{rss}</channel></rss>")),
        ("atom", atom(|a| format!("<content type='html'>{}</content>", escape(&a.html())))),
        ("atom-xhtml", atom(|a| format!("<content type='xhtml'><div>{}</div></content>", a.html()))),
        ("reuters.sgm", format!("<!DOCTYPE lewis SYSTEM \"lewis.dtd\">\n{reuters}")),
        ("trec", trec),
        ("gigaword", gigaword),
    ];
    files.iter().for_each(|(name, content)| work.write(name, content));
    for (at, a) in ARTICLES.iter().enumerate() {
        let head = format!("{}\n\nMay {}, 2031\n", a.title, a.day);
        let typed = a.text().replace('é', "e\u{301}").replace(" \"", " “").replace("\"W", "``W").replace(",\"", ",''");
        work.write(&format!("prose/in/{at}.txt"), format!("{head}\n{}\n", a.text()));
        work.write(&format!("wrapped/{at}.txt"), format!("{head}{}", a.wrapped("\n")).replace('\n', "\r\n"));
        work.write(
            &format!("typed/{at}"),
            format!("{head}\n{}", typed.replace("n't", "n’t").replace(" km", "\u{a0}km")),
        );
        work.write(&format!("entities/{at}"), format!("{head}\n{}", escape(&a.text()).replace('"', "&quot;")));
        work.write(
            &format!("stories/{at}.story"),
            format!("{head}\n{}\n\n@highlight\n\nA ferry is in the news", a.text()),
        );
        work.write(&format!("objects/{at}.json"), format!("{:#}", a.json()));
        work.write(&format!("pages/{at}.html"), a.page());
        work.write(&format!("pages/{at}_files/menu.js"), "openMenu();");
    }
    let halves = <[&[u8]; 2]>::from(lines.as_bytes().split_at(lines.len() / 2));
    let packed = |pack: fn(&[u8]) -> Vec<u8>| halves.map(pack).concat();
    work.write(
        "gzip",
        packed(|half| finish(flate2::write::GzEncoder::new(Vec::new(), Default::default()), half, |e| e.finish())),
    );
    work.write(
        "bzip2",
        packed(|half| finish(bzip2::write::BzEncoder::new(Vec::new(), Default::default()), half, |e| e.finish())),
    );
    work.write("xz", packed(|half| liblzma::encode_all(half, 1).unwrap()));
    work.write("zstd", packed(|half| zstd::encode_all(half, 0).unwrap()));
    work.write("utf16", format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let others = "prose wrapped typed entities stories objects pages gzip bzip2 xz zstd utf16".split(' ');
    files.map(|(name, _)| name).into_iter().chain(others).collect()
}

fn finish<W: Write>(mut packer: W, bytes: &[u8], finish: fn(W) -> std::io::Result<Vec<u8>>) -> Vec<u8> {
    packer.write_all(bytes).unwrap();
    finish(packer).unwrap()
}

#[test]
fn every_format_gives_the_articles_with_their_headlines_and_dates() {
    let work = Workspace::new();
    let reader = Reader { layout: Some(Layout::Prose), ..Reader::default() };
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let expected = ARTICLES.each_ref().map(|a| (Some(a.title.to_owned()), Some(a.date()), words(&a.text())));
    for path in write_formats(&work).into_iter().filter(|&path| path != "typed") {
        let (documents, _) = reader.read_cluster(&[work.path(path)], |fault| panic!("{fault}")).unwrap();
        let found: Vec<_> = documents.into_iter().map(|d| (d.title, d.date, words(&d.text))).collect();
        assert_eq!(found, expected, "{path}");
    }
}

#[test]
fn every_format_gives_the_same_summary_and_model() {
    let work = Workspace::new();
    let paths = write_formats(&work);
    let documents = ARTICLES.each_ref().map(|a| json!({ "title": a.title, "date": a.date(), "text": a.text() }));
    let summary =
        work.ok("summarize --words 50 --format text --clusters -", &json!({ "documents": documents }).to_string());
    assert!(summary.contains("ferry"), "{summary}");
    let sentences =
        each(|a| a.paragraphs.join("\n").replace("Sons. ", "Sons.\n").replace("aboard. ", "aboard.\n") + "\n\n");
    work.ok("train --layout lines --features basic --no-tune --output expected", &sentences);
    for path in paths {
        assert_eq!(work.ok(&format!("summarize --words 50 {path}"), ""), summary, "{path}");
        work.ok(&format!("train {path} --features basic --no-tune --output m"), "");
        assert!(work.bytes("m") == work.bytes("expected"), "{path}");
    }
    for piped in ["lines.jsonl", "list.json", "semicolons.csv", "rss.xml", "trec"] {
        assert_eq!(work.ok("summarize --words 50", &work.read(piped)), summary, "{piped}");
    }
}

#[test]
fn wire_copy_in_capitals_gives_the_same_terms() {
    let work = Workspace::new();
    let text = each(|a| a.wrapped("\n"));
    let terms = |text: &str| work.ok("pairs --layout prose --source - --target t", text);
    assert_eq!(terms(&text).lines().count(), 11);
    assert_eq!(terms(&text.to_uppercase()), terms(&text));
}

#[test]
fn a_long_id_never_loses_digits() {
    let (work, id) = (Workspace::new(), "123456789012345678901234567");
    let article = format!(r#"{{"id": {id}, "text": "The dam at Port Esk broke on Monday after a week of rain."}}"#);
    work.write("articles.jsonl", &article);
    assert_eq!(json(&work.ok("summarize articles.jsonl --format json", ""))["sentences"][0]["document"], id);
    assert_eq!(json(&work.ok("decode --format json", &format!(r#"{{"id": {id}, "terms": "dam"}}"#)))["id"], id);
    work.fails("summarize --clusters -", &format!(r#"{{"documents": [{article}]}}"#), &["line 1", "quotation marks"]);
}

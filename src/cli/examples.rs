//! The examples at the end of each command's help. The tests of the docs run them.

const EXAMPLES: &[(&str, &[&str])] = &[
    ("unstem", &["unstem summarize story/", "echo 'presid unit state ha resign' | unstem decode"]),
    (
        "summarize",
        &[
            "unstem summarize story/ --words 60",
            "unstem summarize story/ --query 'sea wall' --format html > summary.html",
            "unstem summarize --clusters set.jsonl > out.jsonl",
        ],
    ),
    ("digest", &["unstem digest feed.jsonl", "unstem digest feed.jsonl --format html > digest.html"]),
    ("compress", &["unstem compress sentences.txt --words 12"]),
    ("tsr", &["unstem tsr story/ --cutoff 15 | unstem decode"]),
    (
        "decode",
        &["echo 'presid unit state ha resign' | unstem decode", "unstem decode terms.txt --model news.model --nbest 5"],
    ),
    ("train", &["unstem train news/ --output news.model", "unstem train news.txt --base built-in --output own.model"]),
    (
        "count",
        &[
            "unstem count news/ --output old.counts",
            "unstem train news.txt --counts old.counts --features basic --output all.model",
        ],
    ),
    (
        "tune",
        &["unstem tune --model news.model --dev dev.txt", "unstem tune --clusters set.jsonl --output weights.json"],
    ),
    ("pairs", &["unstem pairs news.txt --source news.stems --target news.words"]),
    ("model", &["unstem model inspect news.model"]),
    ("inspect", &["unstem model inspect news.model --format json"]),
    ("verify", &["unstem model verify news.model"]),
    ("export", &["unstem model export news.model --arpa lm.arpa --phrase-table phrase-table"]),
    ("import", &["unstem model import news.model --arpa lm.arpa --output mixed.model"]),
    ("eval", &["unstem eval rouge --summaries out.jsonl --references set.jsonl --stem"]),
    ("bleu", &["unstem decode terms.txt | unstem eval bleu - test.txt"]),
    ("perplexity", &["unstem eval perplexity test.txt --model news.model"]),
    ("rouge", &["unstem eval rouge --summaries out.jsonl --references set.jsonl --words 100 --stem"]),
    ("be", &["unstem eval be --summaries summary.conllu --references reference.conllu"]),
    ("pyramid", &["unstem eval pyramid annotation.json --pyramid pyramid.json"]),
    ("completions", &["unstem completions bash > unstem.bash && source unstem.bash"]),
    ("man", &["unstem man > unstem.1"]),
];

/// Gives a command, and those under it, their examples.
pub fn with_examples(command: clap::Command) -> clap::Command {
    let command = command.mut_subcommands(with_examples);
    match EXAMPLES.iter().find(|(name, _)| *name == command.get_name()) {
        Some((_, lines)) => command.after_help(format!("Examples:\n  {}", lines.join("\n  "))),
        None => command,
    }
}

"""Trains, tunes and runs a phrase-based Moses system, on one thread.

It calls Moses's programs directly: the Perl drivers would add gzip and copying to
Moses's times. Only those programs are timed. Tokenising, escaping and cutting the
phrase table down to the input are free.
"""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Cost, disk_size, run

LM_ORDER = 5
MAX_PHRASE_LENGTH = 7
SORT_MEMORY = "3G"
NBEST = 100
OPTIMISERS = ["kbmira"] * 6 + ["mert"] * 3
# Moses's defaults: LM, word penalty, phrase penalty, four phrase scores.
START_WEIGHTS = [0.5, -1.0, 0.2, 0.2, 0.2, 0.2, 0.2]

# The fastest search that keeps Moses's BLEU. N-best lists give the features in the
# order of [feature], which is therefore the order of the weights.
CONFIG = """\
[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
0
[stack]
10
[threads]
1
[feature]
UnknownWordPenalty
KENLM name=LM0 factor=0 order={order} path=lm.bin
WordPenalty
PhrasePenalty
ProbingPT name=TM0 num-features=4 input-factor=0 output-factor=0 table-limit=50 \
path={table}
[weight]
UnknownWordPenalty0= 1
LM0= {0}
WordPenalty0= {1}
PhrasePenalty0= {2}
TM0= {3} {4} {5} {6}
"""

ESCAPES = [
    (b"&", b"&amp;"),
    (b"|", b"&#124;"),
    (b"<", b"&lt;"),
    (b">", b"&gt;"),
    (b"[", b"&#91;"),
    (b"]", b"&#93;"),
]


def escape(text: bytes) -> bytes:
    for plain, escaped in ESCAPES:
        text = text.replace(plain, escaped)
    return text


def unescape(text: bytes) -> bytes:
    for plain, escaped in reversed(ESCAPES):
        text = text.replace(escaped, plain)
    return text


@dataclass(frozen=True)
class Moses:
    """One system. All three paths are absolute; every program runs in `folder`."""

    moses_home: Path
    kenlm_home: Path
    folder: Path

    def add_pairs(self, name: str, source: Path, target: Path, alignment: Path) -> None:
        """Copy pairs in, escaped and without those whose source is empty."""
        with (
            source.open("rb") as sources,
            target.open("rb") as targets,
            alignment.open("rb") as alignments,
            (self.folder / f"{name}.source").open("wb") as kept_sources,
            (self.folder / f"{name}.target").open("wb") as kept_targets,
            (self.folder / f"{name}.alignment").open("wb") as kept_alignments,
        ):
            for stems, words, links in zip(sources, targets, alignments, strict=True):
                if stems.strip():
                    kept_sources.write(escape(stems))
                    kept_targets.write(escape(words))
                    kept_alignments.write(links)

    def train(self) -> dict[str, Cost]:
        """Train on the pairs named `train`, and return the cost of each step."""
        costs: dict[str, Cost] = {}

        def step(name: str, command: Command, *used_up: str) -> None:
            print(f"Moses: {name}", file=sys.stderr)
            costs[name] = costs.get(name, Cost()) + self._run(command)
            for file in used_up:
                (self.folder / file).unlink()

        kenlm, moses = self.kenlm_home / "bin", self.moses_home / "bin"
        pairs = ["train.target", "train.source", "train.alignment"]
        sort = ["sort", "--parallel=1", "-S", SORT_MEMORY, "-T", "."]
        lmplz: Command = [kenlm / "lmplz", "-o", LM_ORDER, "-S", SORT_MEMORY, "-T", "."]

        step("lmplz", [*lmplz, "--text", "train.target", "--arpa", "lm.arpa"])
        step("build_binary", [kenlm / "build_binary", "probing", "lm.arpa", "lm.bin"])
        step("lexical tables", [moses / "extract-lex", *pairs, "lex.f2e", "lex.e2f"])
        step("extraction", [moses / "extract", *pairs, "spans", MAX_PHRASE_LENGTH])
        for spans, scoring in [
            ("spans", ["lex.f2e", "direct"]),
            ("spans.inv", ["lex.e2f", "inverse", "--Inverse"]),
        ]:
            step("sorting", [*sort, "-o", "sorted", spans], spans)
            step("scoring", [moses / "score", "sorted", *scoring], "sorted")
        step("sorting", [*sort, "-o", "sorted", "inverse"], "inverse")
        halves = ["direct", "sorted"]
        step("consolidating", [moses / "consolidate", *halves, "phrase-table"], *halves)
        step("binarising", self._binarise("phrase-table", "full.table"))
        return costs

    def tune(self) -> Cost:
        """Tune on the pairs named `dev`; write `weights.txt` and `moses.ini`."""
        moses = self.moses_home / "bin"
        table = self._table_for("dev")
        weights, cost = START_WEIGHTS, Cost()
        features: list[str] = []
        scores: list[str] = []
        for number, optimiser in enumerate(OPTIMISERS, 1):
            print(f"Moses: tuning, round {number} ({optimiser})", file=sys.stderr)
            self._configure("dev.ini", table, weights)
            decode: Command = [moses / "moses2", "-f", "dev.ini", "-i", "dev.source"]
            cost += self._run([*decode, "-n-best-list", "nbest", NBEST, "distinct"], "dev.output")
            features.append(f"features.{number}")
            scores.append(f"scores.{number}")
            extract: Command = [moses / "extractor", "-n", "nbest", "-r", "dev.target"]
            cost += self._run([*extract, "-F", features[-1], "-S", scores[-1]])
            cost += self._optimise(optimiser, weights, features, scores)
            weights = self._weights()
        self._configure("moses.ini", "full.table", weights)
        for file in ["nbest", *features, *scores]:
            (self.folder / file).unlink()
        return cost

    def decode(self, stems: Path, output: Path) -> Cost:
        """Decode with the tuned weights. The cost includes loading the model."""
        (self.folder / "test.source").write_bytes(escape(stems.read_bytes()))
        self._configure("test.ini", self._table_for("test"), self._weights())
        decoder = self.moses_home / "bin" / "moses2"
        cost = self._run([decoder, "-f", "test.ini", "-i", "test.source"], "test.output")
        output.write_bytes(unescape((self.folder / "test.output").read_bytes()))
        return cost

    def query(self, tokens: Path) -> Cost:
        """Score a text with KenLM, from the probing model. The cost includes loading it."""
        with tokens.open("rb") as lines, (self.folder / "query").open("wb") as escaped:
            escaped.writelines(map(escape, lines))
        command: Command = [self.kenlm_home / "bin" / "query", "-v", "summary", self.folder / "lm.bin"]
        return run(command, self.folder / "log", stdin=self.folder / "query")

    def model_size(self) -> int:
        return disk_size(self.folder / "lm.bin", self.folder / "full.table")

    def _run(self, command: Command, stdout: str | None = None) -> Cost:
        return run(
            command,
            self.folder / "log",
            stdout=self.folder / stdout if stdout else None,
            cwd=self.folder,
            env={"LC_ALL": "C"},
        )

    def _binarise(self, text: str, table: str) -> Command:
        program = self.moses_home / "bin" / "CreateProbingPT"
        return [program, "--log-prob", "--input-pt", text, "--output-dir", table]

    def _table_for(self, name: str) -> str:
        """Cut the phrase table down to `name.source`, unless that is already done."""
        text, table = f"{name}.phrases", f"{name}.table"
        source = (self.folder / f"{name}.source").read_bytes()
        made_for = self.folder / table / "source"
        if made_for.exists() and made_for.read_bytes() == source:
            return table
        wanted = {
            b" ".join(stems[start : start + length])
            for stems in map(bytes.split, source.splitlines())
            for start in range(len(stems))
            for length in range(1, MAX_PHRASE_LENGTH + 1)
        }
        with (
            (self.folder / "phrase-table").open("rb") as lines,
            (self.folder / text).open("wb") as kept,
        ):
            kept.writelines(x for x in lines if x[: x.index(b" |||")] in wanted)
        shutil.rmtree(self.folder / table, ignore_errors=True)
        self._run(self._binarise(text, table))
        (self.folder / text).unlink()
        made_for.write_bytes(source)
        return table

    def _configure(self, file: str, table: str, weights: list[float]) -> None:
        config = CONFIG.format(*weights, order=LM_ORDER, table=table)
        (self.folder / file).write_text(config)

    def _optimise(self, optimiser: str, start: list[float], features: list[str], scores: list[str]) -> Cost:
        """Find the best weights for all n-best lists so far, into `weights.txt`."""
        # The weights, then the lower and upper bounds of MERT's random restarts.
        rows = [start, [0.0] * len(start), [1.0] * len(start)]
        (self.folder / "start").write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))
        if optimiser == "kbmira":
            options = ["-d", "start", "-o", "weights.txt"]
            for feature_file, score_file in zip(features, scores, strict=True):
                options += ["-F", feature_file, "-S", score_file]
        else:
            options = ["--ifile", "start", "-d", str(len(start)), "-n", "1"]
            options += ["-F", ",".join(features), "-S", ",".join(scores)]
        return self._run([self.moses_home / "bin" / optimiser, "-r", 1, *options])

    def _weights(self) -> list[float]:
        """Read `weights.txt`, where kbmira, unlike mert, puts `Fn` before weight n."""
        words = (self.folder / "weights.txt").read_text().split()
        weights = [float(word) for word in words if not word.startswith("F")]
        # Beam thresholds are absolute, so keep one scale, as mert-moses.pl does.
        norm = sum(map(abs, weights))
        return [weight / norm for weight in weights]

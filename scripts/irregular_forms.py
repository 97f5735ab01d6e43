"""Print the irregular forms that ROUGE's stemmer looks up, from WordNet's exception lists.

The output is src/eval/rouge/irregular-forms.txt. Debian's wordnet-base has both inputs:
/usr/share/wordnet and /usr/share/doc/wordnet-base/copyright.
"""

import argparse
from pathlib import Path

# Where two lists have the same form, the later one wins.
LISTS = ("adj", "adv", "noun", "verb")

# ROUGE-1.5.5 uses WordNet 2.0, which lacks these.
ADDED_SINCE_2_0 = {"ashes", "cognosenti", "halfpence", "lisente", "morses", "staretsy"}


def licence(copyright_file: Path) -> list[str]:
    text = copyright_file.read_text("utf-8").split("License: WordNet3.0\n")[1].split("\n\n")[0]
    return ["" if line == " ." else line.strip() for line in text.splitlines()]


def forms(folder: Path) -> dict[str, str]:
    """Only those that can be looked up: single words of four letters or more."""
    entries = (line.split() for name in LISTS for line in (folder / f"{name}.exc").read_text("ascii").splitlines())
    return {
        form: base for form, base, *_ in entries if form.isalnum() and len(form) > 3 and form not in ADDED_SINCE_2_0
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder of the .exc files")
    parser.add_argument("copyright", type=Path, help="the package's copyright file")
    args = parser.parse_args()
    credit = "Irregular forms and their bases, from WordNet 3.0's exception lists, by scripts/irregular_forms.py."
    for line in [credit, "", *licence(args.copyright)]:
        print(f"# {line}".rstrip())
    for form, base in sorted(forms(args.wordnet).items()):
        print(form, base)


if __name__ == "__main__":
    main()

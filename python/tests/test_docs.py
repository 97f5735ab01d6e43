"""Runs the examples of the README, the docs and the help, among the sample files of `conftest.py`.

Blocks marked `sh` and `python` must succeed. In a `console` block, the lines that start with `$ ` must print the
others. A block is skipped if its first line starts with `# Needs `.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOT_RUN = {"text", "json", "csv", "xml", "toml"}


def shell(script, folder):
    return run(["bash", "-e", "-o", "pipefail", "-c", script], script, folder)


def run(words, source, folder):
    done = subprocess.run(words, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{source}\n{done.stderr}"
    return done.stdout


def run_page(text, folder):
    """The Python blocks of a page are one program, which runs after its commands."""
    program = ""
    for _, language, block in re.findall(r"^( *)```(\S*)\n(.*?)^\1```$", text, re.MULTILINE | re.DOTALL):
        if language in NOT_RUN or block.lstrip().startswith("# Needs "):
            continue
        if language == "console":
            lines = block.splitlines()
            script = "\n".join(line.removeprefix("$ ") for line in lines if line.startswith("$ "))
            assert shell(script, folder).splitlines() == [line for line in lines if not line.startswith("$ ")]
        elif language == "python":
            program += block
        else:
            assert language == "sh", f"a block in the language {language!r} cannot be run:\n{block}"
            shell(block, folder)
    (folder / "page.py").write_text(program)
    run([sys.executable, "page.py"], program, folder)


@pytest.fixture
def folder(samples, tmp_path):
    return shutil.copytree(samples, tmp_path / "work")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, folder):
    run_page(page.read_text(), folder)


@pytest.mark.parametrize(
    "stale",
    [
        "```sh\nunstem tsr story/ --gone | cat\n```",
        "```console\n$ echo a\nb\n```",
        "```python\ngone\n```",
        "```\nls\n```",
    ],
)
def test_a_stale_page_fails(stale, folder):
    with pytest.raises(AssertionError):
        run_page(stale, folder)


def commands(command, path=()):
    """Each command's words, and its help."""
    text = command(*path, "--help")
    yield path, text
    listed = re.search(r"^Commands:\n((?:  .*\n)+)", text, re.MULTILINE)
    for name in re.findall(r"^  (\S+)", listed[1] if listed else "", re.MULTILINE):
        if name != "help":
            yield from commands(command, (*path, name))


def test_each_command_has_examples_that_run_and_a_place_in_the_manual_and_the_completions(command, folder):
    manual, completions = command("man"), command("completions", "bash")
    for path, text in commands(command):
        name, examples = " ".join(("unstem", *path)), text.partition("\nExamples:\n")[2]
        assert name in examples
        shell(examples, folder)
        assert "\nCommands:" in text or f'.SH "{name.upper()}"' in manual
        assert all(word in completions for word in [*path, *re.findall(r"^ +(?:-\w, )?(--[\w-]+)", text, re.MULTILINE)])


@pytest.mark.parametrize("page", [*PAGES, ROOT / "ARCHITECTURE.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

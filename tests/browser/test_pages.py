"""The pages as a reader uses them. Every test also fails if its page makes a request or has an error."""

import html
import json

import pytest
from conftest import Site
from playwright.sync_api import Locator, Page, expect

STORY = ("summarize", "sample-cluster")
MARKUP = '</script><img src="x.png" onerror="console.log(1)"><b id=bold>&amp;</b>{{x}}'
ARABIC = [
    "NASA قالت إن السد في ميناء إسك صمد طوال الليل رغم ارتفاع مياه النهر. وغادر السكان بيوتهم قبل الفجر.",
    "فحص المهندسون السد في ميناء إسك بعد انحسار مياه النهر. ولم يجدوا في جدار السد أي شقوق خطيرة.",
]


def sentences(page: Page) -> Locator:
    return page.locator(".summary .sentence")


def marked(page: Page) -> Locator:
    return page.locator(".marked:visible")


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def read(place: Locator, tags: str) -> str:
    return letters("".join(place.locator(tags).all_text_contents()))


def box(element: Locator) -> dict[str, float]:
    edges: dict[str, float] = element.evaluate("element => element.getBoundingClientRect().toJSON()")
    return edges


def is_too_wide(page: Page) -> bool:
    assert page.viewport_size
    return bool(page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"])


def cluster(texts: list[str], name: str = "story") -> str:
    return json.dumps({"id": name, "documents": [{"text": text} for text in texts]}) + "\n"


@pytest.mark.parametrize("rewrite", ["anchored", "free", "none"])
def test_choosing_a_sentence_marks_it_in_its_article(site: Site, rewrite: str) -> None:
    command = (*STORY, "--rewrite", rewrite)
    expected = json.loads(site.run(*command, "--format", "json"))["sentences"]
    page = site.show(*command)
    expect(sentences(page).locator(".text")).to_have_text([sentence["text"] for sentence in expected])
    changes = set()
    for button, sentence in zip(sentences(page).all(), expected, strict=True):
        button.click()
        expect(marked(page)).to_be_in_viewport()
        assert read(marked(page), "mark, del") == letters(sentence["source"])
        assert read(marked(page), "mark, ins") == letters(sentence["text"])
        changes |= {tag for tag in ("del", "ins") if read(marked(page), tag)}
        # The whole article is there, with no trace of an earlier choice.
        article = page.locator("article:visible .body").evaluate(
            "body => { const copy = body.cloneNode(true); copy.querySelectorAll('ins').forEach(x => x.remove());"
            " return copy.textContent }"
        )
        _, text = (site.folder / sentence["document"]).read_text("utf-8").split("\n", 1)
        assert letters(article) == letters(text)
    assert changes >= {"anchored": {"del"}, "free": {"del", "ins"}, "none": set()}[rewrite]
    assert rewrite != "none" or not changes


def test_a_place_far_down_an_article_is_scrolled_to(site: Site) -> None:
    filler = "\r\n\r\n".join(f"Pump 🌊 number {number} hummed." for number in range(80))
    text = f"{filler}\r\n\r\nThe engineers closed the orchid\r\ngreenhouse at midnight.\r\n\r\n{filler}"
    page = site.show("summarize", "--clusters", "-", "--query", "orchid", "--rewrite", "none", stdin=cluster([text]))
    sentences(page).filter(has_text="orchid").click()
    expect(marked(page)).to_have_text("The engineers closed the orchid greenhouse at midnight.")
    expect(marked(page)).to_be_in_viewport(ratio=1)


def test_each_cutoff_shows_what_the_command_gives_with_it(site: Site) -> None:
    page = site.show(*STORY, "--method", "lsa", "--cutoff", "12")
    expect(page.get_by_role("button", pressed=True)).to_have_text("12%")
    expect(page.locator(".terms li").filter(has_text="sea wall").first).to_be_visible()
    seen = set()
    for cutoff in ("5", "12", "100"):
        page.get_by_role("button", name=f"{cutoff}%", exact=True).click()
        lines = page.locator(".step:visible .lines").last
        flags = ("sample-cluster", "--method", "lsa", "--cutoff", cutoff)
        tsr = site.run("tsr", *flags)
        expect(lines.locator(".tsr")).to_have_text(tsr.splitlines())
        expect(lines.locator(".text")).to_have_text(site.run("summarize", *flags, "--rewrite", "free").splitlines())
        lines.locator(".sentence").last.click()
        assert read(marked(page), "mark, ins") == read(lines.locator(".sentence").last, ".text")
        seen.add(tsr)
    assert len(seen) == 3


def test_the_keyboard_reaches_everything(site: Site) -> None:
    page = site.show(*STORY)
    chosen = page.get_by_role("button", expanded=True)
    for key, at in [("Tab", 0), ("ArrowDown", 1), ("ArrowDown", 2), ("ArrowUp", 1)]:
        page.keyboard.press(key)
        expect(sentences(page).nth(at)).to_be_focused()
        expect(chosen).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Source article")).to_be_focused()
    page.keyboard.press("Escape")
    expect(sentences(page).nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert read(marked(page), "mark, ins") == read(sentences(page).nth(2), ".text")

    # Past the other sentences and two headings, to the first cutoff.
    for _ in range(sentences(page).count()):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("button", pressed=True)).to_have_text("5%")
    expect(page.locator(".step:visible")).to_contain_text("A cutoff of 5%")


def test_on_a_phone_the_source_opens_under_its_sentence(site: Site) -> None:
    page = site.show(*STORY, phone=True)
    second, source = sentences(page).nth(1), page.locator(".source")
    expect(source).to_be_hidden()
    second.tap()
    expect(marked(page)).to_be_in_viewport()
    assert box(second)["bottom"] <= box(source)["top"] < box(source)["bottom"] <= box(sentences(page).nth(2))["top"]
    assert not is_too_wide(page)
    second.tap()
    expect(source).to_be_hidden()
    assert not is_too_wide(site.show("summarize", stdin=f"The dam at {'Esk' * 90} held.", phone=True))


def test_right_to_left_text_starts_at_the_right(site: Site) -> None:
    page = site.show("summarize", "--clusters", "-", stdin=cluster(ARABIC), phone=True)
    sentences(page).filter(has_text="NASA").tap()
    for text in (sentences(page).filter(has_text="NASA").locator(".text"), marked(page).locator("mark")):
        name = text.evaluate(
            "text => { const range = new Range(); range.setStart(text.firstChild, 0); range.setEnd(text.firstChild, 4);"
            " return range.getBoundingClientRect().toJSON() }"
        )
        assert name["right"] == pytest.approx(box(text)["right"], abs=1)
    expect(page.locator(".summary .lines")).to_have_attribute("lang", "ar")
    assert not is_too_wide(page)


def test_markup_stays_text(site: Site) -> None:
    # The reader resolves entities once.
    written = MARKUP.replace("&", "&amp;")
    document = {"id": MARKUP, "title": written, "date": MARKUP, "text": f"The sign at the dam said {written} today."}
    good = json.dumps({"id": MARKUP, "topic": MARKUP, "documents": [document]})
    bad = json.dumps({"id": MARKUP, "documents": []})
    flags = ("--clusters", "-", "--rewrite", "none", "--format", "html")
    page = site.open(site.run("summarize", *flags, stdin=f"{good}\n{bad}\n", succeeds=False))
    sentences(page).click()
    expect(page.locator("h2")).to_have_text([MARKUP, MARKUP])
    expect(marked(page)).to_contain_text('<img src="x.png" onerror="console.log(1)">')
    expect(page.locator(".story").last).to_contain_text("no summary")
    expect(page.locator("img, b, body script")).to_have_count(0)


def test_a_request_would_be_refused_and_noticed(site: Site) -> None:
    page = site.show(*STORY)
    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(new Image(), { src: 'x.png' }))")
    assert any("Content Security Policy" in fault for fault in site.faults)
    page.close()
    site.faults.clear()


def test_the_stories_of_a_batch_are_independent(site: Site) -> None:
    files = ("sample-cluster/1-storm.txt", "sample-cluster/2-warning.txt")
    page = site.show("summarize", "--each", *files)
    page.get_by_label("Go to a story").select_option(index=2)
    expect(page.locator("h2").last).to_be_focused()
    for story, file in zip(page.locator(".story").all(), files, strict=True):
        story.locator(".summary .sentence").last.click()
        expect(story.locator("article:visible")).to_contain_text(file)
    expect(marked(page)).to_have_count(2)


def test_a_digest_lists_its_stories_and_reprints(site: Site) -> None:
    stories = [json.loads(line) for line in site.run("digest", "sample-feed.jsonl", "--format", "json").splitlines()]
    page = site.show("digest", "sample-feed.jsonl")
    expect(page.locator("h2")).to_have_text([story["headline"] for story in stories])
    page.get_by_role("heading", name="3 articles and 1 reprint").click()
    expect(page.get_by_text("reprinted as post-7")).to_be_visible()
    expect(marked(page).first).to_be_in_viewport()


def test_a_page_works_in_a_sandboxed_frame(site: Site) -> None:
    frame = f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(site.run(*STORY, "--format", "html"))}"></iframe>'
    page = site.open(f'<link rel="icon" href="data:,">{frame}{frame}')
    first, second = (page.frame_locator(f"iframe >> nth={at}") for at in (0, 1))
    second.locator(".sentence").first.click()
    expect(second.locator(".marked")).to_be_visible()
    expect(first.locator(".marked")).to_have_count(0)


def test_without_scripts_each_sentence_has_its_source_under_it(site: Site) -> None:
    page = site.open(site.run(*STORY, "--format", "html"), scripts=False)
    expect(page.locator(".summary .changes:visible")).to_have_count(sentences(page).count())


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_the_contrast_that_wcag_asks(site: Site, dark: bool) -> None:
    page = site.open(site.run(*STORY, "--rewrite", "free", "--format", "html"), dark=dark)
    sentences(page).first.click()

    def luminance(element: Locator, part: str) -> float:
        colour = element.evaluate(f"element => getComputedStyle(element).{part}")
        channels = (int(channel) / 255 for channel in colour.removeprefix("rgb(").removesuffix(")").split(","))
        red, green, blue = (c / 12.92 if c <= 0.04045 else float(((c + 0.055) / 1.055) ** 2.4) for c in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    assert (luminance(page.locator("body"), "backgroundColor") < 0.5) == dark
    pairs = [("mark", "mark"), ("ins", "ins"), ("del", ".source"), (".hint", "body"), (".origin", ".sentence")]
    for text, ground in pairs:
        ink, paper = page.locator(text).first, page.locator(ground).first
        low, high = sorted([luminance(ink, "color"), luminance(paper, "backgroundColor")])
        assert (high + 0.05) / (low + 0.05) >= 4.5, text


@pytest.mark.parametrize("phone", [False, True])
def test_the_training_report_shows_its_curve_and_samples(site: Site, phone: bool) -> None:
    originals = ["The ferry <b>company</b> has doubled its fares.", "The mayor closed the harbour on Monday."]
    (site.folder / "dev.txt").write_text("\n".join(originals), "utf-8")
    site.run("train", "sample-cluster", "--dev", "dev.txt", "--output", "model", "--report", "report.html")
    page = site.open((site.folder / "report.html").read_text("utf-8"), phone=phone)
    expect(page.locator(".original")).to_have_text(originals)
    expect(page.locator(".rebuilt")).to_have_text(
        site.run("decode", "--model", "model", stdin="\n".join(page.locator(".tsr").all_text_contents())).splitlines()
    )
    original, rebuilt = box(page.locator(".original").first), box(page.locator(".rebuilt").first)
    assert original["bottom"] <= rebuilt["top"] if phone else original["top"] == rebuilt["top"]
    expect(page.get_by_role("img", name="BLEU by round")).to_have_count(3)
    for chart in page.get_by_role("img").all():
        centres = [(box(point)["top"] + box(point)["bottom"]) / 2 for point in chart.locator("circle").all()]
        kept = box(chart.locator(".kept"))
        assert box(chart)["top"] < min(centres) <= max(centres) < box(chart)["bottom"]
        assert (kept["top"] + kept["bottom"]) / 2 == pytest.approx(min(centres), abs=0.5)
    assert not is_too_wide(page)

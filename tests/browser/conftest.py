"""Opens the pages of `unstem` in `chromium`. Both must be on the PATH."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright

CORPORA = Path(__file__).parents[2] / "corpora"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@dataclass
class Site:
    """A folder to run unstem in, and a browser that notes all that a page should never do."""

    browser: Browser
    folder: Path
    faults: list[str] = field(default_factory=list)

    def run(self, *arguments: str, stdin: str = "", succeeds: bool = True) -> str:
        command = ["unstem", *arguments]
        run = subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, encoding="utf-8", check=False)
        assert (run.returncode == 0) == succeeds, run.stderr
        return run.stdout

    def open(self, html: str, *, phone: bool = False, dark: bool = False, scripts: bool = True) -> Page:
        path = self.folder / "page.html"
        path.write_text(html, encoding="utf-8")
        page = self.browser.new_page(
            viewport={"width": 320, "height": 640} if phone else {"width": 1280, "height": 800},
            is_mobile=phone,
            has_touch=phone,
            color_scheme="dark" if dark else "light",
            java_script_enabled=scripts,
            offline=True,
        )
        page.set_default_timeout(10_000)
        page.on("request", lambda request: None if request.url == path.as_uri() else self.faults.append(request.url))
        page.on("pageerror", lambda error: self.faults.append(error.message))
        # A request that the page's own policy blocks shows here.
        page.on("console", lambda message: self.faults.append(message.text))
        page.goto(path.as_uri())
        return page

    def show(self, *arguments: str, stdin: str = "", phone: bool = False) -> Page:
        return self.open(self.run(*arguments, "--format", "html", stdin=stdin), phone=phone)


@pytest.fixture(scope="session")
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    assert program, "these tests need `chromium` on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def site(chromium: Browser, tmp_path: Path) -> Iterator[Site]:
    """With $SCREENSHOTS, a picture of each page as its test left it goes into that folder."""
    shutil.copytree(CORPORA, tmp_path, dirs_exist_ok=True)
    site = Site(chromium, tmp_path)
    yield site
    for number, context in enumerate(chromium.contexts):
        if (folder := os.environ.get("SCREENSHOTS")) and context.pages:
            context.pages[0].screenshot(path=Path(folder) / f"{tmp_path.name}-{number}.png")
        context.close()
    assert site.faults == []

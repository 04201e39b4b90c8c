import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.walking import wait_until_ready
from tests.support.built import built_once, hosting
from tests.support.servers import serving

PATIENCE_MS = 45_000
FIREFOX = os.environ.get("FIREFOX")  # the path of a stock Firefox, to use in place of Chromium
SERVED, BUILT = "voila/render/{}.ipynb", "{}.html"
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, since others cannot start an event loop beside its own."""
    with sync_playwright() as playwright:
        if FIREFOX:
            still = {"ui.prefersReducedMotion": 1}
            options = {"executable_path": FIREFOX, "firefox_user_prefs": still}
            yield playwright.firefox.launch(channel="moz-firefox", **options)
            return
        if not (path := chromium.find(playwright)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
        yield playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)


@pytest.fixture(scope="package")
def site(browser):
    with serving() as server:
        yield server


@pytest.fixture(scope="package")
def built_site(browser, tmp_path_factory):
    with hosting(built_once(tmp_path_factory)) as host:
        yield host


class Visitor:
    """One person's browser. It notes every console error, and every request to another host."""

    def __init__(self, browser, url, pages=SERVED, **options):
        self.pages = pages
        options = {"viewport": {"width": 1280, "height": 900}, "reduced_motion": "reduce"} | options
        self.context, self.url, self.problems = browser.new_context(**options), url, []
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.context.on("request", self._check_host)

    def _check_host(self, request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            self.problems.append(f"asked another host: {request.url}")

    def address(self, lesson):
        return self.url + self.pages.format(lesson)

    def open(self, lesson, fragment="", whole=True):
        """With every part showing, unless the parts are what is tested."""
        page, query = self.context.new_page(), "?all=1" if whole and "?" not in fragment else ""
        page.goto(f"{self.address(lesson)}{query}{fragment}")
        wait_until_ready(page)
        return page

    def excuse(self, *causes):
        """Forget the console errors that a test brought about on purpose."""
        self.problems = [p for p in self.problems if not any(cause in p for cause in causes)]

    def leave(self):
        for page in self.context.pages:
            page.goto("about:blank")
        self.context.close()


@pytest.fixture
def visitors(browser, request):
    made = []

    def new_visitor(url=None, **options):
        made.append(Visitor(browser, url or request.getfixturevalue("site").url, **options))
        return made[-1]

    yield new_visitor
    problems = [problem for visitor in made for problem in visitor.problems]
    for visitor in made:
        visitor.leave()
    assert problems == []


@pytest.fixture
def visitor(visitors):
    return visitors()


@pytest.fixture
def phone(visitors):
    return visitors(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)


@pytest.fixture
def without_a_server(visitors, request):
    """Makes visitors to a built site, with no service worker, as on a school's plain http."""

    def new_visitor(url=None, **options):
        visitor = visitors(url or request.getfixturevalue("built_site").url, pages=BUILT, **options)
        visitor.context.add_init_script("delete Navigator.prototype.serviceWorker")
        return visitor

    return new_visitor

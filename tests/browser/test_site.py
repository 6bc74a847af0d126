"""The book, built from the saved notebooks and read from disk with the network off."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.printed import needs_poppler, page_texts
from tools.notebooks.source import NOTEBOOKS
from tools.site import main

pytestmark = pytest.mark.slow

NEEDS_EXTRA = 'needs pip install -e ".[site]"'
pytest.importorskip("myst_nb", reason=NEEDS_EXTRA)
axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason=NEEDS_EXTRA)

LESSONS = [path.stem for path in sorted(NOTEBOOKS.glob("*.ipynb"))]
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}

BAD_PICTURES = """() => [...document.querySelectorAll("article img")].filter(image => {
    const box = image.getBoundingClientRect();
    const padding = 2 * parseFloat(getComputedStyle(image).paddingTop);
    const trueHeight = (box.width - padding) * image.naturalHeight / image.naturalWidth + padding;
    return !image.naturalWidth || box.right > innerWidth || Math.abs(box.height - trueHeight) > 2;
}).map(image => "broken, clipped or squashed: " + image.alt)"""
# Preloading would have axe fetch the style sheets again, which a file: page may not do.
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}
PRINT_MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "1cm")
SIDEWAYS_SCROLL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("the site")
    assert main(["-o", str(folder)]) == 0
    return folder


@pytest.fixture(params=SCREENS)
def page(request, browser):
    with browser.new_context(offline=True, **SCREENS[request.param]) as context:
        yield context.new_page()


def pages_of(site):
    paths = sorted(site.rglob("*.html"))
    return [path for path in paths if not path.relative_to(site).parts[0].startswith("_")]


@cache
def parse(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_every_link_and_anchor_resolves(site):
    assert len(pages_of(site)) > 2 * len(LESSONS) > 0
    for path in pages_of(site):
        for link in parse(path).select("a[href]"):
            url = urlsplit(link["href"])
            if not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.is_file(), (path.name, link)
                assert not url.fragment or parse(target).find(id=url.fragment), (path.name, link)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_shows_its_pictures_and_links_each_solution(site, lesson):
    cells = nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4).cells
    article = parse(site / "notebooks" / f"{lesson}.html").article
    shown = [image["alt"] for image in article.select(".cell_output img")]
    saved = [cell.metadata.mystnb.image.alt for cell in cells if "mystnb" in cell.metadata]
    assert set(saved) <= set(shown)
    exercises = sum(cell.source.count("### Exercise ") for cell in cells)
    links = article.select(f'a[href^="solutions/{lesson}.html#"]')
    assert len(links) == exercises
    assert all("not tried yet" in link.find_previous(class_="cell").text for link in links)


def test_every_page_fits_the_screen_offline_and_is_accessible(site, page):
    problems = []
    page.on("requestfailed", lambda request: problems.append((page.url, request.url)))
    page.on("pageerror", lambda error: problems.append((page.url, error.message)))
    for path in pages_of(site):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(hint => hint.open = true)")
        # The theme makes wide blocks reachable by keyboard a moment after the page loads.
        page.wait_for_timeout(400)
        found = page.evaluate(BAD_PICTURES)
        if page.evaluate(SIDEWAYS_SCROLL) > 0:
            found.append("scrolls sideways")
        found += [
            f"{violation['id']}: {violation['nodes'][0]['html'][:200]}"
            for violation in axe.Axe().run(page, "main", AXE_OPTIONS).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        problems += [(path.relative_to(site).as_posix(), problem) for problem in found]
    assert not problems, "\n".join(map(str, problems))


def test_next_and_previous_walk_through_the_course(site, page):
    page.goto((site / "index.html").as_uri())
    for lesson in LESSONS:
        page.click("a.right-next")
        page.wait_for_url(f"**/notebooks/{lesson}.html")
    page.click("a.left-prev")
    page.wait_for_url(f"**/notebooks/{LESSONS[-2]}.html")


def test_the_contents_lead_from_one_lesson_to_another(site, page):
    page.goto((site / "notebooks" / f"{LESSONS[0]}.html").as_uri())
    if page.viewport_size == SCREENS["phone"]["viewport"]:
        page.locator("button.primary-toggle:visible").click()
    page.locator(f'.bd-sidenav a[href="{LESSONS[-1]}.html"]').click()
    page.wait_for_url(f"**/notebooks/{LESSONS[-1]}.html")


def test_a_solution_is_one_click_away(site, page):
    page.goto((site / "notebooks" / f"{LESSONS[0]}.html").as_uri())
    page.get_by_role("link", name="Solution to exercise 2").click()
    page.wait_for_url(re.compile(f"solutions/{LESSONS[0]}.html#"))
    assert "Correct" in page.locator("section", has=page.locator(":target")).last.inner_text()


def test_search_finds_lessons_and_gives_away_no_solution(site, page):
    page.goto((site / "search.html").as_uri() + "?q=exercise")
    page.get_by_text("Search finished").wait_for()
    links = [link.get_attribute("href") for link in page.locator("ul.search a").all()]
    assert set(LESSONS) <= {Path(urlsplit(link).path).stem for link in links}
    assert not [link for link in links if "solutions/" in link]


@needs_poppler
def test_the_recap_prints_on_one_page(site, browser, tmp_path):
    with browser.new_page(offline=True) as page:
        page.goto((site / "docs" / "handout.html").as_uri())
        for paper in ("A4", "Letter"):
            page.pdf(path=tmp_path / "recap.pdf", format=paper, margin=PRINT_MARGINS)
            (text,) = page_texts(tmp_path / "recap.pdf")
            assert "The pattern" in text


def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert main(["-o", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == "mine"

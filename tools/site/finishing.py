"""What Sphinx's pages still need: pictures that stay legible, and an index of sections."""

import json
from collections.abc import Iterator
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from PIL import Image

from flipgame.draw.sheet import SMALL

SMALLEST_TEXT = 10  # pixels on the reader's screen


def finish(html: Path, searched: list[str]) -> None:
    """`searched` names the pages that search should know, in the book's order."""
    sections = {}
    for path in html.rglob("*.html"):
        page = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        name = path.relative_to(html).as_posix()
        sections[name] = list(sections_of(page, name))
        for picture in page.select("article img"):
            let_scroll(picture, page, path.parent)
        path.write_text(str(page), encoding="utf-8")
    index = json.dumps([section for name in searched for section in sections[name]])
    (html / "searchindex.js").write_text(f"const SECTIONS = {index};\n", encoding="utf-8")


def let_scroll(picture: Tag, page: BeautifulSoup, folder: Path) -> None:
    """Frame a picture, which shrinks only as far as its smallest text allows."""
    if "width" not in picture.attrs:
        with Image.open(folder / str(picture["src"])) as image:
            picture["width"] = str(image.width)
    least = round(int(str(picture["width"])) * SMALLEST_TEXT / SMALL)
    frame = {"class": "picture", "style": f"--least: {least}px", "tabindex": "0", "role": "group"}
    if link := picture.find_parent("a"):  # it shows the picture whole
        link["tabindex"] = "-1"
    (link or picture).wrap(page.new_tag("div", attrs={**frame, "aria-label": "Picture"}))


def sections_of(page: BeautifulSoup, name: str) -> Iterator[dict[str, str]]:
    """Each section's own words, less the hints, which a search must not give away."""
    title = ""
    for section in page.select("article section[id]"):
        own = copy(section)
        for other in own.select("section, details > :not(summary), .headerlink, .reading-note"):
            other.extract()
        heading = own.select("h1, h2, h3, h4, h5, h6")[0].extract().text
        title = title or heading
        text = " ".join(own.text.split())
        bold = " ".join(term.text for term in own.select("strong"))
        url = f"{name}#{section['id']}"
        yield {"url": url, "page": title, "heading": heading, "bold": bold, "text": text}

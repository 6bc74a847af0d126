"""How wide text is, so that a picture can be laid out with no font at hand."""

import unicodedata
from functools import lru_cache

SANS, MONO = "DejaVu Sans", "DejaVu Sans Mono"

# Each letter's advance, in hundredths of the font's size. A test holds these to the fonts.
_LETTERS = "".join(map(chr, range(32, 127))) + "…→↕−–—×·"
_ADVANCES = {
    False: """32 40 46 84 64 95 78 27 39 39 50 84 32 36 32 34 64 64 64 64 64 64 64 64 64 64 34 34
        84 84 84 53 100 68 69 70 77 63 58 77 75 29 29 66 56 86 75 79 60 79 69 63 61 73 68 99 69 61
        69 39 34 39 84 50 50 61 63 55 63 62 35 63 63 28 28 58 28 97 63 61 63 63 41 52 39 63 59 82
        59 59 52 64 34 64 84 100 84 84 84 50 100 84 32""",
    True: """35 46 52 84 70 100 87 31 46 46 52 84 38 42 38 37 70 70 70 70 70 70 70 70 70 70 40 40
        84 84 84 58 100 77 76 73 83 68 68 82 84 37 37 77 64 100 84 85 73 85 77 72 68 81 77 110 77
        72 73 46 37 46 84 50 50 67 72 59 72 68 44 72 71 34 34 67 34 104 71 69 72 72 49 60 48 71 65
        92 65 65 58 71 37 71 84 100 84 84 84 50 100 84 38""",
}
_SANS = {
    bold: dict(zip(_LETTERS, map(int, advances.split()), strict=True))
    for bold, advances in _ADVANCES.items()
}
_MONO, _WIDEST = 60.2, 133


def text_width(words: str, size: float, bold: bool = False, family: str = SANS) -> float:
    """The width in pixels, with a little to spare for font hinting."""
    return 0.0103 * size * sum(_advance(letter, bold, family) for letter in words)


@lru_cache(maxsize=2_000)
def _advance(letter: str, bold: bool, family: str) -> float:
    """An accent adds nothing, and a letter that the table lacks is taken to be a wide one."""
    if unicodedata.east_asian_width(letter) in "WF":
        return _WIDEST
    base = unicodedata.normalize("NFD", letter)[0]
    return _MONO if family == MONO else _SANS[bold].get(base, _WIDEST if letter.isupper() else 110)

"""Lists and counts as they read in a sentence."""

import re

MAX_LISTED = 8


def listed(items: list[int] | list[str], limit: int = MAX_LISTED) -> str:
    """'1, 2 and 3', cut short past the limit."""
    words = [str(item) for item in items[:limit]]
    if len(items) > limit:
        words.append(f"{len(items) - limit:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """'1 move', '2 moves'."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def roughly(count: int, noun: str) -> str:
    """As `counted`, but a count too long to read becomes a power of ten."""
    return counted(count, noun) if count < 10**15 else f"over 10^{len(str(count)) - 1} {noun}s"


def brief(text: str, limit: int = 120) -> str:
    """One short line that is the same on every run."""
    text = re.sub(r" at 0x\w+", "", " ".join(text[: 10 * limit].split()))
    return text if len(text) <= limit else text[: limit - 1] + "…"

"""Pictures of tables: a grid of verdicts, Nim heaps in binary, and Grundy numbers in rows."""

from collections.abc import Callable, Sequence

from flipgame.arguments import whole_number
from flipgame.draw import marks, palette
from flipgame.draw.sheet import BODY_WIDTH, NORMAL, SMALL, Sheet, text_width
from flipgame.english import listed
from flipgame.errors import BoardError, TooBigError
from flipgame.nim import nim_sum

MAX_GRID = 24
MAX_HEAPS, MAX_STONES = 8, 31
MAX_WIDTH, MAX_VALUES = 48, 600


def grid(
    wins: Callable[[int, int], bool | None],
    rows: Sequence[int],
    columns: Sequence[int],
    *,
    names: tuple[str, str],
    title: str,
) -> Sheet:
    """W or L for `wins(row, column)`, or a gap for None. `names` labels the rows and columns."""
    if max(len(rows), len(columns)) > MAX_GRID:
        raise TooBigError(f"A grid has at most {MAX_GRID} rows and {MAX_GRID} columns.")
    sheet = Sheet()
    step = 28
    left = sheet.text(0, 44 + len(rows) * step / 2, names[0], bold=True) + 44
    sheet.text(left, 6, names[1], bold=True)
    for j, column in enumerate(columns):
        sheet.text(left + (j + 0.5) * step, 30, column, align="center")
    losses = []
    for i, row in enumerate(rows):
        y = 44 + (i + 0.5) * step
        sheet.text(left - 8, y, row, align="right")
        for j, column in enumerate(columns):
            x, win = left + (j + 0.5) * step, wins(row, column)
            if win:
                _pale_win(sheet, x, y)
            elif win is not None:
                marks.badge(sheet, x, y, "L")
                losses.append(f"({row}, {column})")
    legend = [(_pale_win, marks.VERDICTS[0][1]), marks.VERDICTS[1]]
    return sheet.captioned(title, "", legend, alt=f"The losses are {listed(losses, 40) or 'none'}.")


def heaps(sizes: Sequence[int], *, binary: bool = True) -> Sheet:
    """Nim heaps as stones. With `binary`, they are bundled by powers of two and XORed."""
    sizes = [whole_number(size, "A heap") for size in sizes]
    if len(sizes) > MAX_HEAPS or max(sizes, default=0) > MAX_STONES:
        raise TooBigError(f"This picture takes up to {MAX_HEAPS} heaps of {MAX_STONES} stones.")
    powers = [1 << bit for bit in reversed(range(max([1, *sizes]).bit_length()))]
    sheet = Sheet()
    stone, total = 15, nim_sum(sizes)
    rows = [44 + 30 * i for i in range(len(sizes) + 1)] if binary else range(12, 300, 30)
    for size, y in zip(sizes, rows, strict=False):
        sheet.text(76, y, f"heap of {size}", align="right")
        for i in range(0 if binary else size):
            sheet.disc(100 + i * 22, y, 8, palette.SOFT_INK, palette.SOFT_INK)
    if not binary:
        return sheet.captioned(
            "Take any number of stones, from one heap only", alt=f"The heaps are {listed(sizes)}."
        )
    x, digits, y_total = 92, 124 + sum(p * stone + 22 for p in powers), rows[-1] + 8
    for column, power in enumerate(powers):
        width, digit_x = power * stone + 10, digits + column * 26
        for centre in (x + width / 2, digit_x):
            sheet.text(centre, 14, power, SMALL, palette.SOFT_INK, "center", bold=True)
        fill = palette.FLIPPED if total & power else palette.MINUS
        for size, y in zip(sizes, rows, strict=False):
            sheet.text(digit_x, y, int(bool(size & power)), 15, align="center")
            if size & power:
                sheet.box(x, y, width, 22, fill, layer="backdrop")
                for i in range(power):
                    sheet.disc(x + 5 + (i + 0.5) * stone, y, 5.5, palette.SOFT_INK)
        parity = "odd" if total & power else "even"
        sheet.text(x + width / 2, y_total, parity, SMALL, align="center")
        sheet.text(digit_x, y_total, int(bool(total & power)), 15, align="center", bold=True)
        x += width + 12
    end = digits + len(powers) * 26 - 12
    sheet.line([(0, y_total - 18), (end, y_total - 18)])
    sheet.text(76, y_total, "how many", align="right")
    sheet.text(end + 4, y_total, f"= {total}", 15, bold=True)
    title = "Every bundle has a partner: the player to move loses"
    if total:
        title = "Some bundle has no partner: the player to move wins"
    legend = [marks.fill_entry(palette.FLIPPED, "a column with an odd count")] if total else []
    alt = ", ".join(f"{size} is {size:b}" for size in sizes) + f" in binary; the XOR is {total}."
    return sheet.captioned(title, "", legend, alt=alt)


def table(
    values: Sequence[int],
    width: int = 20,
    *,
    title: str,
    marked: Sequence[int] = (),
    first: int = 0,
) -> Sheet:
    """Values in rows of `width`, coloured by value, with a frame round the `marked` places.

    `first` is the length that the first value belongs to.
    """
    if not 1 <= whole_number(width, "The width") <= MAX_WIDTH:
        raise BoardError(f"The width must be from 1 to {MAX_WIDTH}.")
    if len(values) > min(MAX_VALUES, 40 * width):
        raise TooBigError(f"A table has at most {MAX_VALUES} values, in at most 40 rows.")
    sheet = Sheet()
    left = max(44, 12 + round(text_width(str(first + len(values)), SMALL)))
    size = min(30, (BODY_WIDTH - left) // width)
    one_row = len(values) <= width and first + width < 1000
    needed = text_width(str(max(values, default=0)), SMALL) + 1
    if needed > size:
        raise TooBigError(
            "These values have too many digits for rows so wide. Use a smaller width."
        )
    for column in range(0, min(width, len(values)), 1 if size >= 28 else 5):
        label = first + column if one_row else f"+{column}"
        sheet.text(left + (column + 0.5) * size, 6, label, SMALL, palette.SOFT_INK, "center")
    for n, value in enumerate(values, whole_number(first, "The first length")):
        row, column = divmod(n - first, width)
        x, y = left + column * size, 18 + (row + 0.5) * size
        if column == 0:
            sheet.text(left - 8, y, "value" if one_row else n, SMALL, palette.SOFT_INK, "right")
        sheet.box(x, y, size, size, palette.value_colour(value), palette.FAINT)
        font = 15 if size >= 28 and value < 100 else SMALL
        sheet.text(x + size / 2, y, value, font, align="center", bold=n in marked and value < 10)
        if n in marked:
            _frame(sheet, x + size / 2, y, size - 2)
    legend = [(lambda s, x, y: _frame(s, x, y, 16), "breaks the pattern")] if marked else []
    note = "To find a length, add the number above the column to the number beside the row."
    if one_row:
        note = "Each length stands above its value."
    alt = f"From {first}, the values are {listed(list(values), 20)}."
    return sheet.captioned(title, note, legend, alt=alt)


def period_proof(start: int, period: int) -> Sheet:
    """The heart of the period test: the long piece of a move can lose or gain one period."""
    if not 1 <= whole_number(period, "The period") <= 3 * whole_number(start, "The start"):
        raise BoardError("This picture needs a period from 1 to three times the start.")
    short, long = start * 2 // 3, start * 3 // 2
    unit = 640 / (short + long + period)
    sheet = Sheet()
    for y, name, extra in ((24, "run of n", 0), (104, f"run of n + {period}", period)):
        sheet.text(0, y, name, bold=True)
        x: float = 130
        pieces = [
            (short * unit, palette.PAPER, "a"),
            (30, palette.FLIPPED, "− −"),
            (long * unit, palette.value_colour(5), f"b, at least {start}"),
            (extra * unit, palette.value_colour(1), f"{period} more"),
        ]
        for width, fill, label in pieces[: 4 if extra else 3]:
            sheet.box(x, y, width, 32, fill)
            if text_width(label, NORMAL) < width:
                sheet.text(x + width / 2, y, label, align="center")
            x += width
    for x, words in ((short / 2, "same piece"), (short + 30 / unit + long / 2, "same value")):
        sheet.text(130 + x * unit, 64, f"↕ {words}", align="center", colour=palette.SOFT_INK)
    return sheet.captioned(
        "Each move on one run has a twin on the other, with the same value",
        f"The move leaves pieces a and b. Its twin leaves a and b + {period}.",
        [marks.JUST_FLIPPED],
    )


def _pale_win(sheet: Sheet, x: float, y: float) -> None:
    """In a grid, the losses are what to look at."""
    sheet.disc(x, y, marks.BADGE / 2 + 0.5, palette.WIN_TINT, palette.WIN_TINT)
    sheet.text(x, y, "W", SMALL, align="center")


def _frame(sheet: Sheet, x: float, y: float, side: float) -> None:
    half = side / 2
    corners = [
        (x - half, y - half),
        (x + half, y - half),
        (x + half, y + half),
        (x - half, y + half),
    ]
    sheet.line(corners + corners[:2], palette.INK, 2, "signs")

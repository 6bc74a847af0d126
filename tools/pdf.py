"""What slides and worksheets share: pages laid out in pixels, saved as a reproducible PDF."""

from collections.abc import Iterable
from io import BytesIO

from matplotlib import style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from flipgame.draw import figures
from flipgame.draw.figures import PIXELS_PER_INCH, new_figure
from flipgame.draw.sheet import Sheet

PRODUCER = "flipgame"


class OutputError(Exception):
    """The output cannot go where it was asked to. The message says what to do."""


def paint(page: Figure, sheet: Sheet, left: float = 0, top: float = 0, scale: float = 1) -> None:
    """Put the sheet's corner at (left, top), in pixels from the page's own top left."""
    width, height = page.get_size_inches() * PIXELS_PER_INCH
    ax = page.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    ax.set_xlim(-left / scale, (width - left) / scale)
    ax.set_ylim((height - top) / scale, -top / scale)
    figures.paint(sheet, ax, scale * 72 / PIXELS_PER_INCH)


def page_of(sheet: Sheet, size: tuple[float, float], left: float = 0, top: float = 0) -> Figure:
    page = new_figure(*size)
    paint(page, sheet, left, top)
    return page


def pdf_bytes(pages: Iterable[Figure], title: str) -> bytes:
    """No date and no personal matplotlib setting gets in, so equal pages give equal bytes."""
    file = BytesIO()
    metadata = {"Title": title, "Producer": PRODUCER, "Creator": None, "CreationDate": None}
    with style.context("default"), PdfPages(file, metadata=metadata) as pdf:
        for page in pages:
            pdf.savefig(page)
    return file.getvalue()

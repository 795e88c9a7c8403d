"""Rows of styled text, measured in terminal cells. Nothing here parses text for markup."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from skull_p2p.rules.moves import Move

Press = str | Move  # the name of a key, or a move that was clicked


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    style: str = ""  # names from `theme.STYLES`, separated by spaces
    click: Press = ""  # what a click on it presses


Row = list[Span]


@dataclass(frozen=True)
class Size:
    """A screen's size, in cells."""

    width: int
    height: int


@dataclass(frozen=True)
class Drawing:
    """Finished rows, and how far they could be scrolled toward where they were asked to be."""

    rows: list[Row]
    scroll: int = 0
    scrolls: bool = False  # a page has more rows than these


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return len(text) if text.isascii() else sum(map(get_cwidth, text))


def width_of(row: Row) -> int:
    return sum([cells(span.text) for span in row])


def head(text: str, width: int) -> str:
    """As much of `text` as fits."""
    if cells(text) <= width:
        return text
    used = 0
    for index, char in enumerate(text):
        used += cells(char)
        if used > width:
            return text[:index]
    return text


def shortened(text: str, width: int) -> str:
    return text if cells(text) <= width else head(text, width - 1) + "…"


def fit(row: Row, width: int, align: str = "left", fill: str = "") -> Row:
    """The row at exactly `width` cells: cut if it is longer, padded if it is shorter."""
    room = width - width_of(row)
    if room < 0:
        row = _cut(row, width)
        room = width - width_of(row)
    if room <= 0:
        return list(row)
    before = {"left": 0, "centre": room // 2, "right": room}[align]
    return [*_blank(before, fill), *row, *_blank(room - before, fill)]


def _cut(row: Row, room: int) -> Row:
    kept = []
    for span in row:
        if room <= 0:
            break
        kept.append(Span(shortened(span.text, room), span.style, span.click))
        room -= cells(span.text)
    return kept


@lru_cache(maxsize=512)
def _blank(width: int, style: str) -> tuple[Span, ...]:
    return (Span(" " * width, style),) if width else ()


def overlaid(row: Row, x: int, over: Row) -> Row:
    """`over`, written on a row from cell `x`."""
    before = fit(_between(row, 0, x), x)
    return [*before, *over, *_between(row, x + width_of(over), width_of(row))]


def _between(row: Row, start: int, end: int) -> Row:
    kept = []
    x = 0
    for span in row:
        first, x = x, x + cells(span.text)
        if start <= first and x <= end:
            kept.append(span)
        elif first < end and start < x:
            # A wide letter that is cut in two becomes a blank.
            text = head(span.text, end - first)
            gone = head(text, max(0, start - first))
            text = text[len(gone) :]
            if first + cells(gone) < start:
                text = " " + text[1:]
            kept.append(span._replace(text=text))
    return kept


@lru_cache(maxsize=512)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines = [""]
    width = max(width, 2)
    for word in text.split():
        if lines[-1] and cells(lines[-1]) + 1 + cells(word) <= width:
            lines[-1] += f" {word}"
            continue
        while word:
            part = head(word, width)
            lines.append(part)
            word = word[len(part) :]
    return tuple(lines[1:] or lines)


def paragraph(text: str, width: int, style: str = "", lead: Row | None = None) -> list[Row]:
    """Wrapped text with a margin. `lead` starts the first line, and the rest clear it."""
    lead = [Span(" "), *(lead or [])]
    indent = [Span(" " * width_of(lead))]
    lines = wrap(text, width - width_of(lead) - 1)
    return [[*(indent if index else lead), Span(line, style)] for index, line in enumerate(lines)]


def paragraphs(texts: Iterable[str], width: int, style: str = "") -> list[Row]:
    return [row for text in texts for row in paragraph(text, width, style)]


def in_columns(items: list[Row], columns: int) -> list[Row]:
    """Items of one width, down the first column and then down the next."""
    depth = ceil(len(items) / columns)
    return [[span for item in items[row::depth] for span in item] for row in range(depth)]


def side_by_side(pictures: list[list[Row]], widths: list[int] | None = None) -> list[Row]:
    """Pictures of one height, each in the middle of its width. With no `widths`, a space follows each."""
    widths = widths or [width_of(picture[0]) + 1 for picture in pictures]
    rows: list[Row] = [[] for _ in pictures[0]]
    for picture, width in zip(pictures, widths, strict=True):
        for row, line in zip(rows, picture, strict=True):
            row += fit(line, width, "centre")
    return rows


def flow(items: Iterable[Row], width: int, gap: int = 2) -> list[Row]:
    """Items side by side, on as many rows as they need."""
    rows: list[Row] = []
    for item in items:
        if rows and width_of(rows[-1]) + gap + width_of(item) <= width:
            rows[-1] += [Span(" " * gap), *item]
        else:
            rows.append([Span(" "), *item])
    return rows


def spread(left: Row, right: Row, width: int) -> Row:
    """`right` at the right edge, and as much of `left` as then fits."""
    return [*fit(left, max(0, width - width_of(right))), *right]


def hint(key: str, label: str, shown: str = "") -> Row:
    """A key and what it does, for the foot of a screen."""
    return [Span(shown or key, "key", key), Span(f" {label}", "dim", key)]


def pressing(row: Row, click: Press) -> Row:
    """The row, with a click anywhere on it pressing `click`."""
    return [Span(span.text, span.style, click) for span in row]


def merged(row: Row) -> Row:
    """The same row in fewer spans, which is quicker to show."""
    kept: Row = []
    for span in row:
        if kept and _can_join(kept[-1], span):
            kept[-1] = kept[-1]._replace(text=kept[-1].text + span.text)
        else:
            kept.append(span)
    return kept


def _can_join(last: Span, span: Span) -> bool:
    if last.click != span.click:
        return False
    is_blank = not span.style and not span.text.strip()
    # A blank looks the same in any style that is only a seat's colour.
    return last.style == span.style or (is_blank and last.style.removeprefix("seat").isdigit())


def rule(width: int, label: str = "") -> Row:
    text = f"── {label} " if label else ""
    return [Span(" " + text + "─" * max(0, width - 2 - cells(text)), "dim")]


def filled(rows: list[Row], height: int) -> list[Row]:
    return [*rows, *[[]] * (height - len(rows))][: max(height, 0)]


def centred(rows: list[Row], column: int, width: int) -> list[Row]:
    """Rows that were drawn `column` wide, in the middle of `width`."""
    if column >= width:
        return rows
    margin = Span(" " * ((width - column) // 2))
    return [[margin, *row] for row in rows]

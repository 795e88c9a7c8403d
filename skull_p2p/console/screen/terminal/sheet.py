"""Blocks of rows, put side by side on one screen."""

from dataclasses import dataclass

from skull_p2p.console.screen.terminal.spans import Row, Span, fit


@dataclass(frozen=True)
class Box:
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Sheet:
    """A screen in the making."""

    def __init__(self, height: int) -> None:
        self._lines: list[list[tuple[Box, Row]]] = [[] for _ in range(height)]

    def put(self, box: Box, rows: list[Row]) -> None:
        for y, row in zip(range(box.y, box.bottom), rows, strict=False):
            if 0 <= y < len(self._lines):
                self._lines[y].append((box, fit(row, box.width)))

    def cover(self, box: Box, rows: list[Row]) -> None:
        """Like `put`, but any row that is in the way is taken away whole."""
        for line in self._lines[max(0, box.y) : box.bottom]:
            line[:] = [piece for piece in line if are_apart(piece[0], box)]
        self.put(box, rows)

    def rows(self) -> list[Row]:
        return [_joined(line) for line in self._lines]


def are_apart(one: Box, other: Box) -> bool:
    return one.right <= other.x or other.right <= one.x


def _joined(pieces: list[tuple[Box, Row]]) -> Row:
    line: Row = []
    end = 0
    for box, row in sorted(pieces, key=lambda piece: piece[0].x):
        if box.x > end:
            line.append(Span(" " * (box.x - end)))
        line += row
        end = box.right
    return line

"""Where everything goes on the table screen. Only the window and the number of seats decide it.

Two arrangements are tried at each size of mat, largest first. In the first the player sits alone at the bottom,
and the others go round the felt. In the second, half the seats face the other half. If neither fits there is no
plan, and `tabletop.py` lists the seats instead.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import ceil

from skull_p2p.console.screen.draw.mats import SIZES, MatSize
from skull_p2p.console.screen.terminal.sheet import Box
from skull_p2p.console.screen.terminal.spans import Size

_SIDEBAR = 46
_SIDEBAR_FROM = 160, 30
_WIDEST_TABLE = 170
_WIDEST_PLACE = 30
_LOWEST_FELT, _TALLEST_FELT = 3, 24
_FELT_FOR_ENDS = 7  # nobody sits at the ends of a lower one: its words need the width
_NARROWEST_FELT = 50
_FELT_PROPORTION = 5
_NARROWEST_DOCK = 44
_LOWEST_DOCK = 7
_TV_FROM = Size(120, 30)
_TITLES = (5, 3)  # rows for a name on a TV
_CELLS_A_TITLE_ROW = 12  # so that five letters and a bid fit
_PARTS_FOR_FELT = 4  # it has at least one of so many, of a TV's height


@dataclass(frozen=True)
class Plan:
    """The boxes of one table screen, between its top row and its row of keys."""

    size: MatSize
    places: tuple[Box, ...]  # clockwise, from the player's own
    felt: Box
    dock: Box  # the player's rows stand on its bottom edge
    history: Box | None  # it may share the dock, and then has what the player's rows leave
    sidebar: Box | None = None

    @property
    def is_for_a_room(self) -> bool:
        return self.size.title > 1


@lru_cache(maxsize=16)
def plan_for(width: int, height: int, seats: int) -> Plan | None:
    """With the largest mats that fit, if any do."""
    area = Box(0, 1, width, height - 2)
    if width >= _SIDEBAR_FROM[0] and height >= _SIDEBAR_FROM[1]:
        found = _largest(replace(area, width=width - _SIDEBAR), seats)
        if found:
            sidebar = Box(width - _SIDEBAR, 2, _SIDEBAR, height - 3)
            return replace(found, history=None, sidebar=sidebar)
    return _largest(area, seats)


def plan_for_a_screen(size: Size, seats: int, is_a_tv: bool) -> Plan | None:
    if is_a_tv and is_for_a_room(size):
        return _for_a_room(size.width, size.height, seats)
    return plan_for(size.width, size.height, seats)


def is_for_a_room(size: Size) -> bool:
    return size.width >= _TV_FROM.width and size.height >= _TV_FROM.height


@lru_cache(maxsize=16)
def _for_a_room(width: int, height: int, seats: int) -> Plan | None:
    """Half the seats face the other half, each under its name in large letters. Nothing is kept for a player."""
    area, far = Box(0, 1, width, height - 1), ceil(seats / 2)
    each = width // far
    # Only the smallest mat has no pictures, and those matter more than the height of the names.
    for title, mat in (*product(_TITLES, SIZES[:-1]), *product(_TITLES, SIZES[-1:])):
        size = replace(mat, title=title)
        felt = Box(1, area.y + size.height, width - 2, area.height - 2 * size.height)
        has_room_for_names = each >= _CELLS_A_TITLE_ROW * title or title == _TITLES[-1]
        has_room_for_mats = felt.height >= height // _PARTS_FOR_FELT and each >= mat.narrowest
        if has_room_for_names and has_room_for_mats:
            top = _spread(area, area.y, far, size)
            near = _spread(area, felt.bottom, seats - far, size)
            dock = Box(0, height - 1, width, 0)
            return Plan(size, (*top, *reversed(near)), felt, dock, None)
    return None


def _spread(along: Box, y: int, count: int, size: MatSize) -> list[Box]:
    each = along.width // max(count, 1)
    return [Box(along.x + index * each, y, each, size.height) for index in range(count)]


def _largest(area: Box, seats: int) -> Plan | None:
    """Pictures matter most, then the player's having the near side alone, and then size."""
    area = _middle(area, min(area.width, _WIDEST_TABLE))
    for sizes in (SIZES[:-1], SIZES[-1:]):
        plans = [_round_the_felt(area, seats, size) for size in sizes]
        plans += [_in_two_rows(area, seats, size) for size in sizes]
        for found in plans:
            if found:
                return found
    return None


def _round_the_felt(area: Box, seats: int, size: MatSize) -> Plan | None:
    """The player alone at the bottom, with their moves beside them."""
    near = max(size.height, _LOWEST_DOCK)
    spare = area.height - size.height - near
    if spare < _least_felt(size) or area.width < size.frame + 1 + _NARROWEST_DOCK:
        return None
    tall = min(spare, _TALLEST_FELT)
    top = area.y + (spare - tall) // 2
    middle = Box(area.x, top + size.height, area.width, tall)
    for each_end in _at_each_end(seats, tall):
        others = _others(middle, seats - 1, each_end, size)
        if others:
            felt, places = others
            mine, dock, history = _near_side(Box(area.x, felt.bottom, area.width, near), size)
            return Plan(size, (mine, *places), felt, dock, history)
    return None


def _least_felt(size: MatSize) -> int:
    """Large mats must leave room for a large bid."""
    return max(_LOWEST_FELT, 2 * (size.height - 8))


def _at_each_end(seats: int, tall: int) -> list[int]:
    """How many might sit at each end of the felt, the best first."""
    if tall < _FELT_FOR_ENDS or seats < 4:
        return [0]
    even = max(1, seats // 4 - 1)
    return [*range(even, (seats - 2) // 2 + 1), *range(even - 1, -1, -1)]


def _others(middle: Box, count: int, each_end: int, size: MatSize) -> tuple[Box, list[Box]] | None:
    """The felt, and the places up its left end, along its top and down its right end."""
    across = count - 2 * each_end
    end = 0
    if each_end:
        end = min(size.frame + 5, (middle.width - across * size.narrowest) // 2)
        end = min(end, (middle.width - _NARROWEST_FELT) // 2)
        if end < size.narrowest or each_end * size.height > middle.height + size.height:
            return None
    room = middle.width - 2 * end
    if across * size.narrowest > room:
        return None
    wanted = max(80, _FELT_PROPORTION * middle.height, across * (size.frame + 3))
    felt = _middle(middle, min(room, wanted))
    column = each_end * size.height
    first = min(felt.y + (felt.height - column) // 2, felt.bottom - column)
    levels = [first + level * size.height for level in range(each_end)]
    left = [Box(felt.x - end, y, end, size.height) for y in reversed(levels)]
    right = [Box(felt.right, y, end, size.height) for y in levels]
    top = _in_a_row(felt, felt.y - size.height, across, size)
    return _middle(felt, felt.width - 2), [*left, *top, *right]


def _near_side(side: Box, size: MatSize) -> tuple[Box, Box, Box]:
    """The player's mat, their moves and the history: the mat between the two, or left of both."""
    width = size.frame + 3
    if side.width < width + 2 * _NARROWEST_DOCK:
        mine = Box(side.x, side.y, size.frame + 1, size.height)
        dock = Box(mine.right, side.y, side.right - mine.right, side.height)
        return mine, dock, dock
    mine = replace(_middle(side, width), height=size.height)
    dock = Box(mine.right, side.y, side.right - mine.right, side.height)
    return mine, dock, Box(side.x, side.y + 1, mine.x - side.x, side.height - 1)


def _in_two_rows(area: Box, seats: int, size: MatSize) -> Plan | None:
    """Half the seats along each side of the felt, and the player's moves below their own."""
    far = ceil(seats / 2)
    spare = area.height - 2 * size.height - _LOWEST_DOCK
    if spare < _least_felt(size) or far * size.narrowest > area.width:
        return None
    tall = min(max(_least_felt(size), spare - 3), _TALLEST_FELT)
    felt = Box(area.x + 1, area.y + size.height, area.width - 2, tall)
    top = _in_a_row(area, area.y, far, size)
    near = _in_a_row(area, felt.bottom, seats - far, size)
    mine = (len(near) - 1) // 2
    places = (*near[mine::-1], *top, *near[:mine:-1])
    dock = Box(area.x, near[0].bottom, area.width, area.bottom - near[0].bottom)
    return Plan(size, places, felt, dock, dock)


def _in_a_row(along: Box, y: int, count: int, size: MatSize) -> list[Box]:
    each = min(along.width // count, max(_WIDEST_PLACE, size.frame + 12))
    first = _middle(along, each * count).x
    return [Box(first + index * each, y, each, size.height) for index in range(count)]


def _middle(box: Box, width: int) -> Box:
    return replace(box, x=box.x + (box.width - width) // 2, width=width)

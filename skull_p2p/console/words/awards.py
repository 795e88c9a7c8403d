"""An evening's awards. They go to people, for moves that they made themselves, and are spread among them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.state.tallies import Ending
from skull_p2p.console.words.grammar import spelled

# The title for the best claim of all, and for a lesser one.
_TITLES = (
    ("Boldest bid", "Bold bid"),
    ("Best trap", "Fine trap"),
    ("Best liar", "Smooth liar"),
    ("Worst liar", "Clumsy liar"),
)
_CLAIMS_WEIGHED = len(_TITLES)  # for each award. With so many, one is free whoever has the others


class Award(NamedTuple):
    title: str
    name: str
    deed: str  # it follows the name

    def __str__(self) -> str:
        return f"{self.title}: {self.name}, {self.deed}."


class _Claim(NamedTuple):
    merit: tuple[int, ...]
    name: str
    deed: str


def awards(games: Sequence[GameView], seated: Iterable[SeatView] = ()) -> list[Award]:
    """As many different people as can have one, and then the best claims. A key has its latest name."""
    everyone = [*(seat for game in games for seat in game.seats), *seated]
    names = {seat.key: seat.name for seat in everyone}
    earned = [
        (titles, _best_of_each(claims))
        for titles, claims in zip(_TITLES, _claims(games, names), strict=True)
        if claims
    ]

    def worth(chosen: tuple[_Claim, ...]) -> tuple[int, int]:
        ranks = [claims.index(claim) for (_, claims), claim in zip(earned, chosen, strict=True)]
        return len({claim.name for claim in chosen}), -sum(ranks)

    best = max(product(*(claims for _, claims in earned)), key=worth)
    return [
        Award(titles[claim.merit < claims[0].merit], claim.name, claim.deed)
        for (titles, claims), claim in zip(earned, best, strict=True)
    ]


def _best_of_each(claims: list[_Claim]) -> list[_Claim]:
    best: dict[str, _Claim] = {}
    for claim in sorted(claims, key=lambda claim: claim.merit, reverse=True):
        best.setdefault(claim.name, claim)
    return [*best.values()][:_CLAIMS_WEIGHED]


def _claims(games: Sequence[GameView], names: dict[bytes, str]) -> list[list[_Claim]]:
    """In the order of `_TITLES`."""
    bids, traps = [], []
    uncaught: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for game in games:
        who = {seat.number: names[game.seat(seat.owner).key] for seat in game.seats}
        for each in game.challenges:
            people = {seat for seat in who if not game.was_played_by_a_bot(seat, each.round)}
            if each.ending is Ending.SCORED and each.seat in people:
                bids.append(_Claim((each.bid,), who[each.seat], f"who bid {each.bid} and made it"))
            is_anothers = each.ending is Ending.TRAPPED and who[each.skull_of] != who[each.seat]
            if is_anothers and each.skull_of in people:
                stake = " for the game" if each.was_match_point else ""
                deed = f"whose skull stopped {who[each.seat]}'s bid of {each.bid}{stake}"
                traps.append(_Claim((each.was_match_point, each.bid), who[each.skull_of], deed))
            for seat in sorted(people):
                if game.was_bluff(seat, each.round):
                    (caught if seat == each.seat else uncaught)[who[seat]] += 1
    return [bids, traps, _bluffs(uncaught, "that worked"), _bluffs(caught, "caught")]


def _bluffs(counts: Counter[str], how: str) -> list[_Claim]:
    return [
        _Claim((count,), name, f"with {spelled(count, 'bluff')} {how}")
        for name, count in counts.items()
    ]

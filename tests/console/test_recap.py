"""The recap of a game."""

import pytest

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face
from tests.console.seen import Plain, Screen, Stream, notices_of_a_game, started

ANA, BEN, CHLOE = 1, 2, 3


def challenge(number, seat, bid, skull_of=0):
    flowers = [ev.Flipped(seat, Face.FLOWER)] * (bid - bool(skull_of))
    ending = [ev.Flipped(skull_of, Face.SKULL), ev.Lost(seat)] if skull_of else [ev.Scored(seat)]
    bidding = [
        *map(ev.Placed, (ANA, BEN, CHLOE) * bid),
        ev.BidMade(seat, bid),
        ev.Challenger(seat, bid),
    ]
    return [ev.Round(number, seat), *bidding, *flowers, *ending]


def game(*challenges, winner):
    events = [
        event for number, each in enumerate(challenges, 1) for event in challenge(number, *each)
    ]
    return [started(), *events, ev.Over(winner, "challenges")]


def test_it_tells_each_round_the_bluffs_and_the_turning_point():
    notices = game((BEN, 2), (ANA, 1, ANA), (BEN, 3, CHLOE), (ANA, 1), (ANA, 2), winner=ANA)
    told = [
        "In round 1, Ben bid 2 and scored.",
        "In round 2, you bid 1 and flipped your own skull."
        " You bluffed with a bid of 1, and got caught!",
        "In round 3, Ben bid 3 and flipped Chloé's skull.",
        "In round 4, you bid 1 and scored.",
        "In round 5, you bid 2 and scored.",
        "The game turned in round 3, when Ben fell one flower short of winning.",
    ]
    assert Plain(*notices).type("recap") == told
    assert Stream(*notices).type("recap") == [{"event": "info", "topic": "recap", "lines": told}]
    screen = Screen(*notices)
    assert "e  the reveal" in screen.text()
    screen.press("e", "escape")
    assert told[-1] in screen.text()


@pytest.mark.parametrize(
    ("first", "turn"),
    [
        ((CHLOE, 2, BEN), "in round 1, when Ben's skull stopped Chloé."),
        ((CHLOE, 2, ANA), "in round 2, when Ben scored for the first time."),
    ],
)
def test_with_no_rival_at_match_point_the_turn_is_the_winners_own(first, turn):
    lines = Plain(*game(first, (BEN, 1), (BEN, 1), winner=BEN)).type("recap")
    assert lines[-1] == f"The game turned {turn}"


@pytest.mark.parametrize("seats", [3, 6])
def test_a_real_game_has_a_line_for_each_challenge(seats):
    notices = notices_of_a_game(seats)
    lines = Plain(*notices).type("recap")
    rounds = [line for line in lines if line.startswith("In round")]
    assert len(rounds) == sum(isinstance(notice, ev.Challenger) for notice in notices)
    assert sum("scored." in line for line in rounds) == sum(
        isinstance(n, ev.Scored) for n in notices
    )

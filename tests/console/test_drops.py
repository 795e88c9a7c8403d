"""Before anyone proposes or agrees to a drop, their screen says what it would do now."""

import pytest

from skull_p2p.console.words import drops
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid
from skull_p2p.rules.table import HouseRules, Phase, Seat, Table
from tests.console.seen import Plain, Screen, Stream, opening, started, status

PEOPLE = (1, 2, 3, 4)
ABANDONED = "This round would be abandoned, and everyone would take their discs back."
MATCH_POINT = "Ben's disc would count as a flower, and Chloé needs one flower to win."


def position(phase, runners=PEOPLE, ben=None, chloe=None, dev=None, **fields):
    """Ana's screen. Everyone has a disc down; from the flipping on, Chloé has bid 2 and found 1."""
    seats = [Seat(runner, placed=1) for runner in runners]
    if phase not in (Phase.STACKING, Phase.BIDDING):
        seats[2] = seats[2]._replace(flipped=1)
        fields = {"bid": 2, "bidder": 3, "turn": 3, **fields}
    for index, changes in enumerate((ben, chloe, dev), 1):
        seats[index] = seats[index]._replace(**changes or {})
    table = Table(HouseRules(), tuple(seats), 1, 1, phase, **fields)
    return [started(len(runners), runners=runners), ev.Round(1, 1), status(table)]


OUT = {"discs": 0, "placed": 0, "flipped": 0}
CASES = [
    (position(Phase.BIDDING), ABANDONED),
    (position(Phase.FLIPPING, bidder=2), ABANDONED),
    (
        position(Phase.STACKING, chloe=OUT, dev=OUT),
        "You would win the game, as the last one standing.",
    ),
    (
        position(Phase.STACKING, (1, 2, 3, 2), chloe=OUT),
        "You would win the game, as the last one standing.",
    ),
    (position(Phase.FLIPPING, chloe={"points": 1}), MATCH_POINT),
    (
        position(Phase.SHOWING, chloe={"points": 1}, turn=2),
        f"{MATCH_POINT} That would settle it at once.",
    ),
    (
        position(Phase.FLIPPING, ben={"placed": 2}, bid=4),
        "Ben's two discs would count as flowers, and Chloé needs three flowers for a point.",
    ),
    (
        position(Phase.FLIPPING, (1, 2, 3, 2), ben=OUT),
        "Dev's disc would count as a flower, and Chloé needs one flower for a point.",
    ),
    (
        position(Phase.FLIPPING, bidder=1),
        "Ben's disc would count as a flower, and you need one flower for a point.",
    ),
    (position(Phase.FLIPPING, ben={"flipped": 1}, bid=3), "Nothing would change in this round."),
    (position(Phase.BIDDING, ben=OUT), "Nothing would change in this round."),
    (position(Phase.PICKING, skull_owner=4, turn=4), "Nothing would change in this round."),
    (
        position(Phase.PICKING, skull_owner=2, turn=2),
        "Dev would pick the disc that is lost instead.",
    ),
    (
        position(Phase.NAMING, ben=OUT, bidder=2, turn=2),
        "The next round would begin, led by Chloé.",
    ),
]
each_case = pytest.mark.parametrize(("notices", "effect"), CASES)


@each_case
def test_the_full_screen_says_it_in_the_menu_with_an_absence_and_with_a_proposal(notices, effect):
    screen = Screen(*notices)
    screen.press("d")
    warnings = screen.state.panel.question(screen.view).warnings
    assert any("Ben" in each.removesuffix(effect[1:]) for each in warnings if effect[1:] in each)
    assert effect[1:] in screen.prose()
    assert effect[1:] in Screen(*notices, nt.Away(2)).prose()
    proposed = Screen(*notices, nt.Voted((2,), 3))
    assert f"Go on without Ben? {effect} Press d to agree" in proposed.prose()


@each_case
def test_plain_says_it_once_with_an_absence_and_with_a_proposal(notices, effect):
    for news in (nt.Away(2), nt.Voted((2,), 3)):
        front = Plain(*notices)
        sentence = drops.without("Ben", effect)
        assert front.take(news, notices[-1]).count(sentence) == 1
        assert sentence in front.type("status")


@each_case
def test_a_vote_event_has_it(notices, effect):
    assert Stream(*notices).take(nt.Voted((2,), 3))[0]["effect"] == effect


def test_plain_says_it_again_when_play_has_changed_it():
    front = Plain(*position(Phase.BIDDING), nt.Voted((2,), 3))
    later = position(Phase.FLIPPING, chloe={"points": 1})[-1]
    assert front.take(later) == [f"Without Ben, {MATCH_POINT}"]


def test_someone_who_is_to_go_too_is_told_what_d_would_agree_to():
    screen = Screen(*position(Phase.FLIPPING, chloe={"points": 1}), nt.Voted((1, 2), 3))
    assert MATCH_POINT in screen.prose()
    screen.press("d", "y")
    assert screen.sent == [Drop((2,))]


def test_the_menu_counts_the_drops_that_the_player_has_already_asked_for():
    screen = Screen(*position(Phase.STACKING, dev=OUT), nt.Voted((2,), 1))
    screen.press("d")
    assert "Without Chloé, you would win the game" in screen.prose()


def test_the_menu_of_a_full_table_fits_the_screen():
    screen = Screen(*position(Phase.FLIPPING, tuple(range(1, 13))))
    screen.press("d")
    assert "Go on without whom?" in screen.text() and "would count as flowers" in screen.prose()


def test_a_drop_that_would_leave_nobody_and_one_before_the_table_is_known():
    everyone = nt.Voted((1, 2), 3)
    notices = position(Phase.STACKING, chloe=OUT, dev=OUT)
    assert "could not go on" in Stream(*notices).take(everyone)[0]["effect"]
    assert Stream(started(4)).take(everyone)[0]["effect"] is None


def test_the_menu_takes_no_answer_while_the_screen_is_behind_the_game():
    screen = Screen(*position(Phase.BIDDING))
    screen.press("d")
    screen.notify(ev.Challenger(3, 2))
    screen.notify(position(Phase.FLIPPING, chloe={"points": 1})[-1])
    screen.press("2")
    assert screen.sent == [] and MATCH_POINT in screen.prose()
    screen.press("2")
    assert screen.sent == [Drop((2,))]


@pytest.mark.parametrize(
    "line",
    ["drop 2, 4", "drop 4 2", "DROP ben,dev", "drop Ben and Dev", "drop ben dev", "drop b, 4,"],
)
def test_several_people_are_dropped_with_one_line(line):
    plain = Plain(*opening(seats=5))
    assert plain.type(line) == [] and plain.sent == [Drop((2, 4))]


def test_a_wrong_name_among_several_drops_nobody():
    plain = Plain(*opening(seats=5))
    assert "2 Ben" in plain.type("drop Ben, Zed")[0] and not plain.sent


def test_one_key_drops_everyone_who_is_away():
    screen = Screen(*opening(seats=5), nt.Away(2), nt.Away(4))
    screen.press("d", "y")
    assert screen.sent == [Drop((2, 4))]


def test_used_up_votes_are_explained_on_your_own_turn():
    plain = Plain(*opening(Bid(1)), status(stuck=True))
    assert any(line.startswith("The votes are used up, so") for line in plain.type("status"))

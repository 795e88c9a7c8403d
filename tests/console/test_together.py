"""What a room does together: everyone points, sees a flip at one moment, and may share a computer."""

from itertools import pairwise

import pytest

from skull_p2p.console.fronts.playback import Replay
from skull_p2p.console.screen.replay_screen import Projector
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Flip, Pass
from tests.console import moments
from tests.console.seen import Plain, Screen, Stream, lobby, opening, status
from tests.processes import ROOT

ANA, BEN, CHLOE = 1, 2, 3
WINNING_FLIP = ev.Flipped(CHLOE, Face.FLOWER), ev.Scored(BEN), ev.Over(BEN, "challenges")
CHALLENGE = [*opening(), ev.Scored(BEN), ev.BidMade(BEN, 2), ev.Challenger(BEN, 2)]
CHALLENGE.append(ev.Flipped(BEN, Face.FLOWER))


def test_anyone_points_with_the_arrows_or_the_mouse_while_the_challenger_chooses():
    screen = moments.hover(3)
    screen.press("right", "right")
    screen.hear_hover(Flip(ANA))
    screen.hear_hover(Flip(BEN))
    assert screen.sent == [do.Point(ANA), do.Point(CHLOE), do.Point(ANA)]


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (200, 55)], ids=str)
def test_each_hand_is_in_its_players_colour_and_goes_when_muted(size):
    def hands():
        spans = [span for row in screen.rows(*size) for span in row if span.text.endswith("▼")]
        return {span.text: span.style.split()[0] for span in spans if span.text[0].isalpha()}

    screen = moments.urging(6)
    assert hands() == {"Ana▼": "seat1", "Chloé▼": "seat3"}
    screen.obey("mute Chloé")
    assert hands() == {"Ana▼": "seat1"}


def test_urging_is_a_sentence_and_an_event_of_its_own():
    urging = nt.Pointing(CHLOE, ANA, urging=True)
    assert Plain(*CHALLENGE).take(urging) == ["Chloé points at your mat."]
    assert Stream(*CHALLENGE).take(urging) == [{"event": "urging", "seat": CHLOE, "at": ANA}]


def test_plain_at_a_terminal_tells_the_last_flip_when_a_screen_shows_it(monkeypatch):
    screen, piped = Screen(*CHALLENGE), Plain(*CHALLENGE)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr(Plain, "time", lambda _: screen.now)
    plain = Plain(*CHALLENGE)
    plain.standings()
    assert "wins the game" in " ".join(piped.take(*WINNING_FLIP))
    plain.take(*WINNING_FLIP)
    for notice in WINNING_FLIP:
        screen.notify(notice)
    while not screen.view.game.over:
        assert not plain.view.game.over and plain.view.game.found == screen.view.game.found
        delay, release = plain.to_come
        screen.wait(delay + 1e-9)
        release()
    assert plain.view.game.over and screen.now > 3


def test_a_turns_clock_starts_when_the_screen_asks():
    screen = Screen(*opening(turn_ms=8000), *[ev.Placed(BEN)] * 2, ev.Challenger(BEN, 3))
    prompt = nt.Prompt((Bid(1), Pass()), Hand(), ANA)
    for notice in (*[ev.Flipped(BEN, Face.FLOWER)] * 3, status(waiting=(ANA,)), prompt):
        screen.notify(notice)
    while not screen.view.prompt:
        assert do.StartClock() not in screen.sent
        screen.wait(0.1)
    assert screen.sent == [do.StartClock()] and screen.now > 3
    assert screen.view.game.seconds_left(screen.now) == 8


def test_a_replay_does_not_flash_while_a_key_is_held():
    def is_red():
        return any("blood" in span.style for row in projector.draw(120, 30) for span in row)

    transcript = ROOT / "protocol/vectors/fair/three-people.skull"
    flashes = {}
    for gap in (0.03, 1):
        projector, frames = Projector(Replay(transcript), False), []
        for step in range(Replay(transcript).length):
            projector.press("right", Stroke.LONE, step * gap)
            frames.append(is_red())
        flashes[gap] = sum(now and not before for before, now in pairwise(frames))
    assert flashes[0.03] == 0 < flashes[1]


@pytest.mark.parametrize(("typed", "renaming"), [("Hal", [do.Rename("Hal")]), ("", [])])
def test_a_game_night_asks_for_everyone_by_name(typed, renaming):
    screen = Screen()
    screen.view.seats_friends = True
    screen.take(lobby("Ana"))
    assert "stay Ana" in screen.label
    for name in (typed, "Ivy", "Jo"):
        screen.on_line(name)
    asked = screen.on_line
    asked("")
    assert screen.sent == [*renaming, do.Share("Ivy"), do.Share("Jo")] and screen.on_line is asked


def test_no_button_is_offered_while_a_line_has_the_keys():
    screen = Screen(lobby("Ana", "Ben", "Chloé"))
    before = screen.text().splitlines()
    screen.state.is_typing = True
    changed = [
        new for old, new in zip(before, screen.text().splitlines(), strict=True) if old != new
    ]
    assert changed and not "".join(changed).strip()


def test_everyone_keeps_their_colour_when_the_host_leaves():
    screen = Screen(lobby("Ana", "Ben", "Chloé", "Dev", me="Dev"))
    before = {seat.name: seat.colour for seat in screen.view.seats}
    screen.take(lobby("Chloé", "Ben", "Dev", me="Dev"))
    assert all(seat.colour == before[seat.name] for seat in screen.view.seats)


def test_the_blind_pick_is_numbered_and_neither_it_nor_a_bubble_covers_what_people_own():
    picking = moments.pick(6).text()
    assert picking.count("owns") == 6 and all(f"( {number} )" in picking for number in "1234")
    talking = moments.bidding(6).text()
    assert "Ben never bluffs" in talking and talking.count("owns") == 6

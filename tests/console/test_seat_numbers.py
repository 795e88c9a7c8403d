"""A seat number belongs to one lobby or one game, and is never read against another."""

from dataclasses import replace

from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import GiveUp, Kick
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid, Face
from tests.console.seen import Plain, Screen, Stream, lobby, opening, roster, said, started, status

OVER = ev.Over(2, "challenges")
# Ana had seat 1 and Chloé seat 3, and now it is the other way round.
REMATCH = lobby("Chloé", "Ben", "Ana")


def test_links_in_a_rematch_lobby_names_the_right_people():
    notices = [*opening(), status(linked=(3,)), OVER, REMATCH]
    [answer] = Stream(*notices).type("links")
    assert answer["lines"][0].endswith("a direct link to Chloé.") and answer["seats"] == [1]


def test_late_word_of_the_last_game_names_its_people():
    assert Plain(*opening(), REMATCH).take(nt.Away(3)) == ["Chloé is away."]


def test_a_lobby_has_no_hand_and_no_move_from_an_unfinished_game():
    front = Stream(*opening(Bid(1)), REMATCH)
    assert front.type("hand")[0]["lines"] == ["You hold no discs now."]
    assert front.type("bid 1")[0]["code"] == "not-now" and front.sent == []


def test_talk_keeps_to_its_speakers_colour():
    screen = Screen(*opening(), said(3, "Chloé", "again?"), OVER, REMATCH)
    styles = [span.style for row in screen.rows() for span in row if span.text == "Chloé: "]
    assert styles == ["seat3 bold"]


def test_a_mute_follows_the_person_and_its_menu_closes_when_seats_change():
    screen = Screen(*opening(), OVER)
    screen.press("m", "3", "m")
    screen.take(REMATCH, replace(said(1, "Chloé", "hush"), name="Cleo"))
    assert "hush" not in screen.text() and "Mute whom?" not in screen.text()


def held_back(*earlier, then):
    """A screen that is still showing a flip when the peer has gone on."""
    screen = Screen(*opening(), *earlier)
    for notice in (ev.Challenger(2, 1), ev.Flipped(2, Face.FLOWER), OVER, then):
        screen.notify(notice)
    return screen


def test_a_typed_name_is_read_against_a_lobby_that_the_suspense_holds_back():
    screen = held_back(then=lobby("Ana", "Chloé", "Ben"))
    screen.obey("kick ben")
    screen.press("y")
    assert screen.sent == [Kick(roster(12).player(2).key)]


def test_being_out_of_the_game_on_screen_does_not_give_up_a_seat_in_the_next():
    following = nt.Started(roster(4), started().settings, 1, 1, "e f g h")
    screen = held_back(*[ev.Lost(1)] * 4, then=following)
    screen.press("q", "y")
    assert GiveUp() not in screen.sent


def test_a_cheat_in_the_next_toss_is_not_marked_in_the_last_game():
    screen = Screen(*opening(), REMATCH, nt.Cheat(1, "Chloé", "broke the toss"))
    assert screen.view.latest_game.cheat is None

"""From the winning flip to the next start: the room, the reveal, the podium and the TV."""

from dataclasses import replace

import pytest

from skull_p2p.console.screen.draw.state import Act, Slide
from skull_p2p.console.screen.terminal import letters
from skull_p2p.console.screen.terminal.spans import Span
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face
from tests.console import moments
from tests.console.moments import ANAS_MATS, a_whole_game
from tests.console.seen import Plain, Screen, lobby, roster, started, status
from tests.console.test_recap import game

ANA, BEN, CHLOE = 1, 2, 3
SIZES = [(80, 24), (120, 30), (200, 55)]
TV = (200, 55)
every_size = pytest.mark.parametrize("size", SIZES, ids=str)
few_and_many = pytest.mark.parametrize("seats", [3, 6, 12])


def wins(*names):
    return nt.Wins(tuple((bytes([game]), name) for game, name in enumerate(names)))


def is_in_large_letters(word, screen, size):
    """At any zoom."""
    text = screen.text(*size)
    for rows in (3, 5, 8):
        picture = letters.large((Span(word),), size[0], rows)
        if all("".join(span.text for span in row).strip() in text for row in picture):
            return True
    return False


def watch_for(seconds, screen):
    """The slides of a TV, in order."""
    slides = [screen.state.slide]
    for _ in range(2 * seconds):
        screen.wait(0.5)
        if screen.state.slide != slides[-1]:
            slides.append(screen.state.slide)
    return [(slide.act, slide.round) for slide in slides]


@every_size
@few_and_many
def test_the_next_lobby_keeps_the_winner_and_a_place_for_whoever_is_still_looking(size, seats):
    screen = moments.next_lobby(seats)
    text = screen.text(*size)
    assert text.count("✓ ready") == seats - 1 and "looking" in text and "WINNER" in text
    assert "Ben wins the game" in text and "Match to 2: Ben 1." in text
    assert "empty" not in text and "How to play" not in text


def test_a_tick_comes_as_someone_asks_for_the_next_game():
    screen = Screen(*a_whole_game(3))
    assert "✓ ready" not in screen.text()
    screen.take(nt.GoneOn(CHLOE, "Chloé"))
    assert screen.text().count("✓ ready") == 1


def test_in_a_match_the_key_says_next_game_and_the_table_says_match_point():
    assert "r  rematch" in Screen(*a_whole_game(3)).text()
    screen = Screen(*a_whole_game(3, match=2), wins("Ben"))
    assert "r  next game" in screen.text()
    screen.take(started(match=2), ev.Round(1, 1), status())
    assert "Match point for Ben" in screen.text(120, 30) and "Ben 1" in screen.text(120, 30)


def test_a_tv_holds_the_result_through_the_next_lobby():
    screen = moments.tv_result(3)
    screen.take(lobby("Ana", me="", waiting=("Ben", "Chloé")))
    text = screen.text(*TV)
    assert "Ben wins the game" in text and "Ben and Chloé are still looking." in text
    assert "needs" not in text and "How to play" not in text


def test_a_tv_plays_the_rounds_and_the_podium_by_itself_until_the_next_game():
    screen = moments.result(3, me=0, match=1)
    screen.take(wins("Ben"), ANAS_MATS)
    rounds = [(Act.ROUND, number) for number in (1, 2, 3, 4)]
    rest = [(Act.GRID, 0), (Act.PODIUM, 0), (Act.ROOM, 0)]
    assert watch_for(120, screen)[:11] == [(Act.ROOM, 0), *rounds, *rest, *rest]
    screen.take(started(3, 0), ev.Round(1, 1))
    assert watch_for(60, screen) == [(Act.ROOM, 0)] and "Round 1" in screen.text(*TV)


def test_a_tv_has_names_and_bids_in_large_letters_and_a_footer_only_after_a_key():
    screen = moments.tv_bidding(6)
    assert all(is_in_large_letters(word, screen, TV) for word in ("Ana", "Femi", "Ben bids 4"))
    assert "quit" not in screen.text(*TV, now=screen.now)
    screen.press("x")
    assert "quit" in screen.text(*TV, now=screen.now)
    assert is_in_large_letters("skull-p2p join", moments.tv_lobby(3), TV)


def test_one_key_shows_yours_and_opens_the_reveal_one_steps_and_one_skips():
    screen = Screen(*a_whole_game(3))
    screen.press("w")
    assert screen.sent == [do.ShowDiscs(ANA)]
    screen.take(ANAS_MATS)
    screen.wait(1)
    assert "You bluffed with a bid of 1, and got away with it!" in screen.text(now=screen.now)
    screen.press("right")
    assert "Chloé bluffed with a bid of 1, and you fell for it!" in screen.text(now=screen.now + 1)
    screen.press("escape")
    assert "What everyone had" in screen.text() and screen.text().count("BLUFF!") == 3


def test_the_grid_has_only_what_was_shown_in_words():
    screen = Screen(*a_whole_game(3, me=BEN))
    screen.press("e", "escape")
    assert screen.text().count("BLUFF!") == 2 and "● hidden" in screen.text()
    screen.take(ANAS_MATS)
    assert screen.text().count("BLUFF!") == 3 and screen.text().count("✘ skull") == 3


def test_a_bluff_that_was_outbid_and_shown_is_one_in_the_log_the_reads_and_the_recap():
    front = Plain(*a_whole_game(3, me=BEN))
    assert "bluffed once" in front.type("reads")[0]
    assert any("Ana bluffed with a bid of 1" in line for line in front.take(ANAS_MATS))
    assert "bluffed twice" in front.type("reads")[0]
    assert sum("Ana bluffed with" in line for line in front.type("recap")) == 2


def test_a_key_that_was_meant_for_the_last_flip_does_not_close_the_podium():
    screen = Screen(*a_whole_game(3, match=1), wins("Ben"), nt.MatchWon("Ben", {"Ben": 1}))
    for key in ["escape", "enter", " "] * 3:
        screen.wait(0.3)
        screen.hit(key)
    assert screen.state.slide.act is Act.PODIUM
    screen.wait(1)
    screen.press("escape")
    assert screen.state.slide.act is Act.ROOM


@every_size
@few_and_many
def test_the_podium_places_everyone_and_those_who_tie_share_a_step(size, seats):
    screen = moments.podium(seats)
    screen.state.ascii_only = True
    text = screen.text(*size)
    assert all(seat.name in text for seat in screen.view.seats)
    assert "1st · 3 wins" in text and text.count("2nd · 1 win") == 1 and "3rd" not in text


def test_four_with_a_win_each_are_all_first():
    screen = Screen(*a_whole_game(4), wins("Ana", "Ben", "Chloé", "Dev"))
    screen.state.slide, screen.state.ascii_only = Slide(Act.PODIUM), True
    assert "All square" in screen.text() and "2nd" not in screen.text()
    assert all(seat.name in screen.text() for seat in screen.view.seats)


def test_awards_are_spread_and_whoever_quits_is_left_the_standings():
    _, *events = game((BEN, 3), (ANA, 1, ANA), (CHLOE, 2, BEN), (CHLOE, 2), (BEN, 1), winner=BEN)
    notices = [started(match=1), *events, nt.MatchWon("Ben", {"Ben": 1})]
    standings = [
        "This evening, Ben has won 1 game.",
        "Bold bid: Chloé, who bid 2 and made it.",
        "Best trap: Ben, whose skull stopped Chloé's bid of 2.",
        "Worst liar: Ana, with one bluff caught.",
    ]
    screen, plain = Screen(*notices), Plain(*notices)
    assert plain.written[-5:-1] == screen.standings() == plain.standings() == standings
    assert all(line in screen.text() for line in ["Ben takes the match!", *standings[1:]])


def test_catching_your_own_second_hand_is_no_trap():
    ana, ben, third = roster().players
    players = ana, ben, third._replace(name="Ana II", runner=1)
    ivy = replace(started(), roster=roster()._replace(players=players))
    _, *events = game((ANA, 2, CHLOE), (BEN, 1), (BEN, 1), winner=BEN)
    front = Plain(ivy, *events)
    assert not any("trap" in line for line in front.standings())
    assert not front.view.latest_game.reads.counts[CHLOE]["traps"]


@pytest.mark.parametrize(
    "start",
    [[started(runners=(1, 2, 1))], [started(), nt.OnAuto(CHLOE, on=True)]],
    ids=["a bot's seat", "auto"],
)
def test_a_bots_moves_win_no_award(start):
    _, *events = game((CHLOE, 3), (CHLOE, 2), winner=CHLOE)
    assert any("bid" in line for line in Plain(started(), *events).standings())
    notices = [*start, *events]
    assert Plain(*notices).standings() == ["This evening, Chloé has won 1 game."]


@every_size
def test_until_they_are_shown_no_new_screen_depends_on_your_faces(size):
    def film(face):
        *play, over = a_whole_game(3)
        hand = Hand(3, 1, (face,))
        screen = Screen(*play, status(hand=hand.lose(face)), over, hidden=True)
        for key in ("space", "e", *["right"] * 4, "escape"):
            screen.press(key)
            yield screen.rows(*size, screen.now + 1)
        screen.take(wins("Ben"), nt.MatchWon("Ben", {"Ben": 1}))
        yield screen.rows(*size)

    assert [*film(Face.FLOWER)] == [*film(Face.SKULL)]


def test_plain_crowns_the_champion_first_and_says_the_score_once():
    *play, over = a_whole_game(3, match=1)
    lines = Plain(*play).take(over, wins("Ben"), nt.MatchWon("Ben", {"Ben": 1}))
    lines = [line for line in lines if " says: " not in line]
    assert "takes the match" in lines[1] and lines[-1].startswith("Type rematch")
    assert sum("has won" in line for line in lines) == 1


def test_the_next_lobby_waits_for_a_friend_and_leaves_the_table_whole():
    screen = moments.result(3, match=2)
    screen.take(nt.Listening(7585, ("192.168.1.20",)), lobby("Ana", "Ben", waiting=("Chloé",)))
    text = screen.text(120, 30)
    assert "second hand" not in text and "needs" not in text
    rim = [line.count("▄") for line in text.splitlines()]
    assert max(rim[len(rim) // 2 :]) > 50


def test_a_tv_plays_only_the_bluffs_and_the_end_of_a_long_game():
    dull = [(CHLOE, 2, BEN)] * 2 + [(ANA, 2, BEN)] * 2
    _, *events = game(*dull, (ANA, 1, ANA), (BEN, 1), (BEN, 1), winner=BEN)
    screen = Screen(started(3, 0), *events)
    screen.state.is_a_tv = True
    assert watch_for(30, screen)[1:4] == [(Act.ROUND, 5), (Act.ROUND, 7), (Act.GRID, 0)]

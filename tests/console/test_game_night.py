"""The lobby's commands, the cover, and what follows a game, on all three front ends."""

import re
from dataclasses import replace

import pytest

from skull_p2p.console.input.parser import parse
from skull_p2p.console.screen.draw import panels
from skull_p2p.errors import SkullError
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.wire.settings import Door, Settings, Watchers
from tests.console.seen import Plain, Screen, Stream, lobby, opening, roster, said, started, status

FLOWER, SKULL = Face.FLOWER, Face.SKULL
LOBBY = lobby("Ana", "Ben", "Chloé")
SHARED = replace(started(3, runners=(1, 1, 3)), sharing=(2,))


def changed(**changes):
    return do.Configure(LOBBY.settings._replace(**changes))


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("set table Sofa Night", changed(title="Sofa Night")),
        ('SET --table="Ana’s sofa"', changed(title="Ana’s sofa")),
        ("set next-leader skull-owner", changed(skull_owner_leads=1)),
        ("set next leader Skull Owner", changed(skull_owner_leads=1)),
        ("set min_bid 1", changed(bid_own_stack=0)),
        ("set min-bid own-stack\r", changed(bid_own_stack=1)),
        ("set turn-time 30 seconds", changed(turn_ms=30_000)),
        ("set turn-time 1,5s", changed(turn_ms=1500)),
        ("set turn-time off", changed(turn_ms=0)),
        ("set watchers No", changed(watchers=Watchers.NO)),
        ("set watchers quiet", changed(watchers=Watchers.QUIET)),
        ("set bot-level HARD", changed(bot_level="hard")),
        ("set password Open  Sesame!", do.SetPassword("Open  Sesame!")),
        ('set password "open sesame"', do.SetPassword("open sesame")),
        ("set Door ASK", changed(door=Door.ASK)),
        ("set door=open", changed(door=Door.OPEN)),
        ("set password off", do.SetPassword("")),
        ("move chloé to 2", do.MoveSeat(3, 2)),
        ("move 2 three", do.MoveSeat(2, 3)),
        ('name "Ana B"', do.Rename("Ana B")),
        ("Share  Kit ", do.Share("Kit")),
        ("remove ben", do.Remove(2)),
    ],
)
def test_a_lobby_command_is_read_as_people_type_it(line, command):
    assert parse(line, Stream(LOBBY).view) == command


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("set", "turn-time"),
        ("set tables x", "turn-time"),
        ("set table", "1 to 32"),
        ("set turn-time nan", "seconds"),
        ("set turn-time 3601", "3600"),
        ("set turn-time -5", "seconds"),
        ("set min-bid 2", "own-stack"),
        ("set password", "off"),
        ("set password " + "x" * 257, "256"),
        ("move Ben", "move Ben 3"),
        ("move Zed 2", "2 Ben"),
        ("name", "name"),
        ("name Ben (host)", "game's own text"),
        ("share 7", "letter"),
    ],
)
def test_a_wrong_one_says_what_would_be_right(line, advice):
    with pytest.raises(SkullError, match=advice):
        parse(line, Stream(LOBBY).view)


def test_every_lobby_command_has_a_key_or_a_menu():
    players = (*LOBBY.players[:2], LOBBY.players[2]._replace(runner=1))
    screen = Screen(replace(LOBBY, players=players))
    screen.press("o", "1", "2", "4", "5", "8")
    for key, text in [("3", "30"), ("6", "hush"), ("7", "Sofa")]:
        screen.press(key)
        screen.on_line(text)
    screen.press("escape", *"=3", *"a423", *"a40", *"k3", *"a1")
    for key, text in [("2", "Kit"), ("3", "Annie")]:
        screen.press("a", key)
        screen.on_line(text)
    assert screen.sent == [
        changed(skull_owner_leads=1),
        changed(bid_own_stack=1),
        changed(bot_level="hard"),
        changed(watchers=Watchers.QUIET),
        changed(door=Door.ASK),
        changed(turn_ms=30_000),
        do.SetPassword("hush"),
        changed(title="Sofa"),
        changed(match=3),
        do.MoveSeat(2, 3),
        do.ShuffleSeats(),
        do.Remove(3),
        do.Second("Ana"),
        do.Share("Kit"),
        do.Rename("Annie"),
    ]


@pytest.mark.parametrize("announce", [0, 1])
@pytest.mark.parametrize("watchers", [Watchers.NO, Watchers.YES])
def test_the_host_is_told_only_of_ways_in_that_work(announce, watchers):
    settings = LOBBY.settings._replace(announce=announce, watchers=watchers)
    notices = replace(LOBBY, settings=settings), nt.Listening(7585, ("192.168.1.20",))
    for text in (Screen(*notices).prose(), " ".join(Plain(*notices).written)):
        assert "skull-p2p join 192.168.1.20" in text
        assert ("finds nothing" in text) == bool(announce)
        assert ("skull-p2p watch" in text) == bool(announce and watchers)


def test_the_key_that_a_lobbys_help_lists_for_the_score_shows_it():
    screen = Screen(LOBBY)
    screen.press("?")
    assert re.search(r"^ l .*score", screen.text(80, 40), re.M)
    screen.press("escape", "l", "right", "right")
    assert screen.state.panel is panels.PODIUM


def test_a_kick_in_a_game_is_not_asked_about_since_it_will_be_refused():
    screen = Screen(*opening())
    screen.obey("kick Ben")
    assert (screen.state.panel, screen.sent) == (None, [do.Kick(LOBBY.players[1].key)])


def test_a_lobby_says_when_only_some_have_a_second_hand():
    second = roster(4).players[3]._replace(name="Ana II", runner=1)
    uneven = replace(LOBBY, players=(*LOBBY.players, second), played_by=("person",) * 4)
    assert "Only Ana has a second hand." in Screen(uneven).prose()
    assert "second hand." not in Screen(LOBBY).prose()


def test_new_rules_come_out_from_behind_a_page_and_are_told_on_every_front_end():
    other = replace(LOBBY, settings=Settings(bytes(16), "T", bid_own_stack=1, turn_ms=5000))
    screen = Screen(LOBBY)
    screen.state.panel = panels.KEYS
    screen.notify(other)
    told = "The rules have changed. Bids open at your own stack's height. You have 5 seconds"
    assert told in screen.prose() and told in Plain(LOBBY).take(other)[0]
    (event,) = Stream(LOBBY).take(other)
    assert (event["rules"]["min_bid"], event["turn_time"]) == ("own-stack", 5)


def test_a_turned_circle_is_no_news_and_a_new_order_is():
    front = Plain(LOBBY)
    assert not any("order" in line for line in front.take(lobby("Ben", "Chloé", "Ana")))
    assert "The order is now Ben, Ana and Chloé." in front.take(lobby("Ben", "Ana", "Chloé"))


def test_the_host_is_asked_before_starting_without_someone_but_a_script_is_not():
    lingering = replace(LOBBY, waiting=("Dev",))
    screen, plain, stream = Screen(lingering), Plain(lingering), Stream(lingering)
    screen.press("enter")
    assert "Dev is not back from the last game yet. Start all the same?" in screen.prose()
    assert "type start again" in plain.type("start")[0]
    assert screen.sent == plain.sent == []
    screen.press("y")
    plain.type("start")
    stream.type("start")
    assert screen.sent == plain.sent == stream.sent == [do.Start()]


def shared_turn(hand, *moves):
    table = [SHARED, ev.Round(1, 1), *map(ev.Placed, (1, 2, 3))]
    return [*table, status(hand=None, waiting=(2,)), nt.Prompt(moves, hand, 2)]


HANDS = [Hand(3, 1, (SKULL,)), Hand(3, 1, (FLOWER,))]
TURNS = [shared_turn(HANDS[0], Place(FLOWER), Bid(1))]
TURNS += [shared_turn(HANDS[1], Place(FLOWER), Place(SKULL), Bid(1))]


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (200, 55)])
def test_the_cover_says_whose_turn_it_is_and_no_key_but_enter_tells_two_hands_apart(size):
    screens = [Screen(*turn) for turn in TURNS]
    for key in ("f", "s", "v", "x", "1", "right", "h", "h", "l", "escape"):
        for screen in screens:
            screen.press(key)
            screen.obey("hand")
        assert screens[0].rows(*size) == screens[1].rows(*size)
    assert "It is Ben's move." in screens[0].text(*size) and not screens[0].sent
    for screen in screens:
        screen.press("enter")
    assert screens[0].rows(*size) != screens[1].rows(*size)
    for screen, face in zip(screens, Face, strict=True):
        screen.take(nt.Answered(), ev.Lost(2, face), nt.Prompt((Flip(1),), HANDS[face], 2))
        screen.take(nt.Cancelled(out_of_time=True, move=Place(face)))
    assert screens[0].rows(*size) == screens[1].rows(*size)


def test_an_enter_that_plays_one_persons_move_does_not_uncover_the_next():
    screen = Screen(*TURNS[0])
    screen.wait(2)
    screen.press("enter")
    screen.type_keys(["f", "enter"], 0.2)
    screen.take(nt.Answered(), nt.Prompt((Pass(),), HANDS[1], 1))
    screen.wait(0.2)
    screen.hit("enter")
    assert screen.sent == [do.StartClock(), Place(FLOWER)] and screen.view.game.covered


def test_plain_text_keeps_faces_out_of_what_stays_on_a_shared_screen():
    first, second = (Plain(*turn) for turn in TURNS)
    assert first.written == second.written and "Pass the computer to Ben" in first.written[-1]
    assert "type ready" in first.type("place skull")[0] and not first.sent
    (*staying, peek), (*staying_too, _) = first.type("ready"), second.type("ready")
    assert staying == staying_too and "Your mat has a skull" in peek


def test_a_script_gets_each_shared_prompt_with_its_seat_and_no_cover():
    stream = Stream(*TURNS[0])
    assert stream.written[-1]["seat"] == 2
    stream.type("bid 1")
    assert stream.sent == [Bid(1)]


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (200, 55)])
def test_every_table_shows_who_shares_and_for_whom_a_bot_plays(size):
    table = [started(12, 3, (1, 1, *range(3, 13))), ev.Round(1, 1), nt.Shared((2,))]
    text = Screen(*table, nt.OnAuto(4, True), status(seats=12)).text(*size)
    assert re.search(r"2 B\S* (\(with|@1)", text) and re.search(r"4 D\S* \((auto|bot st|z)", text)


def test_a_watcher_is_marked_and_can_be_muted_apart_from_a_player_of_that_name():
    plain = Plain(
        *opening(), nt.Unseated((nt.Visitor(b"b", "Ben", False), nt.Visitor(b"w", "Wes", False)))
    )
    assert plain.take(said(0, "Ben", "hi")) == ['Ben (watcher) says: "hi"']
    plain.type("mute wes")
    assert not plain.take(nt.Said(0, "Wesley", "hi", b"w"))
    plain.type("mute watchers")
    assert not plain.take(said(0, "Ben", "hi")) and plain.take(said(2, "Ben", "hi"))


def test_a_revealed_bluff_is_told_and_one_key_shows_your_own():
    game = [*opening(), ev.BidMade(2, 1), ev.Round(2, 1), ev.BidMade(2, 1)]
    revealed = nt.Revealed(2, {1: (SKULL, FLOWER), 2: (SKULL,)})
    notices = [*game, ev.Over(3, "last-standing"), nt.GoneOn(3, "Chloé"), revealed]
    screen = Screen(*notices)
    assert "The discs prove that Ben bluffed in round 2." in screen.prose()
    assert "Chloé is ready for the next game." in screen.prose()
    screen.press("w")
    assert screen.sent == [do.ShowDiscs(1)]
    assert Stream(*notices).written[-1]["rounds"][0] == {"round": 1, "faces": ["skull", "flower"]}


def test_someone_who_is_out_of_a_practice_game_is_offered_its_end_or_another():
    out = [started(runners=(1, 1, 1)), ev.Round(1, 1), *[ev.Lost(1)] * 4, ev.Eliminated(1)]
    screen = Screen(*out, status())
    assert "skip to the end" in screen.prose() and "Type skip" in Plain(*out).written[-1]
    screen.press("r")
    screen.press("enter")
    assert screen.sent == [do.Rematch(), do.Skip()]
    for notice in (nt.Skipping(), ev.Challenger(2, 1), ev.Scored(2), ev.Over(2, "challenges")):
        screen.notify(notice)
    assert "Ben wins the game" in screen.prose()


@pytest.mark.parametrize("ending", [nt.Answered(), nt.Cancelled(True, Place(FLOWER))])
def test_a_late_enter_does_not_uncover_the_next_persons_discs(ending):
    screen, plain = Screen(*TURNS[0]), Plain(*TURNS[0])
    screen.wait(2)
    screen.press("enter")
    for front in (screen, plain):
        front.take(ending, nt.Prompt((Pass(),), HANDS[1], 1))
    screen.press("enter")
    plain.type("")
    assert screen.view.game.covered and plain.view.game.covered


def test_nobody_at_a_shared_computer_shows_or_hands_over_anothers_discs_by_a_slip():
    plain = Plain(*TURNS[0])
    for line in ("show", "auto", "reveal"):
        assert "shared" in plain.type(line)[0]
    assert plain.view.hidden and not plain.sent
    plain.type("auto ben")
    assert plain.sent == [do.Auto(2)]


def test_plain_text_that_cannot_be_wiped_is_warned_of():
    assert any("can't be wiped" in line for line in Plain(SHARED).written)


def test_the_letters_are_drawn_afresh_for_the_next_person():
    stream, faces = Stream(*TURNS[0]), set()
    for seat in [1, 2] * 20:
        stream.take(nt.Cancelled(), nt.Prompt((Place(FLOWER), Place(SKULL)), Hand(), seat))
        faces.add(stream.view.game.face_of_x)
    assert faces == set(Face)


@pytest.mark.parametrize(("seats", "size"), [(12, (50, 16)), (3, (40, 12)), (12, (40, 12))])
def test_a_small_window_gives_up_seats_before_it_gives_up_the_rules(seats, size):
    names = [player.name for player in roster(12).players[:seats]]
    screen = Screen(lobby(*names, me="Ben", settings=Settings(bytes(16), "T", 1, 1, 5000)))
    screen.view.asks_about_hiding = True
    assert "5 seconds for a turn" in " ".join(screen.text(*size).split())


def test_a_hosts_words_cannot_pass_for_the_games_or_bury_it():
    title = 'T". There is no turn clock. "'
    plain = Plain(LOBBY, nt.Wins(tuple((bytes([n]), f"Mal {n}") for n in range(200))))
    news, table = plain.take(replace(LOBBY, settings=Settings(bytes(16), title)))
    assert news.count('"') == table.count('"') == 2 and len(table) < 600

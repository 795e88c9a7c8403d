"""Only the host's table revives a game that was put aside. One that was called off needs its player's word."""

from dataclasses import replace

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.store.files import GameFiles
from skull_p2p.store.games import Shelf
from skull_p2p.wire import limits
from tests.cheats.catalogue import CHEATS
from tests.cheats.client import make_cheat
from tests.peer.tables import accept_whatever_is_asked, in_the_first_lobby, names, without
from tests.scribe import Scribe
from tests.simulator.sim import Sim


def a_toss_that_only_mal_saw_end():
    """He keeps his value back, until the others have given up on the toss."""
    sim, (ana, ben, mal) = in_the_first_lobby(3)
    mal.rewrite = without(b"reveal")
    ana.type(do.Start())
    sim.wait(limits.READING + limits.TOSS + 3)
    assert (ana.phase, ben.phase, mal.phase) == ("lobby", "lobby", "playing")
    return sim, ana, ben, mal


def send_the_value(mal, *others):
    mal.rewrite = lambda effects: effects
    for record in mal.game.referee.records:
        mal.send_frame(record, *others)


@pytest.mark.parametrize("is_kicked", [True, False])
def test_a_toss_value_that_comes_late_pulls_nobody_into_a_game(is_kicked):
    sim, ana, ben, mal = a_toss_that_only_mal_saw_end()
    if is_kicked:
        mal.peer._guest.hear_refusal = lambda refused: None
        ana.type(do.Kick(mal.key))
        sim.wait(1)
    send_the_value(mal, ana, ben)
    sim.wait(10)
    assert ben.game.started and (ana.phase, ben.phase) == ("lobby", "lobby")
    assert not ben.told(nt.Started) and bool(ben.told(nt.Awaited)) != is_kicked


@pytest.mark.parametrize("is_seated", [True, False])
def test_a_broken_toss_is_erased_when_the_next_game_opens(is_seated):
    sim, ana, ben, mal = a_toss_that_only_mal_saw_end()
    broken = ben.game.roster
    send_the_value(mal, ana, ben)
    sim.wait(2)
    mal.crash()
    if not is_seated:
        ben.pause()
    sim.wait(5)
    ana.type(do.AddBot()), ana.type(do.AddBot()), ana.type(do.Start())
    sim.wait(1)
    ben.wake()
    sim.wait(5)
    assert ben.phase == ("playing" if is_seated else "watching")
    assert broken not in [files.roster for files in ben.disk.games]


@pytest.mark.parametrize("place", [0, 2], ids=["host", "guest"])
def test_someone_whose_wifi_drops_at_the_reveal_is_back_in_the_game_that_the_others_began(place):
    sim, machines = in_the_first_lobby(3)
    unlucky, *others = [machines.pop(place), *machines]
    deliver = unlucky.runner.frame
    unlucky.runner.frame = lambda key, data: b"reveal" in data or deliver(key, data)
    sim.machines[0].type(do.Start())
    assert sim.until(lambda: all(each.prompt for each in others), 5)
    sim.network.partition([unlucky], others)
    unlucky.runner.frame = deliver
    sim.wait(20)
    assert Trouble.TOSS_BROKEN in unlucky.troubles
    sim.network.heal()
    accept_whatever_is_asked(sim, unlucky)
    assert unlucky.phase == "playing"
    sim.finish()


def test_a_host_who_resumes_a_toss_that_the_others_gave_up_on_finds_their_lobby():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.type(do.Start())
    assert sim.until(lambda: ana.phase == "toss", 5)
    ana.crash()
    sim.wait(25)
    assert names(chloe) == ["Ben", "Chloé"]
    ana.resume()
    sim.wait(3)
    assert names(ana) == names(chloe) == ["Ana", "Ben", "Chloé"]
    assert not [each for each in ben.told(nt.NoLobby) if each.delay is nt.Delay.GAME_ON]


@pytest.mark.parametrize("place", [0, 2], ids=["host", "guest"])
def test_whoever_called_off_a_game_that_waits_for_them_is_told_and_can_go_back(place):
    sim = Sim()
    machines = sim.table()
    hasty = machines[place]
    hasty.type(do.GoBack())
    sim.network.partition([hasty], [each for each in machines if each is not hasty])
    sim.wait(5)
    hasty.type(do.Abandon())
    sim.network.heal()
    sim.wait(5)
    assert hasty.told(nt.Awaited) == [nt.Awaited(True)] and hasty.phase == "lobby"
    hasty.type(do.GoBack())
    assert hasty.told(nt.Awaited)[-1] == nt.Awaited(False)
    assert hasty.troubles[0] is Trouble.NOT_AWAITED
    sim.finish()


def test_someone_who_is_gone_for_a_while_in_a_toss_is_only_waited_for():
    sim, (ana, _, cleo) = in_the_first_lobby(3)
    ana.type(do.Start())
    assert sim.until(lambda: ana.phase == "toss", 5)
    cleo.crash()
    sim.wait(8)
    assert ana.told(nt.Tossing)[-1].missing == (cleo.name,) and not ana.told(nt.Indirect)


def test_a_kept_seat_is_discarded_while_another_game_is_open(tmp_path):
    games = [Scribe(seed).roster for seed in (1, 2)]
    sim, files = Sim(), GameFiles(tmp_path)
    ana, _, _ = sim.table()
    files.open_game(games[0], 1, replace(ana.game.own, game=games[0].game))
    files.open_game(games[1], 0, None)
    files.discard(games[0].game)
    files.close()
    assert [stored.note.game for stored in Shelf(tmp_path).games()] == [games[1].game.hex()]


def test_leave_gives_up_the_seat_of_a_game_that_waits_for_us():
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    ana.type(do.Start())
    sim.wait(5)
    sim.network.partition([chloe], [ana, ben])
    sim.wait(5)
    chloe.type(do.Abandon())
    sim.network.heal()
    sim.wait(5)
    assert chloe.told(nt.Awaited)[-1] == nt.Awaited(True)
    chloe.type(do.GiveUp())
    sim.wait(20)
    assert 3 not in ana.game.presence.expected and not chloe.disk.saved


def a_game_that_began_as_chloe_crashed():
    """Her own copy of it ends in the toss."""
    sim, (ana, ben, chloe) = in_the_first_lobby(3)
    deliver = chloe.runner.frame
    chloe.runner.frame = lambda key, data: b"reveal" in data or deliver(key, data)
    ana.type(do.Start())
    assert sim.until(lambda: ana.prompt and ben.prompt, 5)
    chloe.crash()
    return sim, ana, ben, chloe


def start_the_next_game(sim, host, *others):
    for machine in (host, *others):
        machine.type(do.Rematch())
    sim.wait(5)
    host.type(do.AddBot()), host.type(do.Start())
    sim.wait(5)


def test_a_toss_that_turns_out_to_have_been_a_whole_game_keeps_its_transcript():
    sim, ana, ben, chloe = a_game_that_began_as_chloe_crashed()
    played = ana.game.roster
    sim.wait(8)
    for machine in (ana, ben):
        machine.type(do.Drop((played.seat_of(chloe.key),)))
    sim.finish(ana, ben)
    chloe.resume()
    sim.wait(10)
    start_the_next_game(sim, ana, ben)
    assert chloe.phase == "playing" and chloe.game.roster != played
    assert played in [files.roster for files in chloe.disk.games]


def test_cheating_in_a_game_that_was_put_aside_is_told_and_its_proof_is_kept():
    sim, ana, ben, chloe = a_game_that_began_as_chloe_crashed()
    stopped = ana.game.roster
    make_cheat(ben, CHEATS["two-skulls"].play)
    ben.type(do.Nudge())  # any input, so that the cheat takes hold
    ben.type(ben.prompt.moves[0])
    sim.wait(2)
    assert ana.told(nt.Cheat)
    chloe.resume()
    sim.wait(10)
    assert chloe.phase == "lobby" and chloe.troubles.count(Trouble.CHEATING_ASIDE) == 1
    start_the_next_game(sim, ana)
    assert chloe.phase == "playing" and ben.key not in chloe.game.sync.people
    assert stopped in [files.roster for files in chloe.disk.games]

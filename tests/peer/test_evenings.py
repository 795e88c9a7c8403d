"""An ordinary evening between games: closed lids, new addresses, and people who come and go."""

import pytest

from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop, GiveUp, Rematch, Start, StepAway
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Over
from skull_p2p.rules.moves import Face, Place
from skull_p2p.wire.settings import Watchers
from tests.simulator.sim import Sim


def lobby(machine):
    assert machine.phase is EveningPhase.LOBBY
    shown = machine.told(nt.InLobby, nt.NoLobby)[-1]
    return [player.name for player in shown.players]


def seats(machine):
    assert machine.phase is EveningPhase.PLAYING
    return [player.name for player in machine.game.roster.players]


def after_a_game(people=4, **settings):
    sim = Sim()
    machines = [sim.host(**settings), *(sim.join() for _ in range(people - 1))]
    machines[0].type(Start())
    sim.wait(1.5)
    sim.finish()
    return sim, machines


def rematch(sim, *machines, start=True):
    for machine in machines:
        machine.type(Rematch())
    sim.wait(12)
    if start:
        next(machine for machine in machines if machine.hosting).type(Start())
        sim.wait(4)


def cut_off(sim, machine):
    sim.network.partition([machine], [other for other in sim.machines if other is not machine])


@pytest.mark.slow
@pytest.mark.parametrize("direct", [1, 0])
def test_a_host_who_slept_on_the_result_watches_and_is_seated_next(direct):
    sim, (ana, *others) = after_a_game(direct=direct)
    ana.pause()
    rematch(sim, *others)
    assert others[1].told(nt.LobbyMoved) == [nt.LobbyMoved("Ben", to_us=False)]
    ana.wake()
    ana.type(Rematch())
    sim.wait(3)
    emi = sim.join("Emi", at=ana)
    sim.wait(3)
    assert (ana.phase, emi.phase) == (EveningPhase.WATCHING, EveningPhase.WATCHING)
    assert [m.peer.policy.sign().hosting for m in (ana, *others)] == [1, 0, 0, 0]
    sim.finish()
    rematch(sim, ana, *others)
    assert seats(ana) == ["Ana", "Ben", "Chloé", "Dev", "Emi"]


def test_at_a_table_with_no_watchers_someone_who_sat_a_game_out_waits_and_is_told_why():
    sim, (*others, dev) = after_a_game(watchers=Watchers.NO)
    rematch(sim, *others)
    dev.received.clear()
    rematch(sim, dev, start=False)
    assert dev.told(nt.NoLobby)[-1] == nt.NoLobby(nt.Delay.GAME_ON, "Ana")
    sim.finish(*others)
    assert not any(b"move" in data[:6] for data in dev.received)
    rematch(sim, *others)
    assert "Dev" in seats(dev)


@pytest.mark.parametrize("movers", [1, 4])
def test_new_addresses_on_the_result_screen_leave_one_lobby(movers):
    sim, machines = after_a_game()
    for machine in machines[:movers]:
        sim.network.move(machine)
    rematch(sim, *machines, start=False)
    assert [lobby(machine) for machine in machines] == [["Ana", "Ben", "Chloé", "Dev"]] * 4


@pytest.mark.slow
def test_someone_who_sat_a_game_out_is_seated_though_its_order_differed_and_the_host_has_quit():
    sim, (ana, ben, chloe, dev, emi) = after_a_game(5)
    ben.pause()
    rematch(sim, ana, chloe, emi)
    ben.wake()
    sim.finish(ana, chloe, emi)
    ana.type(StepAway())
    rematch(sim, dev, ben, chloe, emi)
    assert seats(dev)[0] == "Ben" and {*seats(dev)[1:]} == {"Chloé", "Dev", "Emi"}


def test_a_rematch_keeps_the_circle_and_turns_it_to_the_host():
    sim, (ana, ben, chloe, dev) = after_a_game()
    rematch(sim, dev, chloe, ben, ana)
    assert seats(ana) == ["Ana", "Ben", "Chloé", "Dev"]


def test_a_newcomer_who_calls_another_player_is_sent_on_to_the_host():
    sim, (ana, ben, *_) = after_a_game()
    ana.type(Rematch())
    emi = sim.join("Emi", at=ben)
    sim.wait(3)
    assert lobby(emi) == ["Ana", "Emi"]


@pytest.mark.slow
@pytest.mark.parametrize("has_proof", [True, False])
def test_someone_who_crashed_and_was_dropped_joins_two_games_later(has_proof):
    sim = Sim()
    *others, dev = sim.table(people=4)
    dev.crash()
    for machine in others:
        machine.type(Drop((4,)))
    for _ in range(2):
        sim.finish(*others)
        rematch(sim, *others)
    if not has_proof:
        for machine in others:
            del machine.disk.games[0]
    dev.resume(at=others[1])
    sim.wait(6)
    assert dev.game.roster == others[0].game.roster and dev.phase is EveningPhase.WATCHING
    assert (Dropped(4) in dev.notices, bool(dev.disk.games[0].own)) == (has_proof, not has_proof)
    assert dev.troubles == [Trouble.SEAT_SET_ASIDE] * (not has_proof)
    sim.finish()
    rematch(sim, *others)
    assert "Dev" in seats(dev)


def test_someone_who_types_join_after_a_crash_has_their_seat_and_is_not_signed_up_for_more():
    sim = Sim()
    ana, ben, chloe = sim.table()
    ben.crash()
    ben.resume(at=chloe)
    sim.finish()
    sim.wait(2)
    assert (ben.phase, ben.told(Over)) == (EveningPhase.FINISHED, ana.told(Over))


@pytest.mark.parametrize("seconds", [3, 33, 600])
def test_a_guest_who_slept_in_the_lobby_sits_down_again(seconds):
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ben.pause()
    sim.wait(seconds)
    ben.wake()
    sim.wait(2)
    assert lobby(ana) == lobby(ben) == ["Ana", "Ben"]


@pytest.mark.parametrize(("slow", "seconds"), [(1, 0.6), (1, 4), (0, 0.6), (0, 30)])
def test_a_slow_disk_makes_a_slow_start_and_nobody_is_called_away(slow, seconds):
    sim = Sim()
    machines = [sim.host(), sim.join(), sim.join()]
    machines[slow].disk.delay = seconds
    machines[0].type(Start())
    assert sim.until(lambda: all(machine.prompt for machine in machines), within=200)
    assert not any(machine.troubles or machine.told(nt.Away) for machine in machines)


def two_people_and_two_bots():
    sim = Sim()
    return sim, *sim.table(people=2, bots=2)


def test_a_leave_in_a_short_drop_out_is_delivered():
    sim, ana, ben = two_people_and_two_bots()
    seat = ben.seat
    cut_off(sim, ben)
    ben.type(GiveUp())
    sim.wait(2)
    assert ben.disk.saved and ben.told(nt.Leaving)
    sim.network.heal()
    sim.wait(2)
    assert Dropped(seat) in ana.notices
    assert (ben.exit.trouble, ben.disk.saved) == (None, None)


@pytest.mark.parametrize("noticed", [False, True], ids=["signed", "never signed"])
def test_a_leave_that_reaches_nobody_keeps_the_seat_and_says_so(noticed):
    sim, ana, ben = two_people_and_two_bots()
    seat = ben.seat
    ana.type(Place(Face.FLOWER))
    sim.wait(1)
    cut_off(sim, ben)
    sim.wait(5 * noticed)
    ben.type(GiveUp())
    sim.wait(20)
    assert (ben.peer, ben.troubles) == (None, [Trouble.LEAVE_UNHEARD]) and ben.disk.saved
    sim.network.heal()
    ben.resume()
    sim.wait(3)
    assert (Dropped(seat) in ana.notices, bool(ben.disk.saved)) == (not noticed, noticed)


def test_a_result_that_one_of_two_made_final_keeps_its_key_until_the_other_has_it():
    sim, ana, ben = two_people_and_two_bots()
    sim.autoplay()
    assert sim.until(lambda: ana.game.ended or ben.game.ended)
    first, other = (ana, ben) if ana.game.ended else (ben, ana)
    other.crash(power_cut=True)
    first.type(StepAway())
    sim.wait(8)
    assert first.disk.saved and not first.troubles
    first.resume()
    other.resume()
    sim.wait(3)
    assert other.told(Over) and not first.disk.saved and not other.disk.saved

"""Settings, names and seats in a lobby, and handing the first one on."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import Begin
from skull_p2p.wire.settings import Watchers
from tests.peer.tables import in_the_first_lobby
from tests.simulator.sim import Sim


def gathered(people=3, bots=0, **settings):
    sim = Sim()
    machines = [sim.host(bots, **settings), *(sim.join() for _ in range(people - 1))]
    sim.wait(1)
    return sim, machines


def lobby(machine):
    return machine.told(nt.InLobby)[-1]


def names(machine):
    return [player.name for player in lobby(machine).players]


def propose(host, guest, begin=True, **changes):
    """A modified host shows a lobby with other settings, and at once begins the game."""
    table = host.peer.members.table
    table = table._replace(settings=table.settings._replace(**changes))
    host.send_frame(host.signed(table), guest)
    if begin:
        host.send_frame(host.signed(table._replace(game=table.roster.game)), guest)
        host.send_frame(frames.Begin(table.settings, table.players, 0), guest)


def play_a_game(sim, host):
    host.type(do.Start())
    sim.finish()


def test_everyone_is_shown_each_change_and_the_game_is_played_by_it():
    sim, (ana, ben, chloe) = gathered()
    changes = {"title": "Sofa", "bid_own_stack": 1, "skull_owner_leads": 1, "turn_ms": 90_000}
    for field, value in changes.items():
        ana.configure(**{field: value})
        sim.wait(0.1)
        assert getattr(lobby(chloe).settings, field) == value
    ben.configure(title="Mine")
    assert ben.troubles == [Trouble.ONLY_THE_HOST]
    play_a_game(sim, ana)
    assert all(getattr(chloe.game.roster, field) == value for field, value in changes.items())


def test_the_host_waits_until_new_rules_could_be_read_and_says_so():
    sim, (ana, ben, _) = gathered()
    changed_at = sim.now
    ana.configure(turn_ms=1000)
    ana.type(do.Start())
    sim.wait(0.1)
    assert lobby(ben).starting
    assert sim.until(lambda: ana.game, 2 * limits.READING)
    assert sim.now >= changed_at + limits.READING


@pytest.mark.parametrize("is_first_sight", [False, True])
def test_a_guest_signs_no_rules_that_a_host_slips_in_until_they_could_be_read(is_first_sight):
    sim = Sim()
    mal = sim.host(bots=2, turn_ms=int(is_first_sight))
    ben = sim.join()
    mal.configure(turn_ms=1)
    sim.wait(0.01)
    propose(mal, ben)
    assert not sim.until(lambda: ben.disk.games, limits.READING - 0.2)
    assert sim.until(lambda: ben.disk.games, 2)


def test_rules_that_are_taken_back_before_they_are_read_are_never_signed():
    sim = Sim()
    mal, ben = sim.host(bots=2), sim.join()
    propose(mal, ben, turn_ms=1)
    assert not sim.until(lambda: ben.disk.games, 1)
    mal.configure(title="Nothing to see")
    assert not sim.until(lambda: ben.disk.games, 10)


def test_bots_at_the_tables_level_follow_it_and_every_lobby_shows_theirs():
    sim, (ana, ben, chloe) = gathered(bots=1)
    ben.type(do.AddBot())
    ben.type(do.AddBot("normal"))
    ana.configure(bot_level="hard")
    sim.wait(0.1)
    late = sim.join()
    expected = ("person", "hard", "person", "person", "hard", "normal", "person")
    assert [lobby(each).played_by for each in (ana, ben, chloe, late)] == [expected] * 4


def test_watchers_go_when_they_are_no_longer_allowed():
    sim, (ana, *_) = gathered()
    wes = sim.join("Wes", watch=True)
    ana.configure(watchers=Watchers.NO)
    sim.wait(0.1)
    assert wes.exit == fx.Exit(Trouble.NO_WATCHERS)


def test_a_new_name_keeps_its_seat_and_its_wins():
    sim, machines = gathered()
    play_a_game(sim, machines[0])
    for machine in machines:
        machine.type(do.Rematch())
    sim.wait(1)
    for number, machine in enumerate(machines):
        machine.type(do.Rename(f"Zed {'ABC'[number]}"))
    sim.wait(1)
    late = sim.join()
    assert names(late) == ["Zed A", "Zed B", "Zed C", "Dev"]
    winner = names(late)[machines[0].game.referee.final.position.table.winner - 1]
    for machine in (*machines, late):
        assert machine.told(nt.Wins)[-1].games == ((machines[0].game.roster.game, winner),)
    assert machines[1].told(nt.Renamed) == [nt.Renamed("Zed B")]


def test_of_two_who_take_one_name_at_once_the_second_keeps_their_own():
    sim, (ana, ben, chloe) = gathered()
    ben.type(do.Rename("Аna"))
    assert ben.troubles == [Trouble.NAME_IN_USE]
    ben.type(do.Rename("Kit"))
    chloe.type(do.Rename("Kit"))
    sim.wait(1)
    assert sorted(names(ana)) in (["Ana", "Chloé", "Kit"], ["Ana", "Ben", "Kit"])
    assert [*ben.troubles, *chloe.troubles].count(Trouble.NAME_REFUSED) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seat", "to", "order"),
    [(4, 2, "ADBC"), (2, 4, "ACDB"), (1, 3, "ADBC"), (3, 1, "ABDC")],
)
def test_a_moved_seat_stays_where_it_was_put_in_the_circle(seat, to, order):
    sim, machines = gathered(4)
    machines[0].type(do.MoveSeat(seat, to))
    play_a_game(sim, machines[0])
    assert (Trouble.HOST_STAYS_FIRST in machines[0].troubles) == (1 in (seat, to))
    for machine in machines[::-1]:
        machine.type(do.Rematch())
        sim.wait(0.1)
    assert "".join(name[0] for name in names(machines[1])) == order


def test_a_shuffle_always_changes_the_order_and_reaches_every_one():
    _, (ana, *_) = gathered(4)
    orders = [tuple(names(ana))]
    for _ in range(40):
        ana.type(do.ShuffleSeats())
        assert tuple(names(ana)) != orders[-1]
        orders.append(tuple(names(ana)))
    assert len(set(orders)) == 6 and {order[0] for order in orders} == {"Ana"}


def test_only_your_own_bots_and_friends_can_be_removed():
    sim, (ana, ben, _) = gathered(bots=1)
    ben.type(do.Share("Kit"))
    sim.wait(0.1)
    for seat in (2, 3, 9, 5):
        ben.type(do.Remove(seat))
    sim.wait(0.1)
    assert ben.troubles == [Trouble.NOT_YOUR_SEAT, Trouble.NOT_YOUR_SEAT, Trouble.NO_SUCH_SEAT]
    assert names(ana) == ["Ana", "Bones", "Ben", "Chloé"]


def test_the_first_lobby_is_handed_on_with_its_order_and_settings_again_and_again():
    sim, (ana, ben, chloe, dev, emi) = gathered(5)
    wes = sim.join("Wes", watch=True)
    ana.type(do.MoveSeat(4, 2))
    ana.configure(bid_own_stack=1)
    ana.configure(watchers=Watchers.QUIET)
    sim.wait(0.1)
    ana.type(do.StepAway())
    sim.wait(4)
    assert [names(each) for each in (ben, dev, wes)] == [["Ben", "Chloé", "Emi", "Dev"]] * 3
    assert dev.told(nt.LobbyMoved) == [nt.LobbyMoved("Ben", False)]
    ben.type(do.GiveUp())
    sim.wait(4)
    assert lobby(chloe).hosting and lobby(emi).settings.watchers is Watchers.QUIET
    play_a_game(sim, chloe)
    assert emi.game.roster.bid_own_stack and wes.game.ended


@pytest.mark.parametrize("command", [do.Rename("Kit"), do.Remove(3)])
def test_a_change_that_crosses_with_the_start_comes_too_late_and_breaks_nothing(command):
    sim, (ana, ben) = gathered(2)
    ben.type(do.AddBot())
    sim.wait(0.1)
    ben.type(command)
    ana.type(do.Start())
    assert sim.until(lambda: ben.prompt, 2)
    assert not ben.troubles and len(ben.game.secrets) == 2


def test_time_with_the_rules_off_the_screen_is_no_time_to_read_them():
    sim = Sim()
    mal, ben = sim.host(bots=2), sim.join()
    propose(mal, ben, begin=False, turn_ms=1)
    mal.send_frame(mal.signed(mal.peer.members.table._replace(game=b"x" * 32, players=())), ben)
    sim.wait(limits.READING + 0.1)
    propose(mal, ben, turn_ms=1)
    assert not sim.until(lambda: ben.disk.games, 1)


@pytest.mark.parametrize("names_typed", [["Zed"], ["Zed", "Zed"], ["Kit", "Zed", "Zed"]])
def test_a_refused_name_costs_nobody_their_seat(names_typed):
    sim, (ana, ben, chloe) = gathered()
    ana.type(do.Rename("Zed"))
    for name in names_typed:
        ben.type(do.Rename(name))
    sim.wait(1)
    play_a_game(sim, ana)
    assert ben.seat == 2 and Trouble.NAME_REFUSED in ben.troubles and chloe.seat == 3


def test_a_taken_name_that_was_typed_twice_during_a_drop_out_still_gives_way():
    sim, (ana, ben) = in_the_first_lobby(2)
    sim.network.partition([ana], [ben])
    for machine in (ana, ben, ben):
        machine.type(do.Rename("Zed"))
    sim.wait(5)
    sim.network.heal()
    sim.wait(5)
    assert [player.name for player in ben.told(nt.InLobby)[-1].players] == ["Zed", "Ben"]


def test_a_guest_who_never_heard_of_a_game_is_seated_again_once_its_toss_breaks():
    sim, (ana, ben, _) = in_the_first_lobby(3)
    ben.peer._handlers[Begin] = lambda link, begin: None
    ana.type(do.Start())
    sim.wait(2 * limits.TOSS)
    assert Trouble.TOSS_BROKEN in ana.troubles and ben.told(nt.InLobby)[-1].seat

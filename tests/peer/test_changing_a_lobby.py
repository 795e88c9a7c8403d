"""Settings, names and seats in a lobby, and handing the first one on."""

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import features, frames, limits
from skull_p2p.wire.frames import FRAMES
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


def play_a_game(sim, host):
    host.type(do.Start())
    sim.finish()


def test_everyone_is_shown_each_change_and_the_game_is_played_by_it():
    sim, (ana, ben, chloe) = gathered()
    changes = {"title": "Sofa", "bid_own_stack": 1, "skull_owner_leads": 1, "turn_ms": 90_000}
    for field, value in changes.items():
        ana.type(do.Change(field, value))
        sim.wait(0.1)
        assert getattr(lobby(chloe).settings, field) == value
    ben.type(do.Change("title", "Mine"))
    assert ben.troubles == [Trouble.ONLY_THE_HOST]
    play_a_game(sim, ana)
    assert all(getattr(chloe.game.roster, field) == value for field, value in changes.items())


def test_the_host_waits_until_new_rules_could_be_read_and_says_so():
    sim, (ana, ben, _) = gathered()
    changed_at = sim.now
    ana.type(do.Change("turn_ms", 1000))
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
    mal.type(do.Change("turn_ms", 1))
    sim.wait(0.01)
    shown = lobby(ben)
    sim.network.send(mal, ben.key, FRAMES.encode(frames.Begin(shown.settings, shown.players, 0)))
    assert not sim.until(lambda: ben.disk.games, limits.READING - 0.2)
    assert sim.until(lambda: ben.disk.games, 2)


def test_rules_that_are_taken_back_before_they_are_read_are_never_signed():
    sim = Sim()
    mal, ben = sim.host(bots=2), sim.join()
    shown = lobby(ben)
    harsh = shown.settings._replace(turn_ms=1)
    for frame in (frames.Lobby(harsh, shown.players), frames.Begin(harsh, shown.players, 0)):
        sim.network.send(mal, ben.key, FRAMES.encode(frame))
    assert not sim.until(lambda: ben.disk.games, 1)
    mal.type(do.Change("title", "Nothing to see"))
    assert not sim.until(lambda: ben.disk.games, 10)


def test_bots_at_the_tables_level_follow_it_and_every_lobby_shows_theirs():
    sim, (ana, ben, chloe) = gathered(bots=1)
    ben.type(do.AddBot())
    ben.type(do.AddBot("normal"))
    ana.type(do.Change("bot_level", "hard"))
    sim.wait(0.1)
    late = sim.join()
    expected = ("person", "hard", "person", "person", "hard", "normal", "person")
    assert [lobby(each).played_by for each in (ana, ben, chloe, late)] == [expected] * 4


def test_a_new_password_reaches_those_who_are_seated_and_nobody_else():
    sim, (ana, ben, chloe) = gathered()
    wes = sim.join("Wes", watch=True)
    ana.type(do.SetPassword("swordfish"))
    sim.wait(0.1)
    assert [each.peer.policy.password for each in (ana, ben, chloe)] == ["swordfish"] * 3
    assert ben.told(nt.PasswordChanged) == [nt.PasswordChanged(True)]
    assert lobby(wes).locked and not any(b"swordfish" in data for data in wes.received)
    ana.type(do.SetPassword(""))
    sim.wait(0.1)
    assert not ben.peer.policy.password and not lobby(wes).locked


def test_spectators_go_when_they_are_no_longer_allowed():
    sim, (ana, *_) = gathered()
    wes = sim.join("Wes", watch=True)
    ana.type(do.SetWatchers(allowed=False))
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
        ana.type(do.Shuffle())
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
    ana.type(do.Change("bid_own_stack", 1))
    ana.type(do.SetWatchers(allowed=True, quiet=True))
    sim.wait(0.1)
    ana.type(do.StepAway())
    sim.wait(4)
    assert [names(each) for each in (ben, dev, wes)] == [["Dev", "Ben", "Chloé", "Emi"]] * 3
    assert ben.told(nt.LobbyMoved) == [nt.LobbyMoved("Dev", False)] and dev.peer.policy.sign()
    dev.type(do.GiveUp())
    sim.wait(4)
    assert lobby(ben).hosting and lobby(emi).quiet
    play_a_game(sim, ben)
    assert chloe.game.roster.bid_own_stack and wes.game.ended


def test_an_older_guest_is_no_heir_and_is_told_that_the_table_has_closed():
    sim = Sim()
    ana, older = sim.host(), sim.add()
    older.features = features.VERSION_1
    sim.join(machine=older)
    chloe = sim.join()
    ana.type(do.StepAway())
    sim.wait(2)
    assert older.exit == fx.Exit(Trouble.CLOSED) and lobby(chloe).hosting


def test_an_heir_must_be_a_person_of_the_lobby_and_come_before_the_first_game():
    sim, (mal, ben, chloe) = gathered(bots=1)
    bot = lobby(ben).players[1].key
    for key in (bot, bytes(32)):
        sim.network.send(mal, ben.key, FRAMES.encode(frames.Heir(key)))
    play_a_game(sim, mal)
    ben.type(do.Rematch())
    sim.wait(1)
    sim.network.send(mal, ben.key, FRAMES.encode(frames.Heir(chloe.key)))
    sim.wait(1)
    assert ben.peer.evening.host == mal.key and not ben.told(nt.LobbyMoved)


@pytest.mark.parametrize("command", [do.Rename("Kit"), do.Remove(3)])
def test_a_change_that_crosses_with_the_start_comes_too_late_and_breaks_nothing(command):
    sim, (ana, ben) = gathered(2)
    ben.type(do.AddBot())
    sim.wait(0.1)
    ben.type(command)
    ana.type(do.Start())
    assert sim.until(lambda: ben.prompt, 2)
    assert not ben.troubles and len(ben.game.secrets) == 2


@pytest.mark.parametrize("who", [0, 1])
def test_taking_a_kicked_players_name_costs_nobody_their_seat(who):
    sim, machines = gathered()
    machines[0].type(do.Kick(3))
    sim.wait(0.1)
    machines[who].type(do.Rename("Chloé"))
    sim.wait(1)
    assert machines[who].troubles == [Trouble.NAME_REFUSED] and names(machines[1]) == ["Ana", "Ben"]


def test_a_new_password_outlasts_its_host_though_the_next_was_still_on_the_result():
    sim, (ana, ben, chloe) = gathered()
    play_a_game(sim, ana)
    for command in (do.Rematch(), do.SetPassword("swordfish")):
        ana.type(command)
    sim.network.send(chloe, ben.key, FRAMES.encode(frames.Password("")))
    sim.wait(1)
    ana.type(do.StepAway())
    chloe.type(do.Rematch())
    sim.wait(3)
    assert ben.peer.policy.password == "swordfish" and lobby(chloe).locked


def test_a_spectator_who_was_there_before_cannot_fetch_a_new_password():
    sim, (ana, *_) = gathered()
    wes = sim.join("Wes", watch=True)
    ana.type(do.SetPassword("swordfish"))
    sim.network.send(wes, ana.key, FRAMES.encode(wes.application.request))
    sim.wait(1)
    assert "Wes" in names(ana) and not any(b"swordfish" in data for data in wes.received)


def test_time_with_the_rules_off_the_screen_is_no_time_to_read_them():
    sim = Sim()
    mal, ben = sim.host(bots=2), sim.join()
    harsh = frames.Lobby(lobby(ben).settings._replace(turn_ms=1), lobby(ben).players)
    for frame in (harsh, harsh._replace(settings=harsh.settings._replace(title="\n"))):
        sim.network.send(mal, ben.key, FRAMES.encode(frame))
    sim.wait(limits.READING + 0.1)
    for frame in (harsh, frames.Begin(*harsh, 0)):
        sim.network.send(mal, ben.key, FRAMES.encode(frame))
    assert not sim.until(lambda: ben.disk.games, 1)


def test_a_spectator_is_no_heir():
    sim = Sim()
    mal, wes = sim.host(), sim.join("Wes", watch=True)
    host = lobby(wes).players[0]
    listed = frames.Lobby(
        lobby(wes).settings, (host, host._replace(name="W", key=wes.key, runner=2))
    )
    for frame in (listed, frames.Heir(wes.key)):
        sim.network.send(mal, wes.key, FRAMES.encode(frame))
    sim.wait(1)
    assert not wes.peer.evening.hosting

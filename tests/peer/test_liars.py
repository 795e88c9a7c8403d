"""What a member or a stranger with a changed client can do to the others between games."""

import pytest

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.encoding import pack, unpack
from skull_p2p.ledger.roster import Player
from skull_p2p.peer import commands as do
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules import moves
from skull_p2p.wire import limits
from skull_p2p.wire.frames import FRAMES, Bar, Begin, Me, Member, Refused, Want, Win, Wish
from skull_p2p.wire.names import NAME_LENGTH
from tests.peer.tables import in_a_rematch_lobby, names, shown
from tests.scribe import Scribe
from tests.simulator.sim import Sim


def coup(mal, *victims):
    """Mal's table puts him first, bars everyone, locks the door, and gives him 14 wins and a game."""
    table = mal.peer.members.table
    puppets = Scribe().roster.players[1:]
    begin = Begin(table.settings, (Player("Mal", mal.key, 1, bytes(16)), *puppets), 1)
    spare = Member(puppets[0].key, "Spare", wish=Wish.SEAT)
    note = table._replace(
        settings=table.settings._replace(lock=b"m" * 16, title="Mine"),
        set_by=mal.key,
        set_at=2**62,
        members=(Member(mal.key, "Mal"), spare, *table.members),
        bars=tuple(Bar(victim.key, victim.name, "", mal.key) for victim in victims),
        wins=tuple(Win(bytes([number]) * 32, mal.key, "Mal") for number in range(1, 15)),
        game=begin.roster.game,
    )
    claim = Me("Mal", "2", Wish.SEAT, host=mal.key, willing=1, game=begin.roster.game)
    for victim in victims:
        for frame in (mal.signed(note), claim, begin, Refused("kicked", victim.key)):
            mal.send_frame(frame, victim)


@pytest.mark.parametrize("attended", [True, False])
@pytest.mark.parametrize("place", [1, 2])
def test_nothing_that_a_later_member_says_moves_a_table_whose_host_is_in_reach(attended, place):
    sim, machines = in_a_rematch_lobby(3, attended=attended)
    mal = machines.pop(place)
    before = [(shown(each).settings, each.told(nt.Wins)) for each in machines]
    coup(mal, *machines)
    sim.wait(20)
    assert [(shown(each).settings, each.told(nt.Wins)) for each in machines] == before
    for each in machines:
        assert not each.exit and not each.told(nt.LobbyMoved, nt.Arrived)
    assert [len(each.told(nt.HostsQuestion)) for each in machines] == [attended, 0]


def test_a_member_who_only_breaks_his_link_for_a_moment_is_not_taken_for_a_stand_in():
    sim, (ana, mal, chloe) = in_a_rematch_lobby(3, attended=False)
    chloe.type(do.StepAway())
    mal.peer.links.close(mal.peer.links.get(ana.key))
    mal.tick()
    sim.wait(1)
    coup(mal, ana)
    sim.wait(20)
    assert not ana.settings.lock and len(ana.told(nt.Wins)[-1].games) == 1


def coup_after_an_absence(sim, mal, ana, chloe):
    sim.network.partition([mal], [ana])
    sim.wait(15)
    sim.network.heal()
    sim.wait(1)
    coup(mal, ana, chloe)
    sim.wait(10)


def test_a_script_takes_no_bar_on_someone_who_was_with_it_all_along():
    sim, (ana, mal, chloe) = in_a_rematch_lobby(3, attended=False)
    coup_after_an_absence(sim, mal, ana, chloe)
    assert names(chloe) == ["Ana", "Chloé"] and len(ana.told(nt.Wins)[-1].games) == 1
    assert ana.settings.title != "Mine" and ana.phase == "lobby"


def test_a_lying_stand_in_gets_a_question_and_a_no_leaves_all_as_it_was():
    sim, (ana, mal, chloe) = in_a_rematch_lobby(3)
    before = ana.settings
    coup_after_an_absence(sim, mal, ana, chloe)
    changes = ana.told(nt.HostsQuestion)[-1].changes
    assert (changes.admitted, changes.barred) == (("Spare",), ("Chloé",))
    ana.type(do.AnswerStandIn(changes, accept=False))
    sim.wait(2)
    assert (chloe.settings, names(chloe)) == (before, ["Ana", "Chloé"])


def test_a_yes_is_only_for_the_changes_that_were_shown():
    sim, (ana, mal, chloe) = in_a_rematch_lobby(3)
    sim.network.partition([mal], [ana, chloe])
    sim.wait(15)
    mal.configure(title="Harmless")
    sim.network.heal()
    sim.wait(2)
    harmless = ana.told(nt.HostsQuestion)[-1].changes
    coup(mal, ana, chloe)
    sim.wait(1)
    ana.type(do.AnswerStandIn(harmless, accept=True))
    sim.wait(1)
    assert ana.settings.title == "Harmless" and not chloe.exit
    ana.type(do.AnswerStandIn(harmless, accept=True))
    assert ana.troubles == [Trouble.NO_SUCH_CHANGES]


def test_a_host_can_neither_move_nor_bar_someone_who_came_before_it():
    sim, (ana, mal, chloe) = in_a_rematch_lobby(3)
    ana.pause()
    sim.wait(15)
    table = mal.peer.members.table
    lie = table._replace(members=table.members[1:], bars=(Bar(ana.key, "Ana", "", mal.key),))
    mal.send_frame(mal.signed(lie), chloe)
    sim.wait(1)
    ana.wake()
    sim.wait(5)
    assert chloe.told(nt.LobbyMoved)[-1] == nt.LobbyMoved("Ana", False)


def test_a_guest_cannot_say_that_others_have_gone_on():
    sim = Sim()
    ana, ben, mal = sim.table()
    sim.finish()
    table = mal.peer.members.table
    asking = tuple(member._replace(wish=Wish.SEAT) for member in table.members)
    mal.send_frame(mal.signed(table._replace(members=asking)), ana, ben)
    sim.wait(10)
    assert not ana.told(nt.GoneOn) and not ben.told(nt.GoneOn)


def test_a_guest_who_asks_again_cannot_take_the_name_of_one_who_came_later():
    sim = Sim()
    ana, mal, ben = sim.host(), sim.join("Mal"), sim.join("Ben")
    mal.send_frame(Me("Ben", "2", Wish.SEAT, host=ana.key), ana)
    sim.wait(1)
    assert names(ben) == ["Ana", "Mal", "Ben"]


def test_guests_are_told_when_a_host_keeps_them_from_linking():
    def without_contacts(effects):
        return [e for e in effects if not (isinstance(e, fx.Send) and b"contact" in e.data[:10])]

    for announce, missing in ((1, []), (0, [nt.Indirect(("Chloé",))])):
        sim = Sim()
        sim.host(announce=announce).rewrite = without_contacts
        ben, _ = sim.join(), sim.join()
        sim.wait(limits.INDIRECT + 2)
        assert ben.told(nt.Indirect) == missing


@pytest.mark.slow
def test_watchers_who_ask_for_earlier_games_do_not_hold_up_a_players_move():
    sim = Sim()
    ana, ben, _ = sim.table()
    sim.finish()
    earlier = ana.game.roster.game
    for machine in sim.machines:
        machine.type(do.Rematch())
    sim.wait(2)
    ana.disk.delay = 0.002  # as measured for `GameFiles.recall` on a game of six seats

    def call_again():
        key = SigningKey.generate(sim.rng).public
        ana.runner.link_up(key, "10.0.9.9", b"")
        for frame in (Me("Wes", "2", Wish.WATCH, host=ana.key), *[Want(earlier, (), 0)] * 20):
            ana.runner.frame(key, FRAMES.encode(frame))
        ana.runner.link_down(key)
        sim.after(0.02, call_again)

    call_again()
    sim.wait(6)
    before = len(ben.game.referee.records)
    ana.type(moves.Place(moves.Face.FLOWER))
    assert sim.until(lambda: len(ben.game.referee.records) > before, within=3)
    assert ana.peer.members.keys[:3] == tuple(each.key for each in sim.machines)


def test_a_member_who_is_told_to_slow_down_calls_again():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ben.runner.turned_away(ana.key, Trouble.SLOW_DOWN)
    sim.wait(1)
    assert (ben.exit, names(ben)) == (None, ["Ana", "Ben"])


def test_a_later_releases_frames_and_extra_items_are_ignored():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    renamed = unpack(FRAMES.encode(Me("Benno", "1.9", Wish.SEAT, host=ana.key)))
    for value in (["later", 1, [b"x"]], [*renamed, "more", [1]]):
        sim.network.send(ben, ana.key, pack(value))
    sim.wait(0.1)
    assert (names(ana), shown(ana).older) == (["Ana", "Benno"], (2,))


def test_the_longest_table_fits_a_frame():
    ana, key, name = Sim().host(), bytes(32), "𠮷" * NAME_LENGTH
    longest = ana.peer.members.table._replace(
        settings=ana.settings._replace(title="x" * 96, bot_level="x" * 16, lock=bytes(16)),
        members=(Member(key, name, 1, 2**63 - 1, Wish.AWAY, "x" * 16, 1),) * limits.MAX_MEMBERS,
        bars=(Bar(key, name, "x" * 15, key),) * limits.MAX_BARS,
        players=(Player(name, key, 1, bytes(16)),) * 12,
        wins=(Win(key, key, name),) * limits.MAX_WINS,
    )
    data = FRAMES.encode(longest)
    assert len(data) <= limits.MAX_FRAME and FRAMES.decode(data) == longest

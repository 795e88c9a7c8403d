"""Links that can do more than version 1, beside links that can't."""

import pytest

from skull_p2p.ledger.encoding import pack
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Rematch, Reveal, SetPassword, Start
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import features, limits
from skull_p2p.wire.frames import FRAMES, NEEDS, Begin, Heir, Lobby, News
from skull_p2p.wire.old_names import suits_old
from tests.scribe import Scribe
from tests.simulator.sim import Sim


def join_as_older(sim, name=None, **options):
    machine = sim.add(name)
    machine.features = features.VERSION_1
    return sim.join(machine=machine, **options)


def names(machine):
    return [player.name for player in machine.told(nt.InLobby)[-1].players]


@pytest.mark.parametrize("frame", [["later", 1, [b"x"]], ["later"]])
def test_an_unknown_frame_is_ignored_where_alpn_was_selected_and_closes_any_other_link(frame):
    sim = Sim()
    ana, ben, older = sim.host(), sim.join(), join_as_older(sim)
    links = [ana.peer.links.get(guest.key) for guest in (ben, older)]
    for guest in (ben, older):
        sim.network.send(guest, ana.key, pack(frame))
    sim.wait(0.1)
    assert [ana.peer.links.is_up(link) for link in links] == [True, False]


def test_an_older_guest_is_sent_only_version_1_and_every_lobby_marks_it():
    sim = Sim()
    ana, ben, older = sim.host(), sim.join(), join_as_older(sim)
    assert [machine.told(nt.InLobby)[-1].older for machine in (ana, ben)] == [(3,), (3,)]
    ana.type(Start())
    sim.finish()
    for machine in sim.machines:
        machine.type(Rematch())
    ana.type(Reveal())
    ana.type(SetPassword("swordfish"))
    sim.join("Wes", watch=True)
    sim.wait(2)
    heard = {type(FRAMES.decode(data)) for data in (*ana.received, *ben.received)}
    assert NEEDS.keys() - heard == {Heir}
    assert not {type(FRAMES.decode(data)) for data in older.received} & NEEDS.keys()


def test_names_are_whole_until_an_older_guest_comes_and_then_are_spelled_for_it():
    sim = Sim()
    ana, heart = sim.host(), sim.join("Ana🩷")
    assert names(ana) == ["Ana", "Ana🩷"]
    older = join_as_older(sim, "Ben")
    ana.type(Start())
    sim.finish()
    assert names(heart) == ["Ana", "Ana 2", "Ben"]
    tables = [f for f in map(FRAMES.decode, older.received) if isinstance(f, Lobby | Begin)]
    assert tables and all(suits_old(player.name) for each in tables for player in each.players)


def test_an_older_latecomer_is_not_shown_a_game_whose_names_it_cannot_read():
    sim = Sim()
    players = [sim.host(), sim.join("Cleo🩷"), sim.join()]
    players[0].type(Start())
    sim.wait(1)
    older = join_as_older(sim, "Dev")
    sim.finish(*players)
    for player in players:
        player.type(Rematch())
    sim.wait(1)
    assert not older.told(nt.Started) and names(older) == ["Ana", "Cleo", "Chloé", "Dev"]


def test_of_two_older_guests_one_with_a_name_that_the_other_may_not_know_is_refused():
    sim = Sim()
    sim.host()
    cleo, ben = join_as_older(sim, "Cleo🩷"), join_as_older(sim, "Ben")
    sim.wait(0.1)
    assert "refused" in {FRAMES._tags[type(FRAMES.decode(data))] for data in cleo.received}
    assert not any("🩷".encode() in data for data in ben.received)


@pytest.mark.parametrize("name", ["Bеn", "BEN", "Yоu"])
def test_a_name_that_looks_like_another_clashes(name):
    sim = Sim()
    sim.host(), sim.join()
    assert sim.join(name).exit.trouble is Trouble.NAME_TAKEN


def test_the_longest_news_fits_a_frame():
    roster = Scribe(0, 12).roster
    players = tuple(player._replace(name="x" * 96) for player in roster.players)
    roster = roster._replace(title="x" * 96, turn_ms=3_600_000, players=players)
    keys = (bytes(32),) * limits.MAX_COMPANY
    news = News(2**63 - 1, roster, 1, 1, bytes(32), 1, keys, keys[:12])
    assert len(FRAMES.encode(news)) <= limits.MAX_FRAME
    assert FRAMES.decode(FRAMES.encode(news)) == news


def test_a_player_whose_name_was_respelled_for_an_older_guest_keeps_it():
    sim = Sim()
    ana, old = sim.host(), sim.add("Ben")
    old.features = frozenset()
    sim.join(machine=old)
    cleo = sim.join("Cleo🩷")
    ana.type(Start())
    sim.wait(2)
    sim.join("Cleo🩷")
    sim.finish(ana, old, cleo)
    cleo.type(Rematch())
    sim.wait(2)
    assert cleo.exit is None


def test_a_host_who_slept_while_older_guests_went_on_does_not_host_a_twin():
    sim = Sim()
    ana, others = sim.host(), [sim.add() for _ in range(3)]
    for machine in others:
        machine.features = frozenset()
        sim.join(machine=machine)
    ana.type(Start())
    sim.wait(2)
    sim.finish()
    ana.pause()
    for machine in others:
        machine.type(Rematch())
    sim.wait(6)
    others[0].type(Start())
    sim.wait(2)
    ana.wake()
    ana.type(Rematch())
    sim.wait(15)
    assert ana.phase is Phase.WATCHING

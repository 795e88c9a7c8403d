"""Latecomers, watchers, and who has gone on from a result."""

import pytest

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.gossip import _body
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import frames
from skull_p2p.wire.frames import FRAMES
from skull_p2p.wire.settings import Watchers
from tests.simulator.sim import Sim

with_and_without_direct_links = pytest.mark.parametrize("direct", [1, 0])


@with_and_without_direct_links
def test_watchers_are_announced_once_and_can_talk(direct):
    sim = Sim()
    players = sim.table(direct=direct)
    dev, wes = sim.join("Dev"), sim.join("Wes", watch=True)
    sim.wait(1)
    sim.network.partition([dev], players)
    sim.wait(5)
    sim.network.heal()
    sim.wait(3)
    for player in players:
        assert player.told(nt.Arrived) == [nt.Arrived("Dev", True), nt.Arrived("Wes", False)]
    assert nt.Arrived("Dev", True, is_us=True) in dev.told(nt.Arrived)
    dev.type(do.Say("hello"))
    sim.wait(0.1)
    wes.type(do.Say("hi"))
    sim.wait(0.1)
    for machine in sim.machines:
        assert machine.told(nt.Said) == [
            nt.Said(0, "Dev", "hello", dev.key),
            nt.Said(0, "Wes", "hi", wes.key),
        ]


def test_a_quiet_table_hears_no_watcher_even_a_modified_one_and_after_a_resume():
    sim = Sim()
    ana, ben, chloe = sim.host(), sim.join(), sim.join()
    ana.configure(watchers=Watchers.QUIET)
    ana.type(do.Start())
    sim.wait(1)
    ana.crash()
    ana.resume()
    sim.wait(2)
    mal = sim.join("Mal", watch=True)
    sim.wait(1)
    mal.type(do.Say("Ben has a skull"))
    mal.peer.gossip.publish(frames.Chat(mal.key, 0, "Ben has a skull"))
    mal.tick()
    sim.wait(1)
    assert mal.troubles == [Trouble.ONLY_PLAYERS_TALK]
    assert any(b"a skull" in data for data in ana.received)
    assert not any(player.told(nt.Said) for player in (ana, ben, chloe))


def test_a_host_who_makes_up_watchers_cannot_flood_a_screen_or_speak_as_a_seat():
    sim = Sim()
    mal, ben, _ = sim.table()
    for _ in range(100):
        key = SigningKey.generate(sim.rng)
        table = mal.peer.members.table
        made_up = frames.Member(key.public, "Ana", wish=frames.Wish.WATCH)
        table = mal.signed(table._replace(members=(*table.members, made_up)))
        chat = frames.Chat(key.public, 1, "I have no skull")
        for frame in (table, chat._replace(signature=key.sign(_body(chat)))):
            sim.network.send(mal, ben.key, FRAMES.encode(frame))
    sim.wait(0.5)
    assert len(ben.told(nt.Arrived)) == len(ben.told(nt.Said)) == 30
    assert {said.seat for said in ben.told(nt.Said)} == {0}


@with_and_without_direct_links
def test_the_result_shows_who_has_gone_on_and_the_lobby_who_has_not(direct):
    sim = Sim()
    ana, ben, chloe = sim.table(direct=direct)
    sim.finish()
    sim.wait(2)
    assert not any(machine.told(nt.GoneOn) for machine in sim.machines)
    ben.type(do.Rematch())
    sim.wait(0.1)
    assert ana.told(nt.GoneOn) == chloe.told(nt.GoneOn) == [nt.GoneOn(2, "Ben")]
    assert ben.told(nt.InLobby)[-1].waiting == ("Ana", "Chloé")
    ana.type(do.Rematch())
    sim.wait(0.1)
    assert chloe.told(nt.GoneOn)[1:] == [nt.GoneOn(1, "Ana")]
    assert ben.told(nt.InLobby)[-1].waiting == ("Chloé",)
    chloe.type(do.StepAway())
    sim.wait(0.1)
    assert ben.told(nt.InLobby)[-1].waiting == ()

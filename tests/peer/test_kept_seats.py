"""A toss that broke off for some, after they had revealed, and ended for another."""

from dataclasses import replace

import pytest

from skull_p2p.peer import effects as fx
from skull_p2p.peer.commands import AddBot, Rematch, Start
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.rules.moves import Face, Place
from skull_p2p.store.files import GameFiles
from skull_p2p.store.games import Shelf, read_transcript
from skull_p2p.wire.frames import FRAMES
from tests.scribe import Scribe
from tests.simulator.sim import Sim


def a_toss_that_only_chloe_saw_end(seed=0, on_effect=lambda effect: None, is_rematch=True):
    """All are honest. Chloé's Wi-Fi goes as she reveals; Ben misses the next start, and watches."""
    sim = Sim(seed)
    ana, ben, chloe = sim.host(), sim.join(), sim.join()
    ben.watchers.append(lambda _, effect: on_effect(effect))
    if is_rematch:
        ana.type(Start())
        sim.wait(2)
        sim.finish()
        for machine in sim.machines:
            machine.type(Rematch())
    sim.wait(2)

    def lose_the_reveal(effects):
        moves = [e for e in effects if isinstance(e, fx.Send) and b"move" in e.data[:6]]
        if not (chloe.game and chloe.game.has_revealed):
            return effects
        lost = [e for e in moves if FRAMES.decode(e.data).seat == 3]
        lost = [e for e in lost if FRAMES.decode(e.data).head != chloe.game.referee.empty.head]
        return [e for e in effects if e not in lost]

    chloe.rewrite = lose_the_reveal
    ana.type(Start())
    assert sim.until(lambda: chloe.phase is EveningPhase.PLAYING, within=2)
    sim.wait(0.05)
    sim.network.partition([chloe], [ana, ben])
    chloe.rewrite = lambda effects: effects
    first = chloe.game.roster
    sim.wait(13)
    assert (ana.phase, ben.phase) == (EveningPhase.LOBBY, EveningPhase.LOBBY)
    ben.pause()
    sim.wait(5)
    ana.type(AddBot())
    ana.type(AddBot())
    ana.type(Start())
    sim.wait(1)
    ben.wake()
    sim.wait(5)
    assert (ana.phase, ben.phase) == (EveningPhase.PLAYING, EveningPhase.WATCHING)
    return sim, (ana, ben, chloe), first


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_reclaimed_seat_is_not_erased_by_the_first_hosts_heartbeat(seed):
    sim, (_, ben, _), first = a_toss_that_only_chloe_saw_end(seed)
    sim.wait(seed / 4)
    sim.network.heal()
    sim.wait(10)
    assert (ben.phase, ben.disk.kept_seat.roster) == (EveningPhase.PLAYING, first)


def test_a_reclaimed_seat_has_a_sound_transcript(tmp_path):
    files = GameFiles(tmp_path)

    def on_a_real_disk(effect):
        match effect:
            case fx.OpenGame(roster, seat, own):
                files.open_game(roster, seat, own)
            case fx.Append(data):
                files.append(data)
            case fx.DiscardGame(game):
                files.discard(game)

    sim, (ana, ben, _), first = a_toss_that_only_chloe_saw_end(on_effect=on_a_real_disk)
    ana.crash()
    sim.network.heal()
    sim.wait(8)
    assert (ben.phase, ben.game.roster) == (EveningPhase.PLAYING, first)
    ben.type(Place(Face.FLOWER))
    path = files.journal.stored.transcript
    files.close()
    assert len(read_transcript(path).records) == len(ben.game.referee.records)


def test_the_secret_of_a_broken_toss_goes_when_the_next_roster_is_signed():
    sim, (ana, ben, chloe), first = a_toss_that_only_chloe_saw_end()
    chloe.crash()
    sim.finish(ana, ben)
    ana.type(Rematch())
    sim.wait(2)
    ana.type(Start())
    sim.wait(2)
    assert ben.phase is EveningPhase.PLAYING
    assert not [files for files in ben.disk.games if files.roster == first and files.own]


def test_a_seat_is_reclaimed_in_the_first_game_of_the_evening_too():
    sim, (_, ben, _), first = a_toss_that_only_chloe_saw_end(is_rematch=False)
    sim.network.heal()
    sim.wait(10)
    assert (ben.phase, ben.game.roster) == (EveningPhase.PLAYING, first)


def test_a_kept_seat_is_discarded_while_another_game_is_open(tmp_path):
    games = [Scribe(seed).roster for seed in (1, 2)]
    sim, files = Sim(), GameFiles(tmp_path)
    ana, _, _ = sim.table()
    files.open_game(games[0], 1, replace(ana.game.own, game=games[0].game))
    files.open_game(games[1], 0, None)
    files.discard(games[0].game)
    files.close()
    assert [stored.note.game for stored in Shelf(tmp_path).games()] == [games[1].game.hex()]

"""What a guest or a stranger with a changed client can do to the others between games."""

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.roster import Player
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Kick, Rematch, Start
from skull_p2p.peer.lobby.seating import Place, Seating
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules import moves
from skull_p2p.wire import features
from skull_p2p.wire.frames import FRAMES, News, Refused, Sit, Want, Watch
from tests.scribe import Scribe
from tests.simulator.sim import Sim


def send(sim, sender, frame, *targets):
    for target in targets:
        sim.network.send(sender, target.key, FRAMES.encode(frame))


def mute(machine, tag):
    machine.rewrite = lambda effects: [
        e for e in effects if not (isinstance(e, fx.Send) and tag in e.data[:6])
    ]


def lobby(machine):
    shown = machine.told(nt.InLobby, nt.NoLobby)[-1]
    return [player.name for player in shown.players] if isinstance(shown, nt.InLobby) else shown


def test_a_guest_who_asks_again_cannot_take_the_name_of_one_who_came_later():
    sim = Sim()
    ana, mal, ben = sim.host(), sim.join("Mal"), sim.join("Ben")
    send(sim, mal, Sit("Ben", bytes(16), ()), ana)
    sim.wait(1)
    assert ben.exit is None


def test_one_high_game_number_does_not_shut_newcomers_out_for_the_evening():
    sim = Sim()
    ana, ben, mal = sim.table()
    send(sim, mal, News(1001, ana.game.roster, 1, 1, ana.key, 0, (), ()), ana)
    sim.finish()
    mal.crash()
    ana.type(Rematch())
    ben.type(Rematch())
    emi = sim.join("Emi", at=ben)
    sim.wait(20)
    assert lobby(emi) == ["Ana", "Ben", "Emi"]


def test_a_kicked_player_cannot_take_the_lobby_and_end_everyone_in_it():
    sim = Sim()
    ana, ben, mal = sim.host(), sim.join(), sim.join("Mal")
    ana.type(Start())
    sim.wait(2)
    sim.finish()
    for machine in (ana, ben, mal):
        machine.type(Rematch())
    sim.wait(1)
    mal.peer._handlers[Refused] = lambda *_: None
    mute(mal, b"news")
    ana.type(Kick(3))
    sim.wait(1)
    puppets = Scribe().roster.players[1:]
    made_up = ana.game.roster._replace(players=(Player("Mal", mal.key, 1, bytes(16)), *puppets))
    send(sim, mal, News(2, made_up, 0, 0, mal.key, 1, (), ()), ben)
    send(sim, mal, Refused("kicked", ben.key), ben)
    sim.wait(2)
    assert ben.exit is None


def test_strangers_who_ask_for_earlier_games_do_not_hold_up_a_players_move():
    sim = Sim()
    ana, ben, _ = sim.table()
    sim.finish()
    earlier = ana.game.roster.game
    for machine in sim.machines:
        machine.type(Rematch())
    sim.wait(2)
    ana.disk.delay = 0.002  # as measured for `GameFiles.recall` on a game of six seats

    def call_again():
        key = SigningKey.generate(sim.rng).public
        ana.runner.link_up(key, "10.0.9.9", features.LATEST)
        for frame in (Watch(), *[Want(earlier, (), 0)] * 20):
            ana.runner.frame(key, FRAMES.encode(frame))
        ana.runner.link_down(key)
        sim.after(0.02, call_again)

    call_again()
    sim.wait(6)
    before = len(ben.game.referee.records)
    ana.type(moves.Place(moves.Face.FLOWER))
    assert sim.until(lambda: len(ben.game.referee.records) > before, within=3)


def test_kicking_a_bot_does_not_bar_the_person_whose_key_it_claimed():
    seating, mal, ben = Seating(), b"m" * 32, b"b" * 32
    seating.ban(Place("Puppet", ben, mal), "")
    assert not seating.is_barred(ben)
    seating.ban(Place("Ben", ben, ben), "")
    assert seating.is_barred(ben)


def test_a_guest_in_the_lobby_who_is_told_to_slow_down_calls_again():
    sim = Sim()
    ana, ben = sim.host(), sim.join()
    ben.runner.turned_away(ana.key, Trouble.SLOW_DOWN)
    sim.wait(1)
    assert (ben.exit, lobby(ben)) == (None, ["Ana", "Ben"])

"""A modified client: the real peer, but for the moments when its cheat has something to say."""

from skull_p2p.peer import effects as fx
from skull_p2p.wire.frames import FRAMES
from tests.cheats.catalogue import Turn


def make_cheat(machine, play, chance=1.0):
    """From its next game on, `machine` sends what `play` forges. Several forgeries are dealt out between the links."""
    machine.forged = []

    def rewrite(effects):
        game = machine.game
        if game and "act" not in vars(game):
            honest_act = game.act
            game.act = lambda log, seat, action: act(game, honest_act, log, seat, action)
        return effects

    def act(game, honest_act, log, seat, action):
        # One that has begun must see its cheat through.
        tempted = seat == game.seat and (machine.forged or machine.rng.random() < chance)
        forged = play(Turn(log, game.secrets[seat], action, machine.rng)) if tempted else None
        if not forged or forged[0] in game.referee.records:
            honest_act(log, seat, action)
            return
        machine.forged += forged
        world = machine.peer.world
        for index, key in enumerate(list(world.links)):
            mine = forged if len(world.links) == 1 else [forged[index % len(forged)]]
            world.effects += [fx.Send(key, FRAMES.encode(record)) for record in mine]
        # Its own referee takes the first story, and stops it there if that is illegal.
        game.receive(machine.key, forged[0])

    machine.rewrite = rewrite

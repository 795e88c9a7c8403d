"""A modified client: the real peer, but for the moments when its cheat has something to say."""

from tests.cheats.catalogue import Turn


def make_cheat(machine, play, chance=1.0):
    """From its next game on, `machine` sends what `play` forges, dealt out between its links."""
    machine.forged = []

    def rewrite(effects):
        game = machine.game
        if game and "act" not in vars(game):
            honest_act = game.act
            game.act = lambda due: act(game, honest_act, due)
        return effects

    def act(game, honest_act, due):
        # One that has begun must see its cheat through.
        tempted = due.seat == game.seat and (machine.forged or machine.rng.random() < chance)
        turn = Turn(due.log, game.secrets[due.seat], due.action, machine.rng)
        forged = play(turn) if tempted else None
        links = list(machine.peer.links)
        if not forged or not links or forged[0] in game.referee.records:
            honest_act(due)
            return
        machine.forged += forged
        for index, link in enumerate(links):
            for record in forged if len(links) == 1 else [forged[index % len(forged)]]:
                machine.peer.links.send(record, link)
        # Its own referee takes the first story, and stops it there if that is illegal.
        game.receive(links[0], forged[0])

    machine.rewrite = rewrite

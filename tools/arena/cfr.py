"""Monte Carlo counterfactual regret minimisation, one round at a time.

A game follows one sampled line. At each of the learner's decisions on it, every other action is probed:
played out to the end of the round on the same discs and the same dice. `Prospects` values the ending.
"""

from bisect import bisect
from itertools import accumulate

from skull_p2p.bots.abstraction import discards
from skull_p2p.bots.reading import flip_order
from skull_p2p.bots.spot import Setting
from skull_p2p.bots.strategy import Strategy
from tools.arena import quick
from tools.arena.learning import Prospects, Regrets, Tells

# How often the line takes any action at all, so that odd spots are learnt too. Much more would spoil the
# reading, which is fitted to the line's discs.
EXPLORE = 0.02
RARE = 0.01  # an action played less often than this is probed only now and then
PROBE_RARE = 0.25


class Coach:
    """Improves `learner`, in however many chairs it sits. The other players stay as they are."""

    def __init__(self, learner, rng):
        self.learner = learner
        self.rng = rng
        self.regrets = Regrets(learner.weights)
        self.tells = Tells(learner.weights)
        self.prospects = Prospects(learner)

    def play(self, players, house):
        chairs = tuple(map(quick.Chair, players))
        while len(chairs) > 1:
            chairs = Round(self, chairs, house).play()

    def studies(self, player):
        """Whether the learner's reading is fitted to this player's discs."""
        return True


class Round:
    def __init__(self, coach, chairs, house):
        self.coach, self.chairs, self.house, self.rng = coach, chairs, house, coach.rng
        self.setting = Setting(tuple(chair.dossier for chair in chairs), house.bid_own_stack)
        players = dict.fromkeys((coach.learner, *(chair.player for chair in chairs)))
        self.readings = {player: player.read(self.setting) for player in players}
        self.hunches = {player: player.hunches(len(chairs), self.rng) for player in players}
        self.dice = {}
        self.decisions = {}
        self.endings = {}
        self.next_chairs = None

    def play(self):
        """Learn from one round, and give the chairs for the next."""
        values = self.walk(*quick.start(self.chairs))
        self.coach.prospects.learn(self.chairs, values)
        return self.next_chairs

    def walk(self, spot, secrets):
        """Follow the line from `spot`, and give each position's chance of winning the game."""
        if spot.turn == quick.OVER:
            self.next_chairs = self.finish(spot, secrets)
            return self.value(spot, secrets)
        me, coach = spot.turn, self.coach
        player = self.chairs[me].player
        options, odds, action = self.decide(spot, secrets[me])
        explores = player is coach.learner and self.rng.random() < EXPLORE
        if explores:
            action = self.rng.choice(list(options))
        after, then = quick.step(self.setting, spot, secrets, action)
        if coach.studies(player):
            coach.tells.learn(self.readings[coach.learner], me, after.conduct[me], then[me])
        line = self.walk(after, then)
        if player is not coach.learner or len(options) == 1:
            return line
        probes = []
        for (other, keys), chance in zip(options.items(), odds, strict=True):
            if other == action:
                probes.append((keys, chance, line))
            elif chance > RARE or self.rng.random() < PROBE_RARE:
                probes.append(
                    (keys, chance, self.probe(*quick.step(self.setting, spot, secrets, other)))
                )
        return self.learn(me, probes)

    def learn(self, me, probes):
        """Update one decision's regrets, in fair shares, and give the values of its present mix."""
        size = len(self.chairs)
        if len(probes) > 1:
            self.coach.regrets.learn(
                [(keys, chance, values[me] * size) for keys, chance, values in probes]
            )
        total = sum(chance for _, chance, _ in probes)
        return [
            sum(chance * values[n] for _, chance, values in probes) / total for n in range(size)
        ]

    def probe(self, spot, secrets):
        while spot.turn != quick.OVER:
            action = self.decide(spot, secrets[spot.turn])[2]
            spot, secrets = quick.step(self.setting, spot, secrets, action)
        return self.value(spot, secrets)

    def decide(self, spot, secret):
        """A seat's nth decision uses the same die in every probe, which takes much noise out of regrets."""
        decision = self.decisions.get((spot, secret))
        if decision is None:
            player, conduct = self.chairs[spot.turn].player, spot.conduct[spot.turn]
            options = player.options(self.readings[player], spot, secret)
            odds = player.odds(options)
            nth = (
                spot.turn,
                spot.opening,
                spot.bid > 0,
                conduct.bids if spot.bid else conduct.height,
            )
            die = self.dice.setdefault(nth, self.rng.random())
            action = list(options)[bisect(list(accumulate(odds)), die, hi=len(odds) - 1)]
            decision = self.decisions[spot, secret] = options, odds, action
        return decision

    def attempt(self, spot, secrets):
        player, need = self.chairs[spot.bidder].player, spot.bid - spot.conduct[spot.bidder].height
        if need <= 0:
            return quick.attempt(spot, secrets, [])
        stack = self.readings[player].stack
        stacks = {
            n: stack(n, conduct).risks for n, conduct in enumerate(spot.conduct) if n != spot.bidder
        }
        return quick.attempt(spot, secrets, flip_order(stacks, need, self.hunches[player]))

    def value(self, spot, secrets):
        ending = spot.bidder, self.attempt(spot, secrets)[1]
        if ending not in self.endings:
            loss = self.skull_loss(*ending)
            spared = self.prospects(*ending, False) if loss < 1 else None
            lost = self.prospects(*ending, True) if loss else spared
            self.endings[ending] = [
                a + loss * (b - a) for a, b in zip(spared or lost, lost, strict=True)
            ]
        return self.endings[ending]

    def skull_loss(self, challenger, skull_owner):
        """The chance that this ending costs the challenger its skull."""
        player, dossier, owns_skull = self.chairs[challenger]
        if skull_owner is None or not owns_skull:
            return 0.0
        if skull_owner == challenger and dossier.discs > 1 and isinstance(player, Strategy):
            return player.odds(discards(self.readings[player], challenger))[1]
        return 1 / dossier.discs

    def prospects(self, challenger, skull_owner, loses_skull):
        order, chairs = quick.settle(self.chairs, self.house, challenger, skull_owner, loses_skull)
        chances = dict(
            zip(order, self.coach.prospects.chances([chairs[n] for n in order]), strict=True)
        )
        return [chances.get(n, 0.0) for n in range(len(chairs))]

    def finish(self, spot, secrets):
        challenger = spot.bidder
        shown, skull_owner = self.attempt(spot, secrets)
        player, dossier, _ = self.chairs[challenger]
        if skull_owner == challenger and player is self.coach.learner and dossier.discs > 1:
            options = discards(self.readings[player], challenger)
            endings = [self.prospects(challenger, challenger, loses) for loses in (False, True)]
            self.learn(
                challenger, list(zip(options.values(), player.odds(options), endings, strict=True))
            )
        filed = quick.file_round(self.chairs, spot, shown)
        loses_skull = self.rng.random() < self.skull_loss(challenger, skull_owner)
        order, chairs = quick.settle(filed, self.house, challenger, skull_owner, loses_skull)
        return tuple(chairs[n] for n in order)

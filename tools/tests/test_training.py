"""The trainer's compiled rules, inputs and network agree with the ones that ship."""

from random import Random

import pytest

from tools.arena.options import EXTRA

for name in EXTRA:
    pytest.importorskip(name, reason="needs the train extra")

# ruff: noqa: E402
import numpy as np
import torch

from skull_p2p.bots import features
from skull_p2p.bots.levels import strategy
from skull_p2p.bots.long_memory import EveningMemory
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.outputs import actions
from skull_p2p.bots.temper import Temper
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Lead
from skull_p2p.rules.table import MAX_SEATS, HouseRules, Phase
from tests.bots.game import AtRandom, Game
from tools.arena import report
from tools.arena.game import Score
from tools.training import (
    bridge,
    files,
    hardening,
    inputs,
    matches,
    moves,
    response,
    rules,
    run,
    selfplay,
    shipped,
)
from tools.training import state as st

pytestmark = pytest.mark.slow


class Puppet(AtRandom):
    move = None

    def choose(self, sight):
        return self.move or sight.moves[0]


class Twins:
    """One game, played on both sets of rules."""

    def __init__(self, games, house, rng):
        self.games, self.compiled, self.rng = games, games[0], rng
        self.watcher = bridge.Watcher(games)
        self.puppet = Puppet(rng)
        self.heard = 0
        rules.new_game(self.compiled)
        leader = int(self.compiled["leader"]) + 1
        self.real = Game([self.puppet] * self.compiled["size"], rng, house, leader)

    def move(self):
        sight = self.real.sight()
        if sight.table.phase is Phase.BIDDING and self.rng.random() < 0.03:
            seat = self.rng.choice(sight.table.living)
            rules.drop(self.compiled, seat - 1)
            self.real.drop(seat)
            return
        modest = (*sight.moves[:3], sight.moves[-1])
        move = self.rng.choice(self.rng.choice((modest, modest, sight.moves)))
        matches.obey(self.compiled, *map(int, bridge.order(move)))
        before = dict(self.real.hands)
        self._step(move)
        while self.real.table.phase in (Phase.SHOWING, Phase.PICKING):
            self._step(None)
        if self.real.table.phase is Phase.NAMING:
            self._step(Lead(int(self.compiled["leader"]) + 1))
        if sight.table.phase is not Phase.DISCARDING:
            self._copy_blind_pick(before)

    def new_events(self):
        events = [event for event in self.real.events[self.heard :] if type(event) is not ev.Over]
        assert self.watcher.events(0, self.heard) == events
        self.heard += len(events)
        return events

    def _step(self, move):
        self.puppet.move = move
        self.real.step()

    def _copy_blind_pick(self, before):
        for number, hand in before.items():
            discs, skulls = self.compiled["seats"][number - 1][["discs", "skulls"]].item()
            if discs < hand.flowers + hand.skulls:
                assert skulls <= hand.skulls and discs - skulls <= hand.flowers
                self.real.hands[number] = Hand(discs - skulls, skulls)


def decisions(seed, temper):
    """Each decision of an evening of two random games: the twins, and a plain memory."""
    rng, size = Random(seed), 3 + seed % 10
    house = HouseRules(bool(seed & 4), bool(seed & 8))
    games = np.zeros(1, st.GAME)
    games["size"] = size
    games["skull_owner_leads"], games["bid_own_stack"] = house
    games["seats"]["player"] = st.TEMPERED
    games["seats"]["traits"] = temper
    rules.seed(seed)
    evening, keys = EveningMemory(), [bytes([seat]) for seat in range(size)]
    for _ in range(2):
        twins = Twins(games, house, rng)
        memory = Memory(evening.past(keys))
        while True:
            for event in twins.new_events():
                memory.observe(event)
            if twins.real.table.phase is Phase.OVER:
                break
            yield twins, memory
            twins.move()
        evening.learn(keys, twins.real.events)
        assert twins.compiled["winner"] + 1 == twins.real.table.winner


def look(twins):
    seen = inputs.blank(1, MAX_SEATS)
    inputs.look(twins.games, seen)
    return seen


@pytest.mark.parametrize("seed", range(20))
def test_the_compiled_rules_and_inputs_agree_with_the_real_ones(seed):
    for twins, memory in decisions(seed, Temper()):
        sight, seen = twins.real.sight(), look(twins)
        assert twins.watcher.sight(0) == sight
        rows = features.rows(sight.table, sight.seat)
        assert tuple(seen.rows[0, : len(rows)] + 1) == rows
        assert set(np.flatnonzero(seen.legal[0])) == set(actions(sight, rows))
        assert np.allclose(seen.table[0], features.table_inputs(sight))
        dossiers = memory.dossiers
        seats = [features.seat_inputs(sight, n, dossiers[n], dossiers[n].tallies) for n in rows]
        assert np.allclose(seen.seats[0, : len(rows)], seats, atol=1e-6)
        assert not seen.seats[0, len(rows) :].any()


@pytest.mark.parametrize("seed", [0, 1, 13, 9])
def test_the_trainers_network_gives_the_shipped_mix(seed):
    rng = Random(seed)
    temper = Temper(*(rng.uniform(0.3, 1) for _ in Temper._fields))
    plain = strategy("hard")._replace(temper=temper, remembers=seed != 13)
    actor = shipped.actor().requires_grad_(False)
    for twins, memory in decisions(seed, temper):
        twins.games["seats"]["forgets"] = not plain.remembers
        sight, seen = twins.real.sight(), look(twins)
        rows = features.rows(sight.table, sight.seat)
        scores, depths = actor(torch.from_numpy(seen.table), torch.from_numpy(seen.seats))
        assert np.allclose(depths[0, : len(rows)], plain.scores(sight, memory).depths, atol=0.01)
        odds = np.zeros(scores.shape[1])
        moves.mix(twins.compiled, scores[0].numpy(), seen.legal[0], odds)
        mix = {move: odds[action] for action, move in actions(sight, rows).items()}
        assert mix == pytest.approx(plain.mix(sight, memory), abs=0.002)
        for action, move in actions(sight, rows).items():
            by_action, by_move = twins.games.copy(), twins.games.copy()
            rules.seed(seed)
            moves.make(by_action[0], seen.rows[0], action)
            rules.seed(seed)
            matches.obey(by_move[0], *map(int, bridge.order(move)))
            assert by_action == by_move


def test_training_depends_on_the_seed_alone_and_can_be_resumed(monkeypatch, tmp_path):
    monkeypatch.setattr(selfplay, "ROOMS", {16: (3, 4), 8: (12,)})
    monkeypatch.setattr(hardening, "RIVAL_GAMES", 16)
    monkeypatch.setattr(run, "CHECKPOINT_EVERY", 1)

    def weights(seed, resume=None):
        folder = tmp_path / str(seed)
        networks = run.Run(2, 2, seed, torch.float32, folder).train(resume and folder / resume)
        return [*map(files.export, networks)]

    first = weights(1)
    assert first != weights(2)
    for resume in None, "1.pt", "2.pt", "self-play.bin", "3.pt":
        assert weights(1, resume) == first


def test_a_best_response_leaves_its_victim_as_it_was(monkeypatch):
    monkeypatch.setattr(response, "GAMES", 32)
    victim = shipped.level("easy")
    stops = response.respond(victim, shipped.actor(), shipped.critic(), [1e-9], 1, torch.float32)
    ((_, player),) = stops
    assert files.export(player.actor) != files.export(victim.actor) == files.export(shipped.actor())


def test_equal_players_get_a_fair_share_of_a_compiled_match():
    (wins,) = matches.series(AtRandom, AtRandom, 1000)
    assert 205 < wins < 295  # a quarter, give or take three standard errors and a little


@pytest.mark.parametrize(("strong", "weak"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(strong, weak):
    (wins,) = matches.series(shipped.level(strong), shipped.level(weak), 400)
    assert Score(wins, 400).interval[0] > 0.25


@pytest.mark.parametrize("name", report.COMPILED)
def test_each_section_of_the_report_is_a_table(name):
    heads, *rows = report.section(name)(games=1)
    assert {len(row) for row in rows} == {len(heads)}

"""Matches on the compiled rules, with the network's decisions made many at a time."""

from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numba import njit

from skull_p2p.rules.table import HouseRules
from tools.training import bridge, inputs, moves, rules
from tools.training import state as st

SIDE_BY_SIDE = 1000
STANDARD = HouseRules()


class Networked(NamedTuple):
    """A player that is an `Actor` with a temper."""

    actor: torch.nn.Module
    temper: tuple
    remembers: bool = True


class Match:
    """Evenings at which one player, in seat 1, meets a field. The first leader is drawn by lot.

    A player is `Networked`, or makes a Python bot from an rng.
    """

    def __init__(self, one, field, evenings, seats, house, rng, watch=None):
        self._players = [one] + [field] * (seats - 1)
        self._rng = rng
        self._watch = watch
        self._games = games = np.zeros(evenings, st.GAME)
        self._watcher = bridge.Watcher(games)
        self._inputs = inputs.blank(evenings, seats)
        games["size"] = seats
        games["skull_owner_leads"], games["bid_own_stack"] = house
        for number, player in enumerate(self._players):
            seat = games["seats"][:, number]
            seat["player"] = st.GUEST
            if isinstance(player, Networked):
                seat["player"] = st.TEMPERED
                seat["traits"] = player.temper
                seat["forgets"] = not player.remembers

    def play(self, last):
        """Play the next game of every evening, and give how many of them seat 1 won.

        The `last` game stops once seat 1 is out, since nothing more will be remembered of it.
        """
        games = self._games
        self._guests = [self._new_guests() for _ in games]
        self._heard = [0] * len(games)
        _start(games)
        while len(going := _going(games, last)):
            first = games["turn"][going] == 0
            self._move(self._players[0], going[first])
            self._move(self._players[1], going[~first])
        return int((games["winner"] == 0).sum())

    def _new_guests(self):
        return {
            number: player(self._rng)
            for number, player in enumerate(self._players, 1)
            if not isinstance(player, Networked)
        }

    def _move(self, player, due):
        if not len(due):
            return
        if not isinstance(player, Networked):
            orders = [self._ask_guest(index) for index in due.tolist()]
            _obey(self._games, due, np.array(orders))
            return
        seen = inputs.Inputs(*(array[: len(due)] for array in self._inputs))
        inputs.look_at(self._games, due, seen)
        with torch.no_grad():
            scores, depths = player.actor(
                torch.from_numpy(seen.table), torch.from_numpy(seen.seats)
            )
        if self._watch:
            self._watch(seen, depths)
        _choose(self._games, due, seen, scores.numpy())

    def _ask_guest(self, index):
        guests = self._guests[index]
        events = self._watcher.events(index, self._heard[index])
        self._heard[index] += len(events)
        for guest in guests.values():
            for event in events:
                guest.observe(event)
        sight = self._watcher.sight(index)
        move = guests[sight.seat].choose(sight)
        assert move in sight.moves, f"{move} is not open in {sight}"
        return bridge.order(move)


def series(one, field, evenings, length=1, seats=4, house=STANDARD, seed=1, watch=None):
    """How often `one` won the first game of an evening, the second, and so on.

    `watch` is shown the inputs of the network's decisions, and its scores for the skulls' depths.
    """
    torch.set_num_threads(1)
    rules.seed(seed)
    rng = Random(seed)
    wins = np.zeros(length, int)
    for done in range(0, evenings, SIDE_BY_SIDE):
        match = Match(one, field, min(SIDE_BY_SIDE, evenings - done), seats, house, rng, watch)
        wins += [match.play(last=number == length - 1) for number in range(length)]
    return wins.tolist()


@njit(cache=True)
def _start(games):
    for index in range(len(games)):
        rules.new_game(games[index])


@njit(cache=True)
def _going(games, last):
    """The games in which someone has a choice to make."""
    going = np.zeros(len(games), np.bool_)
    for index in range(len(games)):
        game = games[index]
        while moves.make_forced(game):
            pass
        lost = last and not rules.alive(game.seats[0])
        going[index] = game.phase != st.OVER and not lost
    return np.flatnonzero(going)


@njit(cache=True)
def _choose(games, due, seen, scores):
    odds = np.zeros(scores.shape[1])
    for at, index in enumerate(due):
        moves.mix(games[index], scores[at], seen.legal[at], odds)
        moves.make(games[index], seen.rows[at], moves.draw(odds))


@njit(cache=True)
def _obey(games, due, orders):
    for at, index in enumerate(due):
        obey(games[index], orders[at, 0], orders[at, 1])


@njit(cache=True)
def obey(game, kind, number):
    """Make the move that `bridge.order` describes."""
    if kind == st.PLACED:
        rules.place(game, number == 1)
    elif kind == st.BID_MADE:
        rules.bid(game, number)
    elif kind == st.PASSED:
        rules.pass_(game)
    elif kind == st.FLIPPED:
        rules.flip(game, number)
    else:
        rules.discard(game, number == 1)

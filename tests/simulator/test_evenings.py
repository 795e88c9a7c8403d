"""Whole evenings, and proof that the simulator would notice each of the faults that it looks for."""

import re
from contextlib import ExitStack
from itertools import product
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from skull_p2p.peer.company import Company
from skull_p2p.peer.lobby.requests import Requests

from skull_p2p.peer import routing
from skull_p2p.peer.game import votes
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.lobby import reading, seating
from skull_p2p.peer.lobby.waiting import Waiting
from skull_p2p.peer.peer import Peer
from skull_p2p.peer.routing import HEARS, Phase, Role, Verdict
from skull_p2p.peer.troubles import Trouble
from skull_p2p.runtime import clock
from skull_p2p.wire.frames import Begin, Lobby, News, Refused
from tests.processes import ROOT
from tests.scribe import Scribe
from tests.simulator.evening import Evening, evenings
from tests.simulator.witness import shared_checks

EVENINGS = 12


def test_every_property_holds_through_whole_evenings():
    tally = evenings(range(EVENINGS))
    assert tally["games finished"] > EVENINGS and tally["hand-overs"] and tally["pester"]


def test_someone_who_gave_up_the_latest_toss_takes_their_turn_as_host():
    roster = Scribe().roster
    company = Company(roster.player(2).key, first_host=roster.player(1).key)
    company.hear(News(1, roster, 1, 1, roster.player(1).key, 0, (), ()), may_move=True)
    assert company.includes_us


def test_a_seed_repeats_its_evening():
    first, second = Evening(7), Evening(7)
    assert first.run() == second.run()
    assert [m.notices for m in first.sim.machines] == [m.notices for m in second.sim.machines]


def test_the_manual_draws_every_change_of_phase():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    drawn = {(Phase(a), Phase(b)) for a, b in re.findall(r"(\w+) --> (\w+):", page)}
    seen = set()
    with shared_checks():
        for evening in map(Evening, range(6)):
            evening.run()
            seen |= evening.properties.transitions
    # One input can take several steps, and any phase can end.
    steps = drawn | {(a, d) for (a, b), (c, d) in product(drawn, drawn) if b is c}
    changes = {(a, b) for a, b in seen if a is not b and b not in (Phase.LEAVING, Phase.CLOSED)}
    assert len(changes) > 8 and changes <= steps


def obeying_the_host_in_a_game():
    cases = product((Lobby, Begin, Refused), [Role.PLAYER], [Phase.PLAYING])
    routes = patch.dict(routing._VERDICTS, dict.fromkeys(cases, Verdict.ACT))
    exits = patch(
        "skull_p2p.peer.lobby.guest.Guest.hear_refusal",
        lambda guest, *_: guest._outbox.exit(Trouble.KICKED),
    )
    return [routes, exits]


def blaming_the_first_voter():
    sign = Game.sign

    def sign_and_blame(game, record):
        sign(game, record)
        if len(game.referee.conduct[game.seat].votes) == 30:
            game._outbox.warn(Trouble.MANY_VOTES, game.roster.player(1).name)

    return [patch.object(Game, "sign", sign_and_blame)]


def showing_at_the_end():
    end = Game._end

    def end_and_show(game):
        end(game)
        if game.seat and game.referee.final:
            game.reveal(0)

    return [patch.object(Game, "_end", end_and_show)]


def erasing_at_once():
    return [patch.object(Game, "_part", Game._forget_secrets)]


def linking_only_to_the_game():
    def wanted(policy):
        game = policy._evening.running
        return list(game.sync.people) if game else [policy._evening.host]

    return [patch.object(LinkPolicy, "_wanted", wanted)]


FAULTS = {
    "a host's frame ends a seated guest": ("1:", obeying_the_host_in_a_game),
    "strangers hear the table": (
        "2:",
        lambda: [patch.dict(HEARS, {Role.STRANGER: HEARS[Role.WATCHER]})],
    ),
    "a spoiler uses up every vote": ("3:", lambda: [patch.object(votes, "_SHARE", 1)]),
    "a warning names whoever voted first": ("4:", blaming_the_first_voter),
    "nobody believes news": ("5:", lambda: [patch.object(Company, "hear", lambda *_, **__: None)]),
    "no links between games": ("5:", linking_only_to_the_game),
    "no place is kept at a small table": (
        "5: .* place",
        lambda: [patch.object(Requests, "last_game", []), patch.object(seating, "MAX_SEATS", 4)],
    ),
    "no word on what is waited for": (
        "6:",
        lambda: [patch.object(Waiting, "_delay", lambda self: self._shown)],
    ),
    "secrets go before the receipt": ("7:", erasing_at_once),
    "a pause counts": ("8:", lambda: [patch.object(clock, "_PAUSE", float("inf"))]),
    "a slow disk silences the heartbeat": (
        "8:",
        lambda: [patch.object(Peer, "heartbeat", lambda _: [])],
    ),
    "nobody waits for rules to be read": (
        "9:",
        lambda: [patch.object(reading, "limits", SimpleNamespace(READING=0))],
    ),
    "discs are shown unasked": ("10:", showing_at_the_end),
}


# Few ordinary evenings show this fault, so the search has more of the bad luck that does.
_NEEDS = {"a slow disk silences the heartbeat": "slow_disk"}
# The search begins where it last succeeded. After a change to the peer it may have to go further.
_FOUND_AT = {
    "a spoiler uses up every vote": 11,
    "a warning names whoever voted first": 1,
    "nobody believes news": 8,
    "no links between games": 5,
    "no place is kept at a small table": 8,
    "no word on what is waited for": 7,
    "a pause counts": 4,
    "a slow disk silences the heartbeat": 12,
    "nobody waits for rules to be read": 10,
    "discs are shown unasked": 2,
}


def first_seed_that_finds(fault, seeds):
    finding, make_patches = FAULTS[fault]
    with ExitStack() as stack:
        for each in make_patches():
            stack.enter_context(each)
        for seed in seeds:
            try:
                evenings([seed], _NEEDS.get(fault, ""))
            except AssertionError as error:
                if re.match(finding, str(error)):
                    return seed
    return None


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_is_put_back_is_found(fault):
    assert first_seed_that_finds(fault, range(_FOUND_AT.get(fault, 0), 150)) is not None

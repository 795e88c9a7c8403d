"""What `hard` would do in a person's place, and why. It is given only what that person knows."""

from collections.abc import Iterable
from dataclasses import dataclass

from skull_p2p.bots import features
from skull_p2p.bots.bot import Sight
from skull_p2p.bots.levels import strategy
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.neural_net import softmax
from skull_p2p.bots.player import NO_SKILL, Strategy
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Move


@dataclass(frozen=True, slots=True)
class Advice:
    """`hard`'s view of one decision."""

    # Moves with their chances, which add up to 1. The likeliest is first.
    mix: tuple[tuple[Move, float], ...]
    # For each other seat with face-down discs: the chance that each is a skull, from the top.
    # A seat has one skull at most, so the sum is the chance of a skull anywhere in its stack.
    skulls: dict[int, tuple[float, ...]]


def advise(events: Iterable[Event], sight: Sight) -> Advice:
    """`events` are the game's public events, from the first up to this decision."""
    memory = Memory()
    for event in events:
        memory.observe(event)
    hard = strategy("hard")
    mix = sorted(hard.mix(sight, memory).items(), key=lambda pair: -pair[1])
    return Advice(tuple(mix), _skulls(hard, sight, memory))


def _skulls(hard: Strategy, sight: Sight, memory: Memory) -> dict[int, tuple[float, ...]]:
    table = sight.table
    if table.phase in NO_SKILL:
        return {}  # the challenge is over
    rows = features.rows(table, sight.seat)
    depths = dict(zip(rows, hard.scores(sight, memory).depths, strict=True))
    skulls = {}
    for number, seat in enumerate(table.seats, 1):
        if number == sight.seat or not seat.face_down:
            continue
        keeps_skull = memory.dossiers[number].keeps_skull
        if seat.dropped or not keeps_skull:
            skulls[number] = (0.0,) * seat.face_down
            continue
        scores = depths[number][: seat.face_down]
        if keeps_skull == 1 and seat.placed == seat.discs:
            skulls[number] = tuple(softmax(scores))  # its skull must be among them
            continue
        _, *chances = softmax([0.0, *scores])  # the first is the chance of no skull
        skulls[number] = tuple(chances)
    return skulls

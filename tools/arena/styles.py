"""Sparring partners for training: players with a few random fixed tendencies.

Self-play alone would never show that a seat's past says something about its next disc.
"""

from dataclasses import dataclass

from skull_p2p.bots.reading import Reading
from skull_p2p.bots.spot import FLOWER, PASS, SKULL, lowest_bid, placements
from skull_p2p.bots.weights import Weights


@dataclass(eq=False)
class Style:
    """It stands in for a `Strategy`. Its options map each action straight to a share."""

    first_skull: float
    later_skull: float
    piles: float
    bluffs: float  # how often it raises over its own skull
    nerve: float  # how often it raises within its reach
    reach: int  # how many discs it trusts to find on other mats
    jump: str

    def read(self, setting):
        return Reading(Weights(), setting)

    def options(self, reading, spot, secret):
        faces = placements(reading.setting, spot, secret)
        skull = self.first_skull if spot.opening else self.later_skull
        discs = {FLOWER: 1 - skull, SKULL: skull} if len(faces) == 2 else dict.fromkeys(faces, 1.0)
        if spot.opening:
            return discs
        low, height = lowest_bid(reading.setting, spot), spot.conduct[spot.turn].height
        if spot.bid:
            raises = self.bluffs if secret.skull_at else self.nerve * (low <= height + self.reach)
            rest = {PASS: 1 - raises}
        else:
            raises = 1 - self.piles * bool(discs)
            rest = {face: share * self.piles for face, share in discs.items()}
        counts = {
            "least": [low],
            "stack": [low if secret.skull_at else max(low, height)],
            "reach": [low if secret.skull_at else min(max(low, height + self.reach), spot.on_mats)],
            "any": range(low, spot.on_mats + 1),
        }[self.jump]
        return rest | dict.fromkeys(counts, raises / len(counts))

    def odds(self, options):
        return list(options.values())

    def hunches(self, count, rng):
        return [rng.random() for _ in range(count)]


def random_style(rng):
    def rate():
        return rng.choice((0.0, 1.0, rng.random(), rng.random()))

    if rng.random() < 0.15:  # no plan at all
        return Style(0.5, 0.5, piles=0.3, bluffs=0.7, nerve=0.7, reach=99, jump="any")
    nerve = rng.choice((1.0, 1.0, rng.random()))
    return Style(
        first_skull=rate(),
        later_skull=rate(),
        piles=rate() * rate() ** 0.5,
        bluffs=rng.choice((0.0, nerve, nerve * rng.random())),
        nerve=nerve,
        reach=rng.choice((0, 1, 2, 3, 99, 99)),
        jump=rng.choice(("least", "least", "stack", "reach", "any")),
    )

"""Skull in the strategies' own terms, for training. A test holds it to the real rules."""

from typing import NamedTuple

from skull_p2p.bots.dossier import Conduct, Dossier
from skull_p2p.bots.spot import PASS, SKULL, Secret, Spot
from skull_p2p.rules.moves import Face

OVER = -1  # the turn, once there is a challenger


class Chair(NamedTuple):
    """A living seat between rounds. A game is a tuple of them, leader first."""

    player: object
    dossier: Dossier = Dossier()
    owns_skull: bool = True


def start(chairs):
    spot = Spot((Conduct(),) * len(chairs), 0, len(chairs), opening=True)
    return spot, tuple(Secret(chair.owns_skull) for chair in chairs)


def step(setting, spot, secrets, action):
    conduct, turn, on_mats, bid, bidder, opening = spot
    size, own = len(conduct), conduct[turn]
    if action < PASS:
        if not opening:
            own, on_mats = own.after_place(), on_mats + 1
            conduct = replace(conduct, turn, own)
        if action == SKULL:
            secrets = replace(secrets, turn, Secret(True, own.height))
        return Spot(conduct, (turn + 1) % size, on_mats, 0, 0, opening and turn + 1 < size), secrets
    if action == PASS:
        conduct = replace(conduct, turn, own.after_pass(bid, setting.seats[bidder].points))
    else:
        conduct = replace(conduct, turn, own.after_bid(action, not bid))
        bid, bidder = action, turn
    turn = (turn + 1) % size
    while conduct[turn].passed:
        turn = (turn + 1) % size
    return Spot(
        conduct, OVER if turn == bidder or bid == on_mats else turn, on_mats, bid, bidder
    ), secrets


def attempt(spot, secrets, order):
    """Turn the challenger's discs, then those of `order`. Give the faces and the skull's owner, if any."""
    shown = [[] for _ in secrets]
    for owner in [spot.bidder] * min(spot.bid, spot.conduct[spot.bidder].height) + order:
        if spot.conduct[owner].height - len(shown[owner]) == secrets[owner].skull_at:
            shown[owner].append(Face.SKULL)
            return shown, owner
        shown[owner].append(Face.FLOWER)
    return shown, None


def file_round(chairs, spot, shown):
    return tuple(
        chair._replace(dossier=chair.dossier.after_round(conduct, faces))
        for chair, conduct, faces in zip(chairs, spot.conduct, shown, strict=True)
    )


def settle(chairs, house, challenger, skull_owner, loses_skull):
    """The positions that play on, leader first, and every chair as the round leaves it."""
    player, dossier, owns_skull = chairs[challenger]
    leader = challenger
    if skull_owner is None:
        dossier = dossier.after_point()
    else:
        dossier = dossier.after_loss(own_skull=skull_owner == challenger)
        if house.skull_owner_leads or not dossier.discs:
            leader = skull_owner  # one that is out names the next seat
    chairs = replace(chairs, challenger, Chair(player, dossier, owns_skull and not loses_skull))
    if dossier.points == 2:
        return [challenger], chairs
    return [
        n for n in (*range(leader, len(chairs)), *range(leader)) if chairs[n].dossier.discs
    ], chairs


def replace(items, index, item):
    return (*items[:index], item, *items[index + 1 :])

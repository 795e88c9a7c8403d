"""Names in a lobby that a 1.0.0 guest must be able to read: one that it can't would end it."""

from collections.abc import Iterator

from skull_p2p.ledger.roster import Player
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import Begin, Lobby
from skull_p2p.wire.names import NAME_LENGTH, clash_key
from skull_p2p.wire.old_names import old_spelling, old_title, suits_old, title_suits_old


def numbered(name: str) -> Iterator[str]:
    """Ana 2, Ana 3, and so on."""
    stem = name[: NAME_LENGTH - 3].strip()
    return (f"{stem} {number}" for number in range(2, MAX_SEATS + 2))


def old_spellings(name: str) -> list[str]:
    """What a host may call someone whose own name an older guest can't read."""
    if suits_old(name):
        return []
    spelling = old_spelling(name)
    return [spelling, *map(old_spelling, numbered(spelling))]


def suits_old_guests(begin: Begin) -> bool:
    names = [player.name for player in begin.players]
    return title_suits_old(begin.settings.title) and all(map(suits_old, names))


def respelled(lobby: Lobby, fixed: set[bytes]) -> Lobby:
    """The lobby for a table with older guests. The `fixed` keys would not sign another name."""
    taken = {clash_key(player.name) for player in lobby.players if suits_old(player.name)}
    players: list[Player] = []
    for player in lobby.players:
        free = [name for name in old_spellings(player.name) if clash_key(name) not in taken]
        if free and player.key not in fixed:
            player = player._replace(name=free[0])
        taken.add(clash_key(player.name))
        players.append(player)
    settings = lobby.settings._replace(title=old_title(lobby.settings.title))
    return Lobby(settings, tuple(players))

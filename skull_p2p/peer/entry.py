"""A person's own side of the lobby: what they ask for, and whether a roster is what they agreed to."""

from itertools import count
from random import Random

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.labels import VERSION
from skull_p2p.errors import SkullError
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.roster import Player, Roster, check_roster
from skull_p2p.peer.commands import Rejected
from skull_p2p.peer.seat import OwnBot
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import Begin, Entrant, Lobby, Settings, Sit
from skull_p2p.wire.names import NAME_LENGTH, clean_title, folded, name_problem

BOT_NAMES = (
    "Bones",
    "Thorn",
    "Marrow",
    "Petal",
    "Grim",
    "Poppy",
    "Rattle",
    "Briar",
    "Crypt",
    "Dahlia",
    "Tibia",
)


def roster_of(settings: Settings, players: tuple[Player, ...]) -> Roster:
    return Roster(VERSION, *settings[:6], players)


def check_names(table: Lobby | Begin) -> None:
    """A host's names must be fit to show as they are, and to tell apart."""
    names = [player.name for player in table.players]
    if (
        table.settings.title != clean_title(table.settings.title)
        or any(map(name_problem, names))
        or len(set(map(folded, names))) < len(names)
        or any(player.runner > len(names) for player in table.players)
    ):
        raise SkullError(
            "The host's computer sent names that can't be shown. Have someone else host."
        )


class Entry:
    def __init__(self, name: str, key: SigningKey, rng: Random, renames: bool = False) -> None:
        self.name = name
        self.key = key
        self._rng = rng
        self._other_names = (
            f"{name[: NAME_LENGTH - 3].strip()} {n}" for n in range(2, MAX_SEATS + 2) if renames
        )
        self._ticket = rng.randbytes(16)
        self.bots: dict[bytes, OwnBot] = {}
        self.shown: Lobby | None = None

    @property
    def request(self) -> Sit:
        return Sit(
            self.name, self._ticket, tuple(Entrant(bot.name, key) for key, bot in self.bots.items())
        )

    def rename(self) -> bool:
        """A name that nobody chose may take a number when it clashes."""
        other = next(self._other_names, "")
        self.name = other or self.name
        return bool(other)

    def add_bot(self, level: str) -> None:
        seated = [player.name for player in self.shown.players] if self.shown else []
        taken = {
            folded(name) for name in (self.name, *seated, *(bot.name for bot in self.bots.values()))
        }
        if len(taken) >= MAX_SEATS:
            raise Rejected(f"The table is full: it has {MAX_SEATS} seats.", "full")
        # Each person starts at their own place in the list, so that two who add a bot at once don't clash.
        first = seated.index(self.name) if self.name in seated else 0
        names = (
            f"{name} {n}".removesuffix(" 1")
            for n in count(1)
            for name in BOT_NAMES[first:] + BOT_NAMES[:first]
        )
        key = SigningKey.generate(self._rng)
        self.bots[key.public] = OwnBot(
            next(name for name in names if folded(name) not in taken), key.secret, level
        )

    def agree(self, begin: Begin, host: bytes) -> None:
        """Refuse a roster that is not the lobby shown, with the host first and us as we asked. Uses the ticket up."""
        roster = roster_of(begin.settings, begin.players)
        seat = roster.seat_of(self.key.public)
        ours = {player.key: player for player in roster.players if player.runner == seat}
        if (
            self.shown != Lobby(begin.settings, begin.players)
            or (roster.seat_of(host), roster.player(1).runner) != (1, 1)
            or ours.pop(self.key.public, None)
            != Player(self.name, self.key.public, seat, self._ticket)
            or ours.keys() != {player.key for player in roster.players} & self.bots.keys()
        ):
            raise SkullError(
                "The host's computer tried to start another game than the one that its lobby showed."
                " Nothing was signed. Have someone else host.",
                "bad-roster",
            )
        self._ticket = self._rng.randbytes(16)


def check_proposal(begin: Begin) -> None:
    try:
        check_roster(roster_of(begin.settings, begin.players))
    except Refusal as refusal:
        message = f"The host's computer proposed a game that can't be fair: {refusal}. Have someone else host."
        raise SkullError(message, "bad-roster") from refusal

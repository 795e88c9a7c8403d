"""What a person asks of a lobby, and whether a roster is what they agreed to."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from random import Random

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.seat import Membership, OwnBot, OwnSeat
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import PERSON, Entrant
from skull_p2p.wire.names import NAME_LENGTH, clashes, pairs_with, second_hand
from skull_p2p.wire.settings import Settings

_BOT_NAMES = "Bones Thorn Marrow Petal Grim Poppy Rattle Briar Crypt Dahlia Tibia"
BOT_NAMES = tuple(_BOT_NAMES.split(" "))


class Application:
    """Our name, key and ticket, and the other seats that we run."""

    def __init__(self, name: str, key: SigningKey, rng: Random, may_number: bool = False) -> None:
        """With `may_number`, a name that clashes is tried again with a number, as "Ana 2"."""
        self.name = name
        self.key = key
        self.bots: dict[bytes, OwnBot] = {}
        self._rng = rng
        self._first_name = name
        self._may_number = may_number
        self._numbers = iter(range(2, MAX_SEATS + 2))
        self._stem = name
        self.ticket = rng.randbytes(16)
        # A change can cross with the start of a game, so these count until a lobby has shown it.
        self._names_before: list[str] = []
        self._removed: dict[bytes, OwnBot] = {}

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return tuple(Entrant(bot.name, key) for key, bot in self.bots.items())

    def try_another_name(self) -> bool:
        """For a host who has no seat for us under this one. False if there is none to try."""
        # The host answers a request once, so it must differ even if the next name is the same.
        self.renew_ticket()
        if self._names_before:
            self._stem = self._names_before.pop()
            self._go_by(self._stem)
            return True
        number = next(self._numbers, 0) if self._may_number else 0
        if number:
            self._go_by(f"{self._stem[: NAME_LENGTH - 3].strip()} {number}")
        return bool(number)

    def rename(self, name: str, others: list[str]) -> None:
        taken = {*others, *(bot.name for bot in self.bots.values())}
        if clashes(name, taken) or pairs_with(name, taken - {second_hand(self.name)}):
            raise TroubleError(Trouble.NAME_IN_USE)
        self._names_before.append(self.name)
        self._stem = name
        self._go_by(name)

    def take_name_back(self, players: tuple[Player, ...]) -> bool:
        """Go by the earlier name under which we are still seated. False if there is none."""
        for player in players:
            if player.key == self.key.public and player.name in self._names_before:
                self._go_by(player.name)
                self._names_before = []
                return True
        return False

    def remove(self, key: bytes) -> None:
        if key not in self.bots:
            raise TroubleError(Trouble.NOT_YOUR_SEAT)
        self._removed[key] = self.bots.pop(key)

    def see(self, players: tuple[Player, ...]) -> bool:
        """Note which of our changes a lobby shows. True if that is a new name."""
        names = {player.key: player.name for player in players}
        # Once we have been seated, a namesake at the next host's table should cost us only a number, not the seat.
        self._may_number |= self.key.public in names
        self._removed = {key: bot for key, bot in self._removed.items() if key in names}
        if self._names_before and names.get(self.key.public) == self.name:
            self._names_before = []
            return True
        return False

    def share(self, name: str, seated: list[str]) -> None:
        if not _is_free(name, self._names_with_room(seated)):
            raise TroubleError(Trouble.NAME_IN_USE)
        self._add_seat(name, PERSON)

    def add_second_hand(self, name: str, seated: list[str]) -> None:
        people = {self.name, *(bot.name for bot in self.bots.values() if bot.level == PERSON)}
        if name not in people:
            raise TroubleError(Trouble.NOT_YOUR_SEAT)
        if second_hand(name) in people or name in map(second_hand, people):
            raise TroubleError(Trouble.HAS_TWO_HANDS)
        if not _is_free(second_hand(name), self._names_with_room(seated) - {name}):
            raise TroubleError(Trouble.NAME_IN_USE)
        self._add_seat(second_hand(name), PERSON)

    def change_level(self, of: Collection[str], to: str) -> None:
        for key, bot in self.bots.items():
            if bot.level in of:
                self.bots[key] = replace(bot, level=to)

    def add_bot(self, level: str, seated: list[str], last_game: Roster | None = None) -> None:
        taken = self._names_with_room(seated)
        if last_game:
            # The host keeps the last game's names for players who have yet to ask for the rematch.
            taken.update(player.name for player in last_game.players)
        # Each person starts at their own place in the list, so two who add one at once don't clash.
        first = seated.index(self.name) if self.name in seated else 0
        turned = BOT_NAMES[first:] + BOT_NAMES[:first]
        choices = (f"{name} {number}".removesuffix(" 1") for number in count(1) for name in turned)
        self._add_seat(next(name for name in choices if _is_free(name, taken)), level)

    def is_granted_by(self, roster: Roster) -> bool:
        """Whether we are in it as we asked: as a person, with our ticket, running only our seats."""
        seat = roster.seat_of(self.key.public)
        us = roster.player(seat)
        ours = {player.key for player in roster.players if player.runner == seat} - {us.key}
        # A name decides whose hand a seat is, and so who may see its discs.
        names = {
            key: second_hand(us.name) if bot.name == second_hand(self.name) else bot.name
            for key, bot in (self.bots | self._removed).items()
        }
        return (
            all(names.get(player.key, player.name) == player.name for player in roster.players)
            and (us.runner, us.ticket) == (seat, self.ticket)
            and us.name in (self.name, *self._names_before)
            and ours == {player.key for player in roster.players} & {*self.bots, *self._removed}
        )

    def take_seat(self, roster: Roster, settings: Settings, membership: Membership) -> OwnSeat:
        self.renew_ticket()
        self.bots |= self._removed
        self._removed = {}
        seed, bots = self._rng.randbytes(32), tuple(self.bots.values())
        secret = self.key.secret
        return OwnSeat(roster.game, secret, seed, bots, settings, membership, self._first_name)

    def renew_ticket(self) -> None:
        """A ticket is a random value of ours in the roster. Each is used once, so that no game id comes twice."""
        self.ticket = self._rng.randbytes(16)

    def restore(self, own: OwnSeat) -> None:
        self._may_number = True
        self._first_name = own.first_name or self.name
        self.bots = {SigningKey(bot.secret).public: bot for bot in own.bots}

    def _go_by(self, name: str) -> None:
        """A second hand is ours by its name, so that follows our own."""
        for seats in (self.bots, self._removed):
            for key, bot in seats.items():
                if bot.name == second_hand(self.name):
                    seats[key] = replace(bot, name=second_hand(name))
        self.name = name

    def _names_with_room(self, seated: list[str]) -> set[str]:
        taken = {self.name, *seated, *(bot.name for bot in self.bots.values())}
        if len(taken) >= MAX_SEATS:
            raise TroubleError(Trouble.NO_ROOM_FOR_A_BOT)
        return taken

    def _add_seat(self, name: str, level: str) -> None:
        key = SigningKey.generate(self._rng)
        self.bots[key.public] = OwnBot(name, key.secret, level)


def _is_free(name: str, taken: Collection[str]) -> bool:
    return not clashes(name, taken) and not pairs_with(name, taken)

"""Records over many games: one player's, and a league table. They count only what the transcripts prove."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from skull_p2p.console.past.report import audit_file, people_in
from skull_p2p.console.state.tallies import Reads
from skull_p2p.ledger.audit import Verdict
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.store.games import ABANDONED, GameNote, StoredGame
from skull_p2p.store.scorecards import Part, Scorecard
from skull_p2p.wire.names import NAME_LENGTH, clean, first_hand, folded

_DEEDS = ("challenges", "challenges_won", "bluffs_caught", "traps")
TOTALS = ("games", "finished", "wins", "abandoned", *_DEEDS)
LEAGUE = ("games", "wins", "traps", "bluffs_caught")
HEAD_TO_HEAD = ("games", "you_won", "they_won")


@cache
def _spellings(name: str) -> tuple[str, str]:
    """To match it by, and to show. The same few names come up in thousands of games."""
    shown = clean(name, NAME_LENGTH)
    return folded(shown), shown


class Tallies:
    """Counts for each player. `Ben` and `ben` are one, under the spelling that is met first."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[str, Counter[str]]] = {}

    def add(self, name: str, **counts: int) -> None:
        key, shown = _spellings(name)
        _, tally = self._by_name.setdefault(key, (shown, Counter()))
        tally.update({kind: int(count) for kind, count in counts.items()})

    def ranked(self, by: str) -> list[tuple[str, Counter[str]]]:
        players = self._by_name.values()
        return sorted(players, key=lambda each: (-each[1][by], each[1]["games"], each[0]))


class Standing:
    """One player's figures against one kind of company."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.rivals = Tallies()


class Career:
    """Games with another person in them are kept apart from games against bots alone."""

    def __init__(self, name: str | None) -> None:
        """With no `name` it is the record of whoever started the program for each game."""
        self._name = name
        self._in_the_league: set[str] = set()  # two windows on one computer each store the game
        self.names = Tallies()
        self.people = Standing()
        self.bots = Standing()
        self.league = Tallies()

    def add(self, note: GameNote, card: Scorecard) -> None:
        seats = range(1, len(note.players) + 1)
        in_order = card.parts or [Part(seat, seat == note.seat) for seat in seats]
        parts = dict(zip(seats, in_order, strict=True))
        people = [seat for seat, part in parts.items() if part.person == seat]
        winner = card.victor
        if winner and len(people) > 1 and note.game not in self._in_the_league:
            self._in_the_league.add(note.game)
            for seat in people:
                deeds = _deeds(seat, parts.values())
                self.league.add(note.players[seat - 1], games=1, wins=seat == winner, **deeds)
        me = self._seat_in(note, [seat for seat in people if parts[seat].is_here])
        if not me:
            return
        self.names.add(note.players[me - 1], games=1)
        totals = (self.people if len(people) > 1 else self.bots).totals
        totals.update(_deeds(me, parts.values()))
        totals.update(games=1, finished=int(winner > 0), wins=int(winner == me))
        totals["abandoned"] += note.outcome == ABANDONED and not winner
        for seat, part in parts.items():
            if winner and seat != me and part.person in (0, seat):
                rivals = (self.people if part.person else self.bots).rivals
                name = note.players[seat - 1]
                rivals.add(name, games=1, you_won=winner == me, they_won=winner == seat)

    def _seat_in(self, note: GameNote, here: list[int]) -> int:
        if self._name is None:
            return note.seat
        wanted = folded(clean(self._name))
        return next((seat for seat in here if folded(note.players[seat - 1]) == wanted), 0)


def _deeds(person: int, parts: Iterable[Part]) -> dict[str, int]:
    hands = [part._asdict() for part in parts if part.person == person]
    return {deed: sum(hand[deed] for hand in hands) for deed in _DEEDS}


def score(game: StoredGame) -> Scorecard:
    try:
        report = audit_file(game.transcript)
    except NotATranscript:
        return Scorecard()
    referee, log, own = report.referee, report.log, game.note.seat
    if not referee or not log or own not in (0, *referee.roster.people):
        return Scorecard()
    roster, reads = referee.roster, Reads(referee.roster)
    if len(roster.players) != len(game.note.players):
        return Scorecard()
    is_sound = report.verdict is not Verdict.ALTERED
    for event in report.events if is_sound else ():
        reads.observe(event)
    people = people_in(roster, game.transcript)
    parts = []
    for seat in roster.seats:
        person = first_hand(roster.players, seat) if seat in people else 0
        counts = reads.counts[seat]
        deeds = counts["won"] + counts["failed"], counts["won"], counts["caught"], counts["traps"]
        parts.append(Part(person, int(roster.player(seat).runner == own), *deeds))
    if not is_sound:
        return Scorecard(tuple(parts))
    left = own != 0 and bool(referee.conduct[own].left)
    dropped = own not in (0, *log.position.voters)
    return Scorecard(tuple(parts), report.winner or 0, int(left), int(dropped), report.culprit or 0)

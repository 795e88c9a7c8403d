"""A player's record over many games. It counts only what the transcripts prove."""

from collections import Counter, defaultdict
from contextlib import suppress

from skull_p2p.console.past.report import audit_file
from skull_p2p.console.state.game_view import Reads
from skull_p2p.ledger.audit import Report, Verdict
from skull_p2p.ledger.transcript import NotATranscript
from skull_p2p.store import private
from skull_p2p.store.games import ABANDONED, GameNote, StoredGame
from skull_p2p.store.scorecards import Scorecard

TOTALS = (
    "games",
    "finished",
    "wins",
    "abandoned",
    "challenges",
    "challenges_won",
    "bluffs_caught",
    "traps",
)
HEAD_TO_HEAD = ("games", "you_won", "they_won")


class Standing:
    """The figures for one kind of company."""

    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self._rivals: dict[str, Counter[str]] = defaultdict(Counter)

    @property
    def rivals(self) -> list[tuple[str, Counter[str]]]:
        """Those met most often come first."""
        return sorted(self._rivals.items(), key=lambda rival: (-rival[1]["games"], rival[0]))

    def count_game(self, seat: int, card: Scorecard) -> None:
        self.totals["games"] += 1
        self.totals["finished"] += bool(card.winner)
        self.totals["wins"] += card.winner == seat
        self.totals["challenges"] += card.challenges
        self.totals["challenges_won"] += card.challenges_won
        self.totals["bluffs_caught"] += card.bluffs_caught
        self.totals["traps"] += card.traps

    def count_meeting(self, name: str, you_won: bool, they_won: bool) -> None:
        rival = self._rivals[name]
        rival["games"] += 1
        rival["you_won"] += you_won
        rival["they_won"] += they_won


class Career:
    """Games with another person in them are kept apart from games against bots alone."""

    def __init__(self) -> None:
        self.people = Standing()
        self.bots = Standing()

    def add(self, note: GameNote, card: Scorecard) -> None:
        others = {seat: name for seat, name in enumerate(note.players, 1) if seat != note.seat}
        company = self.bots if all(map(card.is_bot, others)) else self.people
        company.count_game(note.seat, card)
        company.totals["abandoned"] += note.outcome == ABANDONED and not card.winner
        for seat, name in others.items() if card.winner else ():
            kind = self.bots if card.is_bot(seat) else self.people
            kind.count_meeting(name, card.winner == note.seat, card.winner == seat)


def score(game: StoredGame) -> Scorecard:
    with suppress(NotATranscript):
        return _score(audit_file(game.transcript), game)
    return Scorecard()


def _score(report: Report, game: StoredGame) -> Scorecard:
    referee, log, seat = report.referee, report.log, game.note.seat
    if not referee or not log or seat not in referee.roster.people:
        return Scorecard()
    roster = referee.roster
    people = {*roster.people, *private.load(game.transcript, referee.game).shared}
    bots = sum(1 << (each - 1) for each in roster.seats if each not in people)
    if report.verdict is Verdict.ALTERED:
        return Scorecard(bots)
    reads = Reads()
    for event in report.events:
        reads.observe(event)
    counts = reads.counts[seat]
    return Scorecard(
        bots,
        winner=report.winner or 0,
        left=int(bool(referee.conduct[seat].left)),
        dropped=int(seat not in log.position.voters),
        challenges=counts["won"] + counts["failed"],
        challenges_won=counts["won"],
        bluffs_caught=counts["bluffs"],
        traps=counts["traps"],
    )

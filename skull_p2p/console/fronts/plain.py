"""`--plain`: whole sentences, only appended, for a screen reader or a terminal that can't draw.

The one thing that is ever taken back is a peek at hidden discs. At a terminal, a flip is told when the other screens
in the room show it.
"""

import asyncio
import re
import shutil
import sys
import time
from collections.abc import Callable
from functools import partial

from skull_p2p.console import room, situation
from skull_p2p.console.fronts.front import LineFront, OnHide, Settled
from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.console.input import answers, verbs
from skull_p2p.console.input.intents import BadCommand, Hide, Intent
from skull_p2p.console.pacing import AT_ONCE, Pacer
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words import coach, decision, drops, manual, news, recap
from skull_p2p.console.words.grammar import joined, listed, plural
from skull_p2p.console.words.history import Line
from skull_p2p.errors import SkullError
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Start
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face
from skull_p2p.wire import limits

# A resumed player does not want to hear the whole game first: `history` is there for the asking.
_TOLD_WHILE_CATCHING_UP = (
    nt.Started,
    nt.Troubled,
    nt.LeftBehind,
    nt.Leaving,
    nt.Arrived,
    nt.Knocked,
    nt.HostsQuestion,
    nt.LobbyMoved,
    nt.Shared,
    nt.OnAuto,
    nt.Abandoned,
)
_LAST_CALL = 10  # seconds
_NO_WIPING = (
    "Careful: text can't be wiped here, so whoever has the computer next can read your discs."
    " Clear the screen before you pass it on, or use the full screen."
)


class PlainFront(LineFront):
    """Tells each line of history as it comes, and what the player can do about it."""

    def __init__(
        self,
        keyboard: Keyboard,
        watching: bool,
        tutorial: bool = False,
        *,
        hidden: bool,
        on_hide: OnHide,
    ) -> None:
        super().__init__(keyboard, watching, hidden=hidden, on_hide=on_hide)
        self._tutorial = tutorial
        self._welcomed = False
        self._pacer = Pacer(self.view) if sys.stdout.isatty() else None
        self._next_release: asyncio.TimerHandle | None = None
        self._hovered: set[tuple[int, int, int]] = set()
        self._last_call: asyncio.TimerHandle | None = None  # before the player's time runs out
        self._lobby_told: list[str] = []
        self._warned_of: set[str] = set()  # whom the host knows that `start` would leave out
        self._standing: list[str] = []  # what has been said of the game, and still holds

    def notify(self, notice: nt.Notice) -> None:
        if not self._pacer or isinstance(notice, AT_ONCE):
            super().notify(notice)
            return
        must_hurry = self._pacer.must_hurry(notice)
        self._pacer.add(notice, self.time())
        self._release(skip=must_hurry)

    def standings(self) -> list[str]:
        self._release(skip=True)
        return super().standings()

    def _release(self, skip: bool = False) -> None:
        if not self._pacer:
            return
        for held in self._pacer.release(self.time(), skip):
            super().notify(held.notice)
        if self._next_release:
            self._next_release.cancel()
        if self._pacer.busy:
            self._next_release = self.call_later(self._pacer.until - self.time(), self._release)

    def tell(self, notice: nt.Notice, line: Line | None) -> None:
        game = self.view.game
        is_hurried = game is not None and (game.catching_up or (game.skipping and game.running))
        if line and (not is_hurried or isinstance(notice, _TOLD_WHILE_CATCHING_UP)):
            self.write(line.spoken(self.view.hidden))
        said = None if self._tutorial else self.view.banter(notice)
        if said:
            self.notify(said)
        is_nudged = self.view.rings(notice)
        if is_nudged and sys.stdout.isatty():
            self.write("The table is waiting for you.")
        is_skull = isinstance(notice, ev.Flipped) and notice.face is Face.SKULL
        if is_nudged or isinstance(notice, nt.Prompt) or (is_skull and not is_hurried):
            self._keyboard.ring()
        if isinstance(notice, nt.Prompt | nt.Answered | nt.Cancelled):
            self._watch_the_clock(game)
        if game:
            self._write_all(self._about_the_game(notice, game))
        self._write_all(self._about_the_table(notice))
        self.start_the_clock_at(notice)

    def reply(self, topic: str, lines: list[str]) -> None:
        self._write_all(lines)

    def complain(self, error: SkullError) -> None:
        self.write(str(error))

    def reply_in_private(self, topic: str, text: str) -> None:
        if self._keyboard.can_wipe:
            self._keyboard.show_briefly(text, hiding.PEEK)
            return
        self.write(text)
        if sys.stdout.isatty():
            self.write("That can't be wiped in this terminal, so clear the screen.")

    def write(self, text: str) -> None:
        rows = [text]
        if '"' in text and sys.stdout.isatty():
            rows = _marked_rows(text, shutil.get_terminal_size().columns)
        for row in rows:
            super().write(row)

    def obey(self, line: str) -> None:
        self._keyboard.wipe()
        # A line is read against the table as the peer has it, so any but talk ends the suspense.
        self._release(skip=not line.casefold().startswith("say "))
        super().obey(line)

    def hide(self, hide: Hide) -> None:
        game = self.view.running_game
        if game and game.sharing and not hide.hidden:
            raise BadCommand("This computer is shared, so discs stay hidden. Type peek.", "not-now")
        super().hide(hide)

    def uncover(self) -> None:
        super().uncover()
        assert self.view.game
        self._watch_the_clock(self.view.game)
        self._write_all(self._your_move(self.view.game))
        if self.view.hidden:
            self.reply_in_private("peek", answers.peek(self.view))

    def carry_out(self, intent: Intent | None) -> None:
        lobby = self.view.lobby
        if isinstance(intent, Start) and lobby and not self._warned_of.issuperset(lobby.left_out):
            self._warned_of = set(lobby.left_out)
            lingering = situation.not_back_yet(lobby)
            self.write(f"{lingering} To begin all the same, type start again.")
        else:
            super().carry_out(intent)

    async def run(self, settled: Settled) -> None:
        try:
            await super().run(settled)
        finally:
            self._keyboard.wipe()
            self._release(skip=True)
            self._watch_the_clock(None)

    def _watch_the_clock(self, game: GameView | None) -> None:
        """Warn once in a turn, with a third of it left or else `_LAST_CALL`."""
        if self._last_call:
            self._last_call.cancel()
        if game and game.prompt and game.settings.turn_ms:
            turn = game.settings.turn_ms / 1000
            left = min(_LAST_CALL, int(turn / 3))
            if left:
                warning = f"You have {plural(left, 'second')} left."
                self._last_call = self.call_later(turn - left, partial(self.write, warning))

    def call_later(self, delay: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(delay, callback)

    def _write_all(self, lines: list[str]) -> None:
        for line in lines:
            if line:
                self.write(line)

    def _about_the_table(self, notice: nt.Notice) -> list[str]:
        match notice:
            case nt.Listening():
                ways = situation.ways_in(notice, self.view.settings)
                return [*map("".join, ways), situation.on_a_tv(self.view.settings)]
            case nt.Unseated(listening=(_, *_)):
                return [situation.watchers(self.view)]
            case nt.InLobby():
                told, self._lobby_told = self._lobby_told, answers.status(self.view, 0)
                if verbs.offers_second_hand(self.view):
                    self._lobby_told.append("Type second for a second hand.")
                new = [each for each in self._lobby_told if each not in told]
                return [*self._welcome(notice), *new]
            case nt.NoLobby() | nt.Tossing():
                self._lobby_told = []
                return [situation.waiting(self.view)]
        return [verbs.how_to_answer(notice)]

    def _about_the_game(self, notice: nt.Notice, game: GameView) -> list[str]:
        match notice:
            case nt.Status():
                return self._changes(game)
            case nt.Started():
                self._standing, self._lobby_told, self._warned_of = [], [], set()
                # What is typed and printed stays on the screen for whoever has the computer next.
                self.view.hidden |= bool(game.sharing)
                if game.sharing and not self._keyboard.can_wipe:
                    return [_NO_WIPING]
                match = situation.spoken_score(self.view) if game.settings.match else ""
                return [joined(match, situation.match_point(self.view)), *self._introduction(game)]
            case nt.CaughtUp():
                caught_up = "You have caught up. Type history for what you missed."
                return [caught_up, *answers.seats(game, time.monotonic())]
            case nt.Prompt() if game.covered:
                return [decision.cover(game, game.covered, "type ready")]
            case nt.Pointing(seat) if notice.urging or seat not in game.people_here:
                return self._hovering(game, notice)
            case nt.Revealed(seat):
                return recap.bluffs_of(game, seat)
            case nt.MatchWon():
                return [*answers.score(self.view, 0), situation.after_the_game(self.view)]
            case ev.Eliminated(seat) if seat in game.people_here and game.may_skip:
                return ["Type skip to go to the end of this game, or rematch to start another."]
            case nt.Prompt():
                return self._your_move(game)
            case nt.Answered() if not game.on_mats:
                return ["Your disc is down."]
            case nt.Voted(seats) if seats:
                return self._on_proposal(notice, game)
            case nt.Unanswered():
                return [situation.unanswered(game, time.monotonic())]
            case nt.Slow(seats, waited) if game.has_a_say and waited >= limits.DAWDLING:
                runner = game.roster.player(seats[0]).runner
                way_out = f"drop {runner} to go on without them"
                if game.may_abandon:
                    way_out = "abandon to call the game off"
                return [f"Type nudge to ring at them, or {way_out}."]
            case nt.Cheat() if game.me and game.cheat:
                return ["Type rematch for a lobby without them."]
            case nt.Away(seat) if game.me:
                waits = "The game will wait for them when it needs them."
                return [f"{waits} To go on without them, type drop {seat}.", *self._changes(game)]
            case ev.Over() if not room.champion(self.view):
                score = situation.spoken_score(self.view)
                return [score, self._advice(game), situation.after_the_game(self.view)]
        return []

    def _your_move(self, game: GameView) -> list[str]:
        if self._tutorial and not self.view.hidden:
            # The coach speaks alone. The hand and every choice are there for `status`.
            return [f"{self._advice(game)} Type {coach.tip(game).move}."]
        return answers.your_move(game, self.view.hidden, self._advice(game))

    def _hovering(self, game: GameView, hand: nt.Pointing) -> list[str]:
        """Each hand over each mat once for a flip, or a restless one would drown all else."""
        flip, runner = len(game.events), game.roster.player(hand.seat).runner
        if (flip, hand.seat, hand.at) in self._hovered or game.seat(runner).key in self.view.muted:
            return []
        self._hovered = {each for each in self._hovered if each[0] == flip}
        self._hovered.add((flip, hand.seat, hand.at))
        if hand.urging:
            return [news.urging(game, hand.seat, hand.at)]
        return [news.hovering(game, hand.at)]

    def _on_proposal(self, vote: nt.Voted, game: GameView) -> list[str]:
        effect = drops.effect_without(game, vote.seats)
        self._standing.append(effect)
        lines = [effect, *self._changes(game)]
        if game.has_a_say and game.me not in (vote.by, *vote.seats) and game.unanswered:
            seats = ", ".join(map(str, game.unanswered))
            lines.append(f"To agree, type drop {seats}. To disagree, type keep.")
        return lines

    def _changes(self, game: GameView) -> list[str]:
        """What a full screen would keep in view. Here each is said when it comes to hold."""
        holding = []
        if game.status and game.status.voting:
            holding.append(situation.waiting(self.view))
        stuck = situation.stuck(self.view)
        if stuck:
            holding.append(f"{stuck} Wait, or type abandon to call the game off.")
        if not self.view.left_behind:
            holding.append(drops.effect_without(game, drops.in_question(game)))
        new = [text for text in holding if text not in self._standing]
        self._standing = holding
        return new

    def _welcome(self, lobby: nt.InLobby) -> list[str]:
        if self._welcomed:
            return []
        self._welcomed = True
        commands = []
        if lobby.seat and len(lobby.players) != lobby.settings.players:
            friend = "share and a name to seat a friend"
            commands.append(friend if self.view.seats_friends else "bot to add a bot")
            if lobby.hosting:
                commands.append("start to begin")
        commands.append("help for what else you can do")
        assert self.view.lobby
        rules = situation.table_rules(self.view.lobby)
        lines = [*manual.PRIMER, rules, f"Type {listed(commands, 'or')}."]
        if self.view.shows_hiding_question:
            lines.append(f"{hiding.QUESTION} Type yes to hide your discs, or no.")
        return lines

    def _introduction(self, game: GameView) -> list[str]:
        """A practice game starts with no lobby, which is where others hear the rules."""
        if self._welcomed or not game.is_practice or game.catching_up:
            return []
        self._welcomed = True
        if self._tutorial:
            return [*manual.PRIMER, "Type status at any time for your discs and all your choices."]
        bots = listed(seat.name for seat in game.seats if seat.is_bot)
        return [f"You play against {bots}. Type rules to learn the game, or help."]

    def _advice(self, game: GameView) -> str:
        return coach.advice(game, self.view.hidden) if self._tutorial else ""


def _marked_rows(text: str, width: int) -> list[str]:
    """Quoted text is someone else's. A terminal would wrap it so that they chose how a row begins.

    Terminals disagree on the width of much that is not ASCII, so all of that counts as two cells.
    """
    rows, room = [""], width - 1
    for word in re.findall(rf"\S{{1,{max(1, width // 2 - 2)}}} ?|\s", text):
        cells = sum(1 if char.isascii() else 2 for char in word)
        if cells > room and rows[-1]:
            rows.append("| ")
            room = width - 3
        rows[-1] += word
        room -= cells
    return rows

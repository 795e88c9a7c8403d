"""What each key and each notice does to the screen's state. There is no terminal or clock here.

A key that plays a move, or agrees to anything, is first **pending**: it takes effect after a grace
in which any other key takes it back. So a slip, or a word typed without `t`, changes nothing.
"""

from collections.abc import Callable
from typing import Protocol

from skull_p2p.console import commands, decision, hiding, menus, parser
from skull_p2p.console.actions import (
    Action,
    Ask,
    Hide,
    Hint,
    Mute,
    Peek,
    Rejected,
    Several,
    Uncover,
)
from skull_p2p.console.command import Command
from skull_p2p.console.decision import Offer
from skull_p2p.console.game_view import GameView
from skull_p2p.console.screen import asking, choosing, layout, panels
from skull_p2p.console.screen.rhythm import GRACE, OTHER_KEY, Rhythm, Stroke, is_letter
from skull_p2p.console.screen.spans import Press, Size
from skull_p2p.console.screen.state import Pending, State
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Command as PeerCommand
from skull_p2p.rules.events import Event
from skull_p2p.wire.settings import STANDARD_RULES

_ROWS_UP = {"pageup": 5, "pagedown": -5, "wheel-up": 1, "wheel-down": -1}
_ROWS_UP_ON_A_PAGE = {**_ROWS_UP, "up": 1, "down": -1}
_TYPE_A_COMMAND = ":"
_AFTER_SUSPENSE = 0.3  # a key that comes this soon after the suspense was meant to skip it
_TO_PASS_IT_ON = 1.5  # an Enter that comes sooner was meant by whoever had the computer before
_HOW_TO_TALK = "To talk, press t first."
# The peer's answers to a key. They are shown by the buttons, and are not history.
_ANSWER_CODES = {
    "not-now",
    "not-your-turn",
    "illegal",
    "bad-seat",
    "bad-text",
    "too-few",
    "too-fast",
    "not-host",
    "full",
    "name-taken",
}


class Surroundings(Protocol):
    """What the controls need from the front end that they are part of."""

    def send(self, command: PeerCommand) -> None: ...

    def hide(self, wish: Hide) -> None: ...

    def mute(self, mute: Mute) -> str: ...

    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None: ...

    def size(self) -> Size: ...


class Controls:
    """Changes the screen's state, for a notice from the peer or a key from the player."""

    def __init__(self, state: State, front: Surroundings) -> None:
        self._state = state
        self._view = state.view
        self._front = front
        self._rhythm = Rhythm()
        self._now = self._asked_at = 0.0
        self._suspense_ended = -_AFTER_SUSPENSE

    def notify(self, notice: nt.Notice, now: float) -> None:
        if isinstance(notice, nt.Problem) and notice.code in _ANSWER_CODES:
            self._state.flash = notice.message
        elif isinstance(notice, nt.Said | nt.Problem | nt.Leaving | nt.AtTheDoor):
            self._view.take(notice, now)
        else:
            self._state.pacer.add(notice, now)
        if self._changes_the_rules(notice) or isinstance(notice, nt.Skipping):
            # The peer counts the seconds for which new rules have been on the screen.
            self.skip_ahead()
            if isinstance(self._state.panel, panels.Page):
                self._open(None)

    def advance(self, now: float) -> None:
        """Show the notices that are due, and do what has been pending long enough."""
        state, self._now = self._state, now
        was_in_suspense = state.pacer.until > 0
        for held in state.pacer.release(now):
            self._show(held.notice, held.arrived)
        if was_in_suspense and not state.pacer.busy:
            self._suspense_ended = now
        if state.peek_until and now >= state.peek_until:
            state.peek_until = None
        if state.pending and state.pending.due is not None and now >= state.pending.due:
            self._rhythm.hear_an_ending(now)
            self._do(state.pending.action)

    def skip_ahead(self) -> None:
        for held in self._state.pacer.release(0, skip=True):
            self._show(held.notice, held.arrived)

    def press(self, key: Press, now: float) -> None:
        state, self._now = self._state, now
        stroke = self._rhythm.hear(key, now)
        follows_a_peek = state.peek_until is not None and key in hiding.LETTERS
        state.peek_until = None
        if stroke is Stroke.TYPING:
            return
        if state.pending:
            self._press_while_pending(state.pending, key, stroke)
        elif self._skips_ahead(key):
            self.skip_ahead()
            self._suspense_ended = now
        elif stroke is Stroke.FOLLOWING and not (follows_a_peek or self._may_follow(key)):
            self._take_for_a_word()
        else:
            state.flash = ""
            self._press(key, stroke)

    def obey(self, line: str) -> None:
        """Carry out a line of the command language."""
        self._attempt(lambda: self._ask_or_do(parser.parse(line, self._view)))

    def _changes_the_rules(self, notice: nt.Notice) -> bool:
        if not isinstance(notice, nt.InLobby):
            return False
        last = self._view.latest_lobby
        return notice.settings.rules != (last.settings.rules if last else STANDARD_RULES)

    def _show(self, notice: nt.Notice, arrived: float) -> None:
        state = self._state
        line = self._view.take(notice, arrived)
        if line and isinstance(notice, Event | nt.Started | nt.Cancelled | nt.Cheat):
            state.moment = line
            state.flash = ""
        if isinstance(notice, nt.Prompt | nt.Cancelled | nt.NoLobby):
            self._forget_choice()
            state.flash = ""
        if isinstance(notice, nt.Prompt):
            self._asked_at = self._now
            state.hint = []
        if state.pending and isinstance(notice, state.pending.cancelled_by):
            state.pending = None
        if state.panel and isinstance(notice, state.panel.closed_by):
            self._open(None)

    def _press_while_pending(self, pending: Pending, key: Press, stroke: Stroke) -> None:
        state = self._state
        if key == "enter":
            self._do(pending.action)
        elif stroke is Stroke.DOUBLE:
            state.pending = pending.put_off_until(self._now + GRACE)
        elif stroke is Stroke.FOLLOWING:
            self._take_for_a_word()
        else:
            state.pending = None
            state.flash = "Taken back."

    def _take_for_a_word(self) -> None:
        state = self._state
        state.flash = f"Taken back. {_HOW_TO_TALK}" if state.pending else _HOW_TO_TALK
        state.pending = None
        self._forget_choice()
        self._open(None)
        self._rhythm.begin_word()

    def _may_follow(self, key: Press) -> bool:
        """Whether the key before it, a moment ago, leaves this one a meaning."""
        state = self._state
        if isinstance(state.panel, menus.Menu):
            is_item = self._item_for(state.panel, key) is not None
            return is_item and key not in menus.SEAT_LETTERS
        if not isinstance(key, str) or state.panel:
            return False
        command = commands.on_key(key, self._view)
        opens_a_line = key == _TYPE_A_COMMAND or bool(
            command and command.key and command.key.prompt
        )
        return opens_a_line or (key.isdigit() and bool(state.digits))

    def _skips_ahead(self, key: Press) -> bool:
        """Whether the key only ends the suspense."""
        state = self._state
        if not state.pacer.busy or isinstance(state.panel, panels.Page):
            return False
        if state.panel:
            # Its items are about the table on screen, which the peer may have left.
            return state.panel.is_about_the_round or state.pacer.holds_new_seating
        if not isinstance(key, str):
            return True
        if key in _ROWS_UP or key == _TYPE_A_COMMAND:
            return False
        command = commands.on_key(key, self._view)
        return not (command and command.key and command.key.during_suspense)

    def _press(self, key: Press, stroke: Stroke) -> None:
        state = self._state
        scrolls = _ROWS_UP_ON_A_PAGE if isinstance(state.panel, panels.Page) else _ROWS_UP
        if isinstance(key, str) and key in scrolls:
            self._scroll_up(scrolls[key])
        elif state.panel:
            self._press_in_panel(state.panel, key, stroke)
        elif key in ("end", "escape"):
            state.scroll = 0
            self._forget_choice()
        elif key == _TYPE_A_COMMAND:
            self._ask_line("Command:", self.obey)
        else:
            self._attempt(lambda: self._press_on_the_table(key, stroke))

    def _press_on_the_table(self, key: Press, stroke: Stroke) -> None:
        command = commands.on_key(key, self._view) if isinstance(key, str) else None
        game = self._view.running_game
        if command:
            self._press_command(command, stroke)
        elif key == OTHER_KEY:
            self._take_for_a_word()
        elif isinstance(key, str) and not key.isascii():
            raise Rejected(
                f"That key sent {key}, which means nothing here. Switch your keyboard to a Latin"
                f" layout, or use the arrows and Enter. {_HOW_TO_TALK}"
            )
        elif key in ("click", " "):
            return
        elif game and game.prompt:
            self._press_for_a_move(key, stroke, game)
        elif game and game.covered:
            raise Rejected("The discs are covered. Press Enter first.")
        elif game:
            raise Rejected(f"It is not your move. {_HOW_TO_TALK if is_letter(key) else ''}".strip())
        elif is_letter(key):
            self._take_for_a_word()

    def _press_for_a_move(self, key: Press, stroke: Stroke, game: GameView) -> None:
        state = self._state
        is_second_digit = bool(state.digits)
        if stroke in (Stroke.DOUBLE, Stroke.HELD) and not is_second_digit:
            return
        if is_letter(key) and self._now < self._suspense_ended + _AFTER_SUSPENSE:
            raise Rejected("That key came as the flips ended. Press it again to play it.")
        offer: Offer | None = choosing.choose(key, state, game) if isinstance(key, str) else key
        if not offer:
            return
        move = choosing.move_for(offer, state, game)
        if key == "enter":
            self._do(move)
            return
        due = None if state.confirms else self._now + GRACE
        label = choosing.describe(offer, state, game)
        state.pending = Pending(move, label, due, (nt.Prompt, nt.Cancelled, nt.NoLobby, nt.InLobby))

    def _press_command(self, command: Command, stroke: Stroke) -> None:
        key = command.key
        assert key

        def read(rest: str) -> Action | None:
            return command.read(rest, self._view) if command.read else None

        if key.menu:
            if stroke is not Stroke.HELD:
                self._open(key.menu(self._view))
        elif key.prompt:
            self._ask_line(key.prompt, lambda line: self._attempt(lambda: self._do(read(line))))
        elif key.name == "enter" and stroke is not Stroke.LONE:
            return
        elif not key.pending:
            self._ask_or_do(read(""))
        elif stroke is Stroke.LONE:
            self._put_off(read(""), key.pending, ())

    def _press_in_panel(self, panel: panels.Panel, key: Press, stroke: Stroke) -> None:
        if stroke in (Stroke.DOUBLE, Stroke.HELD):
            # The key that opened it does not answer it too.
            return
        item = self._item_for(panel, key) if isinstance(panel, menus.Menu) else None
        if not item or not item.keeps_open:
            self._open(None)
        if item:
            self._choose(item, key, panel.closed_by)

    def _choose(self, item: menus.Item, key: Press, closed_by: tuple[type, ...]) -> None:
        match item.action:
            case menus.Menu() as menu:
                self._open(menu)
            case menus.Unfinished(start, label):
                self._ask_line(label, lambda rest: self.obey(f"{start} {rest}"))
            case action if not item.is_final:
                self._ask_or_do(action)
            case action if key == "enter":
                self._do(action)
            case action:
                self._put_off(action, item.pending, closed_by)

    def _ask_line(self, label: str, on_line: Callable[[str], None]) -> None:
        def ended(line: str) -> None:
            self._rhythm.hear_an_ending(self._now)
            if line.strip():
                on_line(line)

        self._front.ask_line(label, ended)

    def _item_for(self, menu: menus.Menu, key: Press) -> menus.Item | None:
        items = menu.question(self._view).items
        return next((item for item in items if key == item.key or key in item.other_keys), None)

    def _put_off(self, action: Action | None, label: str, cancelled_by: tuple[type, ...]) -> None:
        if action:
            self._state.pending = Pending(action, label, self._now + GRACE, cancelled_by)

    def _attempt(self, work: Callable[[], None]) -> None:
        # The peer reads a seat number against its own table, so the console must read the same one.
        if self._state.pacer.holds_new_seating:
            self.skip_ahead()
        try:
            work()
        except Rejected as error:
            self._forget_choice()
            self._state.flash = self._wrong_move() if error.code == "illegal" else str(error)

    def _ask_or_do(self, action: Action | None) -> None:
        question = asking.question_before(action, self._view)
        if question:
            self._open(question)
        else:
            self._do(action)

    def _do(self, action: Action | None) -> None:
        self._forget_choice()
        self._state.pending = None
        match action:
            case None:
                pass
            case Ask():
                self._answer(action)
            case Peek():
                self._peek()
            case Uncover() if self._now < self._asked_at + _TO_PASS_IT_ON:
                self._state.flash = "Pass the computer on first."
            case Uncover():
                self._view.uncover()
            case Hide():
                self._front.hide(action)
            case Hint(lines=lines):
                self._state.hint = [] if self._state.hint else lines
            case Mute():
                self._view.note(self._front.mute(action))
            case Several(actions):
                for each in actions:
                    self._front.send(each)
            case _:
                self._front.send(action)

    def _answer(self, ask: Ask) -> None:
        page = panels.page_for(ask.topic)
        if page:
            self._open(page)
        elif ask.topic == commands.HAND.name:
            self._peek()
        elif ask.topic != commands.STATUS.name:  # the screen itself is the status
            for text in ask.answer(self._view, 0):
                self._view.note(text)

    def _peek(self) -> None:
        self._state.peek_until = self._now + hiding.PEEK
        self._state.peeked_at = self._view.prompt

    def _wrong_move(self) -> str:
        game = self._view.game
        assert game
        choices = decision.choices(game, self._view.hidden)
        return f"You can't do that now. You can {choices}. {_HOW_TO_TALK}"

    def _scroll_up(self, rows: int) -> None:
        state = self._state
        opens_at_top = isinstance(state.panel, panels.Page) and not state.panel.opens_at_end
        state.scroll = max(0, state.scroll + (-rows if opens_at_top else rows))
        size = self._front.size()
        state.scroll = layout.draw(state, size.width, size.height, 0).scroll

    def _open(self, panel: panels.Panel | None) -> None:
        self._state.panel = panel
        self._state.scroll = 0
        self._state.proofs = []

    def _forget_choice(self) -> None:
        self._state.chosen = None
        self._state.digits = ""

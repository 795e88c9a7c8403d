"""What each key and each notice does to the screen's state. There is no terminal or clock here."""

from collections.abc import Callable
from typing import Protocol

from skull_p2p.console import commands, decision, menus, parser
from skull_p2p.console.actions import Action, Ask, Hide, Mute, Rejected
from skull_p2p.console.commands import Command
from skull_p2p.console.screen import layout, offers, panels
from skull_p2p.console.screen.spans import Press, Size
from skull_p2p.console.screen.state import State
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Command as PeerCommand
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Move

_ROWS_UP = {"pageup": 5, "pagedown": -5, "wheel-up": 1, "wheel-down": -1}
_ROWS_UP_ON_A_PAGE = {**_ROWS_UP, "up": 1, "down": -1}
_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_TYPE_A_COMMAND = ":"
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
}


class Surroundings(Protocol):
    """What the controls need from the front end that they are part of."""

    def send(self, command: PeerCommand) -> None: ...

    def hide(self, hidden: bool) -> None: ...

    def mute(self, name: str) -> str: ...

    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None: ...

    def size(self) -> Size: ...


class Controls:
    """Changes the screen's state, for a notice from the peer or a key from the player."""

    def __init__(self, state: State, front: Surroundings) -> None:
        self._state = state
        self._view = state.view
        self._front = front

    def notify(self, notice: nt.Notice, now: float) -> None:
        if isinstance(notice, nt.Problem) and notice.code in _ANSWER_CODES:
            self._state.flash = notice.message
        elif isinstance(notice, nt.Said | nt.Problem | nt.Leaving):
            self._view.take(notice, now)
        else:
            self._state.pacer.add(notice, now)

    def advance(self, now: float) -> None:
        """Show the notices that are due."""
        for held in self._state.pacer.release(now):
            self._show(held.notice, held.arrived)

    def skip_ahead(self) -> None:
        for held in self._state.pacer.release(0, skip=True):
            self._show(held.notice, held.arrived)

    def press(self, key: Press) -> None:
        state = self._state
        if self._skips_ahead(key):
            self.skip_ahead()
            return
        state.flash = ""
        scrolls = _ROWS_UP_ON_A_PAGE if isinstance(state.panel, panels.Page) else _ROWS_UP
        if isinstance(key, str) and key in scrolls:
            self._scroll_up(scrolls[key])
        elif state.panel:
            self._press_in_panel(state.panel, key)
        elif not isinstance(key, str):
            self._play(key)
        elif key in ("end", "escape"):
            state.scroll = 0
            self._forget_choice()
        else:
            self._press_key(key)

    def type(self, line: str) -> None:
        """Carry out a line of the command language."""
        self._attempt(lambda: parser.parse(line, self._view))

    def _show(self, notice: nt.Notice, arrived: float) -> None:
        state = self._state
        line = self._view.take(notice, arrived)
        if line and isinstance(notice, Event | nt.Started | nt.Cancelled | nt.Cheat):
            state.moment = line
            state.flash = ""
        if isinstance(notice, nt.Prompt | nt.Cancelled | nt.NoLobby):
            self._forget_choice()
            state.flash = ""
        if state.panel and isinstance(notice, state.panel.closed_by):
            self._open(None)

    def _skips_ahead(self, key: Press) -> bool:
        """Whether the key only ends the suspense."""
        state = self._state
        if not state.pacer.busy or isinstance(state.panel, panels.Page):
            return False
        if state.panel is menus.DROP:
            # What it says that a drop would do is out of date until the screen has caught up.
            return True
        if state.panel:
            # Its items are about the table on screen, which the peer may have left.
            return state.pacer.holds_new_seating
        if not isinstance(key, str):
            return True
        if key in _ROWS_UP or key == _TYPE_A_COMMAND:
            return False
        command = commands.on_key(key, self._view)
        return not (command and command.key and command.key.during_suspense)

    def _press_key(self, key: str) -> None:
        if self._state.pacer.holds_new_seating:
            self.skip_ahead()
        command = commands.on_key(key, self._view)
        if key == _TYPE_A_COMMAND:
            self._front.ask_line("Command:", self.type)
        elif command:
            self._press_command(command)
        elif self._view.running_game and key not in ("click", " "):
            self._choose(key)

    def _press_command(self, command: Command) -> None:
        key = command.key
        assert key

        def read(rest: str) -> None:
            self._attempt(lambda: command.read(rest, self._view) if command.read else None)

        at_once = key.at_once(self._view)
        if at_once:
            for action in at_once:
                self._do(action)
        elif key.menu:
            self._open(key.menu)
        elif key.prompt:
            self._front.ask_line(key.prompt, read)
        else:
            read("")

    def _press_in_panel(self, panel: panels.Panel, key: Press) -> None:
        self._open(None)
        if isinstance(panel, menus.Menu):
            for item in panel.question(self._view).items:
                if key == item.key or key in item.other_keys:
                    self._do(item.action)

    def _choose(self, key: str) -> None:
        """A key that is no command's, and so may be a move's."""
        state, game = self._state, self._view.game
        if not game or not game.prompt:
            state.flash = "It is not your move."
            return
        moves = decision.offered(game, self._view.hidden)
        by_key = {offers.key_of(move): move for move in moves}
        digits = state.digits
        state.digits = ""
        typed = digits + key
        if key in _STEPS:
            self._step(_STEPS[key], len(moves))
        elif key == "enter" and digits in by_key:
            self._play(by_key[digits])
        elif key == "enter" and state.chosen is not None and state.chosen < len(moves):
            self._play(moves[state.chosen])
        elif key.isdigit() and any(each != typed and each.startswith(typed) for each in by_key):
            state.digits = typed
        elif typed in by_key:
            self._play(by_key[typed])
        elif key != "backspace":
            state.flash = self._wrong_move()

    def _step(self, step: int, count: int) -> None:
        state = self._state
        if state.chosen is not None:
            state.chosen = (state.chosen + step) % count
        elif step > 0:
            state.chosen = 0
        else:
            state.chosen = count - 1

    def _play(self, move: Move) -> None:
        """Every move by key or by click comes through here."""
        self._attempt(lambda: parser.legal(move, self._view))

    def _attempt(self, read: Callable[[], Action | None]) -> None:
        # The peer reads a seat number against its own table, so the console must read the same one.
        if self._state.pacer.holds_new_seating:
            self.skip_ahead()
        try:
            action = read()
        except Rejected as error:
            self._forget_choice()
            self._state.flash = self._wrong_move() if error.code == "illegal" else str(error)
            return
        if action:
            self._do(action)

    def _do(self, action: Action) -> None:
        self._forget_choice()
        match action:
            case Ask():
                self._answer(action)
            case Hide(hidden):
                self._front.hide(hidden)
            case Mute(name):
                self._view.note(self._front.mute(name))
            case _:
                self._front.send(action)

    def _answer(self, ask: Ask) -> None:
        page = panels.page_for(ask.topic)
        if page:
            self._open(page)
        elif ask.topic == commands.HAND.name:
            self._front.hide(False)
        elif ask.topic != commands.STATUS.name:  # the screen itself is the status
            for text in ask.answer(self._view, 0):
                self._view.note(text)

    def _wrong_move(self) -> str:
        """It is also the answer to a face that is not in the hand, which so stays hidden."""
        game = self._view.game
        assert game
        return f"You can't do that now. You can {decision.choices(game, self._view.hidden)}."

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

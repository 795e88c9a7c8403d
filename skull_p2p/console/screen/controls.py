"""What each key and each notice does to the screen's state. There is no terminal or clock here.

A key that plays a move, or agrees to anything, is first **pending**: it takes effect after a grace
in which any other key takes it back. So a slip, or a word typed without `t`, changes nothing.

Say that Ana types "see" on her move. `s` makes "place skull" pending. `e` comes hard on it, so
`Rhythm` takes the two for a word: the move is taken back, and the rest of the word is ignored.
"""

from abc import abstractmethod
from collections.abc import Callable

from skull_p2p.console.fronts.front import Front, OnHide
from skull_p2p.console.input import lobby_menus, menus, parser, verbs
from skull_p2p.console.input.intents import Ask, BadCommand, Hint, Intent
from skull_p2p.console.input.verbs import Verb
from skull_p2p.console.pacing import AT_ONCE
from skull_p2p.console.screen import moves
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.draw.state import Bubble, Page, Panel, Pending, State
from skull_p2p.console.screen.slide_show import SlideShow
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.rhythm import GRACE, OTHER_KEY, Rhythm, Stroke, is_letter
from skull_p2p.console.screen.terminal.spans import Press, Size
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import decision
from skull_p2p.console.words.decision import Offer
from skull_p2p.console.words.grammar import quoted
from skull_p2p.errors import SkullError
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Boast, Drop, GiveUp, Kick, Point, Rematch, ShowDiscs, Start
from skull_p2p.rules.events import Event, Flipped, Round
from skull_p2p.rules.moves import Face, Flip, Pick

_ROWS_UP = {"pageup": 5, "pagedown": -5, "wheel-up": 1, "wheel-down": -1}
_ROWS_UP_ON_A_PAGE = {**_ROWS_UP, "up": 1, "down": -1}
_AFTER_SUSPENSE = 0.3  # a key that comes this soon after the suspense was meant to skip it
_TO_PASS_IT_ON = 1.5  # an Enter that comes sooner was meant by whoever had the computer before
_BUBBLE = 5.0  # seconds
_KEYS_ON_A_TV = 10.0
_HOW_TO_TALK = "To talk, press t first."


class Controls(Front):
    """The full screen's front end, short of a terminal. It changes `state`, which is then drawn."""

    def __init__(self, rhythm: Rhythm, *, hidden: bool, on_hide: OnHide) -> None:
        super().__init__(hidden=hidden, on_hide=on_hide)
        self.state = State(self.view)
        self.slides = SlideShow(self.state)
        self._rhythm = rhythm
        self._now = self._asked_at = 0.0
        self._has_asked_for_friends = False
        self._suspense_ended = -_AFTER_SUSPENSE

    @abstractmethod
    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None: ...

    @abstractmethod
    def ring(self) -> None: ...

    @abstractmethod
    def size(self) -> Size: ...

    def hear_notice(self, notice: nt.Notice, now: float) -> None:
        if isinstance(notice, nt.Troubled) and notice.trouble.value.answers_a_key:
            self.state.flash = notice.message
        elif isinstance(notice, nt.Said):
            self._hear_talk(notice, now)
        elif isinstance(notice, AT_ONCE):
            self.view.take(notice, now)
        elif self.state.pacer.must_hurry(notice):
            self._now = now
            self.state.pacer.add(notice, now)
            self.skip_ahead()
            if isinstance(self.state.panel, Page):
                self._open(None)
            if not self.state.is_a_tv:
                self.slides.close(now)
        else:
            self.state.pacer.add(notice, now)

    def advance(self, now: float) -> None:
        """Show the notices that are due, and do what has been pending long enough."""
        state, self._now = self.state, now
        was_in_suspense = state.pacer.until > 0
        for held in state.pacer.release(now):
            self._show(held.notice, held.time(now))
        self.slides.advance(now)
        state.bubbles = {key: each for key, each in state.bubbles.items() if now < each.until}
        if was_in_suspense and not state.pacer.busy:
            self._suspense_ended = now
        if state.peek_until and now >= state.peek_until:
            state.peek_until = None
        if state.pending and state.pending.due is not None and now >= state.pending.due:
            self._rhythm.hear_a_grace_end(now)
            self.carry_out(state.pending.action)

    def skip_ahead(self) -> None:
        for held in self.state.pacer.release(0, skip=True):
            self._show(held.notice, held.time(self._now))

    def hear_key(self, key: Press, stroke: Stroke, now: float) -> None:
        state, self._now = self.state, now
        follows_a_peek = state.peek_until is not None and key in hiding.LETTERS
        state.peek_until, state.keys_until = None, now + _KEYS_ON_A_TV
        if self.slides.swallows_a_key(now) or stroke is Stroke.TYPING:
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

    def hear_hover(self, over: Press) -> None:
        game = self.view.game
        if not game or not isinstance(over, Flip) or self.state.pending or self.state.pacer.busy:
            return
        if over in game.moves and game.moves.index(over) != self.state.chosen:
            self.state.chosen = game.moves.index(over)
            self.send(Point(over.seat))
        elif over.seat in game.mats_to_point_at and over.seat != self.state.urged:
            self._urge(over.seat)

    def time(self) -> float:
        return self._now

    def standings(self) -> list[str]:
        self.skip_ahead()
        return super().standings()

    def obey(self, line: str) -> None:
        """Carry out a line of the command language."""
        self._attempt(lambda: self._ask_or_do(parser.parse(line, self.view)))

    def _show(self, notice: nt.Notice, arrived: float) -> None:
        state = self.state
        line = self.view.take(notice, arrived)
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
        self._make_a_scene(notice)
        self.slides.follow(notice, self._now)
        self.start_the_clock_at(notice)

    def _make_a_scene(self, notice: nt.Notice) -> None:
        state, game = self.state, self.view.game
        if isinstance(notice, Flipped):
            state.urged = 0
        match notice:
            case nt.Started():
                state.bubbles = {}
            case nt.InLobby() if self.view.seats_friends and not self._has_asked_for_friends:
                self._has_asked_for_friends = True
                self._ask_who_plays_here()
            case Round():
                state.picked = state.urged = 0
            case Flipped(face=Face.SKULL) if game and not (game.catching_up or game.skipping):
                self.ring()
            case nt.Boasted(seat, number, faces) if game:
                marks = " ".join(theme.MARKS[face].text for face in faces[::-1])
                self._bubble(
                    game.seat(seat).key, f"{game.seat(seat).name}: {marks} in round {number}"
                )
        said = None if state.tutorial else self.view.banter(notice)
        if said:
            self._hear_talk(said, self._now)

    def _hear_talk(self, said: nt.Said, now: float) -> None:
        if self.view.take(said, now) and said.seat:
            self._now = now
            self._bubble(said.key, f"{said.name}: {quoted(said.text)}")

    def _bubble(self, key: bytes, text: str) -> None:
        self.state.bubbles.pop(key, None)
        self.state.bubbles[key] = Bubble(text, self._now + _BUBBLE)

    def _ask_who_plays_here(self) -> None:
        def rename(name: str) -> None:
            if name.strip():
                self.obey(f"name {name}")
            self._ask_for_a_friend()

        self.ask_line(f"Your name, or Enter to stay {self.view.seat(1).name}:", rename)

    def _ask_for_a_friend(self) -> None:
        def seat(name: str) -> None:
            self.obey(f"share {name}")
            self._ask_for_a_friend()

        self._ask_line("A friend's name, or Enter when all are in:", seat)

    def _urge(self, seat: int) -> None:
        self.state.urged = seat
        self.send(Point(seat))

    def _press_while_pending(self, pending: Pending, key: Press, stroke: Stroke) -> None:
        state = self.state
        if key == "enter":
            self.carry_out(pending.action)
        elif stroke is Stroke.DOUBLE:
            state.pending = pending.put_off_until(self._now + GRACE)
        elif stroke is Stroke.FOLLOWING and self._opens_a_lobby_menu(key):
            # Both keys count, unless a third shows them to be the start of a word.
            state.pending = pending.put_off_until(self._now + GRACE)
            self._press(key, Stroke.LONE)
        elif stroke is Stroke.FOLLOWING:
            self._take_for_a_word()
        else:
            state.pending = None
            state.flash = "Taken back."

    def _opens_a_lobby_menu(self, key: Press) -> bool:
        if not self.view.lobby or self.state.panel or not isinstance(key, str):
            return False
        verb = verbs.on_key(key, self.view)
        return bool(verb and verb.key and verb.key.menu)

    def _take_for_a_word(self) -> None:
        state = self.state
        state.flash = f"Taken back. {_HOW_TO_TALK}" if state.pending else _HOW_TO_TALK
        state.pending = None
        self._forget_choice()
        self._open(None)
        self._rhythm.begin_word()

    def _may_follow(self, key: Press) -> bool:
        """Whether the key before it, a moment ago, leaves this one a meaning."""
        state = self.state
        if isinstance(state.panel, menus.Menu):
            is_item = self._item_for(state.panel, key) is not None
            return is_item and key not in menus.SEAT_LETTERS
        if not isinstance(key, str) or state.panel:
            return False
        verb = verbs.on_key(key, self.view)
        opens_a_line = key == verbs.COMMAND_KEY or bool(verb and verb.key and verb.key.prompt)
        return opens_a_line or (key.isdigit() and bool(state.digits))

    def _skips_ahead(self, key: Press) -> bool:
        """Whether the key only ends the suspense."""
        state = self.state
        if not state.pacer.busy or isinstance(state.panel, Page):
            return False
        if state.panel:
            # A menu's items are about the table on screen, and during suspense the peer is ahead of that.
            return state.panel.is_about_the_round or state.pacer.holds_new_seating
        if not isinstance(key, str):
            return True
        if key in _ROWS_UP or key == verbs.COMMAND_KEY:
            return False
        verb = verbs.on_key(key, self.view)
        return not (verb and verb.key and verb.key.during_suspense)

    def _press(self, key: Press, stroke: Stroke) -> None:
        state = self.state
        fills_the_screen = isinstance(state.panel, Page) or self.slides.is_on
        scrolls = _ROWS_UP_ON_A_PAGE if fills_the_screen else _ROWS_UP
        if isinstance(key, str) and key in scrolls:
            self._scroll_up(scrolls[key])
        elif isinstance(state.panel, Page):
            self._press_on_a_page(state.panel, key, stroke)
        elif state.panel:
            self._press_in_menu(state.panel, key, stroke)
        elif self.slides.takes(key):
            self.slides.press(key, stroke, self._now)
        elif key in ("end", "escape"):
            state.scroll = 0
            self._forget_choice()
        elif key == verbs.COMMAND_KEY:
            self._ask_line("Command:", self.obey)
        else:
            self._attempt(lambda: self._press_on_the_table(key, stroke))

    def _press_on_the_table(self, key: Press, stroke: Stroke) -> None:
        verb = verbs.on_key(key, self.view) if isinstance(key, str) else None
        game = self.view.running_game
        if verb:
            self._press_verb(verb, stroke)
        elif key == OTHER_KEY:
            self._take_for_a_word()
        elif isinstance(key, str) and not key.isascii():
            raise BadCommand(
                f"That key sent {key}, which means nothing here. Switch your keyboard to a Latin"
                f" layout, or use the arrows and Enter. {_HOW_TO_TALK}"
            )
        elif key in ("click", " "):
            return
        elif game and game.prompt:
            self._press_for_a_move(key, stroke, game)
        elif game and (mat := moves.mat_for(key, self.state.urged, game)):
            self._urge(mat)
        elif game and game.covered:
            raise BadCommand("The discs are covered. Press Enter first.")
        elif game and is_letter(key):
            raise BadCommand(f"It is not your move. {_HOW_TO_TALK}")
        elif game:
            raise BadCommand("It is not your move.")
        elif is_letter(key):
            self._take_for_a_word()

    def _press_for_a_move(self, key: Press, stroke: Stroke, game: GameView) -> None:
        state = self.state
        is_second_digit = bool(state.digits)
        if stroke.is_a_repeat and not is_second_digit:
            return
        if is_letter(key) and self._now < self._suspense_ended + _AFTER_SUSPENSE:
            raise BadCommand("That key came as the flips ended. Press it again to play it.")
        offer: Offer | None = moves.offer_for(key, state, game) if isinstance(key, str) else key
        pointed = offer
        if not offer and state.chosen is not None:
            pointed = decision.offered(game, self.view.hidden)[state.chosen]
        if isinstance(pointed, Flip) and pointed in game.moves and key != "enter":
            self.send(Point(pointed.seat))
        if not offer:
            return
        move = moves.move_for(offer, state, game)
        if key == "enter":
            self.carry_out(move)
            return
        due = None if state.confirms else self._now + GRACE
        label = moves.pending_label(offer, state, game)
        state.pending = Pending(move, label, due, (nt.Prompt, nt.Cancelled, nt.NoLobby, nt.InLobby))

    def _press_verb(self, verb: Verb, stroke: Stroke) -> None:
        key = verb.key
        assert key

        def read(rest: str) -> Intent | None:
            return verb.read(rest, self.view) if verb.read else None

        show_mine = menus.show_mine(self.view) if verb.name == "reveal" else None
        if show_mine:
            if stroke is Stroke.LONE:
                self._put_off(show_mine, "show your discs to everyone", (nt.Started,))
        elif key.menu:
            if not stroke.is_a_repeat:
                self._open(key.menu(self.view))
        elif key.prompt:
            self._ask_line(
                key.prompt, lambda line: self._attempt(lambda: self.carry_out(read(line)))
            )
        elif key.name == "enter" and stroke is not Stroke.LONE:
            return
        elif not key.pending:
            self._ask_or_do(read(""))
        elif stroke is Stroke.LONE:
            self._put_off(read(""), key.pending, ())

    def _press_on_a_page(self, page: Page, key: Press, stroke: Stroke) -> None:
        tabs = panels.tabs_of(page)
        clicked = [tab for tab in tabs if key == f"tab {tab.title}"]
        if clicked:
            self._open(clicked[0])
        elif len(tabs) > 1 and key in ("left", "right", "tab"):
            self._open(tabs[(tabs.index(page) + moves.STEPS[str(key)]) % len(tabs)])
        elif not stroke.is_a_repeat:
            self._open(None)

    def _press_in_menu(self, menu: menus.Menu, key: Press, stroke: Stroke) -> None:
        if stroke.is_a_repeat:
            # `q` opens the quit menu and also answers it, so a double press must not count twice.
            return
        item = self._item_for(menu, key)
        if not item or not item.keeps_open:
            self._open(None)
        if item:
            self._choose(item, key, menu.closed_by)

    def _choose(self, item: menus.Item, key: Press, closed_by: tuple[type, ...]) -> None:
        match item.action:
            case menus.Menu() as menu:
                self._open(menu)
            case menus.Unfinished(start, label):
                self._ask_line(label, lambda rest: self.obey(f"{start} {rest}"))
            case action if not item.pending:
                self._ask_or_do(action)
            case action if key == "enter":
                self.carry_out(action)
            case action:
                self._put_off(action, item.pending, closed_by)

    def _ask_line(self, label: str, on_line: Callable[[str], None]) -> None:
        def ended(line: str) -> None:
            if line.strip():
                on_line(line)

        self.ask_line(label, ended)

    def _item_for(self, menu: menus.Menu, key: Press) -> menus.Item | None:
        items = menu.question(self.view).items
        return next((item for item in items if key == item.key or key in item.other_keys), None)

    def _put_off(self, action: Intent | None, label: str, cancelled_by: tuple[type, ...]) -> None:
        if action:
            self.state.pending = Pending(action, label, self._now + GRACE, cancelled_by)

    def _attempt(self, work: Callable[[], None]) -> None:
        # The peer reads a seat number against its own table, so the console must read the same one.
        if self.state.pacer.holds_new_seating:
            self.skip_ahead()
        try:
            work()
        except SkullError as error:
            self._forget_choice()
            self.state.flash = self._wrong_move() if error.code == "illegal" else str(error)

    def _ask_or_do(self, action: Intent | None) -> None:
        question = _question_before(action, self.view)
        if question:
            self._open(question)
        else:
            self.carry_out(action)

    def carry_out(self, intent: Intent | None) -> None:
        self._forget_choice()
        self.state.pending = None
        if isinstance(intent, Pick):
            self.state.picked = intent.number
        if isinstance(intent, Rematch):
            self.slides.close(self._now)
        super().carry_out(intent)

    def reply(self, topic: str, lines: list[str]) -> None:
        for text in lines:
            self.view.add_line(text)

    def answer(self, ask: Ask) -> None:
        page = panels.page_for(ask.topic)
        if page is panels.GRID and self.view.result:
            self.slides.open_the_reveal(self._now)
        elif page:
            self._open(page)
        elif ask.topic == verbs.HAND.name:
            self.peek()
        elif ask.topic != verbs.STATUS.name:  # the screen itself is the status
            super().answer(ask)

    def give_hint(self, hint: Hint) -> None:
        """Asked again, it adds the figures, and then goes."""
        shown = self.state.hint
        if hint.wants_figures or len(shown) == 1:
            self.state.hint = [hint.line, *hint.figures]
        else:
            self.state.hint = [] if shown else [hint.line]
        if self.view.hidden and self.state.hint:
            self.peek()  # a hint tells what the discs are, so it lasts no longer than one

    def uncover(self) -> None:
        if self._now < self._asked_at + _TO_PASS_IT_ON:
            self.state.flash = "Pass the computer on first."
        else:
            super().uncover()

    def peek(self) -> None:
        self.state.peek_until = self._now + hiding.PEEK
        self.state.peeked_at = self.view.prompt

    def _wrong_move(self) -> str:
        game = self.view.game
        assert game
        choices = decision.choices(game, self.view.hidden)
        return f"You can't do that now. You can {choices}. {_HOW_TO_TALK}"

    def _scroll_up(self, rows: int) -> None:
        state = self.state
        opens_at_top = self.slides.is_on
        if isinstance(state.panel, Page):
            opens_at_top = not state.panel.opens_at_end
        state.scroll = max(0, state.scroll + (-rows if opens_at_top else rows))
        size = self.size()
        state.scroll = panels.draw_screen(state, size.width, size.height, 0).scroll

    def _open(self, panel: Panel | None) -> None:
        self.state.panel = panel
        self.state.scroll = 0
        self.state.proofs = []

    def _forget_choice(self) -> None:
        self.state.chosen = None
        self.state.digits = ""


def _question_before(action: Intent | None, view: View) -> menus.Menu | None:
    match action:
        case Drop(seats):
            return menus.confirm_drop(seats)
        case Kick(key) if view.lobby:
            return lobby_menus.confirm_kick(key)
        case Boast() if action.round:
            return menus.confirm_showing(action)
        case ShowDiscs() if view.latest_game and view.latest_game.over:
            return menus.confirm_showing(action)
        case GiveUp():
            return menus.QUIT
        case Start() if view.lobby and view.lobby.left_out:
            return lobby_menus.START
    return None

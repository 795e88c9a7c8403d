"""Someone at a computer. They know only what their screen has told them, and do as it suggests."""

from enum import Enum, auto
from math import inf

from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Over, Round
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire.settings import Door, Watchers


class Sees(Enum):
    """What is on a screen."""

    NOTHING = auto()
    LOBBY = auto()
    NO_LOBBY = auto()
    TOSS = auto()
    GAME = auto()
    RESULT = auto()


class Person:
    """Plays when asked, and keeps track of the screen and of what they have asked for."""

    def __init__(self, machine, only_watches=False):
        self.machine = machine
        self.only_watches = only_watches
        self.goes_home = False  # they have quit, and will not be back
        self.plays = True
        self.toss_broke_at = -inf
        self.pace = machine.rng.choice([0.05, 0.3])
        machine.on_notice = self._read
        self.sit_down(asking=True)

    def __repr__(self):
        return f"{self.machine.name} ({self.sees.name})"

    @property
    def is_seated(self):
        return self.sees is Sees.GAME and bool(self.seat)

    def is_between_reveal_and_game(self):
        machine = self.machine
        return machine.is_awake and machine.phase is EveningPhase.TOSS and machine.game.has_revealed

    def sit_down(self, asking):
        """The program has just started."""
        self.sees = Sees.NOTHING
        self.notice = None  # the one that says what the screen waits for
        self.game = None
        self.seat = self._round = 0
        self.away = set()
        self.is_left_behind = False
        self.is_awaited = self.has_given_up = self._has_quit = False
        self.unseated = nt.Unseated()
        self.score = nt.Wins(())
        self.is_on_auto = False
        self.knocks = ()
        self.question = None
        self.indirect = ()
        self.is_locked_out = False
        self.has_asked = asking  # for the next game

    def type(self, command):
        if self.machine.is_awake:
            # After `quit` the program is on its way out, so a `leave` gives nothing up.
            self._has_quit |= isinstance(command, commands.StepAway)
            self.has_given_up |= isinstance(command, commands.GiveUp) and not self._has_quit
            self.machine.type(command)

    def ask_for_rematch(self):
        may_ask = self.sees is Sees.RESULT or self.is_left_behind
        may_ask |= self.sees is Sees.GAME and not self.seat
        if may_ask and self.machine.is_awake and not self.only_watches:
            self.has_asked = True
            self.type(commands.Rematch())

    def start_if_host(self):
        if self.sees is Sees.LOBBY and self.notice.hosting:
            for _ in range(MIN_SEATS - len(self.notice.players)):
                self.type(commands.AddBot())
            self.type(commands.Start())

    def answer_the_door(self, is_friend):
        """Strangers are left standing, or sent away. Only a friend's word on a stand-in is taken."""
        for visitor in self.knocks:
            if is_friend(visitor.key) or self.machine.rng.random() < 0.3:
                self.type(commands.AnswerKnock(visitor.key, is_friend(visitor.key)))
        if self.question:
            self.type(commands.AnswerStandIn(self.question, is_friend(self.question.key)))

    def tinker(self):
        """One of the things that the screen offers, besides playing."""
        rng, choices = self.machine.rng, []
        if self.sees is Sees.LOBBY and self.notice.seat:
            seats = range(1, len(self.notice.players) + 1)
            names = [f"{self.machine.name}{ending}" for ending in ("", "ny", "kin")]
            names.append("Zed")
            choices = [commands.Rename(rng.choice(names)), commands.Remove(rng.choice(seats))]
            choices += [commands.Share(f"{self.machine.name}'s pal")] * (len(seats) < 4)
            choices += [commands.Second()] * (len(seats) < 4)
            if self.notice.hosting:
                rule = rng.choice(["skull_owner_leads", "bid_own_stack"])
                changes = [{rule: rng.randint(0, 1)}] * 3 + [{"bot_level": "hard"}]
                changes += [{"watchers": rng.choice([*Watchers, Watchers.YES])}, {"door": Door.ASK}]
                changes.append({"match": rng.randint(0, 2)})
                choices += [commands.Configure(self.notice.settings._replace(**c)) for c in changes]
                choices += [commands.ShuffleSeats(), commands.MoveSeat(*rng.choices(seats, k=2))]
        elif self.is_seated:
            choices = [commands.Auto(), commands.ShowDiscs(), commands.Nudge()] * 2
            choices += [commands.Abandon(), commands.Point(rng.randint(1, 4))]
            choices += [commands.Boast(0, self._round - back) for back in (0, 1, 1, 1)]
        elif self.sees is Sees.RESULT:
            choices = [commands.ShowDiscs()]
        if choices:
            self.type(rng.choice(choices))
        return bool(choices)

    def drop(self, seats):
        if self.is_seated and seats:
            self.type(commands.Drop(tuple(sorted(seats))))

    def go_back_if_awaited(self):
        if self.is_awaited and self.machine.is_awake:
            self.has_asked = False
            self.type(commands.GoBack())

    def play(self):
        """Mostly flowers and modest bids, so that a game takes few rounds."""
        prompt, rng = self.machine.prompt, self.machine.rng
        if not prompt or not self.plays:
            return
        if isinstance(prompt.moves[0], Flip):
            self.type(commands.Point(rng.choice(prompt.moves).seat))
        likely = [move for move in prompt.moves if move in (Bid(1), Bid(2), Pass())]
        likely = likely or [move for move in prompt.moves if move == Place(Face.FLOWER)]
        self.type(rng.choice(likely if likely and rng.random() < 0.9 else prompt.moves))

    def _read(self, notice):
        match notice:
            case nt.InLobby():
                self._turn_to(Sees.LOBBY, notice)
            case nt.NoLobby():
                self._turn_to(Sees.NO_LOBBY, notice)
            case nt.Tossing():
                self._turn_to(Sees.TOSS, notice)
            case nt.Started(roster):
                self._turn_to(Sees.GAME, None)
                self.game, self.seat, self.away = roster, notice.seat, set()
                self.is_on_auto = False
                self.has_asked &= notice.catching_up or not notice.seat
            case nt.AtTheDoor(visitors):
                self.knocks = visitors
            case nt.HostsQuestion(changes):
                self.question = changes
            case nt.Awaited(awaited):
                self.is_awaited = awaited
            case nt.Unseated():
                self.unseated = notice
            case nt.Wins():
                self.score = notice
            case nt.Indirect(names):
                self.indirect = names
            case nt.Troubled(Trouble.LOCKED_OUT):
                self.is_locked_out = True
            case Round(number):
                self._round = number
            case nt.Status():
                self.notice = notice
            case nt.Prompt():
                sim = self.machine.sim
                sim.after(self.machine.rng.expovariate(1 / self.pace), self.play)
            case nt.Troubled(Trouble.TOSS_BROKEN | Trouble.TOSS_BROKEN_OFTEN):
                self.has_asked, self.toss_broke_at = True, self.machine.sim.now
            case nt.OnAuto(seat, on) if seat == self.seat:
                self.is_on_auto = on
            case nt.Abandoned():
                self._turn_to(Sees.NOTHING, None)
                self.has_asked = True
            case nt.Away(seat):
                self.away.add(seat)
            case nt.Back(seat):
                self.away.discard(seat)
            case nt.LeftBehind(behind):
                self.is_left_behind = behind
            case Dropped(seat):
                self.away.discard(seat)
                self.seat *= seat != self.seat
            case Over() | nt.Cheat():
                self._turn_to(Sees.RESULT, notice)

    def _turn_to(self, sees, notice):
        self.sees, self.notice = sees, notice

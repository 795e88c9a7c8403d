"""Modified clients that work together, and send any well-formed frame, to anyone, in any phase."""

from skull_p2p.crypto.hand_proof import Opening
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.records import MAX_VOTES, Vote
from skull_p2p.ledger.roster import Player
from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.game import showdown
from skull_p2p.peer.gossip import _body
from skull_p2p.wire import frames, limits
from skull_p2p.wire.frames import FRAMES, NO_GAME, Wish
from skull_p2p.wire.settings import Door, Settings, Watchers

_NAMES = ["x:", "Ana", "Bеn", "Ben", "you", "\x1b[2J", "7", "Zed", "Ana🩷", "Kit", "Bo"]
_CODES = ["kicked", "closed", "full", "name-taken", "name-refused", "no-watchers", "not-hosting"]
_CODES += ["knocking", ""]


class Hostile:
    """Mal runs the real peer, so that he gets in and plays, and slips his own frames in between.

    Mo is his spare computer. It comes again and again with a new key, and knows what Mal knows.
    """

    def __init__(self, machine):
        self.machine = machine
        self.rng = machine.rng
        self.sim = machine.sim
        self.spare = self.sim.add("Mo")
        self.keys = set()
        self.on_frame = lambda frame: None
        self._puppets = [SigningKey.generate(self.rng).public for _ in range(11)]

    def call_everyone(self):
        """With no request, as a scanner would."""
        network = self.sim.network
        for machine in (self.machine, self.spare):
            for other in self.sim.running:
                is_new = machine.is_awake and other.key not in machine.peer.links
                if other is not machine and is_new and network.can_call(machine, other):
                    network.connect(machine, other)

    def try_a_new_key(self):
        """At any door, with any password that Mal has held."""
        doors = [m for m in self.sim.running if m.peer.policy.sign() and m is not self.spare]
        if not doors:
            return
        self.spare.crash()
        at, mal = self.rng.choice(doors), self.machine.peer
        password = mal.policy.password if mal else ""
        self.spare.boot(password=password)
        self.keys.add(self.spare.key)
        self.sim.call(self.spare, at, watch=self.rng.random() < 0.7)

    def stand_in(self):
        """Mal cuts himself off until he hosts, and comes back with a table of his own making."""
        mal, network = self.machine, self.sim.network
        others = [each for each in self.sim.machines if each not in (mal, self.spare)]
        absent = self.rng.sample(others, self.rng.choice([1, len(others)]))
        network.partition([mal, self.spare], absent)

        def misrule():
            lobby = (mal.told(nt.InLobby) or [None])[-1]
            if mal.is_awake and lobby and lobby.hosting:
                self.try_a_new_key()
                mal.type(commands.Kick(self.rng.choice(lobby.players).key))
                mal.type(commands.SetPassword(self.rng.choice(["", "mine"])))

        self.sim.after(limits.HOST_GRACE + 2, misrule)

    def pester(self):
        network = self.sim.network
        makers = [self._table, self._table, self._begin, self._table_and_begin, self._refusal]
        makers += [
            self._me,
            self._me,
            self._beat,
            self._sync,
            self._note,
            self._replay,
            self._discs,
        ]
        for _ in range(self.rng.randint(1, 8)):
            machine = self.rng.choice([self.machine, self.machine, self.spare])
            ends = [end for (owner, _), end in network.ends.items() if owner is machine]
            if ends and machine.is_awake and self.machine.is_awake:
                end = self.rng.choice(ends)
                for frame in self.rng.choice(makers)(end.other.machine):
                    self.on_frame(frame)
                    network.send(machine, end.remote_key, FRAMES.encode(frame))

    def take_every_seat(self):
        self.call_everyone()
        bots = tuple(frames.Entrant(f"Puppet {n}", key) for n, key in enumerate(self._puppets[:10]))
        for other in self.sim.running:
            me = frames.Me("Mal", "2", Wish.SEAT, self.rng.randbytes(16), bots, other.key)
            self.machine.send_frame(me, other)

    def spoil_votes(self, times):
        """Vote on the log before the last, with the next number, again and again."""
        machine = self.machine
        game = machine.is_awake and machine.game
        if not times or not game or not game.seated or not game.started or game.ended:
            return
        judge, game.votes.next_vote = game.referee, lambda *_: None
        stay = tuple(sorted(game.presence.expected))
        votes = judge.conduct[game.seat].votes
        for base in (judge.best.parent, judge.best):
            is_legal = base.position.started and base.extends(game.votes.log)
            is_legal = is_legal and judge.is_majority(base, frozenset(stay))
            if is_legal and game.seat in stay and len(votes) < MAX_VOTES:
                if base.position.can_go_on_with(frozenset(stay)):
                    game.sign(Vote(judge.game, game.seat, base.head, judge.highest_vote + 1, stay))
                    machine.tick()
                break
        self.sim.after(4 * self.sim.network.delay, lambda: self.spoil_votes(times - 1))

    def _key(self):
        keys = [each.key for each in self.sim.machines if each.key]
        bots = [key for each in self.sim.running for key in each.application.bots]
        return self.rng.choice([*keys, *bots, self._puppets[0], bytes(32)])

    def _game(self):
        games = [files.roster.game for each in self.sim.machines for files in each.disk.games]
        return self.rng.choice([*games[-3:], *games, NO_GAME])

    def _seats(self):
        return tuple(self.rng.sample(range(1, 13), self.rng.choice([0, 1, 2, 12])))

    def _settings(self, victim):
        settings = Settings(bytes(16), "T")
        if victim.peer and victim.settings.title:
            settings = victim.settings
        changes = [
            {},
            {},
            {"bot_ms": 3_600_000},
            {"watchers": Watchers.NO},
            {"title": "\n"},
            {"turn_ms": 1},
        ]
        changes += [{"table": bytes(16)}, {"bot_level": "?"}, {"direct": 0}, {"players": 3}]
        changes += [{"door": Door.OPEN, "lock": b""}, {"lock": b"x" * 16}, {"announce": 0}]
        return settings._replace(**self.rng.choice(changes))

    def _players(self, victim):
        """Sound or not, and often with the victim's very ticket."""
        players = [Player("Mal", self.machine.key, 1, self.rng.randbytes(16))]
        if victim.peer and self.rng.random() < 0.7:
            application = victim.application
            players.append(Player(application.name, victim.key, 2, application.ticket))
        for number, key in enumerate(self._puppets[: self.rng.randint(0, 3)]):
            runner = self.rng.choice([1, len(players) + 1])
            players.append(Player(f"Puppet {number}", key, runner, bytes(16)))
        flaws = [{"name": self.rng.choice(_NAMES)}, {"key": self._key()}]
        flaws += [{"runner": self.rng.randint(1, 12)}, {}, {}, {}]
        index = self.rng.randrange(len(players))
        players[index] = players[index]._replace(**self.rng.choice(flaws))
        return tuple(players[: self.rng.choice([0, 12, 12, 12, 12])])

    def _table(self, victim, begin=None):
        """Signed by Mal, with himself first, made-up members, bars on anyone, and many wins."""
        rng, mal = self.rng, self.machine.key
        keys = [mal, *(each.key for each in self.sim.running), *self._puppets[:2], self._key()]
        members = [
            frames.Member(key, rng.choice(_NAMES), 1, rng.choice([0, 2**62]), rng.choice([*Wish]))
            for key in keys
            if key in (mal, victim.key) or rng.random() < 0.7
        ]
        bars = [frames.Bar(self._key(), rng.choice(_NAMES), "", self._key())] * rng.randint(0, 1)
        wins = [frames.Win(rng.randbytes(32), mal, "Mal") for _ in range(rng.choice([0, 14]))]
        (begin,) = [begin] if begin else self._begin(victim)
        game = rng.choice([NO_GAME, NO_GAME, begin.roster.game, self._game()])
        stamp = rng.choice([mal, self._key()]), 2**62
        listed = (*members,), (*bars,), begin.players, game
        return [
            self.machine.signed(
                frames.TableNote(mal, 0, begin.settings, *stamp, *listed, wins=(*wins,))
            )
        ]

    def _discs(self, _):
        """Made up, for its own seat or another's, and for enough rounds to be judged."""
        game, key = self._game(), self.machine.application.key
        mat = (Opening(self.rng.randint(0, 1), self.rng.choice([bytes(32), b"\xff" * 32])),)
        seat = self.rng.randint(1, 5)
        boast = self.rng.randint(0, 1)
        shown = [frames.ShownDiscs(game, seat, number, mat, boast) for number in range(1, 9)]
        own = self.machine.game
        if boast and own and own.seat and own.started and self.rng.random() < 0.5:
            # A true mat of the round that is being played, to prove a face early.
            return [showdown._signed_mat(own.secrets[own.seat], own.log, boast)]
        return [each._replace(signature=key.sign(showdown._body(each))) for each in shown]

    def _begin(self, victim):
        return [frames.Begin(self._settings(victim), self._players(victim), self.rng.randint(0, 1))]

    def _table_and_begin(self, victim):
        (begin,) = self._begin(victim)
        claim = frames.Me("Mal", "2", Wish.SEAT, host=self.machine.key, willing=1)
        return [*self._table(victim, begin), claim, begin]

    def _refusal(self, victim):
        return [frames.Refused(self.rng.choice(_CODES), self.rng.choice([victim.key, self._key()]))]

    def _beat(self, _):
        return [frames.Beat(self._game(), self.rng.randbytes(32), self._seats())]

    def _me(self, victim):
        rng = self.rng
        keys = [*self._puppets[: rng.choice([0, 1, 10])], self._key()]
        names = [f"Puppet {number}" for number in range(10)] + [rng.choice(_NAMES)]
        bots = tuple(map(frames.Entrant, names[-len(keys) :], keys))
        name = rng.choice([self.machine.name, self.machine.name, *_NAMES])
        host = rng.choice([self.machine.key, victim.key or bytes(32), self._key()])
        wish, ticket = rng.choice([Wish.SEAT, *Wish][:-1]), rng.randbytes(16)
        return [frames.Me(name, "0.1", wish, ticket, bots, host, rng.randint(0, 1), self._game())]

    def _sync(self, _):
        start = self.rng.choice([0, 1, 2**63 - 1])
        want = frames.Want(self._game(), (self._game(),), start)
        return [want, frames.Sent(self._game(), start, self.rng.randint(0, 1))]

    def _note(self, _):
        key = self.machine.application.key
        serial = self.rng.choice([0, int(self.sim.now * 1000) + 50])
        author = self.rng.choice([key.public, key.public, key.public, self._key()])
        note = self.rng.choice(
            [
                frames.Chat(author, serial, self.rng.choice(["", "\x1b[2J", "hello"])),
                frames.Contact(author, serial, 1, (bytes(4), bytes([10, 0, 9, 9]))),
                frames.Poll(
                    author, serial, self._game(), self._seats(), self._seats(), self._seats()
                ),
                frames.NudgeNote(author, serial, self._game(), self._seats()),
                frames.PointNote(author, serial, self._game(), self.rng.randint(0, 30), 12),
                frames.PlayedBy(author, serial, (frames.SeatPlayer(self._key(), frames.AUTO),)),
            ]
        )
        return [note._replace(signature=key.sign(_body(note)))]

    def _replay(self, _):
        received = self.machine.received
        return [FRAMES.decode(self.rng.choice(received))] if received else []

"""A modified client that sends any well-formed frame, to anyone, in any phase."""

from skull_p2p.crypto.hand_proof import Opening
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.records import MAX_VOTES, Vote
from skull_p2p.ledger.roster import Player
from skull_p2p.peer.game import showdown
from skull_p2p.peer.gossip import _body
from skull_p2p.wire import frames
from skull_p2p.wire.frames import FRAMES, NO_GAME, Settings

_NAMES = ["x:", "Ana", "Bеn", "Ben", "you", "\x1b[2J", "7", "Zed", "Ana🩷", "Kit", "Bo"]
_CODES = ["kicked", "closed", "full", "name-taken", "bad-name", "no-watchers", "host-gone", ""]


class Hostile:
    """It runs the real peer, so that it gets in and plays, and slips its own frames in between."""

    def __init__(self, machine):
        self.machine = machine
        self.rng = machine.rng
        self.sim = machine.sim
        self.keys = set()
        self.vouched = set()  # whom it has told others to count among the company
        self._puppets = [SigningKey.generate(self.rng).public for _ in range(11)]

    def call_everyone(self):
        """With no request, as a scanner would."""
        machine, network = self.machine, self.sim.network
        for other in self.sim.running:
            is_new = machine.is_awake and other.key not in machine.peer.links
            if other is not machine and is_new and network.can_call(machine, other):
                network.connect(machine, other)

    def pester(self):
        machine, network = self.machine, self.sim.network
        makers = [self._lobby, self._begin, self._lobby_and_begin, self._refusal, self._beat]
        makers += [self._request, self._sync, self._note, self._news, self._replay]
        makers += [self._about_the_lobby, self._askers, self._discs]
        for _ in range(self.rng.randint(1, 8)):
            ends = [end for (owner, _), end in network.ends.items() if owner is machine]
            if ends and machine.is_awake:
                end = self.rng.choice(ends)
                for frame in self.rng.choice(makers)(end.other.machine):
                    network.send(machine, end.remote_key, FRAMES.encode(frame))

    def take_every_seat(self):
        self.call_everyone()
        bots = tuple(frames.Entrant(f"Puppet {n}", key) for n, key in enumerate(self._puppets[:10]))
        sit = frames.Sit("Mal", self.rng.randbytes(16), bots)
        for other in self.sim.running:
            self.sim.network.send(self.machine, other.key, FRAMES.encode(sit))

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
        settings = (victim.peer and victim.peer.evening.settings) or Settings(bytes(16), "T")
        changes = [{}, {}, {"bot_ms": 3_600_000}, {"watchers": 0}, {"title": "\n"}, {"turn_ms": 1}]
        changes += [{"table": bytes(16)}, {"bot_level": "?"}, {"direct": 0}, {"players": 3}]
        return settings._replace(**self.rng.choice(changes))

    def _players(self, victim):
        """Sound or not, and often with the victim's very ticket."""
        players = [Player("Mal", self.machine.key, 1, self.rng.randbytes(16))]
        if victim.peer and self.rng.random() < 0.7:
            request = victim.application.request
            players.append(Player(request.name, victim.key, 2, request.ticket))
        for number, key in enumerate(self._puppets[: self.rng.randint(0, 3)]):
            runner = self.rng.choice([1, len(players) + 1])
            players.append(Player(f"Puppet {number}", key, runner, bytes(16)))
        flaws = [{"name": self.rng.choice(_NAMES)}, {"key": self._key()}]
        flaws += [{"runner": self.rng.randint(1, 12)}, {}, {}, {}]
        index = self.rng.randrange(len(players))
        players[index] = players[index]._replace(**self.rng.choice(flaws))
        return tuple(players[: self.rng.choice([0, 12, 12, 12, 12])])

    def _lobby(self, victim):
        keys = [tuple(self._key() for _ in range(2)) for _ in range(2)]
        details = frames.Details(*keys, *(self.rng.randint(0, 1) for _ in range(3)))
        return [details, frames.Lobby(self._settings(victim), self._players(victim))]

    def _about_the_lobby(self, _):
        name = self.rng.choice(_NAMES)
        score = frames.Score((frames.Win(self._game(), self._key(), name),))
        return [self.rng.choice([score, frames.Password(name), frames.Heir(self._key())])]

    def _askers(self, _):
        names = self.rng.sample(["", *_NAMES], 2)
        people = tuple(frames.Asker(self._key(), name, self.rng.randint(0, 1)) for name in names)
        return [frames.Called(self.rng.choice(_NAMES)), frames.Askers(1, people)]

    def _discs(self, _):
        """Made up, for its own seat or another's, and for enough rounds to be judged."""
        game, key = self._game(), self.machine.application.key
        mat = (Opening(self.rng.randint(0, 1), self.rng.choice([bytes(32), b"\xff" * 32])),)
        seat = self.rng.randint(1, 5)
        shown = [frames.Discs(game, seat, number, mat) for number in range(1, 9)]
        return [each._replace(signature=key.sign(showdown._body(each))) for each in shown]

    def _begin(self, victim):
        return [frames.Begin(self._settings(victim), self._players(victim), self.rng.randint(0, 1))]

    def _lobby_and_begin(self, victim):
        (begin,) = self._begin(victim)
        return [frames.Lobby(begin.settings, begin.players), begin]

    def _refusal(self, victim):
        return [frames.Refused(self.rng.choice(_CODES), self.rng.choice([victim.key, self._key()]))]

    def _beat(self, _):
        return [frames.Beat(self._game(), self.rng.randbytes(32), self._seats())]

    def _request(self, _):
        keys = [*self._puppets[: self.rng.choice([0, 1, 10])], self._key()]
        names = [f"Puppet {number}" for number in range(10)] + [self.rng.choice(_NAMES)]
        bots = tuple(map(frames.Entrant, names[-len(keys) :], keys))
        name = self.rng.choice([self.machine.name, self.machine.name, *_NAMES])
        sit = frames.Sit(name, self.rng.randbytes(16), bots)
        return [self.rng.choice([sit, sit, frames.Watch()])]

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
                frames.Poll(author, serial, self._game(), self._seats(), self._seats()),
                frames.Hands(author, serial, (frames.SeatPlayer(self._key(), frames.AUTO),)),
            ]
        )
        return [note._replace(signature=key.sign(_body(note)))]

    def _news(self, victim):
        (begin,) = self._begin(victim)
        company = (self._key(), *self._puppets)
        number = self.rng.choice([1, 2, 9, 1000, 2**63 - 1])
        flags = [self.rng.randint(0, 1) for _ in range(3)]
        flags.insert(2, self._key())
        self.vouched.update(company, (player.key for player in begin.players))
        return [frames.News(number, begin.roster, *flags, company, (self._key(),))]

    def _replay(self, _):
        received = self.machine.received
        return [FRAMES.decode(self.rng.choice(received))] if received else []

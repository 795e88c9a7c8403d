"""One simulated computer: the real peer, on a disk that can lose power in the middle of any effect."""

import io
from random import Random

from skull_p2p.bots.levels import TEMPERS
from skull_p2p.bots.player import Player
from skull_p2p.bots.strategy import Strategy
from skull_p2p.bots.weights import Weights
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger import transcript
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.doorman import Doorman
from skull_p2p.peer.entry import Entry
from skull_p2p.peer.peer import Options, Peer


def make_bot(_level, rng):
    """The real bot with an empty table, so that a seed gives the same game after the bots are trained again."""
    return Player(Strategy(Weights(), TEMPERS["easy"]), rng)


class Disk:
    def __init__(self):
        self.saved = None
        self.synced = b""
        self.cached = b""  # written, but lost in part if the power goes

    @property
    def transcript(self):
        return self.synced + self.cached

    def flush(self):
        self.synced, self.cached = self.transcript, b""

    def lose_power(self, rng):
        self.cached = self.cached[: rng.randint(0, len(self.cached))] + bytes(
            rng.choice([0, 0, 40])
        )

    def recover(self):
        roster, history, sound = transcript.salvage(io.BytesIO(self.transcript))
        self.synced, self.cached = self.transcript[:sound], b""
        return self.saved, roster, history


class Machine:
    def __init__(self, sim, name, direct=True):
        self.sim = sim
        self.name = name
        self.direct = direct
        self.address = f"10.0.0.{len(sim.machines) + 1}"
        self.rng = Random(sim.rng.random())
        self.disk = Disk()
        self.peer = None
        self.key = None
        self.notices = []
        self.prompt = None
        self.exit = None
        self.received = []
        self.crash_in = None  # how many more effects are carried out
        self.on_notice = lambda notice: None
        self.on_effect = lambda effect: None
        self.rewrite = lambda effects: effects  # how a modified client differs
        self._wake_at = None

    @property
    def game(self):
        return self.peer.evening.game

    @property
    def seat(self):
        return self.game.seat

    def told(self, *kinds):
        return [notice for notice in self.notices if isinstance(notice, kinds)]

    def boot(self, host=None, key=None, renames=False):
        entry = Entry(self.name, key or SigningKey.generate(self.rng), self.rng, renames)
        options = Options(self.rng, make_bot, int(self.sim.now * 1000), "", self.direct)
        self.key, self.exit, self._wake_at = entry.key.public, None, None
        self.peer = Peer(entry, host or self.key, options, self.sim.now)
        self.doorman = Doorman(self.peer)

    def resume(self):
        saved, roster, history = self.disk.recover()
        self.boot(roster.player(1).key, SigningKey(saved.secret))
        self.run(self.peer.resume(saved, roster, history, self.sim.now))

    def type(self, command):
        self.run(self.peer.command(command, self.sim.now))

    def crash(self, power_cut=False):
        self.peer = self.prompt = self.crash_in = None
        if power_cut:
            self.disk.lose_power(self.rng)
        self.sim.network.unplug(self, silently=power_cut)

    def run(self, effects):
        peer = self.peer
        for effect in self.rewrite(effects):
            if self.crash_in is not None and self.disk.saved:
                self.crash_in -= 1
                if self.crash_in < 0:
                    return self.crash(power_cut=self.rng.random() < 0.5)
            self._do(effect)
            self.on_effect(effect)
            if self.peer is not peer:
                return None
        wake = max(peer.deadline, self.sim.now + 1e-4)
        if self._wake_at is None or wake < self._wake_at:
            self._wake_at = wake
            self.sim.at(wake, lambda: self._tick(peer, wake))
        return None

    def _tick(self, peer, wake):
        if self.peer is peer and self._wake_at == wake:
            self._wake_at = None
            self.run(peer.tick(self.sim.now))

    def _do(self, effect):
        disk = self.disk
        match effect:
            case fx.Send(to, data):
                self.sim.network.send(self, to, data)
            case fx.Show(notice):
                self.notices.append(notice)
                if isinstance(notice, nt.Prompt | nt.Cancelled | nt.Answered):
                    self.prompt = notice if isinstance(notice, nt.Prompt) else None
                self.on_notice(notice)
            case fx.Append(data):
                disk.cached += data
            case fx.Flush():
                disk.flush()
            case fx.Close(key):
                self.sim.network.hang_up(self, key)
            case fx.OpenGame(roster, _, saved):
                disk.saved, disk.synced, disk.cached = (
                    saved,
                    transcript.MAGIC + transcript.entry(roster),
                    b"",
                )
            case fx.ForgetSecrets():
                disk.saved = None
            case fx.DiscardGame():
                disk.saved, disk.synced, disk.cached = None, b"", b""
            case fx.Exit():
                self.exit = effect
                self.crash()

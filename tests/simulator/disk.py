"""A disk that can lose power between any two effects."""

import io
from dataclasses import replace

from skull_p2p.ledger import transcript


class Files:
    """One game's transcript and saved seat."""

    def __init__(self, roster, own):
        self.roster = roster
        self.own = own
        self.private = None
        self.synced = transcript.MAGIC + transcript.entry(roster)
        self.cached = b""  # written, but lost in part if the power goes

    def read(self):
        return transcript.salvage(io.BytesIO(self.synced + self.cached))


class Disk:
    """What the effect runner writes to. `saved`, `synced` and `cached` are the open game's."""

    def __init__(self):
        self.games = []
        self.open = None
        self.delay = 0.0  # of each operation that waits for the disk

    @property
    def saved(self):
        return self.open and self.open.own

    @property
    def synced(self):
        return self.open.synced if self.open else b""

    @property
    def cached(self):
        return self.open.cached if self.open else b""

    @property
    def transcript(self):
        return self.synced + self.cached

    @property
    def kept_seat(self):
        """As `join` finds it: the latest game that we sat in, if its secrets are there."""
        sat = [files for files in self.games if files.seat]
        return sat[-1] if sat and sat[-1].own else None

    def open_game(self, roster, seat, own):
        self.open = Files(roster, own)
        self.open.seat = seat
        self.games.append(self.open)

    def append(self, data):
        self.open.cached += data

    def flush(self):
        self.open.synced, self.open.cached = self.transcript, b""

    def forget_secrets(self):
        self.open.own = None

    def keep_membership(self, membership):
        for files in self.games:
            if files.own:
                files.own = replace(files.own, membership=membership)

    def keep_private(self, record):
        self.open.private = record

    def to_discard(self, game):
        """As on a real disk, an earlier copy of a game that was only watched has a file of its own."""
        copies = [files for files in self.games if files.roster.game == game]
        return [files for files in copies if files.seat or files is self.open]

    def discard(self, game):
        self.games = [files for files in self.games if files not in self.to_discard(game)]
        if self.open not in self.games:
            self.open = None

    def recall(self, game):
        copies = [files.read()[:2] for files in self.games if files.roster.game == game]
        return max(copies, key=lambda copy: len(copy[1]), default=None)

    def lose_power(self, rng):
        if self.open:
            kept = self.cached[: rng.randint(0, len(self.cached))]
            self.open.cached = kept + bytes(rng.choice([0, 0, 40]))

    def recover(self):
        """Open the kept seat. Gives it with its roster and its records."""
        self.open = files = self.kept_seat
        _, history, sound = files.read()
        files.synced, files.cached = self.transcript[:sound], b""
        return files.own, files.roster, history

import errno
from unittest.mock import patch

import pytest

from skull_p2p.errors import SkullError
from skull_p2p.ledger import transcript
from skull_p2p.peer.seat import Membership, OwnSeat, Password
from skull_p2p.store.games import Shelf
from skull_p2p.store.journal import Journal
from skull_p2p.wire.frames import TableNote
from skull_p2p.wire.settings import Settings
from tests.scribe import Scribe


@pytest.fixture(scope="module")
def game():
    return Scribe(1).finish()


@pytest.fixture
def stored(tmp_path, game):
    settings = Settings(bytes(16), "T")
    membership = Membership(TableNote(bytes(32), 0, settings), Password())
    saved = OwnSeat(game.referee.game, bytes(32), bytes(32), (), settings, membership)
    journal = Journal.create(tmp_path, game.roster, 1, saved, None)
    journal.append(b"".join(map(transcript.entry, game.written)))
    journal.close()
    return Shelf(tmp_path).games()[0]


def recover(stored):
    journal = Journal(stored)
    try:
        return journal.recover()
    finally:
        journal.close()


@pytest.mark.parametrize("tail", [b"\x00", bytes(500), transcript.framed(b"x" * 99)[:40]])
def test_a_torn_last_write_is_cut_off_and_nothing_else(stored, game, tail):
    stored.transcript.write_bytes(game.transcript() + tail)
    assert recover(stored).history == game.written
    assert stored.transcript.read_bytes() == game.transcript()


def test_damage_in_the_middle_is_kept_in_a_copy(stored, game):
    damaged = game.transcript()[:2000] + b"?" * 9 + game.transcript()[2009:]
    stored.transcript.write_bytes(damaged)
    history = recover(stored).history
    assert history == game.written[: len(history)] != []
    assert stored.transcript.with_suffix(".damaged").read_bytes() == damaged


@pytest.mark.parametrize("suffix", [".secret", ".skull"])
def test_a_seat_that_cannot_be_read_gets_a_sentence_and_is_left_as_it_is(stored, suffix):
    path = stored.transcript.with_suffix(suffix)
    path.write_bytes(b"junk")
    with pytest.raises(SkullError, match="dropping it"):
        recover(stored)
    assert path.read_bytes() == b"junk" and stored.resumable


@pytest.mark.parametrize(
    "step", ["system.sync_file", "store.journal.replace_file", "system.sync_folder"]
)
def test_a_full_disk_at_the_start_leaves_nothing_and_promises_nothing(stored, game, tmp_path, step):
    home, full = tmp_path / "full", OSError(errno.ENOSPC, "No space left on device")
    own = recover(stored).own
    with patch(f"skull_p2p.{step}", side_effect=full), pytest.raises(SkullError) as raised:
        Journal.create(home, game.roster, 1, own, None)
    assert "No space" in str(raised.value) and "resume" not in str(raised.value)
    assert not [path for path in home.rglob("*") if path.is_file()]

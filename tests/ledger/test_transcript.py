"""What a changed, cut or foreign file gives."""

import io
import tracemalloc

import pytest

from skull_p2p.ledger import transcript
from skull_p2p.ledger.audit import audit, compare
from skull_p2p.ledger.transcript import MAGIC, NotATranscript
from skull_p2p.rules.events import Over
from skull_p2p.rules.table import Phase
from tests.scribe import Scribe, audit_bytes
from tests.simulator.witness import shared_checks


@pytest.fixture(scope="module")
def game():
    return Scribe(1).finish()


def places(data):
    """Every byte of the first two entries and the last, and a sample between."""
    return [*range(520), *range(520, len(data), 701), *range(len(data) - 160, len(data), 7)]


def test_a_changed_byte_is_altered_and_blames_nobody(game):
    data = game.transcript()
    with shared_checks():
        for index in places(data):
            report = audit_bytes(data[:index] + bytes([data[index] ^ 0x41]) + data[index + 1 :])
            assert (report.verdict, report.culprit, report.winner) == ("altered", None, None), index


def test_a_cut_file_is_unfinished_and_tells_no_winner(game):
    data = game.transcript()
    with shared_checks():
        for length in places(data)[len(MAGIC) :]:
            report = audit_bytes(data[:length])
            assert (report.verdict, report.winner) == ("unfinished", None), length
            assert not any(isinstance(event, Over) for event in report.events)


@pytest.mark.parametrize("data", [b"", MAGIC[:-1], b"\x89PNG" * 99, bytes(100)])
def test_anything_else_is_refused(data):
    with pytest.raises(NotATranscript):
        audit_bytes(data)


def test_an_endless_file_is_refused_in_bounded_memory(game):
    class Endless(io.RawIOBase):
        start = io.BytesIO(MAGIC + transcript.entry(game.roster))

        def read(self, size):
            return self.start.read(size) or b"\xff" * size

    tracemalloc.start()
    verdict = audit(Endless()).verdict
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict == "altered" and peak < 1_000_000


def test_a_second_signature_on_one_body_is_the_same_record_and_no_double_message(game):
    first = game.written[0]
    assert audit_bytes(game.transcript(first._replace(signature=bytes(64)))).verdict == "fair"


def test_a_shorter_copy_agrees_with_a_whole_one(game):
    whole = audit_bytes(game.transcript())
    shorter = audit_bytes(
        MAGIC + b"".join(map(transcript.entry, [game.roster, *game.written[:20]]))
    )
    assert compare([shorter, whole]).winner == whole.winner is not None


def test_a_dropped_challengers_winning_flip_days_later_wins_nothing():
    def is_about_to_win(game):
        table = game.table
        last_flip = (
            table.phase is Phase.SHOWING
            and table.turn == table.bidder
            and table.flipped + 1 == table.bid
        )
        return (
            last_flip
            and table.seat(table.bidder).points == 1
            and not game.next_action(table.bidder).face
        )

    game = next(
        game for game in (Scribe(seed, 4) for seed in range(50)) if game.play_until(is_about_to_win)
    )
    base, loner = game.log, game.table.bidder
    late = game.message(loner, game.next_action(loner))
    own_copy = game.transcript(late)
    game.drop(loner)
    game.finish().write(late)
    own_copy += transcript.entry(game.result(loner, base.played))
    assert base.played.position.table.winner == loner
    assert audit_bytes(own_copy).verdict == "unfinished"
    assert compare([audit_bytes(own_copy), audit_bytes(game.transcript())]).winner not in (
        None,
        loner,
    )

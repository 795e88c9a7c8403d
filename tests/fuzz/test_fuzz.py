"""Whatever bytes come in, only the project's own errors come out.

For a long run: SKULL_P2P_FUZZ_SCALE=12 pytest tests/fuzz --timeout 0
"""

import os
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skull_p2p.ledger import transcript
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.encoding import Malformed, pack, unpack
from skull_p2p.ledger.records import RECORDS, Leave, Message, Result, Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Rematch, Say
from skull_p2p.wire.frames import FRAMES
from skull_p2p.wire.greeting import HANDSHAKE
from tests.scribe import audit_bytes, random_game
from tests.simulator.sim import Sim
from tests.simulator.witness import shared_checks

SCALE = int(os.environ.get("SKULL_P2P_FUZZ_SCALE", "1"))
CODECS = (ACTIONS, RECORDS, FRAMES, HANDSHAKE)
GAME = random_game(3)

leaves = st.one_of(
    st.integers(-1, 13),
    st.sampled_from(
        [
            1000,
            2**63 - 1,
            2**64 - 1,
            None,
            True,
            1.0,
            {},
            msgpack.Timestamp(1),
            bytes(16),
            bytes(32),
            bytes(64),
        ]
    ),
    st.binary(max_size=33),
    st.text(max_size=8),
)
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=5), max_leaves=10)


def spoil(draw, value):
    """`value` with one part of it replaced, removed or repeated."""
    if not isinstance(value, tuple | list) or not value or draw(st.integers(0, 9)) == 0:
        return draw(values)
    items, index = list(value), draw(st.integers(0, len(value) - 1))
    items[index : index + 1] = (
        draw(st.sampled_from([[], [items[index]] * 2, None, None, None]))
        or [spoil(draw, items[index])][: draw(st.integers(0, 5))]
    )
    return items


@settings(max_examples=400 * SCALE)
@given(
    st.one_of(
        st.binary(max_size=64),
        values.map(pack),
        st.integers(1, 2000).map(lambda depth: b"\x91" * depth + b"\x00"),
    )
)
def test_a_value_decodes_only_from_its_one_encoding(data):
    with suppress(Malformed):
        assert pack(unpack(data)) == data


@settings(max_examples=400 * SCALE)
@given(st.data())
def test_every_codec_gives_back_its_input_or_refuses_it(data):
    codec = data.draw(st.sampled_from(CODECS))
    encoded = pack(
        [data.draw(st.sampled_from(sorted(codec.shapes))), *data.draw(st.lists(values, max_size=6))]
    )
    with suppress(Malformed):
        assert codec.encode(codec.decode(encoded)) == encoded


@settings(max_examples=150 * SCALE)
@given(st.data())
def test_a_transcript_with_a_spoilt_entry_never_convicts_anyone(data):
    entries = [RECORDS.encode(item) for item in (GAME.roster, *GAME.written[:30])]
    index = data.draw(st.integers(0, len(entries) - 1))
    entries[index] = pack(spoil(data.draw, unpack(entries[index])))
    with shared_checks(), suppress(transcript.NotATranscript):
        assert audit_bytes(
            transcript.MAGIC + b"".join(map(transcript.framed, entries))
        ).verdict in (
            "altered",
            "unfinished",
        )


@settings(max_examples=120 * SCALE)
@given(st.data())
def test_whatever_one_seat_signs_the_referee_convicts_no_other(data):
    referee, seats = Referee(GAME.roster), st.integers(1, len(GAME.keys))
    cheat, upto = data.draw(seats), data.draw(st.integers(0, 45))
    for record in GAME.written[:upto]:
        referee.admit(
            record, ACTIONS.decode(record.action) if isinstance(record, Message) else None
        )
    for _ in range(4):
        log = data.draw(st.sampled_from([referee.best] * 20 + [*referee.logs.values()]))
        model = data.draw(
            st.sampled_from(
                [each for each in GAME.written[max(0, upto - 3) :][:8] if isinstance(each, Message)]
            )
        )
        action = data.draw(
            st.sampled_from([model.action, pack(spoil(data.draw, unpack(model.action)))])
        )
        kinds = [
            (Message, log.length + 1, action),
            (Message, log.length + 1, action),
            (Vote, data.draw(st.integers(1, 3)), tuple(sorted(data.draw(st.sets(seats))))),
            (Leave,),
            (Result,),
        ]
        kind, *fields = data.draw(st.sampled_from(kinds))
        with suppress(Refusal):
            referee.take(GAME.sign(kind(referee.game, cheat, log.head, *fields)))
    assert referee.faults.keys() <= {cheat}


@pytest.mark.slow
@settings(max_examples=25 * SCALE)
@given(st.integers(0, 3), st.sampled_from([0, 1]), st.data())
def test_no_frame_from_a_host_or_a_guest_crashes_a_peer_or_blames_it(stage, sender, data):
    sim = Sim(stage)
    with shared_checks():
        machines = [sim.host(), sim.join(), sim.join()] if stage == 0 else sim.table()
        machines[2].type(Say("hello"))
        if stage >= 2:
            sim.finish()
        if stage == 3:
            for machine in machines[1:]:
                machine.type(Rematch())
        sim.wait(0.1)
        source, target = machines[sender], machines[1 - sender]
        by_kind = {
            FRAMES.decode(frame).__class__.__name__: frame
            for machine in machines
            for frame in machine.received
        }
        for _ in range(12):
            frame = by_kind[data.draw(st.sampled_from(sorted(by_kind)))]
            sim.network.send(
                source,
                target.key,
                frame if data.draw(st.booleans()) else pack(spoil(data.draw, unpack(frame))),
            )
            sim.wait(0.6)
    assert not any(machine.told(nt.Cheat) for machine in machines)

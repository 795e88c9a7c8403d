"""Vectors for a link: its handshake with a password, and one frame of each kind."""

from functools import partial
from random import Random
from unittest.mock import patch

from cryptography.hazmat.primitives.serialization import Encoding

from skull_p2p.crypto import password
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger.encoding import unpack
from skull_p2p.ledger.records import body
from skull_p2p.net import handshake, tls
from skull_p2p.peer import gossip
from skull_p2p.peer.game import showdown
from skull_p2p.wire import frames, greeting
from skull_p2p.wire.frames import FRAMES
from skull_p2p.wire.limits import PROTOCOL
from skull_p2p.wire.settings import Door, Settings
from tests.scribe import Scribe

_ORDER = 2**252 + 27742317777372353535851937790883648493
_PASSWORD = "Chloé's 7"


def _described(frame, codec, **more):
    data = codec.encode(frame)
    return {"value": unpack(data), "bytes": data, **more}


def _exchange(binding, entropy, calling):
    """The library draws its scalar as 64 bytes, big-endian."""
    name = "SPAKE2_A" if calling else "SPAKE2_B"
    with patch.object(
        password, name, partial(getattr(password, name), entropy_f=lambda _: entropy)
    ):
        scalar = int.from_bytes(entropy, "big") % _ORDER
        return password.Exchange(_PASSWORD, binding, calling), scalar.to_bytes(32, "little")


def handshake_vector():
    rng = Random(4)
    listener, caller, nonce = SigningKey.generate(rng), SigningKey.generate(rng), rng.randbytes(32)
    certificate = tls.certificate_for(listener).public_bytes(Encoding.DER)
    binding = handshake.binding(nonce, certificate, caller.public)
    (a, x), (b, y) = (_exchange(binding, rng.randbytes(64), calling) for calling in (True, False))
    from_caller, from_listener = a.finish(b.message)
    sign = greeting.Sign(rng.randbytes(16), "Ana's table", 2, 0, 1, 1, rng.randbytes(16))
    said = [
        ("listener", greeting.Greeting(PROTOCOL, nonce, (sign,))),
        ("caller", greeting.Proof(caller.public, caller.sign(binding), 1)),
        ("listener", greeting.Spake(b.message, b"")),
        ("caller", greeting.Spake(a.message, from_caller)),
        ("listener", greeting.Welcome(from_listener)),
    ]
    return {
        "listener_secret": listener.secret,
        "caller_secret": caller.secret,
        "certificate": certificate,
        "binding": binding,
        "password": _PASSWORD,
        "x": x,
        "y": y,
        "frames": [_described(frame, greeting.HANDSHAKE, sender=side) for side, frame in said],
        "instead_of_welcome": _described(greeting.Denied("wrong-password"), greeting.HANDSHAKE),
    }


def frame_vectors():
    game = Scribe(40, runners=(1, 2, 1)).finish()
    roster, key, final = game.roster, game.keys[1], game.referee.final
    ana, ben, bot = roster.players
    settings = Settings(roster.table, roster.title, door=Door.ASK, lock=bytes(range(16)))
    first_mat = next(iter(showdown._fullest_mats(final, 1).values()))
    discs = frames.ShownDiscs(roster.game, 1, 1, game.secrets[1].mat(first_mat))
    members = tuple(
        frames.Member(each.key, each.name, 1, 0, frames.Wish.SEAT, "2.0.0") for each in (ana, ben)
    )
    bar = frames.Bar(SigningKey(bytes(32)).public, "Mal", "192.168.1.66", ana.key)
    win = frames.Win(roster.game, ana.key, ana.name)
    unsigned = [
        frames.Me(
            ana.name,
            "2.0.0",
            frames.Wish.SEAT,
            ana.ticket,
            (frames.Entrant(bot.name, bot.key),),
            ana.key,
            1,
        ),
        frames.Begin(settings, roster.players, 0),
        frames.Refused("name-taken", ben.key),
        frames.BLANK_BEAT,
        frames.Want(roster.game, (final.head,), 0),
        frames.Sent(roster.game, len(game.written), 0),
    ]
    notes = [
        frames.Chat(ana.key, 1, "Go on, flip mine."),
        frames.Contact(ana.key, 2, 7585, (bytes([192, 168, 1, 20]),)),
        frames.Poll(ana.key, 3, roster.game, (2,), (), ()),
        frames.NudgeNote(ana.key, 4, roster.game, (2,)),
        frames.PointNote(ana.key, 4, roster.game, 9, 2),
        frames.PlayedBy(ana.key, 4, (frames.SeatPlayer(bot.key, "hard"),)),
        frames.TableNote(
            ana.key, 5, settings, ana.key, 4, members, (bar,), roster.players, wins=(win,)
        ),
    ]
    records = [game.written[0], game.vote(1, [1, 2]), game.leave(1), game.result(1)]
    bodies = [*((each, body(each)) for each in records), *((n, gossip._body(n)) for n in notes)]
    signed = [
        _described(frame._replace(signature=key.sign(text)), FRAMES, signed=text)
        for frame, text in [*bodies, (discs, showdown._body(discs))]
    ]
    plain = [_described(frame, FRAMES) for frame in unsigned]
    return {"secret": key.secret, "key": key.public, "frames": [*plain, *signed]}

"""The first frames of a link: the listener's greeting, the caller's proof of its key, and the password."""

import asyncio
import hashlib
import hmac
import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from skull_p2p.crypto.keys import SigningKey, is_key, is_signed
from skull_p2p.crypto.labels import VERSION, Label, labelled
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    SIGNATURE,
    Codec,
    Malformed,
    array,
    binary,
    fields,
    integer,
    shape,
    text,
    unpack,
)
from skull_p2p.ledger.roster import NAME
from skull_p2p.net import tls
from skull_p2p.net.wire import Wire
from skull_p2p.peer.doorman import Doorman, Sign
from skull_p2p.peer.refusals import refusal
from skull_p2p.wire.limits import Allowance

if TYPE_CHECKING:
    from skull_p2p.crypto.password import Exchange

T = TypeVar("T")
_MAX_ADDRESSES = 256


class Greeting(NamedTuple):
    version: int
    nonce: bytes
    sign: tuple[Sign, ...]  # one, or none from someone who has no table to offer


class Proof(NamedTuple):
    key: bytes
    signature: bytes
    knows_password: int


class Spake(NamedTuple):
    message: bytes
    confirmation: bytes


class Welcome(NamedTuple):
    confirmation: bytes


class Denied(NamedTuple):
    code: str


_SIGN = fields(Sign, BYTES16, NAME, integer(0, 12), FLAG, FLAG, FLAG)
HANDSHAKE = Codec(
    {
        "skull-p2p": shape(Greeting, integer(), BYTES32, array(_SIGN, 1)),
        "proof": shape(Proof, BYTES32, SIGNATURE, FLAG),
        "spake": shape(Spake, binary(33), binary(0, 32)),
        "welcome": shape(Welcome, binary(0, 32)),
        "denied": shape(Denied, text(32)),
    }
)


class OtherVersion(SkullError):
    code = "version"

    def __init__(self, version: int) -> None:
        who = (
            "Update skull-p2p on this computer"
            if version > VERSION
            else "Ask the host to update skull-p2p"
        )
        super().__init__(
            f"That table speaks protocol {version}, and this program speaks {VERSION}. {who}."
        )


class Call(NamedTuple):
    """A connection whose listener has proved its key and greeted us."""

    wire: Wire
    key: bytes
    greeting: Greeting


async def hear_greeting(wire: Wire) -> Call:
    data = await wire.read()
    match unpack(data):
        # Every version's greeting starts like this.
        case ("skull-p2p", int(version), *_) if version != VERSION:
            raise OtherVersion(version)
    return Call(wire, tls.key_of(wire.certificate), _expect(Greeting, data))


async def prove(call: Call, key: SigningKey, password: str, is_first_visit: bool) -> None:
    """The caller's side. Raises the listener's refusal."""
    wire = call.wire
    binding = _binding(call.greeting.nonce, wire.certificate, key.public)
    wire.send(HANDSHAKE.encode(Proof(key.public, key.sign(binding), int(bool(password)))))
    answer = await wire.read()
    if password and isinstance(spake := HANDSHAKE.decode(answer), Spake):
        exchange = await asyncio.to_thread(_exchange, password, binding, True)
        confirmations = await asyncio.to_thread(exchange.finish, spake.message)
        if not confirmations:
            raise refusal("wrong-password")
        wire.send(HANDSHAKE.encode(Spake(exchange.message, confirmations[0])))
        if not hmac.compare_digest(
            _expect(Welcome, await wire.read()).confirmation, confirmations[1]
        ):
            raise refusal("wrong-password")
    else:
        _expect(Welcome, answer)
        # Anyone can put up a table with the right name. Only the real one knows the password.
        if password and is_first_visit:
            raise refusal("no-password")


class PasswordGate:
    """Tests a caller's password. Nothing is learnt before the caller's confirmation, so that counts as the guess."""

    def __init__(self) -> None:
        self._starts = _PerAddress(each=Allowance(1, 20), together=Allowance(4, 60))
        self._guesses = _PerAddress(each=Allowance(1 / 12, 5), together=Allowance(1 / 2, 30))
        self._one_at_a_time = asyncio.Lock()

    async def test(self, wire: Wire, password: str, binding: bytes) -> Welcome | Denied:
        if not self._starts.take(wire.remote):
            return Denied("slow-down")
        exchange = await asyncio.to_thread(_exchange, password, binding, False)
        wire.send(HANDSHAKE.encode(Spake(exchange.message, b"")))
        theirs = _expect(Spake, await wire.read())
        async with self._one_at_a_time:
            if not self._guesses.take(wire.remote):
                return Denied("slow-down")
            confirmations = await asyncio.to_thread(exchange.finish, theirs.message)
            if not confirmations or not hmac.compare_digest(theirs.confirmation, confirmations[0]):
                return Denied("wrong-password")
            self._guesses.give_back(wire.remote)
            return Welcome(confirmations[1])


class _PerAddress:
    def __init__(self, each: Allowance, together: Allowance) -> None:
        self._fresh = each
        self._together = together
        self._each: dict[str, Allowance] = {}

    def take(self, address: str) -> bool:
        each, now = (
            self._each.get(address) or replace(self._fresh),
            asyncio.get_running_loop().time(),
        )
        if not (each.take(now) and self._together.take(now)):
            return False
        self._each[address] = each
        if len(self._each) > _MAX_ADDRESSES:
            del self._each[next(iter(self._each))]
        return True

    def give_back(self, address: str) -> None:
        for allowance in filter(None, (self._together, self._each.get(address))):
            allowance.give_back()


async def admit(
    wire: Wire, certificate: bytes, doorman: Doorman, address: str, gate: PasswordGate
) -> bytes | None:
    """The listener's side. Gives the caller's key, or None if the caller was told no."""
    await wire.handshake()
    sign, nonce = doorman.sign(), secrets.token_bytes(32)
    wire.send(HANDSHAKE.encode(Greeting(VERSION, nonce, (sign,) if sign else ())))
    proof = _expect(Proof, await wire.read())
    binding = _binding(nonce, certificate, proof.key)
    if not is_key(proof.key) or not is_signed(proof.key, binding, proof.signature):
        raise Malformed("the caller did not prove its key")

    answer: Welcome | Denied = Welcome(b"")
    if (
        doorman.password
        and not doorman.knows(proof.key)
        and not doorman.objection(proof.key, address)
    ):
        answer = (
            await gate.test(wire, doorman.password, binding)
            if proof.knows_password
            else Denied("password-needed")
        )
    if code := doorman.objection(proof.key, address):
        answer = Denied(code)
    wire.send(HANDSHAKE.encode(answer))
    return proof.key if isinstance(answer, Welcome) else None


def _exchange(password: str, binding: bytes, calling: bool) -> "Exchange":
    from skull_p2p.crypto.password import Exchange  # slow to import, and most tables are open

    return Exchange(password, binding, calling)


def _binding(nonce: bytes, certificate: bytes, caller: bytes) -> bytes:
    """With the certificate in it, a proof that is passed on to another listener fails there."""
    return labelled(Label.LINK, nonce, hashlib.sha256(certificate).digest(), caller)


def _expect(kind: type[T], data: bytes) -> T:
    frame = HANDSHAKE.decode(data)
    if isinstance(frame, Denied) and kind is Welcome:
        raise refusal(frame.code)
    if not isinstance(frame, kind):
        raise Malformed("a frame came out of order")
    return frame

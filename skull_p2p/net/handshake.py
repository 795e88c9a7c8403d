"""The first frames of a link: the greeting, the caller's key, and the password.

TLS has proved the listener's key, so what is left is the caller's. When Ben calls Ana, she sends a `Greeting` with a
fresh nonce. He answers with a `Proof`: his signature on that nonce, her certificate and his key. If her table has a
password and she does not know him, they trade `Spake` frames, which test it without sending it. She ends with `Welcome`
or `Denied`. `admit` is her side, and `prove` is his.
"""

import asyncio
import hashlib
import hmac
import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from skull_p2p.crypto.keys import SigningKey, is_key, is_signed
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed, unpack
from skull_p2p.net import tls
from skull_p2p.net.connection import Wire
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire.frames import read_frame
from skull_p2p.wire.greeting import HANDSHAKE, Denied, Greeting, Proof, Sign, Spake, Welcome
from skull_p2p.wire.limits import PROTOCOL, Allowance

if TYPE_CHECKING:
    from skull_p2p.crypto.password import Exchange

T = TypeVar("T")
_MAX_ADDRESSES = 256


class OtherVersion(SkullError):
    """The listener speaks another version of the protocol."""

    code = "version"

    def __init__(self, version: int) -> None:
        cure = "Ask the host to update skull-p2p"
        if version > PROTOCOL:
            cure = "Update skull-p2p on this computer"
        super().__init__(
            f"That table speaks protocol {version}, and this program speaks {PROTOCOL}. {cure}."
        )


class Call(NamedTuple):
    """A connection whose listener has proved its key and greeted us."""

    wire: Wire
    key: bytes
    nonce: bytes
    sign: Sign | None


class Caller(NamedTuple):
    """Someone whom we have let in."""

    key: bytes
    lock: bytes  # whose password they proved, if they did


async def hear_greeting(wire: Wire) -> Call:
    data = await wire.read()
    match unpack(data):
        # Every version's greeting starts like this.
        case ("skull-p2p", int(version), *_) if version != PROTOCOL:
            raise OtherVersion(version)
    greeting = _expect(Greeting, data)
    sign = greeting.sign[0] if greeting.sign else None
    return Call(wire, tls.key_of(wire.certificate), greeting.nonce, sign)


async def prove(call: Call, key: SigningKey, policy: LinkPolicy, gate: "PasswordGate") -> bytes:
    """The caller's side. Gives the lock whose password both ends proved. Raises `TroubleError`."""
    wire, sign, password = call.wire, call.sign, policy.password
    offers = policy.offers_password(sign)
    bound = binding(call.nonce, wire.certificate, key.public)
    wire.send(HANDSHAKE.encode(Proof(key.public, key.sign(bound), int(offers))))
    answer = await wire.read()
    frame = read_frame(answer, HANDSHAKE)
    if sign and offers and isinstance(frame, Spake):
        await gate.offer(wire, password, bound, frame)
        return sign.lock
    _expect(Welcome, answer)
    # Anyone can put up a table with the right name. Only the real one knows the password.
    if policy.is_newcomer and password and not (sign and sign.locked):
        raise TroubleError(Trouble.NO_PASSWORD)
    return b""


class PasswordGate:
    """Runs password exchanges. Each gives the other end one guess, whichever of the two has called."""

    def __init__(self) -> None:
        self._starts = _PerAddress(each=Allowance(1, 20), together=Allowance(4, 60))
        self._guesses = _PerAddress(each=Allowance(1 / 12, 5), together=Allowance(1 / 2, 30))
        self._one_at_a_time = asyncio.Lock()

    async def offer(self, wire: Wire, password: str, bound: bytes, theirs: Spake) -> None:
        """The caller's side. We confirm first, and a false listener can test one guess on that, so it is rationed."""
        if not self._guesses.take(wire.remote):
            raise TroubleError(Trouble.SLOW_DOWN)
        exchange = await asyncio.to_thread(_exchange, password, bound, True)
        confirmations = await asyncio.to_thread(exchange.finish, theirs.message)
        if not confirmations:
            raise TroubleError(Trouble.WRONG_PASSWORD)
        callers, listeners = confirmations
        wire.send(HANDSHAKE.encode(Spake(exchange.message, callers)))
        if not hmac.compare_digest(_expect(Welcome, await wire.read()).confirmation, listeners):
            raise TroubleError(Trouble.WRONG_PASSWORD)
        self._guesses.give_back(wire.remote)

    async def test(self, wire: Wire, password: str, bound: bytes) -> Welcome | Denied:
        """The listener's side. A caller learns nothing until it confirms, so only a confirmation counts as a guess."""
        if not self._starts.take(wire.remote):
            return Denied(Trouble.SLOW_DOWN.wire_code)
        exchange = await asyncio.to_thread(_exchange, password, bound, False)
        wire.send(HANDSHAKE.encode(Spake(exchange.message, b"")))
        theirs = _expect(Spake, await wire.read())
        async with self._one_at_a_time:
            if not self._guesses.take(wire.remote):
                return Denied(Trouble.SLOW_DOWN.wire_code)
            confirmations = await asyncio.to_thread(exchange.finish, theirs.message)
            if not confirmations:
                return Denied(Trouble.WRONG_PASSWORD.wire_code)
            callers, listeners = confirmations
            if not hmac.compare_digest(theirs.confirmation, callers):
                return Denied(Trouble.WRONG_PASSWORD.wire_code)
            self._guesses.give_back(wire.remote)
            return Welcome(listeners)


class _PerAddress:
    """An allowance for each address, inside one for all of them."""

    def __init__(self, each: Allowance, together: Allowance) -> None:
        self._fresh = each
        self._together = together
        self._each: dict[str, Allowance] = {}

    def take(self, address: str) -> bool:
        each = self._each.get(address) or replace(self._fresh)
        now = asyncio.get_running_loop().time()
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
    wire: Wire, certificate: bytes, policy: LinkPolicy, gate: PasswordGate
) -> Caller | None:
    """The listener's side. None if the caller was told no."""
    await wire.handshake()
    sign, password, nonce = policy.sign(), policy.password, secrets.token_bytes(32)
    wire.send(HANDSHAKE.encode(Greeting(PROTOCOL, nonce, (sign,) if sign else ())))
    proof = _expect(Proof, await wire.read())
    bound = binding(nonce, certificate, proof.key)
    if not is_key(proof.key) or not is_signed(proof.key, bound, proof.signature):
        raise Malformed("the caller did not prove its key")

    answer: Welcome | Denied = Welcome(b"")
    lock = sign.lock if sign and not policy.knows(proof.key) else b""
    objection = policy.objection(proof.key)
    if objection:
        answer = Denied(objection.wire_code)
    elif lock and proof.knows_password:
        answer = await gate.test(wire, password, bound)
    elif lock:
        answer = Denied(Trouble.PASSWORD_NEEDED.wire_code)
    wire.send(HANDSHAKE.encode(answer))
    return Caller(proof.key, lock) if isinstance(answer, Welcome) else None


def binding(nonce: bytes, certificate: bytes, caller: bytes) -> bytes:
    """What a caller signs. It names the listener's certificate, so a proof passed on to another listener fails."""
    return labelled(Label.LINK, nonce, hashlib.sha256(certificate).digest(), caller)


def _exchange(password: str, bound: bytes, calling: bool) -> "Exchange":
    from skull_p2p.crypto.password import Exchange  # slow to import, and most tables are open

    return Exchange(password, bound, calling)


def _expect(kind: type[T], data: bytes) -> T:
    frame = read_frame(data, HANDSHAKE)
    if isinstance(frame, Denied) and kind is Welcome:
        raise TroubleError(Trouble.from_wire_code(frame.code))
    if not isinstance(frame, kind):
        raise Malformed("a frame came out of order")
    return frame

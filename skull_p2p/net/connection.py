"""One TCP connection that carries length-prefixed frames inside TLS.

It drives the standard library's `SSLObject` itself, and not through asyncio's TLS transport, so that every
buffer has a limit of ours and a connection can be dropped at any point of its handshake.
"""

import asyncio
import ssl
from collections.abc import Callable
from itertools import count
from typing import cast

from skull_p2p.net import trace
from skull_p2p.wire.limits import MAX_FRAME, MAX_HANDSHAKE_FRAME, Allowance

_TEXT = """\
This is a table of Skull, the bluffing game. It is played in a terminal, not in a browser.

To sit down, open a terminal and type:

    skull-p2p join

If that finds nothing, add the address that you typed here.

This page does not hand out the program. The host's computer can't cheat only because your own
copy checks it, so get skull-p2p from where it is published, or from someone who is not playing.
"""
_HEADERS = (
    "HTTP/1.1 200 OK",
    "Content-Type: text/plain; charset=utf-8",
    f"Content-Length: {len(_TEXT)}",
    "Connection: close",
)

PAGE = "\r\n".join([*_HEADERS, "", _TEXT]).encode("ascii")
REQUEST = b"GET "


MAX_QUEUED = 1024 * 1024  # a peer that stops reading is cut off here
LINGER = 1.0
_CHUNK = 16 * 1024
_NUMBERS = count(1)


class Wire(asyncio.BufferedProtocol):
    """Frames in and out of one connection."""

    def __init__(
        self, context: ssl.SSLContext, on_connect: Callable[["Wire"], None] | None = None
    ) -> None:
        """A wire with `on_connect` is the listening side."""
        self._loop = asyncio.get_running_loop()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_listening = on_connect is not None
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=is_listening)
        self._on_connect = on_connect
        self._number = next(_NUMBERS)
        self._chunk = memoryview(bytearray(_CHUNK))
        self._plain = bytearray()
        self._secure = False
        self._closing = False
        self._woken = asyncio.Event()
        self._on_frame: Callable[[bytes], None] | None = None
        self._throttled = False
        self._is_traced = False
        self._first_bytes = b""
        self.own_certificate = b""  # of the listening side, for the trace
        self.allowance = Allowance(100, 200)
        self.closed: asyncio.Future[None] = self._loop.create_future()

    @property
    def certificate(self) -> bytes:
        return self._tls.getpeercert(binary_form=True) or b""

    @property
    def address(self) -> str:
        """The other end's. It is empty for this machine, which several players may share."""
        return "" if self.remote == self.local else self.remote

    @property
    def is_browser(self) -> bool:
        return self._first_bytes == REQUEST

    async def handshake(self) -> None:
        while not self._secure:
            await self._more()

    async def read(self) -> bytes:
        """The next frame. This is for the handshake; `stream` takes over after it."""
        while (frame := self._next_frame()) is None:
            await self._more()
        return frame

    def stream(self, on_frame: Callable[[bytes], None]) -> None:
        self._on_frame = on_frame
        self._deliver()

    def send(self, frame: bytes) -> None:
        if self._closing:
            return
        self._trace("out", frame)
        try:
            self._tls.write(len(frame).to_bytes(4, "big") + frame)
        except ssl.SSLError:
            self.abort()
        self._flush()

    def close(self) -> None:
        """Let what was sent arrive, then end. Closing a socket with unread input would reset it."""
        if not self._closing:
            self._closing = True
            self._plain.clear()
            self._transport.resume_reading()
            self._loop.call_later(LINGER, self._transport.abort)
            try:
                self._transport.write_eof()
            except OSError:
                self.abort()

    def abort(self) -> None:
        self._closing = True
        self._plain.clear()
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.remote: str = (transport.get_extra_info("peername") or ("",))[0]
        self.local: str = (transport.get_extra_info("sockname") or ("",))[0]
        self.connected_at = self._loop.time()
        if self._on_connect:
            self._on_connect(self)
        self._decrypt()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._woken.set()
        if not self.closed.done():
            self.closed.set_result(None)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._chunk

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing:
            # Nobody is listening any more. Do not let a flood use the time to linger.
            self._transport.pause_reading()
            self._loop.call_later(0.02, self._transport.resume_reading)
            return
        if not self._first_bytes:
            self._first_bytes = bytes(self._chunk[: min(nbytes, len(REQUEST))])
            if self._on_connect and self.is_browser:
                self._transport.write(PAGE)
                self.close()
                self._woken.set()
                return
        self._incoming.write(self._chunk[:nbytes])
        self._decrypt()
        if self._on_frame:
            self._deliver()
        elif len(self._plain) > 16 * _CHUNK:
            self.abort()
        self._woken.set()

    async def _more(self) -> None:
        if self._closing:
            raise ConnectionResetError("the other side closed the connection")
        self._woken.clear()
        await self._woken.wait()

    def _decrypt(self) -> None:
        try:
            if not self._secure:
                self._tls.do_handshake()
                self._secure = True
            while self._incoming.pending or self._tls.pending():
                data = self._tls.read(_CHUNK)
                if not data:
                    self._transport.close()
                    break
                self._plain += data
        except ssl.SSLWantReadError:
            pass
        except ssl.SSLError:
            self.abort()
        self._flush()

    def _flush(self) -> None:
        if self._outgoing.pending and not self._closing:
            self._transport.write(self._outgoing.read())
            if self._transport.get_write_buffer_size() > MAX_QUEUED:
                self.abort()

    def _trace(self, way: str, frame: bytes) -> None:
        """A link's first frame is the greeting, and the caller's proof signs it and the certificate."""
        if trace.is_on():
            certificate = b"" if self._is_traced else self.own_certificate or self.certificate
            self._is_traced = True
            trace.record(self._number, self.remote, way, frame, certificate)

    def _has_frame(self) -> bool:
        if len(self._plain) < 4:
            return False
        length = int.from_bytes(self._plain[:4], "big")
        if length > (MAX_FRAME if self._on_frame else MAX_HANDSHAKE_FRAME):
            self.abort()
        return len(self._plain) >= 4 + length

    def _next_frame(self) -> bytes | None:
        if not self._has_frame():
            return None
        end = 4 + int.from_bytes(self._plain[:4], "big")
        frame = bytes(self._plain[4:end])
        del self._plain[:end]
        self._trace("in", frame)
        return frame

    def _deliver(self) -> None:
        while self._on_frame and not self._throttled and self._has_frame():
            kilobytes = int.from_bytes(self._plain[:4], "big") // 1024
            if not self.allowance.take(self._loop.time(), max(1, kilobytes)):
                # A flood only slows the link that it comes from.
                self._throttled = True
                self._transport.pause_reading()
                self._loop.call_later(0.05, self._unthrottle)
                return
            self._on_frame(cast(bytes, self._next_frame()))

    def _unthrottle(self) -> None:
        self._throttled = False
        self._deliver()
        if not self._throttled:
            self._transport.resume_reading()

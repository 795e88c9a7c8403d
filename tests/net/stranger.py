"""A caller that speaks just enough of the protocol to misbehave."""

import secrets
import socket
import ssl
from contextlib import suppress

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.net import handshake, tls
from skull_p2p.wire.frames import FRAMES, Me, Wish
from skull_p2p.wire.greeting import HANDSHAKE, Proof
from tests.processes import PATIENCE


class Stranger:
    def __init__(self, port):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.socket = context.wrap_socket(socket.create_connection(("127.0.0.1", port), PATIENCE))
        self.file = self.socket.makefile("rb")
        self.key = SigningKey(secrets.token_bytes(32))
        self.nonce = HANDSHAKE.decode(self.read()).nonce
        self.listener = tls.key_of(self.socket.getpeercert(True))
        self.binding = handshake.binding(self.nonce, self.socket.getpeercert(True), self.key.public)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.file.close()
        self.socket.close()

    def send(self, frame):
        self.socket.sendall(len(frame).to_bytes(4, "big") + frame)

    def read(self):
        return self.file.read(int.from_bytes(self.file.read(4), "big"))

    def prove(self, has_password=0):
        self.send(
            HANDSHAKE.encode(Proof(self.key.public, self.key.sign(self.binding), has_password))
        )
        return HANDSHAKE.decode(self.read())

    def ask_to_watch(self):
        self.send(FRAMES.encode(Me("Wes", "2", Wish.WATCH, host=self.listener)))

    def rest(self):
        """All that comes before the link closes. One that stays open runs into the time-out."""
        data = b""
        with suppress(ConnectionError, ssl.SSLError):
            while chunk := self.file.read1(4096):
                data += chunk
        return data

    def flood(self, frame):
        with suppress(OSError):
            while True:
                self.socket.sendall((len(frame).to_bytes(4, "big") + frame) * 100)

"""The least that a signed move can cost: 200 bytes through an asyncio TLS relay, a signature, an fsync and a check.

Run as `floor.py FOLDER ADDRESS` it is the relay, and prints its port; with that port as well, it is a
player. A line on a player's standard input is a move, and every player prints a line when it has
checked one.
"""

import asyncio
import os
import sys
import threading
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.net import tls

KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
SIZE = 200


def show(text):
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


async def main(folder, address, port):
    writers, public, loop = [], KEY.public_key(), asyncio.get_running_loop()
    journal = (folder / f"floor-{os.getpid()}").open("ab", buffering=0)

    async def serve(reader, writer):
        writers.append(writer)
        show("linked")
        while True:
            try:
                move = await reader.readexactly(SIZE)
            except (EOFError, OSError):
                os._exit(0)
            for other in writers:
                if other is not writer:
                    other.write(move)
            public.verify(move[-64:], move[:-64])
            show("bid")

    def sign():
        body = os.urandom(SIZE - 64)
        move = body + KEY.sign(body)
        journal.write(move)
        os.fsync(journal.fileno())
        for writer in writers:
            writer.write(move)
        show("bid")

    def read_input():
        while os.read(0, 4096):
            loop.call_soon_threadsafe(sign)

    threading.Thread(target=read_input, daemon=True).start()
    if port:
        await serve(*await asyncio.open_connection(address, port, ssl=tls.client_context()))
    server = await asyncio.start_server(
        serve, address, 0, ssl=tls.server_context(SigningKey(bytes(32)), folder)[0]
    )
    show(str(server.sockets[0].getsockname()[1]))
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]) if sys.argv[3:] else 0))

"""A small Wi-Fi of network namespaces with a delay. Nothing in it has a route to anywhere else."""

import subprocess
import sys
from pathlib import Path

from tests.needs import unavailable
from tests.net.namespaces import Namespace, make_lan

_SWITCH = Path(__file__).with_name("slow_switch.py")
_LISTEN = """
import socket, sys
listener = socket.create_server((sys.argv[1], 0), backlog=1024)
print(listener.getsockname()[1], flush=True)
sys.stdin.read()
"""
_CONNECT = """
import socket, sys, time
address, port, count = sys.argv[1:]
for _ in range(int(count)):
    with socket.socket() as connection:
        connection.settimeout(60)
        began = time.perf_counter()
        connection.connect((address, int(port)))
        print(time.perf_counter() - began)
"""
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


class SlowLan:
    """Like `Lan`, but a frame takes `delay` seconds from any computer to any other."""

    def __init__(self, delay):
        self.computers = []
        self._router = Namespace()
        command = [*self._router.prefix, sys.executable, "-I", _SWITCH, str(delay)]
        self._switch = subprocess.Popen(command, **_PIPES)

    def computer(self):
        number = len(self.computers) + 1
        self._ask(f"plug {number}")
        computer = Namespace()
        computer.address = f"10.77.0.{number}"
        computer.mac = f"02:77:00:00:00:{number:02x}"
        self._router.ip(f"link set port{number} netns {computer.pid}")
        computer.ip(
            f"link set port{number} name wlan0 address {computer.mac}",
            f"address add {computer.address}/24 dev wlan0",
            "link set wlan0 up",
        )
        # With static ARP entries, a first packet takes no longer than any other.
        for other in self.computers:
            computer.ip(f"neighbour add {other.address} lladdr {other.mac} dev wlan0")
            other.ip(f"neighbour add {computer.address} lladdr {computer.mac} dev wlan0")
        self.computers.append(computer)
        return computer

    def round_trips(self, caller, listener, count=1):
        """The seconds that each of `count` TCP connections takes to open."""
        listen = [*listener.prefix, sys.executable, "-c", _LISTEN, listener.address]
        with subprocess.Popen(listen, **_PIPES) as listening:
            port = listening.stdout.readline().strip()
            connect = [*caller.prefix, sys.executable, "-c", _CONNECT]
            said = subprocess.check_output([*connect, listener.address, port, str(count)])
        return [float(word) for word in said.split()]

    def lateness(self):
        """The seconds that each frame was held beyond the delay, since this was last asked."""
        return [float(word) for word in self._ask("lateness").split()]

    def close(self):
        self._switch.communicate()
        for each in (*self.computers, self._router):
            each.close()

    def _ask(self, request):
        print(request, file=self._switch.stdin, flush=True)
        answer = self._switch.stdout.readline()
        if not answer:
            raise OSError(f"the switch ended when asked for `{request}`")
        return answer


def make_slow_lan(delay):
    """For a test: a `SlowLan`, or a skip where it can't be made."""
    # It needs all that a plain LAN needs.
    make_lan().close()
    try:
        Path("/dev/net/tun").open("r+b", buffering=0).close()
    except OSError as error:
        unavailable(f"tap devices can't be made here: {error}")
    return SlowLan(delay)

"""A small Wi-Fi made of network namespaces on a bridge. Nothing in it has a route to anywhere else."""

import re
import shutil
import subprocess

from tests.needs import unavailable


def _run(*command, stdin=None):
    return subprocess.run(
        [*map(str, command)], check=True, capture_output=True, text=True, input=stdin
    ).stdout


class Namespace:
    """It lives as long as the process that holds it, so nothing is left behind."""

    def __init__(self):
        command = ["unshare", "--net", "sh", "-c", "echo && exec cat"]
        self._holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self._holder.stdout.readline():
            raise OSError("unshare --net is not allowed")
        self.pid = self._holder.pid
        self.prefix = ["nsenter", f"--net=/proc/{self.pid}/ns/net"]
        # With an interface given the product would be confined to it. In here its defaults are safe to use.
        self.options = {"prefix": self.prefix, "SKULL_P2P_INTERFACE": ""}
        self.ip("link set lo up")

    def ip(self, *commands):
        _run(*self.prefix, "ip", "-batch", "-", stdin="\n".join(commands) + "\n")

    def drop_incoming(self, match=""):
        chain = f"type filter hook input priority 0; iifname wlan0 {match} counter drop;"
        rules = f"table inet weather {{ chain in {{ {chain} }}; }}"
        _run(*self.prefix, "nft", "-f", "-", stdin=rules + "\n")

    @property
    def packets_dropped(self):
        return int(re.search(r"packets (\d+)", _run(*self.prefix, "nft", "list", "ruleset"))[1])

    def clear_rules(self):
        _run(*self.prefix, "nft", "flush", "ruleset")

    def close(self):
        self._holder.communicate()


class Lan:
    def __init__(self):
        self._router = Namespace()
        self._router.ip("link add air type bridge mcast_snooping 0", "link set air up")
        self.computers = []

    def computer(self):
        computer, number = Namespace(), len(self.computers) + 1
        self.computers.append(computer)
        computer.address, computer.port = f"10.77.0.{number}", f"port{number}"
        self._router.ip(
            f"link add {computer.port} type veth peer name wlan0 netns {computer.pid}",
            f"link set {computer.port} master air up",
        )
        computer.ip(f"address add {computer.address}/24 dev wlan0", "link set wlan0 up")
        return computer

    def close(self):
        for each in (*self.computers, self._router):
            each.close()


def make_lan():
    try:
        if missing := [
            tool for tool in ("unshare", "nsenter", "ip", "nft") if not shutil.which(tool)
        ]:
            raise OSError(f"{', '.join(missing)} not installed")
        return Lan()
    except (OSError, subprocess.CalledProcessError) as error:
        unavailable(f"network namespaces can't be made here: {error}")

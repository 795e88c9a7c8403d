"""An address as people type it: copied from a screen, a browser or a message."""

import ipaddress
import re
import unicodedata
from contextlib import suppress
from urllib.parse import urlsplit

from skull_p2p.errors import UsageError
from skull_p2p.net.addresses import DEFAULT_PORT, Endpoint

_COPIED_WITH_IT = re.compile(r"^(skull-p2p\s+)?((join|watch)\s+)?(?=\S)", re.IGNORECASE)
_BEFORE_THE_PORT = re.compile(r"\s*[:;]\s*(?=\S*$)|\s+(port\s+)?(?=\d+$)", re.IGNORECASE)
_HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63}){0,3}", re.ASCII)
_NUMBERS = re.compile(r"\d+([.,]\d*){2,}")


def parse_endpoint(text: str) -> Endpoint | None:
    """Read `ADDRESS[:PORT]`. None means that the text may be a table's name."""
    tidy = _tidied(text)
    host, port = _split(tidy)
    if _NUMBERS.fullmatch(host):
        return Endpoint(_ipv4(host), _port(port))
    with suppress(ValueError):
        return Endpoint(str(ipaddress.IPv6Address(host)), _port(port))
    is_named = host == "localhost" or host.endswith(".local") or re.search(r"://|\S:\d+$", tidy)
    return Endpoint(host, _port(port)) if is_named and _HOST_NAME.fullmatch(host) else None


def as_computer(text: str) -> Endpoint | None:
    """Text that is no table's name may be a computer's."""
    host, port = _split(_tidied(text))
    with suppress(UsageError):
        if _HOST_NAME.fullmatch(host) and re.search("[a-z]", host):
            return Endpoint(host, _port(port))
    return None


def _tidied(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("。", ".")
    visible = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    return _COPIED_WITH_IT.sub("", visible.strip(" \t\r\n\"'“”‘’`<>.,"))


def _split(text: str) -> tuple[str, str]:
    """The host, in lower case, and the port as it was typed."""
    with suppress(ValueError):
        return str(ipaddress.IPv6Address(text)), ""
    if "://" not in text:
        text = "//" + (text if text.startswith("[") else _BEFORE_THE_PORT.sub(":", text, count=1))
    with suppress(ValueError):
        url = urlsplit(text)
        _, _, port = url.netloc.rpartition("]")[2].partition(":")
        return (url.hostname or "").removesuffix("."), port
    return "", ""


def _ipv4(host: str) -> str:
    """Some routers show leading zeros, and a number pad may have a comma."""
    numbers = [re.sub(r"^0+\B", "", number) for number in re.split("[.,]", host)]
    try:
        return str(ipaddress.IPv4Address(".".join(numbers)))
    except ValueError:
        message = f"{host} is not an address. Copy it from the host's screen."
        raise UsageError(message, "bad-address") from None


def _port(text: str) -> int:
    if text and not (re.fullmatch(r"\d{1,5}", text) and 0 < int(text) < 2**16):
        message = "The port after the colon must be a number from 1 to 65535."
        raise UsageError(message, "bad-address")
    return int(text or DEFAULT_PORT)

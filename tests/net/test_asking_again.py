"""What a browser's repeated question costs the network."""

import asyncio
import secrets

from zeroconf import DNSIncoming, Zeroconf

from skull_p2p.net.addresses import local_addresses
from skull_p2p.net.discovery import Announcement, Browser
from tests.processes import PATIENCE


def test_a_question_names_those_who_have_answered_it(monkeypatch):
    service, sent = f"_t{secrets.token_hex(4)}._tcp.local.", []

    async def ask_again():
        sighted = asyncio.Event()
        announcement = Announcement(local_addresses("127.0.0.1"), 1, bytes(32), "T", service)
        browser = Browser("127.0.0.1", lambda _: sighted.set(), service)
        await asyncio.wait_for(sighted.wait(), PATIENCE)
        with monkeypatch.context() as patched:
            patched.setattr(Zeroconf, "async_send", lambda _, out, *rest: sent.append(out))
            for unicast in (False, True):
                await browser.ask(unicast)
        await asyncio.gather(browser.close(), announcement.close())

    asyncio.run(ask_again())
    questions = [DNSIncoming(each.packets()[0]) for each in sent]
    known = [answer.name for each in questions if each.is_query() for answer in each.answers()]
    assert service in known

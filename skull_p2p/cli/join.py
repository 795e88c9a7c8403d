"""`join` and `watch`: find a table, and go in."""

from skull_p2p.cli.invocation import Invocation
from skull_p2p.net.typed_address import parse_endpoint


async def join(invocation: Invocation) -> int:
    target, name = invocation.args.target, invocation.prepare()
    password = invocation.password()
    if typed := parse_endpoint(target or ""):
        from skull_p2p.cli.going_in import go_in

        return await go_in(invocation, name, password, typed, None)

    from skull_p2p.net.finder import Finder

    finder = Finder(invocation.interface)
    try:
        await finder.browser.ask()
        # The answers come while the rest of the program loads.
        from skull_p2p.cli.going_in import go_in
        from skull_p2p.cli.search import search

        found = await search(invocation, finder, target)
    finally:
        await finder.close()
    if not found:
        return 0
    return await go_in(invocation, name, password, found.endpoint, found.key or None)

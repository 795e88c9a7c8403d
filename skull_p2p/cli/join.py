"""`join` and `watch`: find a table, and go in."""

from skull_p2p.cli.context import Context
from skull_p2p.net.typed_address import parse_endpoint


async def join(context: Context) -> int:
    target, name = context.args.target, context.prepare()
    password = context.password()
    if typed := parse_endpoint(target or ""):
        from skull_p2p.cli.guest import go_in

        return await go_in(context, name, password, typed, None)

    from skull_p2p.net.finder import Finder

    finder = Finder(context.interface)
    try:
        await finder.browser.ask_now()
        # The answers come while the rest of the program loads.
        from skull_p2p.cli.guest import go_in
        from skull_p2p.cli.search import search

        found = await search(context, finder, target)
    finally:
        await finder.close()
    return await go_in(context, name, password, found.endpoint, found.key or None) if found else 0

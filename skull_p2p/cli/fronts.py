"""Which front end a player gets, and with which of their remembered choices."""

from skull_p2p.cli.context import Context
from skull_p2p.console.front import Front
from skull_p2p.store import preferences
from skull_p2p.store.files import GameFiles


def make_front(context: Context, files: GameFiles, *, tutorial: bool, online: bool) -> Front:
    args, keyboard, watching = context.args, context.keyboard, context.args.command == "watch"
    if args.json:
        from skull_p2p.console.stream import JsonFront

        return JsonFront(keyboard, watching, hidden=files.hidden, on_hide=files.note_hidden)

    flags = {"hide": args.hide, "confirm": args.confirm}
    given = {name: value for name, value in flags.items() if value is not None}
    preferences.remember(context.home, **given)
    chosen = preferences.load(context.home)
    # The coach talks about the learner's discs, so only the flag itself hides them there.
    hidden = given.get("hide", files.hidden or (bool(chosen.hide) and not tutorial))
    files.note_hidden(hidden)
    front: Front
    if args.plain:
        from skull_p2p.console.plain import PlainFront

        front = PlainFront(keyboard, watching, tutorial, hidden=hidden, on_hide=files.note_hidden)
    else:
        from skull_p2p.console.screen.game import GameScreen

        confirms = given.get("confirm", bool(chosen.confirm))
        front = GameScreen(args.ascii, tutorial, confirms, hidden=hidden, on_hide=files.note_hidden)
    if online and chosen.hide is None and not given.get("hide"):
        front.ask_about_hiding(lambda hidden: preferences.remember(context.home, hide=hidden))
    return front

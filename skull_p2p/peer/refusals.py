"""Why a table says no. Only the code crosses the network; the words are always our own."""

from skull_p2p.errors import SkullError

_REASONS = {
    "name-taken": "Someone at this table already has that name. Choose another with --name.",
    "bad-name": "The table can't use that name. Choose another with --name.",
    "bad-key": "The table refused this player's key. Try again.",
    "full": "The table is full. Ask the host to make room, or look on with `skull-p2p watch`.",
    "kicked": "The host has removed you from this table. Ask them, or start your own with `skull-p2p host`.",
    "closed": "The host has closed the table. Start your own with `skull-p2p host`.",
    "no-watchers": "This table allows no spectators. You can join as a player between games.",
    "crowded": "The table has too many spectators. Try again when one has left.",
    "not-hosting": "That computer is not hosting a table. Join the address on the host's screen.",
    "no-direct": "That player takes no direct links. Join the address on the host's screen.",
    "password-needed": "This table has a password. Ask the host for it, and add --password.",
    "wrong-password": "That is not the table's password. Ask the host, and try again.",
    "slow-down": "Too many wrong passwords were tried. Wait a minute, then try again.",
    "no-password": "This table has no password, so it may not be the one you want. If it is, leave out --password.",
}


def refusal(code: str) -> SkullError:
    if code not in _REASONS:
        return SkullError("The table refused to let you in. Ask the host.", "refused")
    return SkullError(_REASONS[code], code)

"""What may travel on a link: frames, the handshake, limits, and the rules for names.

A frame is a named tuple, sent as a msgpack array with a tag first. Start at `frames.py`. A `Chat` goes as `["chat",
key, serial, text, signature]`, and `read_frame` checks each item's type and size. It does not check the signature or
ask whether the sender may talk: that is for `peer/`.
"""

"""Skull for friends on one Wi-Fi.

The supported surface is the `skull-p2p` command, its JSON stream and its file formats. Of the Python
names, only `__version__` is public; every module is internal.
"""

__version__ = "2.1.0"
__all__ = ["__version__"]

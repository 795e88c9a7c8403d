"""The words for on and off. They are the same for every setting and flag."""

ON = ("on", "yes", "true", "1")
OFF = ("off", "no", "none", "false", "0")

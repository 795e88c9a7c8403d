"""The full screen. Drawing is pure: a view and a size give rows of spans, and only `shell` meets the terminal."""

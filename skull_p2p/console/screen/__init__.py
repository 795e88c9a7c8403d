"""The full screen. Drawing is pure: a state and a size give rows, which `shell` shows."""

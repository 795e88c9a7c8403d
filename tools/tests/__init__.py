"""The tests of the tools. The tools use the helpers in `tests/`, which imports no tool."""

import pytest


@pytest.fixture
def terminal(tmp_path):
    from tests.screen.terminal import Terminal

    opened = []

    def start(*args, home="home", **options):
        opened.append(Terminal(tmp_path / home, *args, **options))
        return opened[-1]

    yield start
    for each in opened:
        each.close()

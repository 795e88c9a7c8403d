import pytest
from hypothesis import HealthCheck, settings

from tests.net.namespaces import make_lan
from tests.processes import Room

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKULL_P2P_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SKULL_P2P_INTERFACE", "127.0.0.1")


@pytest.fixture
def room(tmp_path):
    room = Room(tmp_path)
    yield room
    room.close()


@pytest.fixture
def lan():
    lan = make_lan()
    yield lan
    lan.close()

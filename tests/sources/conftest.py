import pytest

from tests.sources.rig import Cable


@pytest.fixture(autouse=True)
def own_profiles(tmp_path, monkeypatch):
    monkeypatch.setenv("SOLO_HOME", str(tmp_path / "home"))
    folder = tmp_path / "home" / "devices"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "port")
    yield cable
    cable.unplug()

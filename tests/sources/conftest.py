import pytest

from tests.sources.rig import Cable


@pytest.fixture
def own_profiles(solo_home):
    folder = solo_home / "devices"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "port")
    yield cable
    cable.unplug()

import pytest


@pytest.fixture(autouse=True)
def solo_home(tmp_path, monkeypatch):
    """Keep every test, and every program that it starts, away from the player's own files."""
    home = tmp_path / "home"
    monkeypatch.setenv("SOLO_HOME", str(home))
    return home

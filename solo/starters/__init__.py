"""What `solo new` writes: one story, filled in with each rule system's cast and checks."""

import tomllib
from importlib.resources import files
from string import Template


def starter(title: str, system: str) -> str:
    story, parts = (
        files(__name__).joinpath(name).read_text("utf-8") for name in ("story.md", f"{system}.toml")
    )
    return Template(story).substitute(tomllib.loads(parts), title=title, system=system)

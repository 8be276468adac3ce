"""A hero and a foe under each rule system: those that `solo new` writes."""

import tomllib
from importlib.resources import files

from tests.support.table import script


def under(rules, *parts, front=""):
    """An adventure whose hero is Ada, with a foe called Rat."""
    cast = tomllib.loads(files("solo.starters").joinpath(f"{rules}.toml").read_text("utf-8"))
    people = f"## Hero: Ada\n{cast['hero']}\n", f"## Foe: Rat\n{cast['foe']}\n"
    return script(*people, *parts, rules=rules, front=front)

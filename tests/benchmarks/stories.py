"""One generated story, written both as an adventure and in ink."""

import random

from tests.support.cast import HERO

LAYERS = 50
_WORDS = ["the", "a", "river", "lamp", "cold", "gate", "old", "boat", "under", "waits", "and"]


def _scenes(count):
    """Each scene's name, prose, variable and the three places that it leads to."""
    chance, width = random.Random(count), count // LAYERS
    for layer in range(LAYERS):
        for index in range(width):
            prose = " ".join(chance.choices(_WORDS, k=60)).capitalize() + "."
            # The first exit goes straight on, so that every scene has a way in.
            exits = [index, chance.randrange(width), chance.randrange(width)]
            names = [f"s{layer + 1}_{n}" if layer + 1 < LAYERS else "last" for n in exits]
            yield f"s{layer}_{index}", prose, f"v{index % 8}", names


def adventure(count):
    parts = [f"---\ntitle: Layers\nrules: sure\n---\n{HERO}"]
    for name, prose, variable, (left, right, secret) in _scenes(count):
        parts.append(
            f"## {name}\n\n{prose}\n\n@set {variable} += 1\n- Go left -> {left}\n"
            f"- Go right -> {right}\n- Go down @if {variable} > 2 -> {secret}\n"
        )
    return "\n".join([*parts, "## last\n\n@end win: Through\n"])


def ink(count):
    parts = [*[f"VAR v{n} = 0" for n in range(8)], "-> s0_0"]
    for name, prose, variable, (left, right, secret) in _scenes(count):
        parts.append(
            f"=== {name}\n{prose}\n~ {variable} += 1\n+ [Go left] -> {left}\n"
            f"+ [Go right] -> {right}\n+ {{{variable} > 2}} [Go down] -> {secret}\n"
        )
    return "\n".join([*parts, "=== last\nThrough.\n-> END\n"])


def written(folder, count):
    """The paths of the story as an adventure and in ink."""
    paths = folder / f"layers{count}.md", folder / f"layers{count}.ink"
    for path, form in zip(paths, (adventure, ink), strict=True):
        path.write_text(form(count))
    return paths

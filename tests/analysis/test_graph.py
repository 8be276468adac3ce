import html
import re

import pytest

from solo.analysis import drawing
from solo.analysis.graph import graph
from tests.support.cast import HERO, RAT
from tests.support.table import adventure, script

STORY = """
## Gate
@call Bell
- Climb
  @check brains 7, risky
  @success -> Yard
- Wait
-> Road
## Bell
Dong.
## Yard
@fight Rat x2
@end win: In
-> Gate
## Road
@roll d6
@on 1-2 -> Gate
@else
  @end draw: Away
## Item: Whistle
@use -> Road
"""


def test_every_way_is_an_arrow_that_says_what_leads_along_it():
    found = graph(adventure(script(HERO, RAT, STORY)))
    names = {box.id: box.lines[0] for box in found.boxes}
    assert {(names[a.start], a.label, names[a.end], a.dashed) for a in found.arrows} == {
        ("Gate", "", "Bell", True),
        ("Gate", "Climb / success", "Yard", False),
        ("Gate", "", "Road", False),
        ("Yard", "win", "In", False),
        ("Yard", "lose", "Defeated", True),
        ("Road", "on 1-2", "Gate", False),
        ("Road", "", "Away", False),
        ("Use Whistle", "", "Road", False),
    }
    marks = {box.lines: box.look for box in found.boxes}
    assert marks["Gate", "check brains 7"] == "check"
    assert marks["Yard", "fight Rat x2"] == "fight"
    assert marks["Away", "(draw)"] == "draw"


NAMES = ["end", 'The "Ship"', "a\\", "\\N &lt; <b>", "#35; `x` | %% $$y$$", "門 🚪"]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_survives_quoting(name):
    found = graph(adventure(script(HERO, f"## {name}\n@end win: Done")))
    label = re.search(r's1\["([^"<>`|]*)"\]', "\n".join(drawing.mermaid(found)))[1]
    assert re.sub(r"#([0-9]+);", lambda code: chr(int(code[1])), label) == name
    label = re.search(r's1 \[label="((?:[^"\\]|\\["\\])*)",', "\n".join(drawing.dot(found)))[1]
    assert html.unescape(re.sub(r"\\(.)", r"\1", label)) == name


def test_decks_repeats_shops_and_tables_are_followed():
    story = """
        ## Town
        @repeat
          - Trade
            @shop gold
              bun: 1
          - Roam
            @draw Road
            @else -> Home
          - Go
            @stop
        @roll Sky
        @end win: Gone
        ## Toll
        @card Road @if gold > 0
        ## Home
        @end draw: Bored
        ## Table: Sky
        - fog
        - sun
        """
    found = graph(adventure(script(HERO, story)))
    names = {box.id: box.lines[0] for box in found.boxes}
    assert found.boxes[0].lines == ("Town", "shop gold", "roll Sky")
    assert {(names[one.end], one.label, one.dashed) for one in found.arrows} == {
        ("Toll", "Roam / draw if gold > 0", True),
        ("Home", "Roam / no card", False),
        ("Gone", "Go", False),
        ("Bored", "", False),
    }

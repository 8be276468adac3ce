import pytest

from tests.support.cast import HERO
from tests.support.table import script

FORK = """
## Fork
You have {coins} coins and {count(medal)} medals.
- Win
  @set coins += 10
  @give medal
  @end win: Won
- Draw
  @end draw: Drawn
- Lose
  @take all
  @end lose: Lost
- Wait -> Fork
"""


@pytest.fixture
def fork(tmp_path):
    """The arguments that start an adventure whose first choice can end it in any way."""
    book = tmp_path / "fork.md"
    book.write_text(script(HERO, FORK, front="keep: coins"))
    return ["play", book, "--dice", "software"]

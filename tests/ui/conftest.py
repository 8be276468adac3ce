import pytest

from tests.support.cast import HERO, RAT
from tests.support.table import script

BOOK = script(
    HERO,
    RAT,
    """
    ## Item: Tonic

    Bitter.

    @use
      You drink.
      @take tonic

    ## Well
    A girl is in the well [y/n] [/x] <b>, and the café bell rings on across the wide, wet, empty
    square — 鐘 — as it has all day. You have {gold} coins.
    - Save the girl
      @check brains vs 6
      @end win: Hauled up
    - Dig for coins
      @set gold += 3d6 + d4
    - Dig a trench
    - Shout, or roar
      @ask word: What do you shout?
      You shout {word}!
    - Fight
      @fight Rat
    -> Well
    """,
    front="gear: tonic",
)


@pytest.fixture
def game(tmp_path):
    """The arguments that start a small adventure with typed dice."""
    book = tmp_path / "my well.md"
    book.write_text(BOOK)
    return ["play", book, "--hero", "Ada", "--dice", "typed", "--save", tmp_path / "well.solo"]

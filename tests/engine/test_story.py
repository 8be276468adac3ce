import pytest

from solo.errors import ScriptError
from tests.support.cast import HERO, PAL
from tests.support.table import Table, script


def play(*parts, **options):
    return Table(script(HERO, *parts, **options))


def test_prose_is_gathered_into_paragraphs():
    table = play("""
        ## Hall
        One
        <!-- unseen
        still unseen -->
        line, {name}.

        > Quoted
        > twice.
        ***
        \\- not a choice
        @end draw: Done
        """)
    assert [(line.kind, line.text) for line in table.lines][:-1] == [
        ("heading", "Hall"),
        ("prose", "One line, Ada."),
        ("quote", "Quoted twice."),
        ("break", ""),
        ("prose", "- not a choice"),
    ]


def test_a_menu_offers_what_is_open_and_goes_on_below():
    table = play("""
        ## Hall
        - Search @once
          @set gold += 5

        * Pay {gold} @if gold >= 5 @once → Out
        - Write to me@home
        -> Hall
        ## Out
        @end win: Paid
        """)
    assert table.labels == ["Search", "Write to me@home"]
    assert table.choose("Search").labels == ["Pay 5", "Write to me@home"]
    assert table.choose("Pay").ending == "Paid"


def test_a_scene_with_nothing_to_say_shows_no_heading():
    table = play("## A\n@if false\n  Never.\n-> B\n## B\nHere.\n- Wait -> B")
    assert table.text == "B\nHere."


def test_a_chapter_comes_before_the_heading_of_the_scene_that_it_opens():
    assert play("## A\n@chapter One\nHere.\n- Wait -> A").text == "One\nA\nHere."


def test_an_empty_menu_is_passed_over():
    assert play("## A\n- Never @if false -> A\n@end win: Past").ending == "Past"


def test_branches_once_and_visits():
    table = play("""
        ## A
        @once
          first
        @if visits(A) = 1
        \tone
        @elif visits(A) = 2
        \ttwo
        @else -> B
        -> A
        ## B
        @end win: Done
        """)
    assert table.text.split("\n")[1:4] == ["first", "one", "two"]


@pytest.mark.parametrize(("total", "ending"), [(2, "Low"), (5, "Low"), (6, "Six"), (7, "Else")])
def test_tables(total, ending):
    rows = "@on 2-5\n  @end win: Low\n@on 6\n  @end win: Six\n@else\n  @end win: Else"
    assert play(f"## A\n@roll 2d6\n{rows}").roll(total).ending == ending


def test_a_secret_roll_is_marked_for_the_computer():
    assert play("## A\n@roll d6, secret\n@on 1-6\n  @end win: Done").request.secret


def test_a_jump_inside_a_call_keeps_the_way_back():
    table = play("""
        ## A
        @call B
        @call D
        back
        @end win: Done
        ## B
        -> C
        ## C
        - Stay
        ## D
        @return
        never
        """)
    assert table.choose("Stay").text == "A\nback\nDone - You win"


def test_asking():
    text = '## A\n@ask word: What?\n@if word = "a river"\n  @end win: Yes\n@end lose: {word}'
    assert play(text).reply("A  RIVER").ending == "Yes"
    assert play(text).reply("A road").text.endswith("A road - You lose")


def test_the_pack():
    table = play(
        """
        ## A
        @set gold = 7
        @give Meat x(gold / 2)
        @take arrow x9
        - Go
        @take all
        - Go
        @give meat
        @give all
        @end win: Done
        """,
        front="gear: arrow x3, rope",
    )
    counts = lambda: {name: stack.count for name, stack in table.hero.pack.items()}  # noqa: E731
    assert counts() == {"picks": 1, "atlas": 1, "rope": 1, "meat": 3}
    assert "Gone: arrow x3." in table.text
    table.choose("Go")
    assert counts() == {}
    table.choose("Go")
    assert counts() == {"picks": 1, "atlas": 1, "rope": 1, "meat": 4}


def test_using_an_item_comes_back_to_the_menu():
    tonic = "## Item: Tonic\n\n@use\n  @set drunk = true\n  @take tonic"
    table = play(tonic, "## A\n@give tonic\n- Wait -> A\n- Sing @if drunk -> A")
    assert table.choose("use tonic").labels == ["Wait", "Sing"]
    assert not table.request.items


def test_an_ally_keeps_their_wounds():
    steps = "@join Pal\n@hurt Pal\n@leave Pal\n{has(Pal)}\n@join Pal\n{has(Pal)} {hp(Pal)}"
    table = play(PAL, f"## A\n{steps}\n@end win: Done")
    assert [line.text for line in table.lines if line.kind == "prose"] == ["false", "true 2"]


def test_a_check_shows_its_odds_and_takes_conditional_options():
    table = play("""
        ## A
        - Read
          You squint.
          @check brains 7, -2 darkness if not has(lamp), +1 luck if max(0, 1) = 0
          @failure -> A
          @end win: By {margin}
        - Fetch a lamp
          @give lamp
          @check brains 1
          -> A
        """)
    assert str(table.option("Read").trial.odds()) == "54%"  # 7 to 13 of 13
    assert table.option("Fetch").trial is None
    table.choose("Fetch").roll(1)
    assert str(table.option("Read").trial.odds()) == "69%"  # 5 to 13 of 13
    assert table.choose("Read").roll(9).world.margin == 4


def test_a_hero_put_out_goes_to_defeat_with_the_least_that_keeps_them_standing():
    scenes = "## A\n@hurt 5\nnever\n@end win: No\n## Cell\n{hp}\n@end lose: Caught"
    table = play(scenes, front="defeat: Cell")
    assert table.text.endswith("Cell\n1\nCaught - You lose")
    assert play(scenes).ending == "Defeated"


@pytest.mark.parametrize(
    ("scenes", "cause"),
    [
        ("## Spin\n@if true -> Spin\n@end win: Never", 'loop through "Spin"'),
        ("## A\n@if true\n  @call A\n@end win: Never", "50 levels"),
        ('## A\n@set s = "x"\n-> B\n## B\n@set s += s\n@if s -> B\n@end win: No', "10,000 char"),
        ("## A\n- Never @if false -> A", "ran off its end"),
    ],
)
def test_runaway_scripts_are_stopped_with_their_place(scenes, cause):
    with pytest.raises(ScriptError, match=rf"test\.md:\d+: .*{cause}"):
        play(scenes)

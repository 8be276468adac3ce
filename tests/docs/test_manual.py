"""Holds the README and the manual to the program."""

import re
from pathlib import Path

import click
import pytest

from solo import cli
from tests.docs import picture
from tests.support.terminal import solo

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield command
        if isinstance(command, click.Group):
            yield from commands(command)


def test_the_picture_is_what_the_game_shows():
    assert picture.PICTURE.read_text("utf-8") == picture.drawn(), picture.__doc__


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`+[^`]+`+", "code", prose(page))
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_manual_names_every_option_of_the_command_line():
    manual = "".join(page.read_text("utf-8") for page in PAGES if page.name != "changelog.md")
    parameters = [one for command in commands(cli.solo) for one in command.params]
    options = {one.opts[0] for one in parameters if isinstance(one, click.Option)}
    assert "--udev" in options
    assert options <= set(re.findall(r"--[a-z-]+", manual))


@pytest.mark.parametrize("group", [(), ("devices",)])
def test_no_summary_of_a_command_is_cut_short(group):
    listing = solo(*group, "--help", env={"COLUMNS": "80"}).stdout.partition("Commands:")[2]
    assert listing
    assert "..." not in listing

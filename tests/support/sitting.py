"""A session on a real save file, with no terminal."""

from solo.model.requests import Ask, Choose
from solo.saves.file import SaveFile
from solo.saves.records import Header
from solo.session import Session
from solo.sources.choice import DiceChoice
from solo.sources.in_use import DiceInUse
from tests.support import table


def sit_down(path, text, dice="software", seed=1, **choice):
    """Start a game as the adventure's first hero, or resume the one at the path."""
    adventure = table.adventure(text) if isinstance(text, str) else text
    cover = adventure.cover
    header = Header(
        "test.md", cover.title, cover.system, seed, adventure.hero_called(cover.heroes[0])
    )
    save = SaveFile(path) if path.exists() else SaveFile.create(path, header)
    in_use = DiceInUse(save.header.seed)
    in_use.use(DiceChoice(dice, **choice))
    session = Session(adventure, save, in_use)
    if not session.set_back:
        session.roll_on()
    return session


def answer_at_random(session, random):
    """Give any legal answer to the open request, typing the dice where they are asked for."""
    request = session.request
    if isinstance(request, Choose):
        session.choose(random.choice([*request.options, *request.items]))
    elif isinstance(request, Ask):
        session.reply(request.default or "anything")
    elif session.offering:
        session.take(random.choice([None, *request.offers]))
    else:
        dice = session.wanted
        session.type_dice(" ".join(str(random.randint(1, dice.sides)) for _ in range(dice.count)))


def labels(session):
    return [option.label for option in session.request.options]


def choose(session, *choices):
    """Take the options whose labels have these words, and return the text that came of it."""
    session.unseen_lines()
    for words in choices:
        session.choose(next(option for option in session.request.options if words in option.label))
    return "\n".join(line.text for line in session.unseen_lines())

"""Which penalties are for want of light. A script gives only a reason, in its own words."""

import re
from functools import lru_cache

from solo.text.names import key

_SOURCE = r"(?:light|lighting|daylight|sunlight|lantern|lamp|torch|torche|candle|moon)s?"
_TOO_LITTLE = (
    r"(?:no|without(?: an?)?|lack of|want of|not enough|insufficient|little|low|half|poor|bad"
    r"|dim|faint|feeble|weak|fading|failing|dying|flickering|guttering)"
)
_WANT_OF_LIGHT = re.compile(
    "|".join(
        rf"\b(?:{phrase})\b"
        for phrase in (
            r"darkness|blackness|dimness|gloom|murk|dusk|twilight|nightfall|pitch black",
            r"unlit|unlighted|lightless|moonless|starless|sunless|darkened",
            r"(?:moon|star|candle|torch|lamp|lantern|fire) ?(?:light|lit)",
            r"(?:badly|poorly|dimly|barely|ill|half) lit",
            rf"{_TOO_LITTLE}(?: \w+)? {_SOURCE}",
            rf"{_SOURCE} (?:is |has gone |gone )?out",
            # Each of these has other senses: dark magic, dim wits, a sleepless night.
            r"dark(?:er)?(?! (?:magic|sorcery|art|god|power|omen|secret|thought|mood|elf)s?\b)",
            r"(?:dim|gloomy|murky|shadowy|shadows?)$",
            r"^night$|(?:at|by|the|is) night$|night ?time",
        )
    )
)


@lru_cache(maxsize=256)
def is_want_of(reason: str) -> bool:
    return bool(_WANT_OF_LIGHT.search(key(reason.replace("-", " "))))


def is_darkness_itself(item: str) -> bool:
    """An item's name is no reason: a dark cloak may hinder for being heavy."""
    return "darkness" in key(item).split()

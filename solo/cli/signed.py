"""Lets a command take words such as `-5` and `-d4`, which click would take for options."""

import re

import click

_SIGNED = re.compile(r"-(?:[0-9]|[dDwW][0-9%])")


class SignedCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [one for one in self.params if isinstance(one, click.Option)]
        take_values = {name for one in options if not one.is_flag for name in one.opts}
        shielded = []
        for before, word in zip(["", *args], args, strict=False):
            is_signed = _SIGNED.match(word) and before not in take_values
            shielded.append(f" {word}" if is_signed else word)
        return super().parse_args(ctx, shielded)

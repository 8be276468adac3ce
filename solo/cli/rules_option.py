"""The option that chooses the system for an adventure that plays under any."""

import click

from solo.systems import SYSTEMS

rules_option = click.option(
    "--rules",
    "system",
    type=click.Choice(list(SYSTEMS), case_sensitive=False),
    help="The rule system, where any will do.",
)

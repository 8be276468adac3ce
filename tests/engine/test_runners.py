import inspect

from solo.engine import game
from solo.script import nodes


def test_every_kind_of_node_has_a_runner():
    kinds = {kind for _, kind in inspect.getmembers(nodes, inspect.isclass)}
    kinds = {kind for kind in kinds if issubclass(kind, nodes.Node)}
    never_run = {nodes.Node, nodes.Followed, nodes.Step, nodes.Broken, nodes.End}
    assert set(game.RUNNERS) == kinds - never_run

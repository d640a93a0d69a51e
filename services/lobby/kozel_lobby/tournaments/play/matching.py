"""Maximum-weight matching, with which rounds are paired."""

from collections.abc import Mapping

from kozel_lobby.tournaments.play.games import Meeting


def best_matching(weights: Mapping[Meeting, int]) -> list[Meeting]:
    """Returns the heaviest of the largest sets of meetings with nobody twice."""
    # Imported late: it brings numpy, which would cost a replica with no tournament 20 MiB and a slower start.
    import rustworkx

    entries = sorted({entry for meeting in weights for entry in meeting})
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(entries, graph.add_nodes_from(entries), strict=True))
    graph.add_edges_from([(nodes[one], nodes[other], weight) for (one, other), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    meetings = ((entries[one], entries[other]) for one, other in matched)
    return sorted(meeting if meeting in weights else (meeting[1], meeting[0]) for meeting in meetings)


def cheapest_matching(costs: Mapping[Meeting, int]) -> list[Meeting]:
    """Returns the cheapest of the largest sets of meetings with nobody twice."""
    most = max(costs.values(), default=0) + 1
    return best_matching({meeting: most - cost for meeting, cost in costs.items()})

"""Maximum-weight matching, for a Swiss and a round robin."""

from collections.abc import Mapping

from kozel_lobby.tournaments.play.event import Meeting


def best_matching(weights: Mapping[Meeting, int], *, fullest: bool) -> list[Meeting]:
    """Returns the heaviest set of meetings with nobody twice; with `fullest`, among the largest sets."""
    # Imported late: it brings numpy, which would cost a replica with no tournament 20 MiB and a slower start.
    import rustworkx

    entries = sorted({entry for meeting in weights for entry in meeting})
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(entries, graph.add_nodes_from(entries), strict=True))
    graph.add_edges_from([(nodes[one], nodes[other], weight) for (one, other), weight in weights.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=fullest, weight_fn=int)
    meetings = ((entries[one], entries[other]) for one, other in matched)
    return sorted(meeting if meeting in weights else (meeting[1], meeting[0]) for meeting in meetings)

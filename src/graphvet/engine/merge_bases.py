from collections.abc import Mapping

from graphvet.compare.merging.values import Three
from graphvet.model.elements import Basis
from graphvet.model.graph import Graph


def bases_to_record(graphs: Three[Graph], contents: Three[bytes], path: str) -> Three[Mapping[int, Basis]]:
    return Three({}, {}, {})

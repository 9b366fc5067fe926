"""Does the graph hold together?"""

from graphvet.rules.integrity import (
    dangling_edge,
    dangling_layer_ref,
    dangling_tour_ref,
    duplicate_id,
    empty_layer,
    multi_layer_node,
    no_edges,
    no_layers,
    no_nodes,
    no_tour,
    unlayered_node,
)

RULES = (
    dangling_edge.RULE,
    dangling_layer_ref.RULE,
    dangling_tour_ref.RULE,
    duplicate_id.RULE,
    no_nodes.RULE,
    no_edges.RULE,
    multi_layer_node.RULE,
    unlayered_node.RULE,
    empty_layer.RULE,
    no_layers.RULE,
    no_tour.RULE,
)

"""Is the graph of use to a reader?"""

from graphvet.rules.quality import (
    duplicate_edge,
    empty_tour_step,
    expected_edge,
    generic_summary,
    id_prefix,
    orphan_node,
    path_style,
    pending_description,
    reversed_edge,
    self_edge,
    tag_style,
    templated_summary,
    tour_length,
    tour_order,
)

RULES = (
    reversed_edge.RULE,
    path_style.RULE,
    id_prefix.RULE,
    tag_style.RULE,
    duplicate_edge.RULE,
    self_edge.RULE,
    tour_order.RULE,
    tour_length.RULE,
    empty_tour_step.RULE,
    pending_description.RULE,
    generic_summary.RULE,
    templated_summary.RULE,
    orphan_node.RULE,
    expected_edge.RULE,
)

"""Did the last update lose anything?"""

from graphvet.rules.base import Rule
from graphvet.rules.history import lost_edge, lost_membership, lost_node

RULES: tuple[Rule, ...] = (lost_node.RULE, lost_edge.RULE, lost_membership.RULE)

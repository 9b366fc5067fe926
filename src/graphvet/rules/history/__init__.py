"""Did the last update lose anything?"""

from graphvet.rules.base import Rule

RULES: tuple[Rule, ...] = ()

"""Is each value as the format wants it?"""

from graphvet.rules.schema import (
    encoding,
    invalid_value,
    missing_field,
    noncanonical_value,
    nonstandard_shape,
    unknown_type,
)

RULES = (
    encoding.RULE,
    nonstandard_shape.RULE,
    missing_field.RULE,
    unknown_type.RULE,
    noncanonical_value.RULE,
    invalid_value.RULE,
)

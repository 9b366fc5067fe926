"""What `--review` can find. These rules only describe: the review itself makes their findings."""

from graphvet.rules.llm import misleading_layer, misleading_summary, misleading_tour_step

RULES = (misleading_summary.RULE, misleading_layer.RULE, misleading_tour_step.RULE)

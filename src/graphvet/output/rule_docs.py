"""The rules in words, for `graphvet rule`."""

from collections.abc import Iterable
from textwrap import fill

from graphvet.rules.base import Rule


def fix_levels(rule: Rule) -> str:
    return ", ".join(level for level, fix in (("safe", rule.safe_fix), ("unsafe", rule.unsafe_fix)) if fix)


def listing(rules: Iterable[Rule]) -> str:
    lines = []
    family = ""
    for rule in rules:
        if rule.family != family:
            family = rule.family
            lines += ["", family]
        lines.append(f"  {rule.name:<22}{rule.severity:<9}{fix_levels(rule) or '-':<14}{rule.summary}")
    return "\n".join([f"  {'RULE':<22}{'LEVEL':<9}{'FIX':<14}FIRES WHEN", *lines[1:], ""])


def explanation(rule: Rule) -> str:
    paragraphs = [f"{rule.summary}.", *rule.explanation.strip().split("\n\n")]
    paragraphs += [f"{title}: {fix}" for title, fix in (("Fix", rule.safe_fix), ("Unsafe fix", rule.unsafe_fix)) if fix]
    wrapped = [
        text if text.startswith(("- ", "|", "```")) else fill(text, 100, break_on_hyphens=False) for text in paragraphs
    ]
    return "\n\n".join([f"{rule.name} ({rule.family}, {rule.severity})", *wrapped]) + "\n"

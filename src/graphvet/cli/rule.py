"""`graphvet rule`."""

from argparse import ArgumentParser, Namespace

from graphvet.cli import terminal
from graphvet.output.rule_docs import explanation, listing
from graphvet.rules.catalog import all_rules, selectors

EXAMPLES = """\
examples:
  graphvet rule                  list every rule
  graphvet rule source           list one family
  graphvet rule dangling-edge    explain one rule"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", default="all", metavar="NAME", help="a rule or a family")


def run(args: Namespace) -> int:
    names = selectors([args.name])
    rules = [rule for rule in all_rules() if rule.name in names or rule.family in names]
    terminal.say(explanation(rules[0]) if len(rules) == 1 else listing(rules))
    return 0

"""`graphvet post-commit`: git's hook. It changes files in the working tree, and never commits or stages."""

import os
from argparse import ArgumentParser, Namespace

from graphvet.cli import common, terminal
from graphvet.code.checkout import Checkout
from graphvet.config.settings import Settings
from graphvet.engine.project import OpenProject
from graphvet.engine.repository_projects import projects
from graphvet.engine.sync import sync_graph
from graphvet.files.discovery import find_all_graphs
from graphvet.model.report import SyncResult
from graphvet.output.formats import Options
from graphvet.output.sync_text import render_syncs

EXAMPLES = """\
examples:
  graphvet post-commit        every project of the repository; `graphvet init` makes git run this
  graphvet post-commit api    only that one

It does nothing during a rebase, cherry-pick, am or bisect, and is silent if nothing changes.

exit codes: 0 done, 2 could not do the job"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a graph file or a project directory (default: all)")


def run(args: Namespace) -> int:
    checkout = Checkout(".")
    if checkout.is_in_mid_operation():
        return 0
    args.paths = args.paths or [os.path.relpath(os.path.join(checkout.top, each)) for each in projects(checkout)]
    failures: common.Failures = []
    graphs = common.graph_paths(args, failures, find_all_graphs) if args.paths else []
    if changed := [result for result in common.attempt_each(graphs, _sync, failures) if result.changed]:
        terminal.say(render_syncs(changed, Options()))
        terminal.say("A graph names the commit before it: put it in a new commit, not in an amended one.\n")
    return 2 if failures else 0


def _sync(path: str) -> SyncResult:
    with OpenProject(path, Settings(config=True)) as project:
        return sync_graph(project, complete=False, write=True)

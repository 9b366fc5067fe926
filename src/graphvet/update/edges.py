"""Drawing the edges that the code has gained."""

from collections.abc import Iterator

from graphvet.claims.following.fate import Spot
from graphvet.claims.significance import is_exported, qualified_name
from graphvet.claims.table import Claims
from graphvet.claims.tested import tested_files
from graphvet.formats.removed import RemovedItems
from graphvet.model.code import Code
from graphvet.model.edits import Add, AddCopy, Remove
from graphvet.model.elements import Edge
from graphvet.model.facts import Definition
from graphvet.model.marks import DERIVER
from graphvet.model.vocabulary import SYMBOL_TYPES, EdgeType
from graphvet.update.plan import Placed, Plan

End = tuple[str, str]  # a path, and a qualified name or "" for the file itself
Relation = tuple[End, EdgeType, End]
Triple = tuple[str, str, str]

_WEIGHTS = {"contains": 1, "inherits": 0.9, "implements": 0.9, "calls": 0.8, "exports": 0.8, "imports": 0.7}
_ROLES: dict[str, EdgeType] = {"call": "calls", "inherits": "inherits", "implements": "implements"}
_MOST_NAMES_SOUGHT = 200


def new_edge(source: str, edge_type: EdgeType, target: str) -> Edge:
    return Edge(source, target, edge_type, "forward", _WEIGHTS.get(edge_type, 0.5), derived_by=DERIVER)


class EdgeDrawer:
    """Works on the graph as it was, once the plan has placed every node."""

    def __init__(self, claims: Claims, plan: Plan, removed: RemovedItems, *, complete: bool) -> None:
        self._claims, self._plan, self._removed, self._complete = claims, plan, removed, complete
        self._ends: dict[End, Placed] = {}
        for placed in plan.placed.values():
            if placed.now and (placed.now.definition or placed.is_whole_file):
                self._ends.setdefault(_end(placed.now), placed)
        self._drawn: set[Triple] = set()
        self._relations_before: dict[str, set[Relation]] = {}

    def draw(self) -> None:
        self._carry_over()
        self._restore()
        kept = {(edge.source, edge.type, edge.target): at for at, edge in enumerate(self._removed.graph.edges)}
        for path in self._paths_to_read():
            for source, edge_type, target in self._relations(self._claims.code, path):
                first, second = self._source_of(source, edge_type), self._ends.get(target)
                if not first or not second or first is second:
                    continue
                triple = (first.node.id, edge_type, second.node.id)
                if triple not in self._drawn and (self._complete or self._is_new(first, edge_type, second)):
                    self._drawn.add(triple)
                    is_kept = triple in kept  # the code had it once, and the edge may have a description
                    edit = (
                        AddCopy(self._removed.graph, "edges", kept[triple], {}) if is_kept else Add(new_edge(*triple))
                    )
                    self._plan.add_edge(edit)

    def _carry_over(self) -> None:
        """Notes the edges that stay. A symbol that has moved is contained and exported by its new file."""
        graph, plan = self._claims.graph, self._plan
        for index, edge in enumerate(graph.edges):
            source, target = plan.new_ids.get(edge.source), plan.new_ids.get(edge.target)
            if target and edge.type in ("contains", "exports") and (home := self._new_home(edge.source, target)):
                source = home
                plan.edits.append(Remove("edges", index))
                if (source, edge.type, target) not in self._drawn:
                    plan.edits.append(AddCopy(graph, "edges", index, {"source": source, "target": target}))
            if source and target:
                self._drawn.add((source, edge.type, target))
                if edge.direction != "forward":
                    self._drawn.add((target, edge.type, source))

    def _new_home(self, holder_id: str, symbol_id: str) -> str:
        """The node of the symbol's file, if the symbol and the file that the holder stands for have parted."""
        symbol, graph = self._plan.placed[symbol_id], self._claims.graph
        if symbol.index is None or not symbol.now or symbol.node.type not in SYMBOL_TYPES:
            return ""
        holder, file_of = graph.node_index.get(holder_id), self._claims.files.of_node
        if holder is None or graph.nodes[holder].type in SYMBOL_TYPES or file_of[holder] is not file_of[symbol.index]:
            return ""
        stays = self._plan.placed.get(self._plan.new_ids.get(holder_id, ""))
        if stays and (stays.now is None or stays.now.path == symbol.now.path):
            return ""
        home = self._ends.get((symbol.now.path, ""))
        return home.node.id if home else ""

    def _restore(self) -> None:
        plan, restored = self._plan, set(self._plan.restored) - self._plan.new_ids.keys()
        for index, edge in enumerate(self._removed.graph.edges if restored else ()):
            source, target = (
                each if each in plan.placed else plan.new_ids.get(each) for each in (edge.source, edge.target)
            )
            if source and target and restored & {source, target} and (source, edge.type, target) not in self._drawn:
                self._drawn.add((source, edge.type, target))
                plan.add_edge(AddCopy(self._removed.graph, "edges", index, {"source": source, "target": target}))

    def _paths_to_read(self) -> list[str]:
        """The files that have changed, and any other that names something which has just got a node."""
        code, changed = self._claims.code, self._claims.additions.changed_files
        paths = sorted({path for path, _ in self._ends if code.family(path)})
        added = {end for end, placed in self._ends.items() if placed.index is None}
        names = {name.rpartition(".")[2] or path.rpartition("/")[2].partition(".")[0] for path, name in added}
        if self._complete or len(names) > _MOST_NAMES_SOUGHT:
            return paths
        touched = changed | {path for path, _ in added}
        return [path for path in paths if path in touched or (names and _has_any(code.text(path) or "", names))]

    def _source_of(self, end: End, edge_type: str) -> Placed | None:
        placed = self._ends.get(end)
        return placed if placed and (edge_type != "calls" or placed.node.type == "function") else None

    def _is_new(self, source: Placed, edge_type: EdgeType, target: Placed) -> bool:
        """A relation that the code had already, between two nodes that the graph had too, was left out on purpose."""
        additions = self._claims.additions
        if source.index is None or target.index is None:
            return True
        holder = target if edge_type == "tested_by" else source  # the end whose file shows the relation
        assert holder.now
        if holder.now.path not in additions.changed_files:
            return False
        if additions.base is None:
            return additions.has_base and self._claims.following.change(holder.index or 0).level in (
                "edited",
                "changed",
            )
        if not (source.before and target.before and holder.before):
            return False
        path = holder.before.path
        if path not in self._relations_before:
            self._relations_before[path] = set(self._relations(additions.base.code, path))
        return (_end(source.before), edge_type, _end(target.before)) not in self._relations_before[path]

    def _relations(self, code: Code, path: str) -> Iterator[Relation]:
        """All that one file shows for certain."""
        facts, file = code.facts(path), (path, "")
        if facts is None:
            return
        definitions = [each for each in facts.definitions if each.kind != "local"]
        classes = {each.name: each for each in definitions if each.is_class}
        for definition in definitions:
            end = (path, qualified_name(definition))
            yield file, "contains", end
            if is_exported(definition) and definition.owner not in classes:
                yield file, "exports", end
            if definition.is_function and definition.owner in classes:
                yield (path, qualified_name(classes[definition.owner])), "contains", end
        # The plain imports are drawn later, for old files as for new ones.
        for link in code.links(path):
            if link.certain and len(link.files) == 1 and link.imported.kind not in ("import", "mock"):
                yield file, "imports", (link.files[0], "")
        yield from (((tested, ""), "tested_by", file) for tested in tested_files(code, path))
        functions = [each for each in definitions if each.is_function]
        for reference in code.references(path):
            if reference.certain and reference.source and (edge_type := _ROLES.get(reference.role)):
                source = _outermost(functions, reference.source) if edge_type == "calls" else reference.source
                target = reference.targets[0]
                for each in {source, reference.source}:
                    yield (path, qualified_name(each)), edge_type, (target.path, qualified_name(target.definition))


def _end(spot: Spot) -> End:
    return spot.path, qualified_name(spot.definition) if spot.definition else ""


def _outermost(functions: list[Definition], inner: Definition) -> Definition:
    """A call in a nested function counts for the function round it too."""
    around = (each for each in functions if each.start <= inner.start and inner.end <= each.end)
    return min(around, key=lambda each: (each.start, -each.end), default=inner)


def _has_any(text: str, names: set[str]) -> bool:
    return any(name in text for name in names)

"""From bytes to the typed graph."""

from graphvet.files.document import Document
from graphvet.files.reading import display_name, read_bytes
from graphvet.model.graph import Graph
from graphvet.recover.graph import recover


def read_document(path: str) -> Document:
    return Document.from_bytes(display_name(path), read_bytes(path))


def load_graph(document: Document) -> Graph:
    graph = recover(document.parse(), document.name)
    graph.encoding = document.encoding
    return graph

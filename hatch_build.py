"""Chooses the dependencies, since no environment marker can tell Alpine from the other kinds of Linux."""

import re
import shutil

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        left_out = set()
        if any(re.fullmatch(r"musllinux_\w+_aarch64", tag) for tag in platform_tags()):
            left_out.update(self.config["not-on-alpine-arm"])
            if not shutil.which("cc"):
                left_out.add("tree-sitter")  # it has no wheel there either, but it can be compiled
        listed = self.config["dependencies"]
        metadata["dependencies"] = [each for each in listed if re.split(r"[^\w-]", each)[0] not in left_out]

"""What earlier readings settled. Each writes a file of its own, so that keepers' work merges."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import UTC, datetime

from nomictool.files.node import FORMAT, load_yaml
from nomictool.files.yaml_write import dump
from nomictool.history.folder import Folder
from nomictool.history.store import Edits, yaml_files
from nomictool.rulebook.stored import filled

FOLDER = "mail"


@dataclass
class Memory:
    senders: dict[str, str] = field(default_factory=dict)  # a digest of an address, and its player
    settled: set[str] = field(default_factory=set)  # whole messages, and MESSAGE#PART of others
    topics: dict[str, str] = field(default_factory=dict)  # a thread's first post, and its proposal

    @classmethod
    def of(cls, folder: Folder) -> Memory:
        memory = cls()
        for file in yaml_files(folder.root, FOLDER):
            node = load_yaml(folder.root / file, file).only(
                "format", "senders", "settled", "topics"
            )
            memory.senders |= {key: name.text() for key, name in node["senders"].pairs()}
            memory.topics |= {key: name.text() for key, name in node["topics"].pairs()}
            memory.settled.update(node["settled"].texts())
        return memory

    def edits(self) -> Edits:
        data = filled(senders=self.senders, topics=self.topics, settled=sorted(self.settled))
        name = f"{FOLDER}/{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.yaml"
        return {name: dump({"format": FORMAT, **data})} if data else {}

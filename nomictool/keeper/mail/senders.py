"""Which player sent a message."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from nomictool.inbox.messages import Message
from nomictool.keeper.mail.letters import short_hash
from nomictool.keeper.mail.statements import Statement


class Players:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = {name.casefold(): name for name in names}

    def named(self, words: str) -> str | None:
        return self._names.get(words.casefold())

    def sender(self, message: Message) -> str | None:
        """The player whom the display name names, or else the address before its "@"."""
        shown = "" if "@" in message.sender else message.sender
        if whole := self.named(shown):
            return whole
        words = [word for word in re.findall(r"[\w'’-]+", shown) if len(word) > 1]
        runs = (" ".join(words[n : n + size]) for n in range(len(words)) for size in (1, 2, 3))
        if named := set(filter(None, map(self.named, runs))):
            return named.pop() if len(named) == 1 else None
        return None if message.listed else self.named(_local(message))


def sender_key(message: Message, otherwise: str) -> str:
    """An address is remembered only as a digest. A list's own address tells nobody apart."""
    own = "" if message.listed else message.address.lower()
    return short_hash(own or message.sender.casefold() or otherwise)


def newcomer(message: Message, statements: Sequence[Statement]) -> str | None:
    """A display name of one word, or the word of a longer one with which the message is signed."""
    words = [] if "@" in message.sender else message.sender.split()
    if len(words) == 1:
        return words[0]
    signed = [statement.text.strip("-~. ") for statement in statements[-1:]]
    known: Mapping[str, str] = {w.casefold(): w for w in (*words, message.sender)}
    for name in signed:
        if name.casefold() in known or name.casefold() == _local(message).casefold() != "":
            return name
    return known.get(_local(message).casefold()) if words else None


def _local(message: Message) -> str:
    return re.split("[@+]", message.address)[0]

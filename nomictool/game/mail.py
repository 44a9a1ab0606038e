"""The method of `Game` that reads mail."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from pathlib import Path

from nomictool.arguments import File, reason, require
from nomictool.game.base import Base, Json


class Mailing(Base):
    def read(
        self,
        *files: File,
        accept: bool = False,
        answer: Mapping[str, str] | Iterable[tuple[str, str]] = (),
        learn_wordings: bool = False,
    ) -> Json:
        """`answer` maps the ids of questions to answers. Open ones are under "questions"."""
        if learn_wordings:
            from nomictool.keeper.mail.learning import propose_wordings

            require(not (files or answer), "--learn-wordings takes no files and no answers")
            with self._changing() as folder:
                worded = propose_wordings(folder)
            return self._done(worded, {"wordings": worded})

        from nomictool.keeper.mail.reading import read_mail

        require(files, "no file is named", "Name an e-mail, an mbox, a Maildir or a saved thread.")
        answers = {
            name.strip().lower(): reason(words, needed=False)
            for name, words in dict(answer).items()
        }
        require(
            all(answers.values()), "an answer is empty", "Write it as --answer QUESTION=ANSWER."
        )
        with self._changing() if accept else nullcontext(self._reading()) as folder:
            found = read_mail(folder, list(map(Path, files)), answers, accept)
        return self._done(found, found=bool(found.questions))

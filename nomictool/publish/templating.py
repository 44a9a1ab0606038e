"""Running Jinja2 templates safely: in a sandbox, within limits, and with every value escaped."""

from __future__ import annotations

import os
import pickle
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from types import FrameType
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.runtime import Context, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment

from nomictool.files.text import read_text
from nomictool.problems import BadInput, NomicError, Problem, did_you_mean
from nomictool.publish.dialects.base import Dialect

_BUILT_IN = Path(__file__).with_name("templates")
_NAME = re.compile(r"\w[\w.-]*")
_SECONDS = 3  # for a page, and one more for each _RATE characters of what it is given
_RATE = 100_000
_LENGTH = 2_000_000  # characters of a page, and 20 more for each that it is given
_MEMORY = 256 << 20  # bytes, beyond what the command already has


class Finished(str):
    """Finished markup. Whatever is made from it is plain text again, and so is escaped."""

    __slots__ = ()


class _Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return attr != "origin" and super().is_safe_attribute(obj, attr, value)

    def call(self, context: Context, obj: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = super().call(context, obj, *args, **kwargs)
        return Finished(result) if isinstance(obj, Macro) else result


def fill(
    name: str,
    dialect: Dialect,
    templates: Path | None,
    writers: Mapping[str, Callable[..., str]],
    values: Mapping[str, object],
) -> str:
    """A template's output. `writers` are the functions that give the template finished markup."""
    own = _own_templates(templates / dialect.name) if templates else {}
    labels = {f"templates/{dialect.name}/{file}": file for file in own}
    loaded = [", ".join(labels)]  # the last is blamed for a fault that has no line

    def load(file: str) -> tuple[str, str, None] | None:
        if file in own:
            loaded.append(f"templates/{dialect.name}/{file}")
            return own[file], f"templates/{dialect.name}/{file}", None
        paths = (_BUILT_IN / folder / file for folder in (dialect.name, "common"))
        path = next((p for p in paths if _NAME.fullmatch(file) and p.is_file()), None)
        return (path.read_text(encoding="utf-8"), str(path), None) if path else None

    def escape(value: object) -> str:
        if isinstance(value, Finished):
            return value
        return "" if value is None else dialect.escape(str(value))

    environment = _Sandbox(
        loader=FunctionLoader(load),
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["safe"] = Finished
    environment.globals |= {key: _finished(writer) for key, writer in writers.items()}

    def page() -> str:
        return environment.get_template(name).render(values).strip("\n") + "\n"

    if not own:
        return page()
    size = len(repr(values))
    seconds, length = _SECONDS + size // _RATE, _LENGTH + 20 * size
    slow = f"it takes more than {seconds} seconds"

    def own_page() -> str:
        try:
            if len(text := page()) > length:
                raise TemplateError(f"it writes more than {length:,} characters")
            return text
        except TemplateSyntaxError as error:
            raise _fault(error, error.filename, error.lineno) from None
        except NomicError:
            raise
        except (Exception, _Overrun) as error:
            cause = {_Overrun: slow, MemoryError: "it needs too much memory"}.get(type(error))
            raise _fault(cause or error, *_place(error, labels, loaded[-1])) from None

    try:
        return _bounded(own_page, seconds, _MEMORY + 100 * size)
    except _Overrun:
        raise _fault(slow, loaded[-1], None) from None


def _place(error: BaseException, labels: Mapping[str, str], last: str) -> tuple[str, int | None]:
    """The innermost line of the game's own templates that was running."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if (file := frame.f_code.co_filename) in labels:
            template = frame.f_globals.get("__jinja_template__")  # where Jinja2 left its own line
            return file, template.get_corresponding_lineno(line) if template else line
    return last, None


def _finished(writer: Callable[..., str]) -> Callable[..., Finished]:
    return lambda *args, **kwargs: Finished(writer(*args, **kwargs))


def _own_templates(folder: Path) -> dict[str, str]:
    """A game's templates. One that nothing would ever use is a mistake, and is refused."""
    label = f"templates/{folder.name}"
    paths = sorted(p for p in folder.glob("*") if p.is_file() and _NAME.fullmatch(p.name))
    game = folder.parent.parent.resolve()
    for path in paths:
        real = path.resolve()
        if not real.is_relative_to(game) or "/." in f"/{real.relative_to(game).as_posix()}":
            message = "is a link to a hidden file, or to one outside the game"
            remedy = "Replace the link with a copy of the template."
            raise BadInput(Problem(message, f"{label}/{path.name}", remedy=remedy))
    own = {p.name: read_text(p, f"{label}/{p.name}") for p in paths}
    known = sorted(path.name for path in (_BUILT_IN / "common").iterdir())
    for file in own:
        if file not in known and not any(file in text for text in own.values()):
            remedy = did_you_mean(file, known) or f"The templates are: {', '.join(known)}."
            raise BadInput(Problem("no page uses this template", f"{label}/{file}", remedy=remedy))
    return own


def _fault(error: BaseException | str, file: str | None, line: int | None) -> BadInput:
    cause = str(error.message if isinstance(error, TemplateError) else error)
    if isinstance(error, LookupError) and isinstance(error, TemplateError):
        cause = f'there is no template "{cause}"'
    remedy = "Mend the template, or delete it to use the built-in one."
    return BadInput(Problem(f"the template failed: {cause}", file, line, remedy=remedy))


class _Overrun(BaseException):
    """The work took too long. It is no Exception, as Jinja2 swallows those while it compiles."""


def _bounded(work: Callable[[], str], seconds: int, memory: int) -> str:
    """What `work` gives or raises. Within it, the limits raise Overrun and MemoryError.

    One operation, such as 9 ** 9 ** 9, can break either limit, so the work has its own process.
    """
    if sys.platform == "win32":
        return _timed(work, seconds)
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as answer:
        with os.fdopen(writing, "wb") as pipe:
            if not (child := os.fork()):
                try:
                    answer.close()
                    pickle.dump(_outcome(work, seconds, memory), pipe)
                    pipe.flush()
                    os._exit(0)
                finally:
                    os._exit(1)
        sent = answer.read()
    if os.waitpid(child, 0)[1]:
        raise _Overrun
    if isinstance(outcome := pickle.loads(sent), BaseException):
        raise outcome
    return str(outcome)


def _outcome(work: Callable[[], str], seconds: int, memory: int) -> str | Exception:
    assert sys.platform != "win32"
    import resource

    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, seconds + 1)
    with suppress(OSError, ValueError):  # not Linux, or a lower limit is in force
        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size + memory, size + memory))
    try:
        return _timed(work, seconds)
    except Exception as error:
        return error


def _timed(work: Callable[[], str], seconds: int) -> str:
    deadline, events = time.process_time() + seconds, 0

    def watch(frame: FrameType, event: str, value: object) -> Any:
        nonlocal events
        events += 1
        if events % 64 == 0 and time.process_time() > deadline:
            raise _Overrun
        return watch if "__jinja_template__" in frame.f_globals else None

    former = sys.gettrace()
    sys.settrace(watch)
    try:
        return work()
    finally:
        sys.settrace(former)

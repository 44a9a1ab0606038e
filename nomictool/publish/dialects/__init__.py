"""How each format writes headings, links and tables, and keeps a player's text as text."""

from __future__ import annotations

from collections.abc import Mapping

from nomictool.publish.dialects.base import Dialect
from nomictool.publish.dialects.markdown import Markdown
from nomictool.publish.dialects.mediawiki import MediaWiki
from nomictool.publish.dialects.moin import Moin
from nomictool.publish.dialects.text import Text

DIALECTS: Mapping[str, Dialect] = {d.name: d for d in (MediaWiki(), Moin(), Markdown(), Text())}

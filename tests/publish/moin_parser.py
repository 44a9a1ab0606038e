"""MoinMoin text on stdin to its parser's tree on stdout. It runs in MoinMoin's own environment."""

import sys
from html import escape

from flask import Flask
from moin.converters import moinwiki_in, smiley

TAGS = {"line-break": "br", "list": "ul", "list-item": "li", "table-row": "tr", "table-cell": "td"}
WRAPPERS = {"page", "body", "list-item-body", "table-body", "table-header"}


def html(node):
    if isinstance(node, str):
        return escape(node)
    name, inner = node.tag.name, "".join(map(html, node))
    attributes = {key.name: str(value) for key, value in node.attrib.items()}
    if name == "block-comment" or attributes.get("content-type", "").endswith("name=Anchor"):
        return ""
    if attributes.get("content-type", "").endswith("name=BR"):
        return "<br>"
    if name in WRAPPERS:
        return inner
    tag = TAGS.get(name, name) + attributes.get("outline-level", "")
    return f"<{tag}{''.join(f' {k}={escape(v)!r}' for k, v in attributes.items())}>{inner}</{tag}>"


if __name__ == "__main__":
    with Flask(__name__).test_request_context():
        text = sys.stdin.buffer.read().decode()
        tree = moinwiki_in.Converter()(text, "text/x.moin.wiki;charset=utf-8")
        sys.stdout.buffer.write(html(smiley.Converter()(tree)).encode())

"""A site's pages as a reader finds them."""

from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from playing import run


def site_of(game, *options):
    run("site", game.parent / "site", *options, game=game)
    return game.parent / "site"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.words = [], [], [], []
        self.feed(html if isinstance(html, str) else html.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.ids += [value for name, value in attrs if name == "id"]
        self.links += [value for name, value in attrs if name in ("href", "src", "action")]

    def handle_data(self, data):
        self.words.append(data)

    @property
    def text(self):
        return " ".join("".join(self.words).split())


def broken_links(site):
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    for path, page in pages.items():
        assert len(set(page.ids)) == len(page.ids), path
        for link in map(urlsplit, page.links):
            if not link.scheme:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                found = target.is_file() and target.is_relative_to(site.resolve())
                if not found or (link.fragment and link.fragment not in pages[target].ids):
                    yield path.name, link.geturl()

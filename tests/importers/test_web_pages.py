import pytest

from nomictool.importers.sources import read_book_source
from nomictool.problems import BadInput


def imported(tmp_path, page):
    path = tmp_path / "rules.html"
    path.write_text(page)
    return read_book_source(path, "rules")


def test_a_web_page_may_leave_out_its_end_tags(tmp_path):
    page = "<html><head><title>x</title><body><h2>1. Carts</h2><ol><li>Stop.<li>Pay.</ol>"
    page += "<h2>2. Sleds</h2>" + "<p>Pay." * 1000
    rules = imported(tmp_path, page).book.rules
    assert rules["1"].text == "1. Stop.\n2. Pay."
    assert rules["2"].text == "\n\n".join(["Pay."] * 1000)


@pytest.mark.parametrize(
    ("page", "cause"), [("<div>" * 1000, "tags open"), ("<p></p>", "no rules")]
)
def test_a_web_page_that_cannot_be_read_is_refused(tmp_path, page, cause):
    with pytest.raises(BadInput, match=cause):
        imported(tmp_path, page)

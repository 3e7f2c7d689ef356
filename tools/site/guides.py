"""A page of the docs as HTML. Its headings get the anchors that they have on GitHub."""

import re
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin

REPO = Path(__file__).resolve().parents[2]
SOURCES = sorted([*REPO.glob("*.md"), *REPO.glob("docs/*.md")])
# The name of a release's file, such as d10-kiosk-card.zip. Written as code, it becomes a link.
RELEASED = re.compile(r"d10-kiosk[\w-]*\.(html|pdf|py|tar\.gz|zip)")
COMMENT = re.compile("<!--.*?-->", re.DOTALL)


class Guide(NamedTuple):
    title: str
    sections: list[tuple[str, str]]  # Each is an anchor and its heading.
    html: str


def render(source: Path, root: str) -> Guide:
    """`root` is the way from the finished page up to the front page."""
    markdown = MarkdownIt("js-default", {"html": True}).use(anchors_plugin, max_level=6)
    for rule in (link_open, link_close, code_inline, image, table_open, table_close):
        markdown.add_render_rule(rule.__name__, rule)
    markdown.add_render_rule("html_block", markup)
    markdown.add_render_rule("html_inline", markup)
    page = {"folder": source.parent, "root": root, "link_end": ""}
    tokens = markdown.parse(source.read_text("utf-8"), page)
    headings = [
        (token.tag, token.attrs["id"], "".join(part.content for part in tokens[n + 1].children))
        for n, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
    return Guide(
        title=next(words for tag, _, words in headings if tag == "h1"),
        sections=[(anchor, words) for tag, anchor, words in headings if tag == "h2"],
        html=markdown.renderer.render(tokens, markdown.options, page),
    )


# Each function below renders one kind of markdown-it's tokens.


def link_open(renderer, tokens, n, options, page):
    address = urlsplit(tokens[n].attrs["href"])
    if address.path and not address.scheme:
        target = (page["folder"] / address.path).resolve()
        if target in SOURCES:
            address = address._replace(path=address.path.removesuffix(".md") + ".html")
        elif target.exists() and target.parent.name != "images":
            # The source code is not on the site, so a link to it is left as plain words.
            page["link_end"] = "</span>"
            return "<span>"
    tokens[n].attrs["href"], page["link_end"] = address.geturl(), "</a>"
    return renderer.renderToken(tokens, n, options, page)


def link_close(renderer, tokens, n, options, page):
    end, page["link_end"] = page["link_end"], ""
    return end


def code_inline(renderer, tokens, n, options, page):
    code, name = renderer.code_inline(tokens, n, options, page), tokens[n].content
    if RELEASED.fullmatch(name) and not page["link_end"]:
        return f'<a href="{page["root"]}{name}" download>{code}</a>'
    return code


def image(renderer, tokens, n, options, page):
    """A picture opens by itself, because a wiring diagram is too small to read on a phone."""
    picture = renderer.image(tokens, n, options, page)
    return picture if page["link_end"] else f'<a href="{tokens[n].attrs["src"]}">{picture}</a>'


def table_open(*_):
    """A table that is too wide for a phone scrolls sideways, and the page does not."""
    return '<div class="table"><table>\n'


def table_close(*_):
    return "</table></div>\n"


def markup(renderer, tokens, n, *_):
    """A comment is hidden, as it is on GitHub. Anything else in angle brackets stays text."""
    return escape(COMMENT.sub("", tokens[n].content))

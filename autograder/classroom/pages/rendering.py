"""Turns anybody's Markdown into HTML that runs nothing, needs no network and drops no word."""

import re
from functools import cache, lru_cache
from html import escape, unescape
from typing import Any
from urllib.parse import unquote

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from autograder.classroom.pages.maths import FORMULA, typeset
from autograder.grading.pictures import INLINE

_TEXT_TAGS = "a blockquote br code em h1 h2 h3 h4 h5 h6 hr li ol p pre s strong ul"
_TABLE_TAGS = "table tbody td th thead tr"
# These go into nbgrader's page as well as ours, so they bring their own style.
_PICTURE = '<img src="{}" alt="A picture" style="display: block; max-width: 100%; margin: .5em 0">'
_AS_TYPED = '<pre style="white-space: pre-wrap; word-break: normal">'
_LONGEST_CACHED = 5_000
# Pictures and formulas wait outside while the rest is read as Markdown. This marks their place.
_PLACE = re.compile("\ue000([0-9]+)\ue001")
_WORD = re.compile(r"[^\W\d_]+|\d+\.\d+")
_LANGUAGE = re.compile(r"(?<=```)\w+$", re.MULTILINE)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """A relative link could be a script. It stays as text, as does `x[i](y)`."""
        return bool(re.match(r"https?://", url))


_markdown = _Markdown("js-default", {"maxNesting": 20}).disable("reference")
_markdown.add_render_rule(
    "image", lambda _, tokens, at, *__: escape(f"{tokens[at].content} ({tokens[at].attrs['src']})")
)
_cleaner = nh3.Cleaner(
    tags=set(f"{_TEXT_TAGS} {_TABLE_TAGS}".split()),
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https"},
)


def markdown(text: str) -> Markup:
    """Return the text as HTML. Tags typed in it are shown as text, and so are distant pictures."""
    return Markup((_html if len(text) > _LONGEST_CACHED else _cached_html)(text))


def _html(text: str) -> str:
    waiting: list[str] = []

    def set_aside(html: str) -> str:
        waiting.append(html)
        return f"\ue000{len(waiting) - 1}\ue001"

    def formula(found: re.Match[str]) -> str:
        html = None if _PLACE.search(found[0]) else typeset(found)
        return set_aside(html) if html else found[0]

    text = text.encode(errors="replace").decode().replace("\ue000", "")
    text = INLINE.sub(lambda found: set_aside(_PICTURE.format(found[1])), text)
    text = FORMULA.sub(formula, text)
    html = _cleaner.clean(_markdown.render(text))
    # Markdown drops a table's surplus cells, a link's title and more, and can spell out a place.
    is_whole = _words(_LANGUAGE.sub("", text)) <= _words(html)
    if not is_whole or _PLACE.findall(html) != _PLACE.findall(text):
        html = f"<pre>{escape(text)}</pre>"
    return _PLACE.sub(lambda place: waiting[int(place[1])], html.replace("<pre>", _AS_TYPED))


_cached_html = lru_cache(maxsize=1024)(_html)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(unquote(unescape(text))))


def last_section(text: str) -> str:
    """Return what follows the last heading: the written question can share a cell with a recap."""
    return re.split(r"^#+ .*$", text, flags=re.MULTILINE)[-1].strip()


def _with_code(text: str) -> Markup:
    """Return a check's message, in which only `backticks` mean anything."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(text)))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.classroom"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        markdown=markdown, with_code=_with_code, number=lambda value: f"{round(value, 2):g}"
    )
    return environment


def page(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)

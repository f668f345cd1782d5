"""Turns anybody's Markdown into HTML that runs nothing and needs no network, maths included."""

import re
from functools import cache, lru_cache
from html import escape
from typing import Any

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

MAX_FORMULA = 2_000
_TEXT_TAGS = "a blockquote br code div em h1 h2 h3 h4 h5 h6 hr img li ol p pre s span strong ul"
_TABLE_TAGS = "table tbody td th thead tr"
_MATH_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover"
)
_MATH_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness lspace mathvariant maxsize "
    "minsize movablelimits rspace stretchy width"
)


def _own_pictures_only(tag: str, attribute: str, value: str) -> str | None:
    """Keep links to the web and pictures held in the page. A relative link could be a script."""
    allowed = {"href": r"https?://", "src": r"data:image/(png|jpeg|gif);"}.get(attribute, "")
    return value if re.match(allowed, value) else None


_cleaner = nh3.Cleaner(
    tags=set(f"{_TEXT_TAGS} {_TABLE_TAGS} {_MATH_TAGS}".split()),
    attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
    | {tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
    url_schemes={"http", "https", "data"},
    attribute_filter=_own_pictures_only,
)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    as_typed = f"<code>{escape(latex)}</code>"
    # A macro that defines itself would expand without end.
    if len(latex) > MAX_FORMULA or re.search(r"\\(def|let|(re)?new[a-z]+|Declare\w+)\b", latex):
        return as_typed
    try:
        supported = latex.replace("{aligned}", "{align*}")
        mathml = convert(supported, display="block" if options["display_mode"] else "inline")
    except Exception:  # the converter has an exception class for each kind of typing slip
        return as_typed
    # The converter runs a function's name into its argument, as in "logh".
    return re.sub(r"<mi>[a-z]{2,}</mi>(?=<m[ins])", r'\g<0><mspace width="0.17em"/>', mathml)


_markdown = MarkdownIt("js-default").use(
    dollarmath_plugin, renderer=_mathml, double_inline=True, allow_labels=False
)


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    """Return the text as HTML. Tags typed in it are shown as text."""
    return Markup(_cleaner.clean(_markdown.render(text.encode(errors="replace").decode())))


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

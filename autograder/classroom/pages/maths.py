"""Finds LaTeX in Markdown and turns it into MathML. What cannot be converted is shown as typed."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

import nh3
from latex2mathml.converter import convert_to_element

MAX_FORMULA = 2_000
_OWN_LINES = "display: block; padding: .4em 0; overflow-x: auto; white-space: pre-wrap"
# The first two hold no maths: code, and an escaped sign. A price is none either, and a stray
# dollar does not take in the formulas after it.
FORMULA = re.compile(
    r"""(?<!`)(?P<ticks>`++).{1,5000}?(?<!`)(?P=ticks)(?!`) | \\[\\$`]
    | \$\$(?P<dollars>(?:[^$]|\$(?!\$))++)\$\$
    | \\\[(?P<brackets>(?:[^\\]|\\[^][])++)\\\]
    | (?P<block>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.{0,5000}?\\end\{(?P=name)\})
    | \\\((?P<parentheses>(?:[^\\]|\\[^()])++)\\\)
    | \$(?!\d[^$]*+(?<=\s))(?P<dollar>(?:[^$\\\n]|\\[^([]|\n(?![ ]*\n|\\begin))++)\$(?!\d)""",
    re.DOTALL | re.VERBOSE,
)
_TAGS = (
    "math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub "
    "msubsup msup mtable mtd mtext mtr munder munderover"
)
_ATTRIBUTES = (
    "accent columnalign display displaystyle fence form linethickness lspace mathvariant maxsize "
    "minsize movablelimits rspace stretchy width"
)
_cleaner = nh3.Cleaner(
    tags=set(_TAGS.split()), attributes={tag: set(_ATTRIBUTES.split()) for tag in _TAGS.split()}
)
# A macro that defines itself would expand without end, and the others would hide their words.
_REFUSED = re.compile(r"\\(def|let|(re)?new(command|environment)|Declare\w+|[hv]?phantom|href)\b")
_UNSEEN = re.compile(
    r"\\(begin|end)\{(equation|displaymath|math)\*?\}|\\label\{[^{}]*\}|\\no(number|tag)"
)
_ROWS = re.compile(r"\\(begin|end)\{(aligned|(fl)?align|eqnarray|split|gather(ed)?|multline)\*?\}")


def typeset(found: re.Match[str]) -> str | None:
    """Return the HTML for a match of `FORMULA`, or None if it is no formula."""
    if latex := found["dollars"] or found["brackets"] or found["block"]:
        return f'<span style="{_OWN_LINES}">{_mathml(latex.strip(), "block")}</span>'
    latex = found["dollar"] or found["parentheses"]
    return f"<span>{_mathml(latex.strip(), 'inline')}</span>" if latex else None


def _mathml(latex: str, display: str) -> str:
    as_typed = f"<code>{escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or _REFUSED.search(latex):
        return as_typed
    # A student's % is a percentage, and would otherwise hide the rest of its line.
    supported = re.sub(r"(?<!\\)%", r"\\%", _ROWS.sub(r"\\\1{align*}", _UNSEEN.sub("", latex)))
    try:
        tree = convert_to_element(supported, display=display)
    except Exception:  # the converter has an exception class for each kind of typing slip
        return as_typed
    # It writes symbols as entities, and leaves a command that it does not know as it is.
    for element in tree.iter():
        element.text = unescape(element.text or "").replace("\\%", "%")
        if re.match(r"\\[a-zA-Z]", element.text):
            return as_typed
    mathml = tostring(tree, encoding="unicode", short_empty_elements=False)
    # It also runs a function's name into its argument, as in "logh".
    spaced = re.sub(r"<mi>[a-z]{2,}</mi>(?=<m[ins])", r'\g<0><mspace width="0.17em"/>', mathml)
    return _cleaner.clean(spaced)

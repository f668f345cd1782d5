"""The box in which every message to a learner appears, as HTML and as plain text."""

import re
import sys
from dataclasses import dataclass
from html import escape
from typing import Any

# A sign and a word carry the meaning; the colour only repeats it, and suits both themes.
TONES = {
    "passed": ("✓", "#009e73"),
    "failed": ("✗", "#d55e00"),
    "warning": ("!", "#e69f00"),
    "waiting": ("○", "#8a8a8a"),
    "info": ("›", "#3b8fd4"),
}


@dataclass(frozen=True)
class Card:
    text: str
    html: str

    @classmethod
    def note(cls, tone: str, heading: str, message: str, *details: "Card") -> "Card":
        """Return a box with a heading and a message, in which `backticks` mark code."""
        sign, colour = TONES[tone]
        first_line = f"{sign} {heading}" + (f": {message}" if message else "")
        html = (
            f'<div class="nncourse-card" style="border-left:4px solid {colour};'
            f"background:{colour}14;padding:8px 12px;max-width:62em;line-height:1.5;"
            f'border-radius:0 4px 4px 0"><strong>{sign} {inline(heading)}</strong>'
            f"<div>{inline(message)}</div>{''.join(part.html for part in details)}</div>"
        )
        return cls("\n".join([first_line, *(part.text for part in details)]), html)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/plain": self.text, "text/html": self.html}


def inline(text: str) -> str:
    """Return text as HTML. Nothing in it is markup, except that `backticks` mark code."""
    html = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return re.sub("([✓✗○]) <code>", r"\1&nbsp;<code>", html)  # A sign stays with its name.


def display(card: Card) -> None:
    display_bundle(card._repr_mimebundle_())


def display_bundle(bundle: dict[str, str]) -> None:
    """Show a result in the notebook, or print it when there is no notebook."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import display as show

        show(bundle, raw=True)
    else:
        print(bundle["text/plain"])

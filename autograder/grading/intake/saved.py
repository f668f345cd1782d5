"""What a cell's saved outputs say happened on the student's machine.

A student can write anything there, so it may hold a mark for a person but never earns one.
"""

from typing import Any, NamedTuple

from helpers.checking.show.cards import TONES

_SIGNS = (TONES["passed"][0], TONES["failed"][0])
_MOST_CARDS, _LONGEST_CARD = 50, 1_000


class Saved(NamedTuple):
    """`cards` are the verdicts of `check`, as plain text."""

    ran_without_error: bool = False
    cards: tuple[str, ...] = ()

    def shows_pass(self, exercise: str) -> bool:
        return any(card.startswith(f"{_SIGNS[0]} `{exercise}` ") for card in self.cards)

    def shows_crash_at(self, line: str) -> bool:
        return any(card.startswith(_SIGNS[1]) and f"`{line}`" in card for card in self.cards)


def saved_in(cell: dict[str, Any]) -> Saved:
    stored = cell.get("outputs")
    outputs = [each for each in stored if isinstance(each, dict)] if type(stored) is list else []
    has_error = any(output.get("output_type") == "error" for output in outputs)
    cards = [text for text in map(_plain_text, outputs) if text.startswith(_SIGNS)]
    return Saved(bool(cell.get("execution_count")) and not has_error, tuple(cards[:_MOST_CARDS]))


def _plain_text(output: dict[str, Any]) -> str:
    match output:
        case {"data": {"text/plain": str(text) | [str(text), *_]}}:
            return text[:_LONGEST_CARD]
    return ""

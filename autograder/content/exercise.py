"""What an author writes to define an exercise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from helpers.checking.model import Case, Strain


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer.

    `body` is the function's body as a learner might type it; it can use `np` and the functions of
    earlier exercises. For a class, give the whole definition.
    Give several bodies when spellings of one mistake behave differently.
    `explanation` names the misunderstanding without giving away the code.
    """

    id: str
    body: str | tuple[str, ...]
    explanation: str

    @property
    def bodies(self) -> tuple[str, ...]:
        return (self.body,) if isinstance(self.body, str) else self.body


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """An exercise's cases and teaching. Its text, points and solution are in the lesson's notebook.

    `cases(rng)` draws the visible cases from a public seed and the hidden ones from the course's
    secret. If it takes a second argument, that is the lesson's solved names, as a dict.
    `walkthrough` is the Markdown shown with the worked solution.
    `seconds` is the time limit for one call of an answer that trains a network.
    `use(answer, *args)`, from judges.py, is called in place of the answer. It exercises a class.
    `strain` tells a right answer that is too slow for the rest of the lesson.
    `off_at_zero` maps a parameter that switches a term off to its symbol, as in {"lam": "λ"}.
    """

    name: str
    cases: Callable[..., Iterable[Case]]
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    walkthrough: str = ""
    seconds: float | None = None
    use: Callable[..., Any] | None = None
    strain: Strain | None = None
    off_at_zero: dict[str, str] = field(default_factory=dict)

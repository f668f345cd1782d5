"""Draws a verdict."""

from html import escape

from helpers.checking.judge.compare import judged_by_value
from helpers.checking.judge.trials import CHANGES_ARGUMENT, changed_arguments
from helpers.checking.model import Checks, Trial, Verdict
from helpers.checking.show.cards import Card, inline
from helpers.checking.show.values import hang, value_card

MAX_PRINTED_LINES = 20
_HEADINGS = {
    "passed": ("passed", "passed"),
    "not_attempted": ("waiting", "not attempted"),
    "wrong": ("failed", "is not right yet"),
    "error": ("failed", "stopped with an error"),
    "timeout": ("failed", "did not finish"),
}
_PRE = "margin:0;padding:0;background:none;white-space:pre;overflow-x:auto;font-size:12px"


def verdict_card(verdict: Verdict, checks: Checks, *warnings: Card) -> Card:
    tone, words = _HEADINGS[verdict.status]
    details = [Card(w.text, f'<div style="margin:8px 0">{w.html}</div>') for w in warnings]
    if trial := verdict.trial:
        if verdict.mistake and (trial.reply.crash or not judged_by_value(trial.case)):
            details.append(_paragraph(trial.message))
        if not checks.seconds:  # A corner of the training data, or of the weights, tells nothing.
            details += _case(trial, checks.parameters)
        details += _printed(trial.reply.printed)
        if checks.hints:
            details.append(_paragraph(f"Stuck? Run `hint({verdict.exercise})` in a new cell."))
    return Card.note(tone, f"`{verdict.exercise}` {words}", verdict.message, *details)


def _case(trial: Trial, parameters: list[str]) -> list[Card]:
    inputs = [(name, value_card(arg)) for name, arg in zip(parameters, trial.args, strict=False)]
    results, reply, expected = [], trial.reply, trial.case.expected
    if trial.trace.symptom == CHANGES_ARGUMENT:
        for i in changed_arguments(trial.args, reply):
            after = value_card(reply.args_after[i], trial.args[i])
            results.append((f"{parameters[i]} afterwards", after))
    else:
        by_value = judged_by_value(trial.case)
        if by_value:
            results.append(("expected", value_card(expected, reply.value)))
        if not reply.crash:
            results.append(("yours", value_card(reply.value, expected if by_value else None)))
    note = f" ({trial.case.note})" if trial.case.note else ""
    lead = [_paragraph(f"The smallest case that fails{note}:")] if inputs else []
    return [*lead, _side_by_side(inputs), _side_by_side(results)]


def _printed(text: str) -> list[Card]:
    lines = text.splitlines()
    shown = "\n".join(lines[:MAX_PRINTED_LINES] + ["…"] * (len(lines) > MAX_PRINTED_LINES))
    return [_side_by_side([("you printed", Card(shown, escape(shown)))])] if lines else []


def _paragraph(text: str) -> Card:
    return Card(text, f'<div style="margin-top:8px">{inline(text)}</div>')


def _side_by_side(values: list[tuple[str, Card]]) -> Card:
    blocks = "".join(
        f'<div style="max-width:100%"><em>{escape(label)}</em>'
        f'<pre style="{_PRE}">{card.html}</pre></div>'
        for label, card in values
    )
    return Card(
        "\n".join(hang(f"  {label}: ", card.text) for label, card in values),
        f'<div style="display:flex;flex-wrap:wrap;gap:6px 28px;margin-top:6px">{blocks}</div>',
    )

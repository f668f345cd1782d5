"""Judge weights by the truth table that they compute, so that any valid choice passes."""

from itertools import product
from typing import Any

import numpy as np

from helpers.checking import Call, Case, Wrong
from helpers.judging import network_outputs

TOLERANCE = 0.1

# Output bits for the inputs in counting order: 00, 01, 10, 11.
TABLES = {
    "and": "0001",
    "or": "0111",
    "nor": "1000",
    "not": "10",
    "nand": "1110",
    "xor": "0110",
    "xnor": "1001",
}


def judge_gate(call: Call, case: Case) -> None:
    """Judge the entry of a dict of neurons that `case.expected` names."""
    gate, gates = case.expected, call()
    if not isinstance(gates, dict):
        raise Wrong("not-a-dict", 'Return a dict with the keys "and", "or", "nor" and "not".')
    if gate not in gates:
        raise Wrong("missing-key", f'Your dict has no key "{gate}" (in lower case).')
    inputs = _all_inputs(1 if gate == "not" else 2)
    theta, wanted = _weights(gates[gate], f'"{gate}"'), (inputs.shape[1] + 1,)
    if theta.shape != wanted:
        raise Wrong(
            "shape",
            f'"{gate}" has shape {theta.shape}. It needs the bias and then one weight for each '
            f"input, shape {wanted}.",
            list(theta.shape),
        )
    _require_table(f'Your "{gate}"', inputs, network_outputs([theta[None]], inputs)[:, 0], gate)


def judge_xnor(call: Call, case: Case) -> None:
    """Judge a network of any depth and width with one output."""
    inputs = _all_inputs(2)
    outputs = network_outputs(_network(call(), outputs=1), inputs)
    _require_table("Your network", inputs, outputs[:, 0], "xnor")


def judge_half_adder(call: Call, case: Case) -> None:
    """Judge the output that `case.expected` names: the sum or the carry."""
    column, gate = {"sum": (0, "xor"), "carry": (1, "and")}[case.expected]
    inputs = _all_inputs(2)
    outputs = network_outputs(_network(call(), outputs=2), inputs)
    _require_table(f"Output {column} (the {case.expected})", inputs, outputs[:, column], gate)


def _all_inputs(count: int) -> np.ndarray:
    return np.array(list(product([0, 1], repeat=count)))


def _weights(value: Any, name: str) -> np.ndarray:
    try:
        weights = np.array(value)
    except ValueError:
        raise Wrong("ragged", f"The rows of {name} are not all the same length.") from None
    if weights.dtype.kind not in "biuf" or not np.isfinite(weights).all():
        raise Wrong("not-numbers", f"{name} must be an array of finite numbers.")
    return weights.astype(float)


def _network(answer: Any, outputs: int) -> list[np.ndarray]:
    """Return the answer's matrices, once their shapes lead from two inputs to `outputs`."""
    if isinstance(answer, np.ndarray) and answer.ndim == 3:
        answer = list(answer)  # Matrices of one shape, stacked.
    if not isinstance(answer, list | tuple) or not answer:
        raise Wrong("not-a-list", "Return a list of matrices, one for each layer of neurons.")
    thetas, width = [], 2
    for number, value in enumerate(answer, start=1):
        theta = _weights(value, f"Matrix {number}")
        if theta.ndim != 2:
            raise Wrong(
                "not-a-matrix",
                f"Matrix {number} has shape {theta.shape}. It needs two dimensions, with a row "
                "for each neuron, even if there is only one.",
                [number, theta.ndim],
            )
        if theta.shape[1] != width + 1:
            raise Wrong(
                "columns",
                f"Matrix {number} has shape {theta.shape}. Its neurons read {width} value(s), so "
                f"each row needs {width + 1} numbers: the bias, then a weight for each.",
                [number, *theta.shape],
            )
        thetas.append(theta)
        width = len(theta)
    if width != outputs:
        raise Wrong(
            "outputs",
            f"Your last matrix has {width} row(s). It needs {outputs}, one for each output.",
            [len(thetas), width],
        )
    return thetas


def _require_table(subject: str, inputs: np.ndarray, outputs: np.ndarray, gate: str) -> None:
    bits = np.array([int(bit) for bit in TABLES[gate]])
    close = np.abs(outputs - bits) <= TOLERANCE
    if close.all():
        return
    misses = "; ".join(
        f"{output:.3f} for input ({', '.join(map(str, row))}), where {bit} is wanted"
        for row, output, bit in zip(inputs[~close], outputs[~close], bits[~close], strict=True)
    )
    message = f"{subject} gives {misses}."
    table = "".join("1" if output > 0.5 else "0" if output < 0.5 else "?" for output in outputs)
    if table == TABLES[gate]:
        raise Wrong(
            "too-soft",
            f"{message} Every output is on the right side of 0.5, but each must be within "
            f"{TOLERANCE} of its bit.",
        )
    for other, other_table in TABLES.items():
        if table == other_table:
            message += f" Rounded to bits, its truth table is that of {other.upper()}."
    raise Wrong("truth-table", message, table)

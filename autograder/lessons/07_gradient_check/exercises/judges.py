"""Functions of a vector that the gradient-check exercises are tried on.

A failed check shows these docstrings to the learner, with the constants c.
"""

import numpy as np


def squares(v: np.ndarray, *c: float) -> float:
    """It returns Σ cᵢvᵢ²."""
    return float(np.sum(np.array(c) * v**2))


def squares_gradient(v: np.ndarray, *c: float) -> np.ndarray:
    """It returns the vector of 2cᵢvᵢ."""
    return 2 * np.array(c) * v


def cubed_sum(v: np.ndarray, *c: float) -> float:
    """It returns (Σ cᵢvᵢ)³."""
    return float(np.sum(np.array(c) * v) ** 3)


def cubed_sum_gradient(v: np.ndarray, *c: float) -> np.ndarray:
    """It returns the vector of 3cⱼ(Σ cᵢvᵢ)²."""
    return 3 * np.sum(np.array(c) * v) ** 2 * np.array(c)

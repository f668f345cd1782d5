"""Polynomial features: making them and counting them."""

from collections.abc import Iterator

import numpy as np

from autograder.content import Exercise, Mistake
from autograder.content.draws import numbers
from helpers.checking import Case, Strain

PAIRS = "n = X.shape[1]\npairs = [(i, j) for i in range(n) for j in range(i, n)]\n"
PRODUCTS = PAIRS + "products = [X[:, i] * X[:, j] for i, j in pairs]\n"


def products_for(loops: str) -> str:
    """Return a body that is right but for the pairs which `loops` visits."""
    return f"n = X.shape[1]\nreturn np.column_stack([X[:, i] * X[:, j] {loops}])"


def quadratic_features_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Products of different primes are all different, so a learner can tell which column is which.
    primes = [2, 3, 5, 7, 11, 13]
    yield Case((rng.permutation(primes)[:4].reshape(2, 2),), note="whole numbers")
    yield Case((rng.permutation(primes).reshape(2, 3),), note="whole numbers")
    yield Case((numbers(rng, 1, 6),), note="one example")
    yield Case((numbers(rng, 7, 1),), note="one feature")
    yield Case((numbers(rng, 4, 2),))
    yield Case((numbers(rng, int(rng.integers(6, 9)), int(rng.integers(4, 6))),))


QUADRATIC_FEATURES = Exercise(
    name="quadratic_features",
    cases=quadratic_features_cases,
    mistakes=[
        Mistake(
            "pairs-counted-twice",
            products_for("for i in range(n) for j in range(n)"),
            "You make n × n columns, with both x₁x₂ and x₂x₁ among them. Those are the same "
            "feature, so keep only the pairs with i ≤ j; see 'New features from old'.",
        ),
        Mistake(
            "squares-left-out",
            (
                products_for("for i in range(n) for j in range(i + 1, n)"),
                "n = X.shape[1]\nreturn np.array([[x[i] * x[j] for i in range(n) "
                "for j in range(i + 1, n)] for x in X])",
            ),
            "You have every product of two different features, but no squares. A feature may "
            "also pair with itself: the rule is i ≤ j, not i < j; see 'New features from old'.",
        ),
        Mistake(
            "squares-only",
            "return X**2",
            "You return the squares alone. Products of two different features, such as x₁x₂, are "
            "quadratic terms too; see 'New features from old'.",
        ),
        Mistake(
            "columns-out-of-order",
            (
                products_for("for j in range(n) for i in range(j + 1)"),
                PAIRS + "pairs.sort(key=lambda pair: pair[0] != pair[1])\n"
                "return np.column_stack([X[:, i] * X[:, j] for i, j in pairs])",
            ),
            "All the right columns are there, in another order. Finish every pair that starts "
            "with x₁ before any that starts with x₂; see 'New features from old'.",
        ),
        Mistake(
            "products-as-rows",
            PRODUCTS + "return np.array(products)",
            "The products are right, but each has become a row. Rows are examples, so each new "
            "feature must stand as a column; see 'Building a table from columns'.",
        ),
        Mistake(
            "products-end-to-end",
            (
                PRODUCTS + "return np.hstack(products)",
                PRODUCTS + "return np.array(products).reshape(len(X), -1)",
            ),
            "The products are right, but they have been joined end to end, so a row no longer "
            "belongs to one example. Stand them side by side; see 'Building a table from columns'.",
        ),
        Mistake(
            "rows-for-columns",
            tuple(
                PAIRS.replace("X.shape[1]", count)
                + "return np.column_stack([X[i] * X[j] for i, j in pairs])"
                for count in ("X.shape[1]", "len(X)")
            ),
            "You are multiplying rows of `X`, which are examples. A single index picks a row, and "
            "a feature is a column; see 'Picking out rows and columns'.",
        ),
        Mistake(
            "examples-counted-as-features",
            PRODUCTS.replace("X.shape[1]", "len(X)") + "return np.column_stack(products)",
            "Your loops run up to the number of examples, where they should run up to the number "
            "of features. A shape lists rows first and columns second, and `len` counts rows; "
            "see 'Arrays and shapes'.",
        ),
        Mistake(
            "products-summed",
            PAIRS + "return np.column_stack([X[:, i] @ X[:, j] for i, j in pairs])",
            "Each of your columns has been added up into one number. Every example keeps its own "
            "product, so multiply entry by entry; see 'Two kinds of multiplication'.",
        ),
        Mistake(
            "originals-included",
            PRODUCTS + "return np.column_stack([X, *products])",
            "Your result starts with the original features. Return only the products: the lesson "
            "joins the two afterwards; see 'New features from old'.",
        ),
        Mistake(
            "two-features-assumed",
            "return np.column_stack([X[:, 0] ** 2, X[:, 0] * X[:, 1], X[:, 1] ** 2])",
            "This is right for two features, but it makes the same three columns however many "
            "there are. Let loops find the pairs; see 'Building a table from columns'.",
        ),
        Mistake(
            "stops-after-first-feature",
            products_for("for i in range(1) for j in range(n)"),
            "You get only the products that involve x₁. If your `return` is inside the outer "
            "loop, it ends the function after one round; see 'Building a table from columns'.",
        ),
        Mistake(
            "columns-not-stacked",
            PRODUCTS + "return products",
            "The products are right, but they are still separate vectors in a list. One more step "
            "stands them side by side as a table; see 'Building a table from columns'.",
        ),
        Mistake(
            "first-feature-skipped",
            products_for("for i in range(1, n) for j in range(i, n)"),
            "Every product with the first feature is missing. The maths counts features from 1, "
            "but Python counts columns from 0; see 'Picking out rows and columns'.",
        ),
    ],
    hints=(
        "Write out the pairs (i, j) for three features, counting from 0 as Python does. When i "
        "is 1, which values does j take?",
        "Use one loop inside another. The outer one takes i through every column; the inner one "
        "starts j at i. The number of columns is the second entry of `X.shape`.",
        "Start with an empty list. For each pair, multiply column i by column j entry by entry, "
        "and append the result. After both loops, give the list to `np.column_stack`.",
    ),
    walkthrough=(
        "The two `for`s read like nested loops, outer first, so `i` changes slowest. Starting "
        "`j` at `i` keeps the squares and skips the repeats: for three features the pairs are "
        "(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2).\n\n"
        "Each `X[:, i] * X[:, j]` has shape `(m,)`, one product per example, and "
        "`np.column_stack` stands them side by side. Python loops over the features while NumPy "
        "deals with all the examples at once."
    ),
)


def count_terms_cases(rng: np.random.Generator) -> Iterator[Case]:
    # Small enough that an answer which lists the terms is still quick.
    yield Case((int(rng.integers(4, 7)), 2))
    yield Case((int(rng.integers(5, 9)), 3))
    yield Case((2, int(rng.integers(4, 9))))
    yield Case((int(rng.integers(9, 30)), 1))
    yield Case((1, int(rng.integers(3, 9))), note="one feature")
    yield Case((int(rng.integers(9, 15)), 4))
    yield Case((int(rng.integers(90, 200)), 2))


COUNT_TERMS = Exercise(
    name="count_terms",
    strain=Strain(
        (2, 3),
        (120, 3),
        "Your `count_terms` is right, but it goes through the terms one by one, and below there "
        "are billions. Make it work the count out instead; see 'Counting the terms'.",
        hopeless=True,
    ),
    cases=count_terms_cases,
    mistakes=[
        Mistake(
            "orders-counted-separately",
            "return n**degree",
            "You count every way to write the factors in order, so x₁x₂ and x₂x₁ count as two. "
            "They are one term; see 'Counting the terms'.",
        ),
        Mistake(
            "no-repeated-factors",
            "return math.comb(n, degree)",
            "You count only terms whose factors are all different, and miss those such as x₁² "
            "that use a feature twice. Choose among the places in the row of stars and bars, not "
            "among the features; see 'Counting the terms'.",
        ),
        Mistake(
            "lower-degrees-included",
            ("return math.comb(n + degree, degree)", "return math.comb(n + degree, degree) - 1"),
            "Your count takes in the lower degrees too. That also happens with one bar too many: "
            "how many bars divide a row into n bins? See 'Counting the terms'.",
        ),
        Mistake(
            "choose-reversed",
            ("return math.comb(degree, n + degree - 1)", "return math.comb(degree, n + degree)"),
            "You get 0 almost everywhere, which is what `math.comb` gives when asked to choose "
            "more things than there are. The number of places comes first; see 'Counting the "
            "terms'.",
        ),
        Mistake(
            "quadratic-assumed",
            "return n * (n + 1) // 2",
            "This is the count for degree 2, whatever `degree` is. Stars and bars gives a rule "
            "for every degree; see 'Counting the terms'.",
        ),
        Mistake(
            "stars-told-apart",
            "return math.perm(n + degree - 1, degree)",
            "Your count is too large by the number of ways to put the stars in order. Stars are "
            "all alike: only the places they take matter; see 'Counting the terms'.",
        ),
        Mistake(
            "features-and-degree-swapped",
            "return math.comb(n + degree - 1, degree - 1)",
            "Your count is the one for n stars. There is a star for each factor of the term and a "
            "bin for each feature, so `n` and `degree` have changed places; see 'Counting the "
            "terms'.",
        ),
        Mistake(
            "features-times-degree",
            "return n * degree",
            "You multiply the features by the degree. That fits the first example in the text "
            "only by luck: four features make 10 terms of degree 2, not 8. Count the rows of "
            "stars and bars; see 'Counting the terms'.",
        ),
        Mistake(
            "places-fixed",
            "return math.comb(n + 1, degree)",
            "Your row always has n + 1 places, which is right only for two stars. Each further "
            "factor adds a star, and so a place; see 'Counting the terms'.",
        ),
    ],
    hints=(
        "Every term is one row of stars and bars. In terms of `n` and `degree`, how many stars "
        "are there, and how many bars?",
        "There is one star per factor, and it takes n − 1 bars to make n bins. Together they "
        "fill all the places in the row.",
        "Count the ways to choose which places hold the stars. Call `math.comb` with the number "
        "of places first and the number of stars second.",
    ),
    walkthrough=(
        "A term is a row of `degree` stars and `n - 1` bars, so the row has `n + degree - 1` "
        "places. Choosing the places of the stars fixes the term, and `math.comb` counts those "
        "choices.\n\nFor degree 2 this is (n + 1) × n / 2, the number of columns that "
        "`quadratic_features` makes. Choosing the `n - 1` places of the bars gives the same count."
    ),
)

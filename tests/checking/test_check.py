"""What `check` and `ready` tell a learner."""

import re

import pytest

PENALTY = "lam / (2 * m) * sum(np.sum(t[:, 1:] ** 2) for t in thetas)"


def test_passed_not_attempted_and_wrong(notebook):
    lesson = notebook("04_cost")
    assert "○ `penalty` not attempted" in lesson.answer("penalty", "raise NotImplementedError()")
    assert "✓ `penalty` passed" in lesson.answer("penalty", f"return {PENALTY}")
    said = lesson.answer("penalty", f"return {PENALTY.replace('[:, 1:]', '')}")
    for part in ("✗ `penalty`", "Why biases go free", "thetas: ", "lam: ", "expected: ", "yours: "):
        assert part in said


@pytest.mark.parametrize(
    ("body", "seen"),
    [
        (f"return 7 * {PENALTY}", "7 times the expected"),
        (f"return {PENALTY} + 0.25", "too large by 0.25"),
        ("return float('nan')", "nan (not a number)"),
        ("return 'abc'", "is text, but should be a single number"),
        ("return np.zeros((7, 2))", "shape (7, 2)"),
        (f"print({PENALTY})", "takes a `return`"),
        ("return weights", "`weights` is not an argument"),
        ("return lam / 2(m)", "To multiply, write `*`"),
        ("return thetas[0] ^ 2", "a power is written `**`"),
        ("return np.zeros(2, 3)", "in brackets of its own"),
        ("raise SystemExit", "raised SystemExit"),
    ],
)
def test_an_unknown_mistake_is_described(notebook, body, seen):
    assert seen in notebook("04_cost").answer("penalty", body)


def test_being_right_without_lambda_is_mentioned_only_where_it_tells_something(notebook):
    lesson = notebook("04_cost")
    lesson.solve("cross_entropy")
    body = f"m = len(X)\nreturn cross_entropy(forward(thetas, X)[-1], Y) + 7 * {PENALTY}"
    assert "only when λ > 0" in lesson.answer("cost", body)
    assert "only when λ > 0" not in lesson.answer("penalty", f"return 7 * {PENALTY}")


def test_only_the_differing_entries_are_marked(notebook):
    said = notebook("02_logic_gates").answer("add_bias", "return np.c_[np.full(len(A), 7), A]")
    assert "Only column 0 differs" in said
    rows = [line for line in said.partition("yours:")[2].splitlines() if "[" in line]
    assert rows and all(row.count("*") == 2 and row.split("*")[1].strip() == "7" for row in rows)


def test_a_shape_error_quotes_the_line_and_its_shapes(notebook):
    body = "W = np.ones((17, 19))\nreturn A @ W"
    said = notebook("03_forward_propagation").answer("layer", body)
    assert "`return A @ W`" in said and "`W` has shape (17, 19)" in said
    assert "as many columns on its left" in said


def test_a_failing_earlier_function_gets_the_blame(notebook):
    lesson = notebook("02_logic_gates")
    lesson.solve("add_bias")
    lesson.answer("sigmoid", "return z")
    assert "calls `sigmoid`, which fails its own check" in lesson.solve("neuron")
    lesson.answer("sigmoid", "raise NotImplementedError()")
    assert "calls `sigmoid`, which is not written yet" in lesson.solve("neuron")
    lesson.solve("sigmoid")
    assert "passed" in lesson.run("check(neuron)")


def test_side_effects_state_and_globals_are_named(notebook):
    lesson = notebook("04_cost")
    assert "changes the caller's `thetas`" in lesson.answer(
        "penalty", f"total = {PENALTY}\nthetas[0] += 3\nreturn total"
    )
    lesson.run("calls = []\nmine = [np.ones((2, 3))]")
    assert "two different results" in lesson.answer(
        "penalty", f"calls.append(1)\nreturn {PENALTY} + len(calls)"
    )
    assert "never reads its argument `thetas`" in lesson.answer(
        "penalty", f"return {PENALTY.replace('thetas', 'mine')}"
    )


def test_an_always_equal_object_does_not_pass(notebook):
    lesson = notebook("04_cost")
    lesson.run("class Yes(float):\n    def __eq__(self, other): return True")
    assert "✗" in lesson.answer("penalty", "return Yes(1)")


@pytest.mark.parametrize(
    "body", ["while True:\n    print('x')", "while True: pass", "raise KeyboardInterrupt"]
)
def test_an_endless_loop_stops_and_the_next_check_works(notebook, monkeypatch, body):
    lesson = notebook("04_cost")
    with monkeypatch.context() as patch:
        patch.setattr("helpers.checking.notebook.checks.SECONDS_PER_CALL", 0.2)
        said = lesson.answer("penalty", body)
    assert "did not finish" in said and len(said) < 10_000
    assert "passed" in lesson.solve("penalty")


def test_a_learners_text_is_never_markup(notebook):
    body = "print('<script>1</script>')\nraise ValueError('<img src=x>')"
    html = notebook("04_cost").answer("penalty", body, "text/html")
    assert "&lt;img" in html and "&lt;script" in html
    assert "<img" not in html and "<script" not in html


def test_an_answer_need_not_be_a_def(notebook):
    lesson = notebook("02_logic_gates")
    assert "passed" in lesson.run("from scipy.special import expit as sigmoid\ncheck(sigmoid)")
    assert "no longer a function" in lesson.run("sigmoid = 0.5\ncheck(sigmoid)")
    with pytest.raises(TypeError, match="no quotes"):
        lesson.run("check('sigmoid')")


def test_under_nbgrader_a_check_raises_unless_it_passes(notebook, monkeypatch):
    lesson = notebook("04_cost")
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    assert "passed" in lesson.solve("penalty")
    for body in ("raise NotImplementedError()", "return 1.0"):
        with pytest.raises(AssertionError, match="penalty"):
            lesson.answer("penalty", body)


def test_a_trained_reader_that_passes_is_told_its_accuracy(notebook):
    said = notebook("09_digits").solve("train_digits")
    assert re.search(r"passed.*read [89]\d\.\d% of 2,000 unseen digits", said, re.DOTALL)


def test_a_count_made_by_listing_passes_but_is_kept_from_huge_inputs(notebook):
    lesson, guarded = notebook("01_why_networks"), "if ready(count_terms): print('drawn')"
    lesson.run("from itertools import combinations_with_replacement as terms")
    assert "passed" in lesson.answer("count_terms", "return len(list(terms(range(n), degree)))")
    said = lesson.run(guarded)
    assert "one by one" in said and "drawn" not in said
    lesson.solve("count_terms")
    assert "drawn" in lesson.run(guarded)


def test_a_loop_over_examples_passes_with_advice_and_still_runs_the_experiments(notebook):
    lesson = notebook("10_faster_and_deeper")
    assert "one by one" not in lesson.solve("relu", "softmax", "relu_forward", "relu_backprop")
    body = """
    each = [at_once(thetas, x[None], y[None]) for x, y in zip(X, Y)]
    return [sum(grads) / len(X) for grads in zip(*each)]
    """
    lesson.run("at_once = relu_backprop")
    said = lesson.answer("relu_backprop", body)
    assert "passed" in said and "one by one" in said
    assert "drawn" in lesson.run("if ready(relu_backprop): print('drawn')")


def test_a_matrix_passes_with_advice(notebook):
    lesson = notebook("04_cost")
    said = lesson.answer("one_hot", "return np.matrix(np.eye(k)[y])")
    assert "passed" in said and "np.asarray" in said
    assert "np.asarray" not in lesson.solve("one_hot")


def test_ready_notices_a_constant_that_has_changed(notebook):
    lesson, guarded = notebook("04_cost"), "if ready(penalty): print('drawn')"
    lesson.run(f"SCALE = 1\ndef penalty(thetas, lam, m): return SCALE * {PENALTY}")
    assert "drawn" in lesson.run(guarded)
    assert "does not pass yet" in lesson.run(f"SCALE = 2\n{guarded}")


def test_ready_names_what_is_missing_and_notices_a_new_definition(notebook):
    lesson = notebook("04_cost")
    guarded = "if ready(forward, penalty): print('drawn')"
    lesson.answer("penalty", "raise NotImplementedError()")
    said = lesson.run(guarded)
    assert "needs `penalty`, which is not written" in said and "drawn" not in said
    lesson.run(f"def penalty(thetas, lam, m): return {PENALTY}")
    assert "drawn" in lesson.run(guarded)


def test_an_answer_that_works_in_float32_is_compared_at_that_precision(notebook):
    body = "X = np.float32(X)\nreturn X - X.mean(axis=0)"
    assert "passed" in notebook("01_why_networks").answer("centre_columns", body)

"""Saved networks come back unchanged, and nothing that goes wrong costs an earlier one."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.content.draws import network
from helpers import networks
from helpers.networks import NetworkError

THETAS = [theta.astype(np.float32) for theta in network(np.random.default_rng(0), [4, 3, 2])]
FILE = Path("networks/mine.npz")


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    networks.save("mine", THETAS, recipe={"sizes": (4, 3, 2), "rate": 0.1})


def assert_holds(name, thetas):
    for got, wanted in zip(networks.load(name).thetas, thetas, strict=True):
        np.testing.assert_array_equal(got, wanted, strict=True)


def test_a_deep_network_and_its_notes_come_back():
    thetas = [np.asfortranarray(theta) for theta in network(np.random.default_rng(1), [2] * 13)]
    networks.save("λ = 0.5", thetas, errors=[np.int64(3)], by="Zoë")
    assert_holds("λ = 0.5", thetas)
    assert networks.load("λ = 0.5").notes == {"errors": [3], "by": "Zoë"}
    assert networks.names() == ["mine", "λ = 0.5"]


@pytest.mark.parametrize("name", ["mine", "mine.npz", "networks/mine", FILE])
def test_a_name_or_a_path_finds_it(name):
    assert_holds(name, THETAS)


def test_a_missing_name_lists_the_saved_ones():
    with pytest.raises(NetworkError, match="no file .*min.npz. Saved so far: mine"):
        networks.load("min")


@pytest.mark.parametrize(
    ("thetas", "notes", "cause"),
    [
        ([THETAS[0] * np.nan], {}, "nan or infinite"),
        (THETAS[::-1], {}, r"thetas\[1\] has 5 columns, but needs 3"),
        (THETAS[0], {}, "list of Θ matrices"),
        ([], {}, "list of Θ matrices"),
        (THETAS, {"rule": len}, "Notes hold numbers"),
    ],
)
def test_a_refused_save_keeps_the_earlier_network(thetas, notes, cause):
    with pytest.raises(NetworkError, match=cause):
        networks.save("mine", thetas, **notes)
    assert_holds("mine", THETAS)


@pytest.mark.parametrize(
    ("trouble", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), NetworkError)],
)
def test_a_save_that_stops_half_way_keeps_the_earlier_network(monkeypatch, trouble, raised):
    def write_half(file, **arrays):
        file.write(b"PK half an archive")
        raise trouble

    monkeypatch.setattr(np, "savez", write_half)
    with pytest.raises(raised):
        networks.save("mine", [2 * theta for theta in THETAS])
    assert_holds("mine", THETAS)
    assert list(FILE.parent.iterdir()) == [FILE]


def test_only_the_same_recipe_resumes():
    assert networks.resume("new", {"rate": 0.1}) is None
    assert len(networks.resume("mine", {"rate": 0.1, "sizes": [4, 3, 2]}).thetas) == 2
    with pytest.raises(NetworkError, match="made with rate = 0.1. Give this run a new name"):
        networks.resume("mine", {"sizes": [4, 3, 2], "rate": 0.2})


def test_a_later_format_is_named():
    np.savez(FILE, header=json.dumps({"format": 2}))
    with pytest.raises(NetworkError, match="in format 2"):
        networks.load("mine")


def test_pickled_objects_are_never_loaded():
    header = json.dumps({"format": 1, "layers": 1, "notes": {}})
    np.savez(FILE, header=header, theta_0=THETAS[0].astype(object))
    with pytest.raises(NetworkError, match="was not written by"):
        networks.load("mine")


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(networks, "MAX_BYTES", 100_000)
    np.savez_compressed(FILE, theta_0=np.zeros((200, 200)))
    with pytest.raises(NetworkError, match="more than the limit"):
        networks.load("mine")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_a_damaged_file_loads_intact_or_is_refused(data):
    content = bytearray(FILE.read_bytes())
    place = data.draw(st.integers(0, len(content) - 1))
    content[place] = data.draw(st.integers(0, 255))
    Path("networks/hurt.npz").write_bytes(content[: data.draw(st.sampled_from([place, None]))])
    try:
        assert_holds("hurt", THETAS)
    except NetworkError as error:
        assert "hurt.npz" in str(error)

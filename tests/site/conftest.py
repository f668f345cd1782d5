import pytest

from autograder.site.build import build_site
from tests.support.site import static_host


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """Lessons 2 and 3, in a sub-path of a host's root."""
    folder = tmp_path_factory.mktemp("www") / "teaching" / "course"
    build_site(folder, ["02_logic_gates", "03_forward_propagation"])
    return folder


@pytest.fixture(scope="module")
def host(small_site):
    with static_host(small_site.parents[1]) as host:
        yield host


@pytest.fixture(scope="module")
def site_url(host):
    return f"{host.url}teaching/course/"

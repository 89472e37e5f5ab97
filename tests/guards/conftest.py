import pytest

from tests.guards.scene import set_scene
from tests.guards.visits import Visitors, undone


@pytest.fixture(scope="module", params=["gurps", "sr2"])
def scene(request, django_db_setup, django_db_blocker):
    """Played once for a module, inside a transaction that each test's own is nested in."""
    with django_db_blocker.unblock(), undone():
        yield set_scene(request.param)


@pytest.fixture(scope="module")
def visitors(scene):
    return Visitors(scene)

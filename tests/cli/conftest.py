import pytest


@pytest.fixture
def user(user):
    """These tests are about the commands. Those on the desktop start every worker."""
    user.spare_idle_workers()
    return user

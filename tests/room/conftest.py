from random import Random

import pytest

from tests.room.school import School


@pytest.fixture(autouse=True)
def _seeded_deals_and_exercises(monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    yield school
    school.store.close()


@pytest.fixture
def teacher(school):
    return school.open()

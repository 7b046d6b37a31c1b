import pytest

from mindreader.box import lending, link


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """A stand-in answers at once."""
    monkeypatch.setattr(link, "_RETRY_SECONDS", 0.05)
    monkeypatch.setattr(lending, "_ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(lending, "_MOMENT_SECONDS", 0.5)

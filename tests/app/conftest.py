import pytest

from readladder.app import adding, corrections, rebuilding, restoring, sources, transfer


@pytest.fixture
def unbuilt(monkeypatch):
    """Commands change the store and make no build, for tests that look only at the store."""
    for module in (adding, corrections, rebuilding, restoring, sources, transfer):
        monkeypatch.setattr(module, "publish", lambda *_, **__: None)

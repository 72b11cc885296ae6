import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# The tests already run on every core, where BLAS's own threads would only spin.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")

TESTS = Path(__file__).parent


def pytest_collection_finish():
    """The modules and the tests live to the end, so no collection need look at them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_list_of_measures(tmp_path, monkeypatch):
    """Keeps every test away from the user's own."""
    monkeypatch.setenv("FUZZY_WORKBENCH_MEASURES", str(tmp_path / "settings" / "measures.json"))


@pytest.fixture(scope="session")
def papers():
    """The results that the papers print."""
    return json.loads((TESTS / "data" / "papers.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="session")
def public():
    """The folder of outside data sets, which is not part of the project."""
    folder = TESTS.parent.parent / "shared" / "data" / "public"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside this clone")
    return folder

import runpy
import shutil
import site
import sys
from pathlib import Path


def test_a_clone_under_any_name_lists_its_sources_in_ascii(tmp_path, monkeypatch):
    clone = tmp_path.resolve() / "José Álvarez"
    (packages := clone / ".venv" / "Lib" / "site-packages").mkdir(parents=True)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(Path(__file__).parents[2] / name, clone)
    run, listed = runpy.run_path(str(clone / "run.py")), packages / "_fuzzy_workbench.pth"
    for source in run["SOURCES"]:
        Path(source).mkdir()

    def as_pip_does(command, **_):
        if "pip" in command:
            listed.write_text("\n".join(run["SOURCES"]), "utf-8")
        elif listed.exists():
            assert listed.read_bytes().isascii()

    monkeypatch.setattr("subprocess.call", as_pip_does)
    run["set_up"](testing=False)
    monkeypatch.setattr(sys, "path", list(sys.path))
    site.addsitedir(str(packages))
    assert sys.path[-3:] == run["SOURCES"]

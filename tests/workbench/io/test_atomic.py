import errno
import os
import subprocess
import sys

import pytest

from fuzzy_algorithms.errors import Cancelled, InputError
from fuzzy_workbench.io.atomic import atomic_write

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def target(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(b"earlier")
    return path


@posix
def test_replacing_keeps_permissions_and_links(target):
    target.chmod(0o640)
    link = target.with_name("link.csv")
    link.symlink_to(target)
    with atomic_write(link) as file:
        file.write(b"later")
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"later", 0o640)
    assert link.is_symlink()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), InputError), (Cancelled(), Cancelled)],
)
def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(target, failure, raised):
    with pytest.raises(raised), atomic_write(target) as file:
        file.write(b"half")
        raise failure
    assert target.read_bytes() == b"earlier"
    assert list(target.parent.iterdir()) == [target]


def test_a_kill_leaves_the_earlier_file_and_a_draft_that_a_later_save_clears(target):
    script = (
        "import sys\nfrom fuzzy_workbench.io.atomic import atomic_write\n"
        "with atomic_write(sys.argv[1]) as file:\n"
        "    file.write(bytes(10**6)); file.flush(); print('writing', flush=True); input()"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", script, target], env=environment, **pipes
    ) as child:
        assert child.stdout.readline().strip() == b"writing"
        child.kill()
        child.wait()
    assert target.read_bytes() == b"earlier"
    (draft,) = set(target.parent.iterdir()) - {target}
    (own := target.with_name(".table.csv.mine.tmp")).touch()
    for aged, expected in (own, {target, own, draft}), (draft, {target, own}):
        os.utime(aged, (0, 0))
        with atomic_write(target) as file:
            file.write(b"later")
        assert set(target.parent.iterdir()) == expected


@pytest.mark.parametrize("name", ["missing/table.csv", "."])
def test_an_impossible_place_is_named(tmp_path, name):
    with pytest.raises(InputError, match="Cannot write"), atomic_write(tmp_path / name):
        pass


def test_a_file_that_is_open_elsewhere_is_to_be_closed(target, monkeypatch):
    def as_windows_does(*paths):
        raise PermissionError(errno.EACCES, "Access is denied")

    if os.name != "nt":
        monkeypatch.setattr(type(target), "replace", as_windows_does)
    refusal = pytest.raises(InputError, match="such as Excel, close it")
    with target.open("rb"), refusal, atomic_write(target) as file:
        file.write(b"later")
    assert (target.read_bytes(), list(target.parent.iterdir())) == (b"earlier", [target])

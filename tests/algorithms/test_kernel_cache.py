import errno
import os
import sys

import numba
import pytest
from numba.core import caching

from fuzzy_algorithms.core import kernels


def double(number):
    return 2 * number


def is_loaded_from_cache(number=21):
    fresh = kernels.kernel()(double)
    assert fresh(number) == number + number
    return bool(fresh._compiled.stats.cache_hits)


def full_disk(*arguments):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.fixture
def cached(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not is_loaded_from_cache()
    (file,) = tmp_path.rglob("*.kernel")
    return file


def test_a_damaged_cache_file_is_replaced(cached):
    whole = cached.read_bytes()
    half = len(whole) // 2
    holed = whole[:half] + bytes(half // 4) + whole[half + half // 4 :]
    for damaged in (b"", whole[:half], bytes(len(whole)), holed):
        cached.write_bytes(damaged)
        assert [is_loaded_from_cache(), is_loaded_from_cache()] == [False, True]


def test_other_types_and_a_changed_source_are_compiled_afresh(cached, monkeypatch):
    assert not is_loaded_from_cache(0.25) and is_loaded_from_cache()
    monkeypatch.setattr(kernels, "_checksum", lambda _: 0)
    assert not is_loaded_from_cache()


def test_a_cache_that_cannot_be_written_stops_nothing(cached, monkeypatch):
    monkeypatch.setattr("pathlib.Path.write_bytes", full_disk)
    assert not is_loaded_from_cache(0.25)
    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", full_disk)
    assert not is_loaded_from_cache()
    monkeypatch.setattr(kernels, "SHIPPED", cached.parent)
    assert is_loaded_from_cache()


@pytest.mark.parametrize("lacking", ["avx512f", "avx2", "fma"])
def test_only_a_processor_that_can_run_them_takes_a_downloads_kernels(
    lacking, tmp_path, monkeypatch
):
    (tmp_path / "x86-64-v3").touch()
    features = dict.fromkeys(kernels._X86_64_V3, True) | {lacking: False}
    with monkeypatch.context() as patch:
        patch.setattr(kernels, "SHIPPED", tmp_path)
        patch.setattr("llvmlite.binding.get_host_cpu_features", lambda: features)
        patch.setattr(os, "environ", settings := {})
        patch.delitem(sys.modules, "numba")
        kernels._choose_processor.__wrapped__()
    assert settings.get("NUMBA_CPU_NAME") == ("x86-64-v3" if lacking == "avx512f" else None)

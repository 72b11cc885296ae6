import numba

from fuzzy_algorithms.core.kernels import kernel


def double(number):
    return 2 * number


def test_a_damaged_cache_file_is_replaced(tmp_path, monkeypatch):
    def is_loaded_from_cache():
        fresh = kernel()(double)
        assert fresh(21) == 42
        return bool(fresh._compiled.stats.cache_hits)

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert not is_loaded_from_cache()
    for pattern in ("*.nbi", "*.nbc"):
        (file,) = tmp_path.rglob(pattern)
        whole = file.read_bytes()
        for damaged in (b"", whole[: len(whole) // 2], bytes(len(whole))):
            file.write_bytes(damaged)
            assert [is_loaded_from_cache(), is_loaded_from_cache()] == [False, True]

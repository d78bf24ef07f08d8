from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from itembank.releases import cache
from itembank.releases.cache import InUseCache


def counting(capacity):
    loads = []
    return loads, InUseCache(lambda key: loads.append(key) or key, lambda _: 1, capacity, 100)


@pytest.mark.parametrize(("keys", "most_missed"), [(200, 0), (201, 0.02), (220, 0.2)])
def test_misses_grow_gently_past_the_capacity(keys, most_missed):
    loads, kept = counting(200)
    assert [kept.get(key) for _ in range(21) for key in range(keys)] == [*range(keys)] * 21
    assert 20 * (keys - 200) <= len(loads) - keys <= most_missed * 20 * keys


def test_what_is_used_stays_and_what_is_idle_goes(monkeypatch):
    loads, kept = counting(10)
    for now, key in [(0, "idle"), (0, "busy"), (60, "busy"), (120, "busy"), (121, "idle")]:
        monkeypatch.setattr(cache, "monotonic", lambda now=now: now)
        kept.get(key)
    assert loads == ["idle", "busy", "idle"]


def test_a_slow_load_is_made_once_and_holds_up_no_other():
    started, may_finish, loads = Event(), Event(), []

    def load(key):
        loads.append(key)
        if key == "slow":
            started.set()
            assert may_finish.wait(120)
        return key

    kept = InUseCache(load, lambda _: 1, 10, 100)
    with ThreadPoolExecutor(4) as pool:
        waiting = [pool.submit(kept.get, "slow") for _ in range(4)]
        assert started.wait(120)
        assert kept.get("quick") == "quick"
        may_finish.set()
        assert [each.result() for each in waiting] == ["slow"] * 4
    assert loads == ["slow", "quick"]


def test_a_load_that_failed_is_tried_again():
    stored = {}
    kept = InUseCache(stored.__getitem__, len, 10, 100)
    with pytest.raises(KeyError):
        kept.get("late")
    stored["late"] = "here"
    assert kept.get("late") == "here"

"""The model behind the count of a warp's instructions."""

import importlib
import math

import pytest

from driver import ROOT


@pytest.mark.parametrize("in_sight", [11, 50])
def test_a_warp_of_one_thread_runs_as_many_laps_as_geometry_gives(monkeypatch, in_sight):
    monkeypatch.syspath_prepend(ROOT / "tests/benchmarks")
    model = importlib.import_module("warp_laps")
    monkeypatch.setattr(model, "WARP", 1)
    monkeypatch.setattr(model, "PAIRS_IN_GROUP", 1)
    count = 20_000
    side = math.sqrt(count * math.pi * 50**2 / in_sight)

    cells, pairs = model.yardstick_laps(count, side)
    assert pairs == pytest.approx(1 + 9 * count / cells, rel=0.01)

    laps = model.murmur_laps(count, side)
    assert laps.close == pytest.approx(in_sight / 4, rel=0.02)
    # The spans cover the circle, a row's height more across its width, and a column more in each row.
    height = side / int(side / 50)
    column = side**2 / laps.bins / height
    area = math.pi * 50**2 + 100 * height + (100 + height) * column
    assert laps.groups == pytest.approx(1 + area * count / side**2, rel=0.01)

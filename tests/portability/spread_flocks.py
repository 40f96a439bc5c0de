"""An installed package's flocks give the same bits through joblib and Dask, and IPython shows one."""

from importlib import import_module

import murmur


def stepped(flock: murmur.Flock) -> murmur.Flock:
    flock.step(50)
    return flock


def main() -> None:
    joblib, dask, formatters = map(import_module, ["joblib", "distributed", "IPython.core.formatters"])
    flocks = [murmur.Flock("hunt", seed=seed) for seed in range(4)]
    through_joblib = joblib.Parallel(n_jobs=2)(joblib.delayed(stepped)(flock) for flock in flocks)
    with dask.Client(n_workers=2, host="127.0.0.1", dashboard_address=None) as client:
        through_dask = client.gather(client.map(stepped, flocks))
    expected = [stepped(flock).hash for flock in flocks]
    assert len(set(expected)) == len(flocks)
    assert [flock.hash for flock in through_joblib] == expected
    assert [flock.hash for flock in through_dask] == expected
    shown, _ = formatters.DisplayFormatter().format(flocks[0])
    assert {"text/plain", "image/png"} <= shown.keys()


if __name__ == "__main__":
    main()

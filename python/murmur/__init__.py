"""Flocks that give the same bits on every CPU and GPU.

>>> import murmur
>>> flock = murmur.Flock("vicsek", count=400)
>>> flock.trajectory(100, every=10).shape
(11, 400, 4)
"""

from ._flock import Flock, Statistics
from ._library import Error, Notice, library
from ._measure import Measurement, measure
from ._snapshot import Snapshot

__all__ = ["Error", "Flock", "Measurement", "Notice", "Snapshot", "Statistics", "measure"]
__version__: str = library.murmur_version().decode()

# So that tracebacks, help and pickles give the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__

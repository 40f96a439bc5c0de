import ctypes
import functools
import itertools
import math
import threading
import time
import tomllib
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Concatenate, NotRequired, ParamSpec, Self, TypedDict, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as check
from . import _png
from ._arguments import FilePath, Floats, Integers, Value
from ._library import Boids, Error, Notice, Obstacle, Options, library
from ._measure import STRUCTURE
from ._snapshot import Snapshot, free_with
from ._trajectory import Trajectory

_MOST_STEPS = 10**15
_LARGEST_SIDE = 16384
# Python sees Ctrl-C only between calls into the library, so each is kept about this short.
_SECONDS_A_CALL = 0.05

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Statistics(TypedDict):
    """As in the command line's JSON."""

    step: int
    count: int
    backend: str
    hash: str
    exact: bool
    sampled: bool
    full: bool
    polarization: float
    milling: float
    mean_speed: float
    mean_neighbors: float
    perched: float
    crowded: float
    nearest_distance: NotRequired[float]
    groups: NotRequired[float]
    largest_group: NotRequired[float]
    extent: NotRequired[float]
    correlation_length: NotRequired[float]
    anisotropy: NotRequired[float]
    elongation: NotRequired[float]


def _whole_call(
    method: Callable[Concatenate["Flock", _Arguments], _Result],
) -> Callable[Concatenate["Flock", _Arguments], _Result]:
    """Keeps other threads off the flock for all of a method, and then warns of its notices."""

    @functools.wraps(method)
    def wrapper(self: "Flock", /, *positional: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
        with self._lock:
            result = method(self, *positional, **named)
            self._warn(stacklevel=3)
            return result

    return wrapper


class Flock:
    """A scene, its boids and a step counter.

    `source` is a built-in scene's name, or the path of a .toml scene, a .glsl rule or a .flock file. `set`
    maps keys to values, as --set does; `seed` and `count` are short for two of them. `backend` is "cpu",
    "gpu", "auto" or "reference", and `threads` is the most that the CPU uses. Neither changes a bit of the
    result.
    """

    # A slip such as `flock.seed = 5` is then an error.
    __slots__ = ("__weakref__", "_handle", "_lock", "_options", "_pickled", "_steps_a_call")

    def __init__(
        self,
        source: FilePath = "valleys",
        *,
        set: Mapping[str, Value] | None = None,
        seed: int | None = None,
        count: int | None = None,
        backend: str = "cpu",
        threads: int | None = None,
    ) -> None:
        opener = functools.partial(library.murmur_open, check.text("source", source))
        self._open(opener, _settings(set, seed, count), backend, threads)

    @classmethod
    def from_text(
        cls,
        scene: str,
        *,
        set: Mapping[str, Value] | None = None,
        seed: int | None = None,
        count: int | None = None,
        backend: str = "cpu",
        threads: int | None = None,
    ) -> Self:
        """From a scene in TOML. Files that it names are relative to the current folder."""
        opener = functools.partial(library.murmur_open_text, check.text("scene", scene))
        return cls.__new__(cls)._open(opener, _settings(set, seed, count), backend, threads)

    @classmethod
    def from_rule(
        cls,
        rule: str,
        *,
        set: Mapping[str, Value] | None = None,
        seed: int | None = None,
        count: int | None = None,
        backend: str = "cpu",
        threads: int | None = None,
    ) -> Self:
        """From what a .glsl file would hold. Its uniforms are the keys "rule.NAME"."""
        opener = functools.partial(library.murmur_open_rule, check.text("rule", rule))
        return cls.__new__(cls)._open(opener, _settings(set, seed, count), backend, threads)

    @classmethod
    def from_bytes(cls, content: bytes, *, backend: str = "cpu", threads: int | None = None) -> Self:
        """From what a .flock file holds, such as `bytes(flock.snapshot())`."""
        if not isinstance(content, bytes | bytearray | memoryview):
            raise Error(f"content must be bytes, not {type(content).__name__}")
        return cls.__new__(cls)._open(_opener_of(bytes(content)), [], backend, threads)

    def _open(
        self, opener: Callable[..., None], settings: list[bytes], backend: str, threads: int | None
    ) -> Self:
        options = Options(
            size=ctypes.sizeof(Options),
            backend=check.text("backend", backend),
            settings=(ctypes.c_char_p * (len(settings) + 1))(*settings, None),
            threads=0 if threads is None else check.whole("threads", threads, least=1),
            keeps_trails=True,
        )
        self._lock = threading.RLock()
        self._options = (backend, threads)
        self._steps_a_call = 1
        self._pickled: Statistics | None = None
        self._handle = ctypes.c_void_p()
        free_with(self, library.murmur_close, self._handle)
        opener(options, self._handle)
        self._warn(stacklevel=4)
        return self

    def _warn(self, stacklevel: int) -> None:
        while notice := library.murmur_next_notice(self._handle):
            warnings.warn(notice.decode(errors="replace"), Notice, stacklevel=stacklevel)

    # Stepping

    @_whole_call
    def step(self, steps: int = 1) -> None:
        """Other threads run meanwhile. Ctrl-C leaves the flock at the last step that it finished."""
        steps = check.whole("steps", steps, most=_MOST_STEPS)
        if steps <= self._steps_a_call:
            self._advance(steps)
            return
        with self._undone_on_error():
            self._advance(steps)

    @_whole_call
    def trajectory(self, steps: int, every: int = 1) -> Floats:
        """Steps, and gives the present state and each `every`th after it, as the command line's NPY does.

        The shape is (frames, boids, 2 * dimensions): positions, and then velocities. Each boid keeps one
        column, and is NaN where a frame lacks it. They are in the order of the first frame's indices, and
        then in that of their coming.
        """
        steps = check.whole("steps", steps, most=_MOST_STEPS)
        every = check.whole("every", every, least=1, most=_MOST_STEPS)
        dimensions = self.dimensions
        frames = Trajectory(steps // every + 1, self.count, dimensions)
        with self._undone_on_error():
            for frame in range(steps // every + 1):
                self._advance(every if frame > 0 else 0)
                if self.dimensions != dimensions:
                    raise Error(f"the flock switches between 2D and 3D at step {self.step_count}")
                motion = np.empty((self.count, 2 * dimensions))
                addresses = motion.ctypes.data, motion[:, dimensions:].ctypes.data
                library.murmur_read_doubles(self._handle, *addresses, 16 * dimensions, len(motion))
                frames.put(frame, self.ids, motion)
            self._advance(steps % every)
        return frames.whole()

    def _advance(self, steps: int) -> None:
        while steps > 0:
            taken = min(steps, self._steps_a_call)
            began = time.perf_counter()
            library.murmur_step(self._handle, taken)
            seconds = max(time.perf_counter() - began, 1e-9)
            # It only doubles, since a step gets slower as a flock gathers.
            longest = max(2 * taken, self._steps_a_call)
            self._steps_a_call = max(1, min(int(taken * _SECONDS_A_CALL / seconds), longest))
            steps -= taken

    @contextmanager
    def _undone_on_error(self) -> Iterator[None]:
        before = Snapshot(self._handle)
        try:
            yield
        except Error:
            library.murmur_restore(self._handle, before._handle)
            raise

    def _change(self, function: Callable[..., None], *arguments: object) -> None:
        function(self._handle, *arguments)
        # A step may now take far longer.
        self._steps_a_call = 1

    # Reading

    @property
    def step_count(self) -> int:
        return int(library.murmur_step_count(self._handle))

    @property
    def count(self) -> int:
        """Of boids. Their indices are from 0 to one less."""
        return int(library.murmur_count(self._handle))

    @property
    def obstacle_count(self) -> int:
        return int(library.murmur_obstacle_count(self._handle))

    @property
    def dimensions(self) -> int:
        return int(library.murmur_dimensions(self._handle))

    @property
    def backend(self) -> str:
        """What steps it now: "cpu", "gpu" or "reference"."""
        return str(library.murmur_backend(self._handle).decode())

    @property
    def hash(self) -> str:
        """Of every bit of every boid and cell, as the command line prints it."""
        bits = ctypes.c_uint64()
        library.murmur_hash(self._handle, bits)
        return f"{bits.value:016x}"

    @property
    def positions(self) -> Floats:
        """A new array of (count, dimensions), by index. To change the flock, pass it to `write`."""
        with self._lock:
            found = np.empty((self.count, self.dimensions))
            library.murmur_read_doubles(self._handle, found.ctypes.data, None, 0, len(found))
        return found

    @property
    def velocities(self) -> Floats:
        """Likewise, in units a step."""
        with self._lock:
            found = np.empty((self.count, self.dimensions))
            library.murmur_read_doubles(self._handle, None, found.ctypes.data, 0, len(found))
        return found

    @property
    def species(self) -> Integers:
        """Each boid's, numbered as the scene lists them."""
        return self._integers()[0]

    @property
    def rests(self) -> Integers:
        """The steps that each boid has left on its perch."""
        return self._integers()[1]

    @property
    def ids(self) -> Integers:
        """Each boid's own number, which it keeps for life. It equals the index until a boid is removed."""
        with self._lock:
            found = np.empty(self.count, np.uint32)
            library.murmur_read_ids(self._handle, found.ctypes.data, 0, len(found))
        return found.astype(np.int64)

    @property
    def colors(self) -> Floats:
        """As they are drawn, before any light: (count, 4) of red, green, blue and alpha, from 0 to 1."""
        with self._lock:
            found = np.empty((self.count, 4), np.float32)
            library.murmur_read_colors(self._handle, found.ctypes.data, 0, len(found))
        return found.astype(np.float64)

    @property
    def memory(self) -> dict[str, NDArray[Any]]:
        """A new array of floats, ints or bools for each number of a rule's Memory or a model's state."""
        found: dict[str, NDArray[Any]] = {}
        with self._lock:
            for index, name in enumerate(self._names(library.murmur_memory_name)):
                numbers = np.empty(self.count)
                library.murmur_read_memory(self._handle, index, numbers.ctypes.data, 0, len(numbers))
                found[name] = numbers.astype(library.murmur_memory_type(self._handle, index).decode())
        return found

    @property
    def cells(self) -> dict[str, Floats]:
        """A new array for each number of a rule's Cell, indexed [y, x] or [z, y, x]."""
        found: dict[str, Floats] = {}
        with self._lock:
            for index, name in enumerate(self._names(library.murmur_cell_name)):
                found[name] = numbers = np.empty(self._cell_shape())
                library.murmur_read_cells(self._handle, index, numbers.ctypes.data, numbers.size)
        return found

    def _cell_shape(self) -> tuple[int, ...]:
        return tuple(library.murmur_cells_along(self._handle, axis) for axis in range(self.dimensions))[::-1]

    def _names(self, name_at: Callable[[Any, int], bytes | None]) -> list[str]:
        names: list[str] = []
        while name := name_at(self._handle, len(names)):
            names.append(name.decode())
        return names

    def _integers(self) -> tuple[Integers, Integers]:
        with self._lock:
            species, rests = np.empty((2, self.count), np.uint32)
            library.murmur_read_integers(
                self._handle, species.ctypes.data, rests.ctypes.data, 0, len(species)
            )
        return species.astype(np.int64), rests.astype(np.int64)

    @_whole_call
    def statistics(self, structure: bool = False) -> Statistics:
        """`mean_neighbors` and `crowded` describe the last step, so after changing boids, take one first.

        `structure` adds the statistics that --structure does. A rule's follow: `count_SPECIES` where
        boids are born or die, and its totals as `total_NAME`.
        """
        found: dict[str, object] = {
            "step": self.step_count,
            "count": self.count,
            "backend": self.backend,
            "hash": self.hash,
        }
        value = ctypes.c_double()
        totals = dict.fromkeys(self._names(library.murmur_total_name), float)
        for name, kind in (Statistics.__annotations__ | totals).items():
            if name not in found and (structure or name not in STRUCTURE):
                library.murmur_statistic(self._handle, name.encode(), value)
                found[name] = bool(value.value) if kind is bool else value.value
        now, pickled = cast(Statistics, found), self._pickled
        if pickled is not None:
            # A snapshot holds the boids, but not how their steps went.
            now["sampled"] |= pickled["sampled"]
            now["full"] |= pickled.get("full", False)
            now["exact"] &= pickled["exact"]
            if (now["step"], now["hash"]) == (pickled["step"], pickled["hash"]):
                now["mean_neighbors"], now["crowded"] = pickled["mean_neighbors"], pickled["crowded"]
        return now

    @_whole_call
    def neighbors(self, point: ArrayLike, radius: float) -> Integers:
        """The indices, lowest first, of the boids at most `radius` away, round wrapped edges too."""
        middle = self._point("point", point)
        indices, found = np.empty(self.count, np.uint32), ctypes.c_uint32()
        radius = check.number("radius", radius)
        library.murmur_neighbors(self._handle, middle, radius, indices.ctypes.data, len(indices), found)
        return indices[: found.value].astype(np.int64)

    def _point(self, name: str, point: ArrayLike) -> "ctypes.Array[ctypes.c_double]":
        return (ctypes.c_double * 3)(*check.floats(name, point, (self.dimensions,)))

    # Changing

    def __getitem__(self, key: str) -> Any:
        """A key's value. A vector is a list, and an empty one where it is left automatic."""
        value = ctypes.c_char_p()
        library.murmur_get(self._handle, check.text("a key", key), value)
        return tomllib.loads(f"value = {(value.value or b'').decode(errors='surrogateescape')}")["value"]

    @_whole_call
    def __setitem__(self, key: str, value: Value) -> None:
        """As --set. A flock that is just as its scene starts it starts anew with the change."""
        self._change(library.murmur_set, check.text("a key", key), check.setting(key, value))

    # Otherwise Python would iterate through flock[0], flock[1] and so on.
    __iter__ = None

    @_whole_call
    def write(
        self,
        positions: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        *,
        species: ArrayLike | None = None,
        memory: Mapping[str, ArrayLike] | None = None,
        cells: Mapping[str, ArrayLike] | None = None,
    ) -> None:
        """Any of these, for all boids. A number that is as it was read changes no bit.

        A species is a number or a name. For the species and for each memory, one value serves all boids.
        `cells` is like `flock.cells`, or part of it, and there too one value serves all.
        """
        fields = check.cells(cells, self._names(library.murmur_cell_name), self._cell_shape())
        self._send(library.murmur_write, self.count, positions, velocities, species, memory, fields)

    @_whole_call
    def add(
        self,
        positions: ArrayLike,
        velocities: ArrayLike | None = None,
        species: ArrayLike = 0,
        memory: Mapping[str, ArrayLike] | None = None,
    ) -> Integers:
        """Adds a boid at each position, and gives their indices. The arguments are as for `write`.

        What is not given starts as in a spawned boid.
        """
        first = self.count
        places = check.reals("positions", positions)
        if places.ndim == 1:  # One boid, or none.
            places = places.reshape(-1, len(places) or self.dimensions)
        if velocities is not None and check.reals("velocities", velocities).shape == (self.dimensions,):
            velocities = np.tile(velocities, (len(np.atleast_1d(places)), 1))
        self._send(library.murmur_add, len(np.atleast_1d(places)), places, velocities, species, memory)
        return np.arange(first, self.count, dtype=np.int64)

    def _send(
        self,
        function: Callable[..., None],
        count: int,
        positions: ArrayLike | None,
        velocities: ArrayLike | None,
        species: ArrayLike | None,
        memory: Mapping[str, ArrayLike] | None,
        cells: Sequence[Floats | None] = (),
    ) -> None:
        shape = (count, self.dimensions)
        arrays: list[NDArray[Any] | None] = [
            None if positions is None else check.floats("positions", positions, shape),
            None if velocities is None else check.floats("velocities", velocities, shape),
            None if species is None else self._species_of_each(species, count),
            *check.memory(memory, self._names(library.murmur_memory_name), count),
        ]
        addresses = [None if array is None else array.ctypes.data for array in arrays]
        columns = (ctypes.c_void_p * len(arrays))(*addresses[3:])
        boids = Boids(ctypes.sizeof(Boids), count, *addresses[:3], columns)
        if cells:
            fields = [None if field is None else field.ctypes.data for field in cells]
            boids.cells = (ctypes.c_void_p * len(fields))(*fields)
            boids.cell_count = math.prod(self._cell_shape())
        self._change(function, boids)

    def _species_of_each(self, species: ArrayLike, count: int) -> NDArray[np.uint32]:
        given = np.asarray(species)
        if given.dtype.kind == "U":
            names, places = np.unique(given, return_inverse=True)
            given = np.array([self._index_of_species(name) for name in names])[places].reshape(given.shape)
        numbers = check.each("species", given, count)
        for number in np.unique(numbers):
            check.whole("species", number)
        return numbers.astype(np.uint32)

    @_whole_call
    def spawn(self, center: ArrayLike, radius: float = 0, count: int = 1, species: int | str = 0) -> Integers:
        """Adds boids at random in a ball, and gives their indices. The species is a number or a name."""
        if isinstance(species, str):
            species = self._index_of_species(species)
        first = self.count
        ball = self._point("center", center), check.number("radius", radius)
        self._change(
            library.murmur_spawn, *ball, check.whole("count", count), check.whole("species", species)
        )
        return np.arange(first, self.count, dtype=np.int64)

    def _index_of_species(self, given: str) -> int:
        name = self[f"species.{given}.name"]
        if not name:  # Then it was found by its number.
            return int(given)
        return next(index for index in itertools.count() if self[f"species.{index}.name"] == name)

    @_whole_call
    def remove(self, ids: ArrayLike) -> Integers:
        """Removes boids by index, or by a mask. The last boids take the freed indices, and keep their ids.

        Despite its name, the argument holds indices; to remove by id, pass `np.isin(flock.ids, ids)`.
        It gives the former index of each that is left, so your own array follows with `mine = mine[kept]`.
        """
        kept = np.arange(self.count, dtype=np.int64)
        leaving = check.indices(ids, len(kept))
        self._change(library.murmur_remove, leaving.ctypes.data, len(leaving))
        for removed, freed in enumerate(np.sort(leaving)[::-1].tolist()):
            kept[freed] = kept[-1 - removed]
        return kept[: self.count]

    @_whole_call
    def add_obstacle(
        self,
        center: ArrayLike,
        radius: float = 40,
        *,
        shape: str = "circle",
        size: ArrayLike | None = None,
        moving: bool = False,
    ) -> int:
        """Takes the keys of an [[obstacle]], and gives its index. A `moving` one is cheap to move."""
        obstacle = Obstacle(
            shape=check.text("shape", shape),
            center=self._point("center", center),
            radius=check.number("radius", radius),
            moving=bool(moving),
        )
        if size is not None:
            obstacle.size = self._point("size", size)
        index = ctypes.c_uint32()
        self._change(library.murmur_add_obstacle, obstacle, index)
        return index.value

    @_whole_call
    def move_obstacle(self, index: int, center: ArrayLike) -> None:
        library.murmur_move_obstacle(self._handle, check.whole("index", index), self._point("center", center))

    @_whole_call
    def remove_obstacle(self, index: int) -> None:
        """The index of each later one falls by one."""
        library.murmur_remove_obstacle(self._handle, check.whole("index", index))

    # Keeping

    @_whole_call
    def snapshot(self) -> Snapshot:
        """The keys, obstacles, boids and step counter, in memory."""
        return Snapshot(self._handle)

    @_whole_call
    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot of any flock."""
        if not isinstance(snapshot, Snapshot):
            raise Error(f"restore takes what Flock.snapshot gives, not {type(snapshot).__name__}")
        self._change(library.murmur_restore, snapshot._handle)

    @_whole_call
    def save(self, path: FilePath) -> None:
        """As a .flock file, which `Flock` and the command line open."""
        library.murmur_save(self._handle, check.text("path", path))

    @_whole_call
    def __getstate__(self) -> dict[str, Any]:
        return {
            "flock": bytes(self.snapshot()),
            "options": self._options,
            "statistics": self.statistics(),
            "subclass": getattr(self, "__dict__", {}),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._open(_opener_of(state["flock"]), [], *state["options"])
        self._pickled = state["statistics"]
        for name, value in state["subclass"].items():
            setattr(self, name, value)

    # Showing

    @_whole_call
    def picture(self, width: int = 640, height: int = 360) -> NDArray[np.uint8]:
        """As `murmur render` draws it: (height, width, 3), top row first. It needs OpenGL, but no display."""
        width = check.whole("width", width, 1, _LARGEST_SIDE)
        height = check.whole("height", height, 1, _LARGEST_SIDE)
        pixels = np.empty((height, width, 3), np.uint8)
        library.murmur_picture(self._handle, width, height, pixels.ctypes.data, pixels.size)
        return pixels

    def _repr_png_(self) -> bytes | None:
        try:
            return _png.encode(self.picture())
        except Error as error:
            warnings.warn(f"no picture: {error}", Notice, stacklevel=2)
            return None

    def __repr__(self) -> str:
        boids = f"{self.count:,} {self['model']} boids in {self.dimensions}D"
        return f"<murmur.Flock of {boids}, at step {self.step_count:,} on {self.backend}>"


def _opener_of(content: bytes) -> Callable[..., None]:
    return functools.partial(library.murmur_open_bytes, content, len(content))


def _settings(changes: Mapping[str, Value] | None, seed: int | None, count: int | None) -> list[bytes]:
    if not isinstance(changes, Mapping | None):
        raise Error(f"set must map keys to values, as in {{'wind.curl': 0.5}}, not {changes!r}")
    pairs = list((changes or {}).items())
    pairs += [(key, value) for key, value in [("seed", seed), ("flock.count", count)] if value is not None]
    return [check.text("a key", key) + b"=" + check.setting(key, value) for key, value in pairs]

"""Fills NumPy arrays with random numbers."""

import functools
import operator
import threading
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from lockstep._errors import calls_java
from lockstep._jvm import Java, java
from lockstep._values import to_long, to_text

Shape: TypeAlias = int | tuple[int, ...]

# The types of array that can hold each distribution. Every other distribution fills float64.
_TYPES = {
    "bits": ("uint32", "int32", "uint64", "int64"),
    "uniform": ("float32", "float64"),
    "normal": ("float32", "float64"),
    **dict.fromkeys(("poisson", "binomial", "integer", "weights"), ("int64",)),
}
# A large array is filled in parts, between which Python handles signals.
_PART_BYTES = 1 << 24


class RandomStream:
    """One of a seed's numbered streams of 32-bit words, with the same values as in Java and on a GPU.

    Each value takes a fixed number of words, so the values do not depend on how they are divided among calls.
    """

    @calls_java
    def __init__(self, seed: int, stream: int = 0, generator: str = "warp1024") -> None:
        self.__setstate__((_checked_seed(seed), to_long(stream, "stream"), to_text(generator, "generator"), 0))
        self._java = self._open()

    def bits(self, shape: Shape, dtype: DTypeLike = np.uint32) -> NDArray[np.integer[Any]]:
        """Returns the stream's words, as integers of 32 or 64 bits."""
        return self.fill(np.empty(shape, dtype), "bits")

    def uniform(self, shape: Shape, dtype: DTypeLike = np.float64) -> NDArray[np.floating[Any]]:
        """Returns floats of 32 or 64 bits between 0 and 1. None is 0 or 1."""
        return self.fill(np.empty(shape, dtype), "uniform")

    def normal(self, shape: Shape, dtype: DTypeLike = np.float32) -> NDArray[np.floating[Any]]:
        """Returns standard normals, as floats of 32 or 64 bits."""
        return self.fill(np.empty(shape, dtype), "normal")

    @calls_java
    def draw(self, shape: Shape, distribution: str) -> NDArray[Any]:
        """Returns values of a distribution that is written as for `lockstep rng stream`, such as "gamma:2.5"."""
        return self.fill(_empty(shape, distribution), distribution)

    @calls_java
    def choice(self, shape: Shape, weights: ArrayLike) -> NDArray[np.int64]:
        """Returns indexes of the weights, each in proportion to its weight."""
        table = np.ascontiguousarray(weights, np.float64)
        if table.ndim != 1:
            raise ValueError(f"the weights must have one dimension, not {table.ndim}")
        return self._fill(np.empty(shape, np.int64), java.Distribution.weights(table))

    @calls_java
    def fill(self, array: NDArray[Any], distribution: str) -> NDArray[Any]:
        """Fills a C-contiguous array in place, and returns it."""
        return self._fill(array, _distribution_for(array, distribution))

    def _fill(self, array: NDArray[Any], distribution: Java) -> NDArray[Any]:
        words, value_bytes = int(distribution.words()), int(distribution.bytes())
        with self._lock:
            for start, size in _parts(array, _PART_BYTES):
                stream = self._java
                # The count comes first, because KeyboardInterrupt is raised as soon as the call returns.
                self._position += size // value_bytes * words
                java.Adapters.fill(stream, distribution, array.ctypes.data + start, size)
        return array

    @calls_java
    def skip(self, words: int) -> None:
        """Skips 32-bit words, in a time that grows with the logarithm of their number."""
        words = to_long(words, "words")
        with self._lock:
            self._java.skip(words)
            self._position += words

    def __repr__(self) -> str:
        return f"<RandomStream {self._stream} of seed {self._seed}, {self._generator}, at word {self._position}>"

    def __getstate__(self) -> tuple[int, int, str, int]:
        return self._seed, self._stream, self._generator, self._position

    def __setstate__(self, state: tuple[int, int, str, int]) -> None:
        self._seed, self._stream, self._generator, self._position = state
        self._lock = threading.Lock()

    @functools.cached_property
    def _java(self) -> Java:
        """Opens an unpickled stream on its first use, for the reason that `Pattern._java` gives."""
        return self._open()

    def _open(self) -> Java:
        stream = java.Generator.of(self._generator).stream(_signed(self._seed), self._stream)
        stream.skip(to_long(self._position, "the position of a copied stream"))
        return stream


@calls_java
def sobol(
    points: int,
    dimensions: int,
    seed: int | None,
    *,
    stream: int = 0,
    first: int = 0,
    distribution: str = "uniform-double",
) -> NDArray[Any]:
    """Returns Sobol points from point `first` on, one in each row. They are Owen-scrambled, unless the seed is None."""
    if seed is None and stream != 0:
        raise ValueError("plain Sobol points have only stream 0: give a seed for independent streams")
    count = max(-(2**31), min(operator.index(dimensions), 2**31 - 1))
    sequence = (
        java.Sobol.plain(count)
        if seed is None
        else java.Sobol.scrambled(count, _signed(_checked_seed(seed)), to_long(stream, "stream"))
    )
    array = _empty((points, count), distribution)
    chosen = _distribution_for(array, distribution)
    row_bytes = count * array.itemsize
    for start, size in _parts(array, _PART_BYTES // row_bytes * row_bytes):
        point = to_long(first + start // row_bytes, "first")
        java.Adapters.fill(sequence, chosen, point, array.ctypes.data + start, size)
    return array


def _checked_seed(seed: int) -> int:
    seed = operator.index(seed)
    if not -(2**63) <= seed < 2**64:
        raise OverflowError(f"a seed has 64 bits, which {seed} exceeds")
    return seed


def _signed(seed: int) -> int:
    return seed - 2**64 if seed >= 2**63 else seed


def _parts(array: NDArray[Any], part_bytes: int) -> Iterator[tuple[int, int]]:
    """Yields the start and the size of each part of an array, in bytes."""
    for start in range(0, array.nbytes, part_bytes):
        yield start, min(part_bytes, array.nbytes - start)


def _name(distribution: str) -> str:
    return to_text(distribution, "distribution").partition(":")[0].strip().lower()


def _types(distribution: str) -> tuple[str, ...]:
    return _TYPES.get(_name(distribution), ("float64",))


def _empty(shape: Shape, distribution: str) -> NDArray[Any]:
    return np.empty(shape, _types(distribution)[0])


def _distribution_for(array: NDArray[Any], distribution: str) -> Java:
    chosen = java.Distribution.of(to_text(distribution, "distribution"))
    if not isinstance(array, np.ndarray):
        raise TypeError(f"only a NumPy array can be filled, not a {type(array).__name__}")
    name, types = _name(distribution), _types(distribution)
    if str(array.dtype) not in types:
        raise TypeError(f"'{name}' fills arrays of {' or '.join(types)}, not of {array.dtype}")
    if not (array.flags.c_contiguous and array.flags.writeable):
        raise ValueError("only an array that is writable and C-contiguous can be filled")
    if name in ("uniform", "normal") and array.dtype == np.float64:
        return java.Distribution.of(f"{name}-double")
    return chosen

import copy
import pickle
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest

from lockstep import RandomStream, sobol

# The file that the Java and CUDA generators are tested against. A separate model of the generators wrote it.
KNOWN_ANSWERS = Path(__file__).parents[2] / "random/src/test/resources/dev/lockstep/random/known-answers.txt"


@pytest.mark.parametrize("line", [line for line in KNOWN_ANSWERS.read_text().splitlines() if not line.startswith("#")])
def test_every_kind_of_value_has_the_known_bits(line):
    generator, *numbers = line.split()
    seed, stream, rows, *first_values, expected_digest = (int(number, 16) for number in numbers)
    random = RandomStream(seed, stream, generator)
    random.skip(32 * rows)
    arrays = []
    for _ in range(8):
        arrays += [
            random.bits(32),
            random.bits(32, np.uint64),
            random.uniform(32, np.float32).view(np.uint32),
            random.uniform(32).view(np.uint64),
            random.normal(32).view(np.uint32),
        ]
    digest = 0
    for array in arrays:
        for bits in array.tolist():
            digest = (digest * 0x100000001B3 + bits) % 2**64
    assert [array[0] for array in arrays[:5]] == first_values
    assert digest == expected_digest


def test_philox_gives_the_answer_published_with_random123():
    assert RandomStream(0, generator="philox").bits(4).tolist() == [0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]


def test_inverted_distributions_are_the_quantiles_of_the_uniforms():
    uniforms = RandomStream(3).uniform(200)
    normals = [NormalDist().inv_cdf(u) for u in uniforms]
    np.testing.assert_allclose(RandomStream(3).normal(200, np.float64), normals, atol=1e-12)
    np.testing.assert_allclose(RandomStream(3).draw(200, "lognormal:1,2"), np.exp(1 + 2 * np.array(normals)))
    np.testing.assert_allclose(RandomStream(3).draw(200, "exponential"), -np.log1p(-uniforms))
    assert RandomStream(3).draw(200, "binomial:1,0.25").tolist() == (uniforms > 0.75).tolist()
    assert RandomStream(3).choice(200, [1, 0, 3]).tolist() == (2 * (uniforms > 0.25)).tolist()


def test_sobol_points_are_rows_and_continue_across_parts():
    np.testing.assert_allclose(sobol(4, 2, None), [[0, 0], [0.5, 0.5], [0.75, 0.25], [0.25, 0.75]], atol=1e-15)
    points = sobol(2**20, 3, -1, stream=2)
    assert points[-5:].tolist() == sobol(5, 3, 2**64 - 1, stream=2, first=2**20 - 5).tolist()
    assert np.array_equal(np.sort(np.floor(points[:, 2] * 2**20)), np.arange(2**20))


def test_a_large_fill_continues_across_its_parts():
    words = RandomStream(7).bits((5, 1_000_001))
    later = RandomStream(7)
    later.skip(words.size - 100)
    assert words[-1, -100:].tolist() == later.bits(100).tolist()


def test_a_fill_writes_only_into_its_own_view():
    array = np.zeros(5, np.float32)
    RandomStream(42).fill(array[1:4], "normal")
    assert array.tolist() == np.float32([0, 0.8539016, 1.7273179, 0.12649532, 0]).tolist()


@pytest.mark.parametrize("duplicate", [copy.copy, lambda random: pickle.loads(pickle.dumps(random))])
def test_a_copy_continues_from_the_same_place(duplicate):
    random = RandomStream(-1, 3, "warp2048")
    random.uniform(7)
    random.draw(5, "integer:6")
    random.choice(3, [1, 2])
    random.skip(1000)
    assert duplicate(random).bits(9).tolist() == random.bits(9).tolist()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: RandomStream(2**64), OverflowError, "64 bits"),
        (lambda: RandomStream(1.5), TypeError, "integer"),
        (lambda: RandomStream(1, -1), ValueError, "numbered from 0"),
        (lambda: RandomStream(1, generator="mersenne"), ValueError, "mersenne"),
        (lambda: RandomStream(1).skip(-1), ValueError, "skip"),
        (lambda: RandomStream(1).uniform(3, np.int32), TypeError, "float32 or float64"),
        (lambda: RandomStream(1).fill(np.zeros(3, ">f4"), "normal"), TypeError, "not of >f4"),
        (lambda: RandomStream(1).fill(np.zeros(6)[::2], "uniform"), ValueError, "contiguous"),
        (lambda: RandomStream(1).fill(np.frombuffer(bytes(8)), "uniform"), ValueError, "writable"),
        (lambda: RandomStream(1).fill([0.0], "uniform"), TypeError, "NumPy array"),
        (lambda: RandomStream(1).fill(np.zeros(3), "cauchy"), ValueError, "bits, uniform, normal"),
        (lambda: RandomStream(1).fill(np.zeros(3), "poisson:2"), TypeError, "arrays of int64"),
        (lambda: RandomStream(1).draw(3, "gamma:0"), ValueError, "above 0"),
        (lambda: RandomStream(1).choice(3, [[1, 2]]), ValueError, "one dimension"),
        (lambda: RandomStream(1).choice(3, []), ValueError, "above 0"),
        (lambda: sobol(1, 1, None, stream=3), ValueError, "only stream 0"),
        (lambda: sobol(1, 10**20, None), ValueError, "1 to 21201"),
        (lambda: sobol(2, 1, 5, first=2**32 - 1), ValueError, "numbered from 0"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()

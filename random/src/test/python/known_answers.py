#!/usr/bin/env python3
"""Prints known-answers.txt, from a model of the generators that shares only their parameters with Java and CUDA.

From the random folder:
    python3 src/test/python/known_answers.py > src/test/resources/dev/lockstep/random/known-answers.txt
"""

import math
import random
import struct
from fractions import Fraction
from functools import cache
from pathlib import Path
from statistics import NormalDist

CATALOGUE = Path(__file__).parents[2] / "main/resources/dev/lockstep/random/source/catalogue.txt"
WORD = 2**32 - 1
LANES = range(32)
ROUNDS = 8


def rotl(word, by):
    return (word << by | word >> 32 - by) & WORD


def philox(key, counter):
    a, b, c, d = (counter >> shift & WORD for shift in (0, 32, 64, 96))
    for turn in range(10):
        p, q = 0xD2511F53 * a, 0xCD9E8D57 * c
        low, high = (key + turn * 0x9E3779B9) & WORD, ((key >> 32) + turn * 0xBB67AE85) & WORD
        a, b, c, d = q >> 32 ^ b ^ low, q & WORD, p >> 32 ^ d ^ high, p & WORD
    return [a, b, c, d]


def philox_words(seed, stream, calls):
    block = 8 * calls
    while True:
        yield from philox(seed, stream << 64 | block)
        block += 1


def mwc_words(seed, stream, calls):
    """The state is one number, which each step divides by 2^32 modulo a prime."""
    multiplier = 0xFF5E475D
    modulus = (multiplier << 128) - 1
    digits = [*philox(int.from_bytes(b"mwc160", "big"), stream << 64 | seed), 0x7F4A7C15]
    state = sum(digit << 32 * place for place, digit in enumerate(digits)) * pow(2, -32 * 32 * calls, modulus) % modulus
    while True:
        high_half = (state & WORD) * multiplier >> 32
        state = state * pow(2, -32, modulus) % modulus
        yield (state >> 32 ^ state >> 96 ^ high_half) & WORD


class Warp:
    def __init__(self, text):
        _, bits, rotations, masks = text.split(":")
        self.bits = int(bits)
        self.rotations = list(bytes.fromhex(rotations))
        self.masks = struct.unpack(">32I", bytes.fromhex(masks))
        self.polynomial = self.first_dependence()

    @staticmethod
    def received(rows):
        return rows[0][8:] + rows[0][1:8] + rows[0][:1]

    def step(self, rows):
        lanes = zip(self.received(rows), rows[-1], self.rotations, self.masks)
        return [*rows[1:], [got ^ rotl(own, by) & mask for got, own, by, mask in lanes]]

    def pack(self, rows):
        return int.from_bytes(b"".join(struct.pack("<32I", *row) for row in rows), "little")

    def unpack(self, number):
        return [list(row) for row in struct.iter_unpack("<32I", number.to_bytes(self.bits // 8, "little"))]

    def first_dependence(self):
        """The characteristic polynomial, by Gaussian elimination on successive states."""
        rows, basis = self.unpack(1), {}
        for power in range(self.bits + 1):
            vector, terms = self.pack(rows), 1 << power
            while vector.bit_length() in basis:
                other, its_terms = basis[vector.bit_length()]
                vector, terms = vector ^ other, terms ^ its_terms
            basis[vector.bit_length()] = vector, terms
            rows = self.step(rows)
        assert vector == 0 and terms >> self.bits == 1
        return terms

    def skip(self, rows, calls):
        terms = 1
        for bit in f"{calls:b}":
            terms = int("0".join(f"{terms:b}"), 2) << int(bit)
            while terms >> self.bits:
                terms ^= self.polynomial << terms.bit_length() - 1 - self.bits
        total = 0
        while terms:
            total ^= self.pack(rows) * (terms & 1)
            rows, terms = self.step(rows), terms >> 1
        return self.unpack(total)

    def words(self, seed, stream, calls):
        def drawn(row, lane):
            return philox(seed, stream << 64 | WORD << 32 | self.bits + row // 4 * 128 + lane)[row % 4]

        *rows, counters, increments = ([drawn(row, lane) for lane in LANES] for row in range(self.bits // 1024 + 2))
        rows[0][0] |= 1
        increments = [increments[lane] & ~31 | ((stream << 64 | seed) >> 4 * lane & 15) * 2 + 1 for lane in LANES]
        rows = self.skip(rows, calls)
        while True:
            calls += 1
            for own, got, counter, increment in zip(rows[-1], self.received(rows), counters, increments):
                yield rotl(own * 0x9E3779B1 + counter + calls * increment & WORD, 15) * 0x85EBCA6B + got & WORD
            rows = self.step(rows)


def single(number, bits=24):
    """The nearest 32-bit float that has so many significant bits, with one rounding."""
    if number == 0:
        return Fraction(0)
    unit = Fraction(2) ** (math.frexp(number)[1] - bits)
    return round(Fraction(number) / unit) * unit


@cache
def cubic(start, width):
    angles = [math.pi * (node + 0.5) / 8 for node in range(8)]
    xs = [start + width / 2 * (1 + math.cos(angle)) for angle in angles]
    rest = [NormalDist().inv_cdf(x / 2**32) for x in xs]
    terms = []
    for degree, bits in (3, 12), (2, 18), (1, 24), (0, 24):
        mean = sum(y * math.cos(degree * angle) for y, angle in zip(rest, angles)) / 8
        terms.append(single(mean * (4 / width) ** degree, bits))
        rest = [y - float(terms[-1]) * x**degree for y, x in zip(rest, xs)]
    return terms


def normal(word):
    x = single(min(word, 2**32 - word))
    assert 2 < x < 2**31, "the ends and the median have entries of their own"
    width = 2.0 ** (math.frexp(x)[1] - 4)
    value = Fraction(0)
    for term in cubic(x // width * width, width):
        value = single(value * x + term)
    return float(-value if word >> 31 else value)


def float_bits(value):
    return struct.unpack("<I", struct.pack("<f", value))[0]


def one_round(words):
    """A row each of words, 64-bit words, uniform floats, uniform doubles and normals."""

    def long():
        return next(words) | next(words) << 32

    return (
        [next(words) for _ in LANES]
        + [long() for _ in LANES]
        + [float_bits((next(words) >> 8 | 1) / 2**24) for _ in LANES]
        + [struct.unpack("<Q", struct.pack("<d", (long() >> 11 | 1) / 2**53))[0] for _ in LANES]
        + [float_bits(normal(next(words))) for _ in LANES]
    )


def main():
    print(
        "# Format 1, made by src/test/python/known_answers.py. After skipping `calls` rows of 32 words, draw 8 rounds"
    )
    print(
        "# of 32 words, 32 64-bit words, 32 uniform floats, 32 uniform doubles and 32 normals. The digest starts at 0,"
    )
    print("# and becomes (digest * 0x100000001b3 + bits) mod 2^64 with each value. All numbers are hexadecimal.")
    print("# generator seed stream calls, the first value of each kind, digest")
    dice = random.Random(1)
    cases = [(0, 0, 0), (1, 0, 0), (0, 1, 1), (2**64 - 1, 2**63 - 1, 2**58 - 1), (42, 7, 1023), (42, 7, 1024)]
    cases += [(dice.getrandbits(64), dice.getrandbits(63), dice.getrandbits(bits)) for bits in (5, 12, 13, 20, 33, 58)]
    for line in CATALOGUE.read_text().splitlines():
        if line.startswith("#"):
            continue
        name, _, parameters = line.split("\t")
        source = {"philox": philox_words, "mwc160": mwc_words}.get(name) or Warp(parameters).words
        for case in cases:
            words = source(*case)
            values = [value for _ in range(ROUNDS) for value in one_round(words)]
            digest = 0
            for value in values:
                digest = (digest * 0x100000001B3 + value) % 2**64
            print(name, *(f"{number:x}" for number in [*case, *values[:160:32], digest]))


if __name__ == "__main__":
    main()

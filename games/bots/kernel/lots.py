"""Chance without state: a seed and a number give a lot, so threads have nothing to share."""

import numpy as np

from games.bots.kernel.compiling import compiled

LOTS = 2**31


@compiled
def lot(seed: int, number: int) -> int:
    """A number below LOTS, from the SplitMix64 generator."""
    bits = np.uint64(seed) + np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits >> np.uint64(33)))


@compiled
def lot_below(bound: int, seed: int, number: int) -> int:
    return lot(seed, number) * bound // LOTS

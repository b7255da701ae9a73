"""The two networks of `expert`, and the file that holds them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from games.bots.kernel.aims import AIMS
from games.bots.kernel.encoding import Singles
from games.bots.kernel.features import PUBLIC_WIDTH, WIDTH
from games.bots.kernel.reading import MANNERS, MOVE_CODES
from games.bots.learning.network import Network

SHIPPED = Path(__file__).with_name("expert.npz")


class Model(NamedTuple):
    policy: Network  # from a public position, the log-odds of each move in each manner
    value: Network  # from a seat's position after its move, the log-odds of each aim

    @classmethod
    def untrained(cls, rng: np.random.Generator) -> Self:
        return cls(
            Network.untrained([PUBLIC_WIDTH, 96, 64, MANNERS * MOVE_CODES], rng),
            Network.untrained([WIDTH, 256, 64, AIMS], rng),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            layers = [[file[key] for key in file if key.startswith(name)] for name in cls._fields]
        return cls(*(Network([layer.astype(np.float32) for layer in each]) for each in layers))

    def save(self, path: Path) -> None:
        layers = {
            f"{name}{number}": layer.astype(np.float16)
            for name, network in self._asdict().items()
            for number, layer in enumerate(network.layers)
        }
        with path.open("wb") as file:
            np.savez(file, **layers)


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED)


def chances_of_moves(outputs: Singles) -> Singles:
    """`[row, manner, move code]`, from the outputs of the policy."""
    odds: Singles = outputs.clip(-40, 40).reshape(-1, MOVE_CODES)
    np.exp(odds, out=odds)
    odds *= 1 / (odds @ np.ones((MOVE_CODES, 1), np.float32))  # faster than summing short rows
    return odds.reshape(-1, MANNERS, MOVE_CODES)


def to_log_odds(chances: Singles, doubt: float) -> Singles:
    """The doubt keeps those of a certainty finite."""
    chances = chances.clip(doubt, 1 - doubt)
    log_odds: Singles = np.log(chances / (1 - chances))
    return log_odds


def from_log_odds(log_odds: Singles) -> Singles:
    return (0.5 + 0.5 * np.tanh(log_odds / 2)).astype(log_odds.dtype)

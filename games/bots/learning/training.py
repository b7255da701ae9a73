"""Train the networks of `expert` from nothing, by self-play, and save them."""

import argparse
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from games.bots.kernel.encoding import Ints, Singles
from games.bots.kernel.reading import MOVE_CODES
from games.bots.learning.experience import Experience, experience_of
from games.bots.learning.model import SHIPPED, Model, chances_of_moves, from_log_odds
from games.bots.learning.network import Trainer
from games.bots.learning.population import training_races

ROUNDS = 3000
RACES = 192  # played at once
BATCH = 384
FIRST_RATE = 2e-3
# Playing costs more than learning, so the value meets each round again at these ages.
REPEATS = (0, 3, 9)


class Learner:
    """Changes a model in place."""

    def __init__(self, model: Model, rng: np.random.Generator) -> None:
        self._policy, self._value, self._rng = Trainer(model.policy), Trainer(model.value), rng
        self._rounds: deque[tuple[Singles, Singles]] = deque(maxlen=max(REPEATS) + 1)

    def learn_values(self, experience: Experience, rate: float) -> None:
        self._rounds.appendleft((experience.positions, experience.worth))
        for age in reversed(REPEATS):
            if age < len(self._rounds):
                positions, worth = self._rounds[age]
                for batch in self._batches(len(positions)):
                    self._value.step(positions[batch], partial(value_gradient, worth[batch]), rate)

    def learn_moves(self, experience: Experience, rate: float) -> None:
        # The policy has examples to spare, so half of them will do.
        for batch in self._batches(len(experience.suspects))[::2]:
            upstream = partial(move_gradient, experience.moves[batch])
            self._policy.step(experience.suspects[batch], upstream, rate)

    def _batches(self, size: int) -> Sequence[Ints]:
        return np.array_split(self._rng.permutation(size), max(1, size // BATCH))


def value_gradient(worth: Singles, outputs: Singles) -> Singles:
    """The gradient of the cross-entropy of the predicted values."""
    return from_log_odds(outputs) - worth


def move_gradient(moves: Ints, outputs: Singles) -> Singles:
    """The gradient of the cross-entropy, for the manner that made each move."""
    rows, (manners, codes) = np.arange(len(moves)), np.divmod(moves, MOVE_CODES)
    chances = chances_of_moves(outputs)
    upstream = np.zeros_like(chances)
    upstream[rows, manners] = chances[rows, manners]
    upstream[rows, manners, codes] -= 1
    return upstream.reshape(outputs.shape)


def self_play(rng: np.random.Generator) -> Iterator[Model]:
    """The one model, after each round of playing and learning."""
    model = Model.untrained(rng)
    learner = Learner(model, rng)
    for number in count():
        played = [
            experience_of(
                training_races(RACES, seats, rng),
                int(rng.integers(seats)),
                [model] * seats,
                learners=range(seats),
            )
            for seats in (2, 2, 4, (3, 4, 5)[number % 3], (4, 5, 3)[number % 3])
        ]
        experience = Experience(*map(np.concatenate, zip(*played, strict=True)))
        rate = FIRST_RATE / (1 + number / 50) ** 0.5
        learner.learn_values(experience, rate)
        learner.learn_moves(experience, rate)
        yield model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {5 * RACES} races each")
    parser.add_argument("--output", type=Path, default=SHIPPED)
    options = parser.parse_args()
    models = self_play(np.random.default_rng(0))
    for number in range(1, options.rounds + 1):
        model = next(models)
        if number % 50 == 0 or number == options.rounds:
            model.save(options.output)
            print(f"{number} of {options.rounds} rounds played and saved", flush=True)


if __name__ == "__main__":
    main()

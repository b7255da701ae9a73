"""What a shrewd player values: each weight at the start of a race, and at its finish.

tuning.py finds them. The first ones of a table weigh a duel with one rival, as styles.py defines.
The rest are the worth of keeping a card; a `spare` card moves neither the own turtle nor a rival's.
"""

from collections.abc import Mapping

Weights = Mapping[str, tuple[float, float]]

# Against one rival, whose turtle is known.
HEAD_TO_HEAD: Weights = {
    "base": (0.13, -0.23),
    "gap": (-0.02, 0.7),
    "ahead": (-0.16, 0.24),
    "own space": (-0.03, 0.14),
    "own height": (0.48, 0.14),
    "rival height": (-0.4, -0.41),
    "own rides": (0.09, 0.05),
    "rival rides": (-0.18, -0.23),
    "carries rival": (-0.04, 0.45),
    "rides on rival": (0.3, -0.38),
    "just ahead": (-0.19, -0.23),
    "just behind": (0.04, -0.12),
    "own near finish": (-0.07, -0.18),
    "rival near finish": (0.09, -0.34),
    "own at gate": (0.04, -0.07),
    "rival at gate": (0.05, -0.42),
    "own+2": (0.5, 0.5),
    "own+1": (0.22, -0.02),
    "own-1": (-0.12, -0.03),
    "rival+2": (-0.17, -0.01),
    "rival+1": (-0.36, 0.02),
    "rival-1": (0.34, 0.11),
    "spare+2": (0.09, 0.06),
    "spare+1": (-0.23, -0.05),
    "spare-1": (-0.21, -0.07),
    "any+1": (0.31, 0.07),
    "any-1": (0.35, 0.14),
    "last+1": (-0.03, -0.07),
    "last+2": (0.03, 0.09),
}

# Against several rivals, whose turtles are known.
CROWD: Weights = {
    "base": (0.41, 0.0),
    "gap": (0.1, 0.63),
    "ahead": (-0.04, 0.17),
    "own space": (-0.25, -0.02),
    "own height": (0.33, 0.26),
    "rival height": (-0.32, -0.51),
    "own rides": (0.32, 0.2),
    "rival rides": (0.01, -0.2),
    "carries rival": (0.03, 0.64),
    "rides on rival": (0.03, -0.31),
    "just ahead": (0.0, -0.14),
    "just behind": (0.1, -0.01),
    "own near finish": (0.14, -0.1),
    "rival near finish": (-0.06, -0.24),
    "own at gate": (-0.2, -0.2),
    "rival at gate": (-0.18, -0.71),
    "own+2": (0.86, 0.78),
    "own+1": (0.29, 0.07),
    "own-1": (-0.07, -0.01),
    "rival+2": (-0.2, -0.18),
    "rival+1": (-0.37, -0.15),
    "rival-1": (0.05, 0.01),
    "spare+2": (-0.08, 0.27),
    "spare+1": (-0.27, -0.1),
    "spare-1": (-0.08, -0.09),
    "any+1": (0.48, 0.6),
    "any-1": (0.27, 0.17),
    "last+1": (0.0, -0.01),
    "last+2": (0.17, 0.31),
}

# Against all four other turtles.
BLIND: Weights = {
    "base": (0.35, -0.02),
    "gap": (0.14, 0.65),
    "ahead": (-0.1, 0.29),
    "own space": (-0.39, 0.07),
    "own height": (0.33, 0.34),
    "rival height": (-0.15, -0.42),
    "own rides": (0.32, 0.21),
    "rival rides": (-0.05, -0.15),
    "carries rival": (-0.03, 0.43),
    "rides on rival": (0.15, -0.59),
    "just ahead": (0.1, 0.0),
    "just behind": (0.2, 0.02),
    "own near finish": (0.09, -0.13),
    "rival near finish": (0.1, -0.28),
    "own at gate": (0.03, -0.29),
    "rival at gate": (-0.09, -0.41),
    "own+2": (0.7, 0.67),
    "own+1": (0.37, 0.15),
    "own-1": (-0.04, 0.14),
    "rival+2": (-0.18, -0.16),
    "rival+1": (-0.42, -0.07),
    "rival-1": (0.09, -0.04),
    "spare+2": (0.05, 0.09),
    "spare+1": (-0.04, 0.05),
    "spare-1": (-0.1, -0.12),
    "any+1": (0.47, 0.46),
    "any-1": (0.26, 0.32),
    "last+1": (0.02, -0.1),
    "last+2": (0.13, 0.02),
}

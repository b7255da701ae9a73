"""What a shrewd player values: each weight at the start of a race, and at its finish.

tuning.py finds them. The first ones of a table weigh a duel with one rival, as styles.py defines.
The rest are the worth of keeping a card; a `spare` card moves neither the own turtle nor a rival's.
"""

from collections.abc import Mapping

Weights = Mapping[str, tuple[float, float]]

# Against one rival, whose turtle is known.
HEAD_TO_HEAD: Weights = {
    "base": (0.09, -0.45),
    "gap": (0.07, 0.8),
    "ahead": (-0.22, 0.26),
    "own space": (-0.15, 0.07),
    "own height": (0.46, 0.13),
    "rival height": (-0.48, -0.38),
    "own rides": (0.19, -0.03),
    "rival rides": (-0.31, -0.3),
    "carries rival": (-0.04, 0.48),
    "rides on rival": (0.37, -0.43),
    "just ahead": (-0.27, -0.46),
    "just behind": (0.06, -0.19),
    "own near finish": (0.01, -0.1),
    "rival near finish": (0.1, -0.66),
    "own at gate": (0.02, -0.02),
    "rival at gate": (0.0, -0.72),
    "own+2": (0.67, 0.53),
    "own+1": (0.2, 0.0),
    "own-1": (-0.26, -0.02),
    "rival+2": (-0.34, -0.13),
    "rival+1": (-0.43, -0.05),
    "rival-1": (0.34, 0.21),
    "spare+2": (-0.02, 0.11),
    "spare+1": (-0.32, -0.05),
    "spare-1": (-0.36, 0.04),
    "any+1": (0.33, 0.04),
    "any-1": (0.54, 0.18),
    "last+1": (-0.09, -0.07),
    "last+2": (0.03, 0.2),
}

# Against several rivals, whose turtles are known.
CROWD: Weights = {
    "base": (0.49, -0.02),
    "gap": (0.1, 0.73),
    "ahead": (0.13, 0.04),
    "own space": (-0.28, -0.14),
    "own height": (0.25, 0.18),
    "rival height": (-0.26, -0.44),
    "own rides": (0.41, 0.08),
    "rival rides": (-0.11, -0.24),
    "carries rival": (0.09, 0.47),
    "rides on rival": (0.18, -0.2),
    "just ahead": (-0.03, -0.27),
    "just behind": (0.19, -0.1),
    "own near finish": (0.29, -0.01),
    "rival near finish": (0.02, -0.48),
    "own at gate": (-0.28, -0.03),
    "rival at gate": (-0.25, -1.02),
    "own+2": (1.17, 1.28),
    "own+1": (0.35, -0.06),
    "own-1": (-0.17, -0.01),
    "rival+2": (-0.3, -0.27),
    "rival+1": (-0.51, -0.2),
    "rival-1": (-0.07, 0.06),
    "spare+2": (-0.02, 0.19),
    "spare+1": (-0.43, -0.11),
    "spare-1": (-0.13, -0.17),
    "any+1": (0.3, 0.38),
    "any-1": (0.36, 0.16),
    "last+1": (-0.15, -0.09),
    "last+2": (0.17, 0.43),
}

# Against all four other turtles.
BLIND: Weights = {
    "base": (0.42, 0.06),
    "gap": (0.28, 0.67),
    "ahead": (-0.1, 0.18),
    "own space": (-0.47, -0.09),
    "own height": (0.24, 0.3),
    "rival height": (-0.11, -0.47),
    "own rides": (0.46, 0.18),
    "rival rides": (-0.01, -0.08),
    "carries rival": (0.04, 0.49),
    "rides on rival": (0.17, -0.62),
    "just ahead": (0.23, -0.16),
    "just behind": (0.18, 0.03),
    "own near finish": (0.27, -0.1),
    "rival near finish": (0.08, -0.36),
    "own at gate": (-0.05, -0.08),
    "rival at gate": (-0.11, -0.73),
    "own+2": (1.03, 1.07),
    "own+1": (0.41, 0.01),
    "own-1": (-0.16, 0.1),
    "rival+2": (-0.17, -0.33),
    "rival+1": (-0.48, -0.17),
    "rival-1": (0.01, 0.04),
    "spare+2": (-0.03, 0.05),
    "spare+1": (-0.13, -0.03),
    "spare-1": (-0.1, -0.12),
    "any+1": (0.38, 0.43),
    "any-1": (0.36, 0.21),
    "last+1": (0.03, -0.07),
    "last+2": (0.16, 0.12),
}

"""What a shrewd player values: each weight at the start of a race, and at its finish."""

from collections.abc import Mapping

Weights = Mapping[str, tuple[float, float]]

SIGHTED: Weights = {
    "base": (0, 0),
    "gap": (0.2, 0.6),
    "ahead": (0, 0.2),
    "own space": (0, 0),
    "own height": (0.2, 0.2),
    "rival height": (-0.2, -0.2),
    "own rides": (0, 0),
    "rival rides": (0, 0),
    "carries rival": (0, 0.6),
    "rides on rival": (0, -0.6),
    "just ahead": (0, 0),
    "just behind": (0, 0),
    "own near finish": (0, 0),
    "rival near finish": (0, 0),
    "own at gate": (0, 0),
    "rival at gate": (0, 0),
    "own+2": (0.4, 0.4),
    "own+1": (0.2, 0.2),
    "own-1": (0, 0),
    "rival+2": (0, 0),
    "rival+1": (0, 0),
    "rival-1": (0.2, 0.2),
    "spare+2": (0, 0),
    "spare+1": (0, 0),
    "spare-1": (0, 0),
    "any+1": (0.2, 0.2),
    "any-1": (0.2, 0.2),
    "last+1": (0, 0),
    "last+2": (0, 0),
}
BLIND = SIGHTED

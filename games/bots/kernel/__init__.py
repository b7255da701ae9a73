"""The rules once more, on integers and compiled by numba, to play races out in microseconds."""

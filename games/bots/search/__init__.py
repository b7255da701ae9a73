"""The `hard` bot. These modules load numpy and numba, so only `games.bots.loading` imports them."""

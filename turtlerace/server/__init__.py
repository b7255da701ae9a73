"""`turtlerace serve`."""

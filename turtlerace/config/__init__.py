"""What `turtlerace.settings` is made from."""

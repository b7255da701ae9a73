"""The project: settings, the command line, the server, background jobs and HTTP conventions."""

"""The baseline: the least that a signed-in POST can do. Only the benchmark installs this app."""

"""The rules of the games, as plain Python: no Django, no I/O, and dice handed in."""

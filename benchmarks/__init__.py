"""`python3 run.py bench`. docs/performance.md gives the method."""

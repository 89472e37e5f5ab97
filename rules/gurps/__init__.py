"""GURPS 4th edition with Harmony Dice."""

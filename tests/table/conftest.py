from tests.rolls.night import gurps, poison, sr2

__all__ = ["gurps", "poison", "sr2"]

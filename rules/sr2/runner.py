from rules.situation import Situation
from rules.sr2.sheet import Sheet
from rules.sr2.variant import Variant

# One character at one moment: sheet, house rules and balances.
Runner = Situation[Sheet, Variant]

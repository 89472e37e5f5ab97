from collections.abc import Mapping

from rules.gurps.system import Gurps
from rules.sr2.system import Shadowrun
from rules.system import AnySystem

_GAMES: tuple[AnySystem, ...] = (Gurps(), Shadowrun())
SYSTEMS: Mapping[str, AnySystem] = {game.key: game for game in _GAMES}

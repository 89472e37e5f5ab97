"""What a roll form would come to as it stands, before anything is thrown."""

from collections.abc import Callable, Iterable
from typing import Any

from campaigns.visibility import viewer
from characters import ledger
from rolls.exchanges import access as exchanges
from rolls.exchanges import targets
from rolls.exchanges.running import parties_of
from rolls.exchanges.signals import as_it_would_act
from rolls.forms.roll import BaseRollForm
from rolls.services import answering
from rolls.services.throwing import situation_for
from rules.errors import Refusal
from rules.rolling import BaseOrder, Line
from rules.system import AnySituation, AnySystem

# Gives the order with all that an exchange adds to it, and more for the template.
Completed = tuple[BaseOrder, dict[str, object]]
Completer = Callable[[BaseRollForm, ledger.CharacterStatus], Completed]


def forecast(form: BaseRollForm, complete: Completer | None = None) -> dict[str, Any]:
    seat = form.seat
    complete = complete or (_aimed if form.begins_exchange else None)
    game, named = seat.campaign.game, form.request
    character, owed = answering.character_and_requests(seat.campaign, form.character.pk)
    status = ledger.status_of(character)
    if complete is _aimed:
        status = as_it_would_act(status)
    order, more = complete(form, status) if complete else (form.order(), {})
    terms = answering.work_out_terms(
        status,
        order,
        owed=() if complete else owed,
        answering=named.pk if named else None,
        challenge=form.challenge(),
        secret=bool(form.values.get("secret")) and not named,
    )
    at = situation_for(status, seat, terms.token, secret=terms.secret, blind=terms.blind)
    answers = [each for each in every_line(game, at) if named.accepts(each)] if named else []
    return {
        "title": terms.line.label,
        "character": character,
        "line": terms.line,
        "asked": named,
        "terms": terms,
        "forecast": game.forecast(terms.order, at),
        "other_lines": answers if len(answers) > 1 else (),
        "standing": game.standing_modifiers(terms.order, at),
        **more,
    }


def _aimed(form: BaseRollForm, status: ledger.CharacterStatus) -> Completed:
    seat = form.seat
    rules = exchanges.rules_in_force(seat.campaign)
    if not (rules and form.aiming):
        return form.order(), {}
    try:
        chosen = targets.chosen(form.aiming.reachable, form.targets)
        parties = parties_of([status, *chosen], by_gm=seat.is_gm)
        order = rules.opening(form.order(), parties)
    except Refusal as refusal:
        return form.order(), {"problem": refusal.message}
    sees_all = viewer(seat).sees_secrets
    return order, {"outlook": rules.outlook(form.order(), parties) if sees_all else ""}


def every_line(game: AnySystem, at: AnySituation) -> Iterable[Line]:
    lines = {each.key: each for each in game.lines(at)}
    if game.default_line:
        lines[game.default_line] = game.line(game.default_line, at)
    return lines.values()

"""Notes are not events, and they stay the player's after the sheet is accepted (T1)."""

from campaigns.forms.base import fingerprint
from campaigns.log import Actor, writing
from campaigns.models import Audience
from characters import access, ledger
from characters.models import Character
from rules.errors import Refusal


class StaleNotes(Refusal):
    """Somebody else saved first. `theirs` is what the notes say now."""

    def __init__(self, theirs: str) -> None:
        super().__init__(
            "Somebody else changed these notes while you were writing, so yours are not saved. "
            "Theirs are shown below: take what you need, then save again."
        )
        self.theirs = theirs


def save_notes(
    *, by: Actor, character: Character, text: str, seen: str, private: bool = False
) -> Character:
    """`seen` is the fingerprint of the notes that the writer started from."""
    field = "private_notes" if private else "notes"
    with writing(by) as log:
        character = ledger.fresh(log, character)
        if not access.plays(by.seat, character):
            raise Refusal("That is somebody else's character.")
        stored = getattr(character, field)
        if text == stored:
            return character
        if seen != fingerprint(stored):
            raise StaleNotes(stored)
        setattr(character, field, text)
        character.save(update_fields=[field])
        news_to_no_player = private and character.player_id in (None, by.seat.pk)
        log.touch(Audience.GM if news_to_no_player else character.audience)
        return character

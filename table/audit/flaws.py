from campaigns.models import Audience


class Flaw(Exception):
    """The first thing found wrong with a record, in words for whoever asked."""


def entry_name(audience: str, sequence: int) -> str:
    return f"{'Table' if audience == Audience.TABLE else 'GM'} entry {sequence}"

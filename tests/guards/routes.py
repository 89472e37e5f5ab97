"""Every route: how to build its address, and who may use it. A new route needs a row here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from django.urls import URLResolver, get_resolver, resolve, reverse

from campaigns.services.settings import set_archived
from characters.services import wounds
from encounters.services import sessions
from encounters.turns import stored_order
from tests.guards.scene import PASSWORD

# "owner" owns the server, and like "outsider" has no seat in the campaign.
GM = frozenset({"gm"})
PLAYER = GM | {"player"}  # whose character it is
TABLE = PLAYER | {"other"}
OWNER = frozenset({"owner"})
HOSTS = GM | OWNER  # who may make campaigns
SIGNED_IN = TABLE | {"outsider", "owner"}
ANYBODY = SIGNED_IN | {"anonymous"}


@dataclass(frozen=True)
class Route:
    name: str
    who: frozenset[str]
    methods: tuple[str, ...]
    things: tuple = ()  # what its address holds: a name in the scene, or else the value itself
    query: Callable | None = None
    typed: Callable | dict | None = None  # what a form needs beyond its defaults to be accepted
    first: Callable | None = None  # what has to happen before it can be used
    in_campaign: bool = True
    secret: bool = False  # to a player, it does not exist
    unknown: int = 404  # for an id that is not this campaign's
    game: str = ""  # if only one game has such a thing

    def __str__(self):
        return "-".join(map(str, (self.name, *self.things)))

    def address(self, ours, **swapped):
        values = [swapped.get(each) or identify(ours, each) for each in self.things]
        slug = [ours.campaign.slug] if self.in_campaign else []
        query = f"?{urlencode(self.query(ours))}" if self.query else ""
        return reverse(self.name, args=[*slug, *values]) + query

    def values(self, ours):
        return self.typed(ours) if callable(self.typed) else self.typed or {}


def identify(campaign, thing):
    found = getattr(campaign, str(thing), thing)
    return getattr(found, "hash", None) or getattr(found, "pk", found)


def page(name, who, *things, **more):
    return Route(name, who, ("get",), things, **more)


def form(name, who, *things, **more):
    return Route(name, who, ("get", "post"), things, **more)


def button(name, who, *things, **more):
    return Route(name, who, ("post",), things, **more)


def between_sessions(ours):
    sessions.end_session(by=ours.table.by(), number=ours.campaign.session_number)


def archived(ours):
    set_archived(by=ours.table.by(), archived=True)


def the_turn(ours):
    return {"follows": stored_order(ours.main).stamp}


def healed_by_the_player(ours):
    track = ours.campaign.game.tracks[0].key
    for amount in (1, -100):
        wounds.wound(by=ours.table.by("player"), character=ours.hero, track=track, amount=amount)


def the_last_event(ours):
    return {"through": str(ours.table.campaign.position)}


def credentials(ours):
    return {"username": ours.regular.user.username, "password": PASSWORD}


def applying(ours):
    return {"action": "apply", "step": str(ours.wounding.step)}


def ending(ours):
    return {"action": "end", "step": str(ours.unseen_blow.step)}


DODGING = {"call": "defence", "choice": "dodge"}
TAKING_THE_HIT = {"action": "skip", "call": "defence"}
OUTSIDE = {"in_campaign": False}
# These are deleted once answered, so any id that is not waiting is told that it no longer is.
LAPSING = {"unknown": 409}
NEW_PASSWORD = {"current": PASSWORD, "password": "seven blue herons", "again": "seven blue herons"}

ROUTES = [
    # Accounts and doors
    page("healthz", ANYBODY, **OUTSIDE),
    page("home", ANYBODY, **OUTSIDE),
    page("about", ANYBODY, **OUTSIDE),
    form("sign_in", ANYBODY, typed=credentials, **OUTSIDE),
    form("admin_sign_in", ANYBODY, **OUTSIDE),
    button("sign_out", ANYBODY, **OUTSIDE),
    form("link", ANYBODY, "link", typed=NEW_PASSWORD, **OUTSIDE),
    form("join", ANYBODY, "invitation", **OUTSIDE),
    button("knock", ANYBODY, "invitation", "player", **OUTSIDE),
    form("wait", ANYBODY, **OUTSIDE),
    form("paste_link", ANYBODY, typed={"link": "http://laptop/join/abc/"}, **OUTSIDE),
    page("shut_out", ANYBODY, **OUTSIDE),
    form("account", SIGNED_IN, typed=NEW_PASSWORD, **OUTSIDE),
    form("new_campaign", HOSTS, **OUTSIDE),
    form("restore", HOSTS, **OUTSIDE),
    button("add_demo", HOSTS, **OUTSIDE),
    page("accounts", OWNER, **OUTSIDE),
    button("invite_gm", OWNER, **OUTSIDE),
    button("reset_password", OWNER, typed=credentials, **OUTSIDE),
    form("admin:index", OWNER, **OUTSIDE),  # stands for all of the admin's routes
    # People and settings
    form("rename_seat", TABLE),
    form("invite", GM, typed={"change": "close"}),
    page("people", GM),
    button("co_gm_link", GM),
    button("seat_link", GM, "player"),
    button("allow_knock", GM, "return_request", **LAPSING),
    button("refuse_knock", GM, "return_request", **LAPSING),
    form("remove_seat", GM, "player"),
    form("promote_seat", GM, "regular"),
    button("demote_seat", GM, "co_gm"),
    form("assign_player", GM, "hero"),
    form("campaign_settings", GM),
    button("archive_campaign", GM),
    button("reopen_campaign", GM, first=archived),
    form("delete_campaign", GM, typed=lambda ours: {"name": ours.campaign.name}),
    page("webhooks", GM),
    form("add_webhook", GM, typed={"address": "https://discord.com/api/webhooks/1/never-called"}),
    form("change_webhook", GM, "webhook", typed={"name": "#dice"}),
    form("remove_webhook", GM, "webhook"),
    button("test_webhook", GM, "webhook"),
    button("post_recap", GM, "webhook", typed={"number": "1"}),
    button("dismiss_dropped", GM, "webhook"),
    # Play
    page("campaign", TABLE),
    page("stream", TABLE),
    page("feed", TABLE),
    page("shortcuts", GM),
    page("play", PLAYER, "hero"),
    page("play", GM, "guard", secret=True),
    page("character_menu", GM, "hero"),
    page("pick_line", PLAYER, "hero"),
    form("roll_form", PLAYER, "hero"),
    form("roll_form", GM, "guard", secret=True),
    form("roll_step", PLAYER, "open_roll", query=lambda ours: {"action": ours.offer}),
    button("reveal_roll", GM, "secret"),
    page("press_outcome", TABLE, query=lambda ours: {"id": "0" * 32}),
    form("void_roll", GM, "plain"),
    form("void", GM, "bonus"),
    form("ask", GM),
    button("dismiss_request", GM, "request"),
    button("reveal_result", GM, "blind"),
    button("reveal_results", GM, "blind_request"),
    form("play_token", GM, "token", game="gurps"),
    button("take_back_token", GM, "played_token", game="gurps"),
    # Exchanges
    form("exchange_roll", PLAYER, "blow", query=lambda ours: DODGING, game="gurps"),
    button("exchange_step", PLAYER, "blow", typed=TAKING_THE_HIT, game="gurps"),
    button("exchange_step", GM, "wounding", typed=applying, game="gurps"),
    button("exchange_step", GM, "unseen_blow", typed=ending, secret=True, game="gurps"),
    form("apply_damage", GM, "blast", typed=lambda ours: {"at": ours.hero.pk}, game="gurps"),
    form("change_exchange", GM, "wounding", game="gurps"),
    form("void_exchange", GM, "wounding", game="gurps"),
    form("void_exchange", GM, "missed", game="sr2"),
    button("maneuver", PLAYER, "hero", typed={"action": "evaluate"}, game="gurps"),
    form("scene_modifiers", GM, "main", typed={"amount": "-2"}),
    # Sheets
    page("characters", TABLE),
    form("new_character", TABLE),
    form("new_npc", GM),
    page("sheet", TABLE, "hero"),
    page("sheet", GM, "guard", secret=True),
    button("claim_character", TABLE, "unclaimed"),
    button("accept_character", GM, "draft"),
    button("retire_character", GM, "hero"),
    button("bring_back_character", GM, "retired"),
    button("copy_npc", GM, "guard"),
    button("reveal_npc", GM, "spy", typed={"shown": "yes"}),
    form("npc_group", GM, "thug", typed={"action": "reveal"}),
    form("edit_sheet", GM | {"other"}, "draft", "skill"),
    form("opening_balances", GM | {"other"}, "newcomer"),
    form("rename_character", GM | {"other"}, "draft"),
    form("character_notes", PLAYER, "hero"),
    form("private_notes", PLAYER, "hero"),
    # Files
    form("import_character", TABLE),
    form("reimport", PLAYER, "hero"),
    form("review_import", GM, "update", **LAPSING),
    button("withdraw_import", PLAYER, "update", **LAPSING),
    page("export_character", TABLE, "hero"),
    page("export_character", GM, "spy", secret=True),
    page("portrait", TABLE, "hero"),
    page("portrait", GM, "spy", secret=True),
    form("upload_portrait", PLAYER, "hero"),
    # Ledgers
    page("ledger", TABLE, "hero"),
    page("ledger", GM, "guard", secret=True),
    page("advance", TABLE, "hero"),
    page("advance", GM, "guard", secret=True),
    form("buy", PLAYER, "hero", query=lambda ours: ours.wish),
    form("review_purchase", GM, "purchase", **LAPSING),
    button("withdraw_purchase", PLAYER, "hero", "purchase", **LAPSING),
    form("award", GM),
    button("downtime", GM, typed={"on": "1"}),
    form("adjust", GM, "hero"),
    form("lose_attribute", GM, "hero", game="sr2"),
    page("team_ledger", TABLE, game="sr2"),
    form("give_to_team", TABLE, game="sr2"),
    form("lend_from_team", GM, game="sr2"),
    button("return_to_team", PLAYER, "hero", game="sr2"),
    form("wound", PLAYER, "hero"),
    button("see_healing", GM, first=healed_by_the_player, typed=the_last_event),
    form("conditions", PLAYER, "hero"),
    button("clear_flag", GM, "hero", typed={"account": "active:greed"}, game="gurps"),
    # Belongings
    page("stash", TABLE),
    button("tap_count", PLAYER, "hero", typed={"less": "gear:chalk"}),
    form("change_amount", PLAYER, "hero", typed={"amount": "1", "way": "less"}),
    form("edit_gear", PLAYER, "hero", query=lambda ours: {"key": "chalk"}, typed={"kept": "Bag"}),
    form("edit_gear", GM, "guard", secret=True),
    form("buy_gear", PLAYER, "hero", typed={"price": "2"}),
    form("hand_over", PLAYER, "hero"),
    form("edit_tracker", GM, "hero"),
    # Encounters and sessions
    page("encounters", GM),
    form("prepare_encounter", GM),
    form("split_party", GM),
    form("edit_encounter", GM, "prepared"),
    form("delete_encounter", GM, "prepared"),
    form("next_encounter", GM, "main"),
    form("end_encounter", GM, "aside"),
    form("move_character", GM, "hero"),
    button("start_turns", GM, "aside"),
    button("next_turn", GM, "main", typed=the_turn),
    button("previous_turn", GM, "main", typed=the_turn),
    button("update_turns", GM, "main", typed=the_turn),
    page("confirm_stop", GM, "main"),
    button("stop_turns", GM, "main", typed=the_turn),
    page("sessions", TABLE),
    page("session", TABLE, 1),
    form("edit_session", GM, 1),
    form("session_notes", TABLE, 1),
    form("session_gm_notes", GM, 1),
    form("edit_recap", GM, 1),
    form("end_session", GM),
    button("start_session", GM, first=between_sessions),
    button("undo", GM, first=between_sessions),
    # The bestiary
    page("bestiary", GM),
    form("add_creatures", GM, typed=lambda ours: {"creature": str(ours.creature.pk)}),
    form("save_npc", GM, "guard"),
    form("edit_creature", GM, "creature", **LAPSING),
    form("remove_creature", GM, "creature", **LAPSING),
    form("import_creatures", GM),
    form("import_bestiary", GM),
    page("export_bestiary", SIGNED_IN, **OUTSIDE),
    # The GM's tables
    form("random_tables", GM, typed=lambda ours: {"table": str(ours.omens.pk)}),
    form("new_table", GM, typed={"text": "Weather:\nRain\nSun"}),
    form("edit_table", GM, "omens"),
    form("delete_table", GM, "omens"),
    button("show_table_result", GM, "omen"),
    # The API's pages
    form("api_tokens", TABLE, typed={"name": "Dice bot"}),
    button("revoke_api_token", GM, "api_token", secret=True),
    page("api_reference", ANYBODY, **OUTSIDE),
    # The journal
    page("journal", TABLE),
    form("new_page", TABLE, typed={"name": "The docks"}),
    page("deleted_pages", TABLE),
    page("link_names", TABLE, query=lambda ours: {"q": "i"}),
    page("written_roll", TABLE, query=lambda ours: {"written": "3d6"}),
    form("import_notes", TABLE),
    page("export_notes", TABLE),
    page("page", TABLE, "mill"),
    page("page", GM, "lair", secret=True),
    form("edit_page", PLAYER, "mill"),
    form("edit_page", GM, "lair", secret=True),
    button("delete_page", PLAYER, "mill"),
    button("delete_page", GM, "lair", secret=True),
    button("recover_page", PLAYER, "torn", secret=True),
    page("page_versions", TABLE, "mill"),
    page("page_versions", GM, "lair", secret=True),
    page("page_version", TABLE, "mill", "mill_version"),
    page("page_version", GM, "lair", "lair_version", secret=True),
    button("restore_version", PLAYER, "mill", "mill_version"),
    page("picture", TABLE, "mill_picture"),
    page("picture", GM, "lair_picture", secret=True),
    form("show_page", GM, "lair"),
    form("show_picture", GM, "lair_picture"),
    form("show_new_picture", GM),
    page("shown_page", TABLE, "mill"),
    page("shown_page", GM, "lair", secret=True),
    # Rules
    page("our_rules", TABLE),
    form("house_rules", GM),
    form("adopt_variant", GM, "older_rules"),
    button("refund_dormant", GM, "newcomer", game="gurps"),
    # The record
    page("search", TABLE, query=lambda ours: {"q": "mara"}),
    page("history", TABLE),
    page("history_filters", TABLE),
    page("history_csv", TABLE),
    page("roll", TABLE, "plain"),
    page("roll", GM, "secret", secret=True),
    page("event", TABLE, "award"),
    page("event", GM, "secret_event", secret=True),
    page("fairness", TABLE),
    form("verify", TABLE),
    form("check_receipt", TABLE, typed={"code": "1-QD33-W9BJ-7ARK"}),
    page("export", GM),
    page("take_home", PLAYER, "hero"),
]


def routes_of(scene):
    return [route for route in ROUTES if route.game in ("", scene.system)]


@cache
def route_name(address):
    match = resolve(address.partition("?")[0])
    return "admin:index" if match.namespace == "admin" else match.url_name


def url_table(patterns=None):
    """The name of every route that the site has. One with no name is given as its pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(each, URLResolver):
            yield each.name or str(each.pattern)
        elif each.namespace == "admin":
            yield "admin:index"
        elif each.namespace != "api":  # tests/api has a table of its own
            yield from url_table(each.url_patterns)

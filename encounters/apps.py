from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from encounters.services.fight import begin_turn_early, may_begin_early
        from rolls.exchanges.signals import about_to_act, would_begin_turn

        about_to_act.connect(begin_turn_early)
        would_begin_turn.connect(may_begin_early)

from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from encounters.services.fight import begin_turn_early
        from rolls.exchanges.signals import about_to_act

        about_to_act.connect(begin_turn_early)

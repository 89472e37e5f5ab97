"""What both games' machines share. Their models use nothing of `rules`."""

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from rules.errors import Refusal
from table.audit.stored import verify
from table.services import encounters, sessions, undoing

seldom = st.sampled_from([False, False, True])
recency = st.integers(0, 4)


def recent(things, back):
    return things[-1 - back % len(things)]


def play(machine):
    # Shrinking would replay a campaign hundreds of times.
    budget = settings(max_examples=12, stateful_step_count=70, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=budget)


class Machine(RuleBasedStateMachine):
    """The model says whether a thing may be done, and the real services must agree."""

    def __init__(self):
        super().__init__()
        self.table = None
        self.session, self.running, self.encounter = 1, True, 1

    def sit(self, table):
        self.table, self.hero, self.gm, self.player = (
            table,
            table.hero,
            table.by(),
            table.by("player"),
        )

    def attempt(self, allowed, service, **arguments):
        if allowed:
            return service(**arguments) or True
        with pytest.raises(Refusal):
            service(**arguments)
        return None

    def may_end_session(self):
        return self.running

    def session_ended(self):
        pass

    def encounter_ended(self):
        pass

    @rule(undone=seldom, pause=seldom)
    def end_session(self, undone, pause):
        allowed = self.may_end_session()
        if not self.attempt(allowed, sessions.end_session, by=self.gm, number=self.session):
            return
        if undone:
            undoing.undo(by=self.gm)
            return
        self.running = False
        self.session_ended()
        if not pause:
            self.start_session()

    @precondition(lambda self: not self.running)
    @rule()
    def start_session(self):
        sessions.start_session(by=self.gm)
        self.session, self.running = self.session + 1, True

    @rule(undone=seldom)
    def next_encounter(self, undone):
        ending = encounters.running(self.table.campaign).get()
        encounters.next_encounter(by=self.gm, ending=ending)
        if undone:
            undoing.undo(by=self.gm)
        else:
            self.encounter += 1
            self.encounter_ended()

    def teardown(self):
        if self.table:
            verify(self.table.campaign)

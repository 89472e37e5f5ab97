import pytest

from rules.tokens import Token, earliest_alive, last_session


def test_a_token_is_labelled_by_its_penalty_or_else_its_kind():
    assert Token("poison", 3, "Greed").label == "−3"
    assert Token("disharmony", 0, "Greed").label == "Disharmony"


def test_h15_a_token_lasts_through_the_next_session():
    assert last_session(4) == 5


@pytest.mark.parametrize(
    ("session", "in_session", "alive"),
    [(4, True, True), (4, False, True), (5, True, True), (5, False, False), (6, True, False)],
)
def test_h15_a_token_from_session_four_expires_when_five_ends(session, in_session, alive):
    assert (earliest_alive(session, in_session=in_session) <= 4) is alive

import pytest

from rules.core.action import ACTIONS, Action


def test_an_action_that_cannot_apply_itself_is_refused_as_it_is_defined():
    with pytest.raises(TypeError, match="Idle needs an apply method"):

        class Idle(Action, frozen=True):
            pass

    assert "Idle" not in ACTIONS

import pickle

import pytest

from rulebook.messages import Message, RuleError
from rulebook.params import Kind, Param

COUNT = Param("count", Kind.INTEGER, 2, "Count", minimum=1, maximum=4)
RATE = Param("rate", Kind.NUMBER, 0.5, "Rate", minimum=0, maximum=1)
RATES = Param("rates", Kind.NUMBER, [0.5], "Rates", minimum=0, maximum=1, many=True)
FLOOR = Param("floor", Kind.RATIO, "0.33", "Floor", minimum=0, maximum=1)
SWITCH = Param("switch", Kind.BOOLEAN, False, "Switch")
CUT = Param("cut", Kind.CHOICE, 0, "Cut", choices={0: "None", 4: "Four"})


@pytest.mark.parametrize(
    ("param", "typed", "value"),
    [
        (COUNT, " 3 ", 3),
        (RATE, ".25", 0.25),
        (RATES, "[0.1, 0.2; 0.3]", [0.1, 0.2, 0.3]),
        (FLOOR, "1/3", "1/3"),
        (SWITCH, "Yes", True),
        (CUT, "4", 4),
    ],
)
def test_values_are_read_as_people_type_them(param, typed, value):
    assert param.parse(typed) == value


@pytest.mark.parametrize(
    ("param", "typed"),
    [
        (COUNT, "5"),
        (COUNT, "2.0"),
        (RATE, "inf"),
        (RATE, "0,5"),
        (FLOOR, "1/0"),
        (FLOOR, "4/3"),
        (RATES, ""),
        (CUT, "5"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(param, typed):
    with pytest.raises(RuleError, match=f"^{param.name} must be"):
        param.parse(typed)


@pytest.mark.parametrize(
    ("param", "value"), [(COUNT, "2"), (COUNT, 2.0), (COUNT, True), (SWITCH, 1), (CUT, False)]
)
def test_stored_values_must_have_the_declared_type(param, value):
    with pytest.raises(RuleError):
        param.clean(value)


def test_a_message_keeps_users_text_out_of_its_template():
    message = Message("%(outer)s!", {"outer": Message("Hello, %(name)s", {"name": "100% %(sure)s"})})
    assert Message.from_json(message.to_json()).render() == "Hello, 100% %(sure)s!"


def test_an_error_crosses_a_process_boundary():
    error = pickle.loads(pickle.dumps(RuleError("code", "No %(thing)s", thing="table")))
    assert (error.code, str(error), str(error.message)) == ("code", "No table", "No table")

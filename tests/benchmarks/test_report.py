import json

import pytest

from benchmarks import markup, report
from benchmarks.plan import Failure
from benchmarks.report import Figure


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (20, 19), (21, 20), (100, 95)])
def test_the_95th_percentile_is_a_sample_that_few_exceed(count, expected):
    assert report.percentile(range(count, 0, -1), 95) == expected


def test_json_has_the_results_without_their_workings():
    figures = [report.median_ms("floor", [0.001, 0.002, 0.009]), Figure("roll_over_floor", 7 / 3)]
    assert json.loads(report.as_json(figures)) == {"roll_over_floor": 2.333}
    assert "| `floor_ms` | 2.00 |" in report.as_table(figures)


@pytest.mark.parametrize(("value", "word"), [(1.5, "meets"), (3, "holds"), (3.01, "TOO HIGH")])
def test_a_figure_is_set_against_its_target(value, word):
    assert Figure("roll_over_floor", value).standing.startswith(word)


def test_a_form_sends_what_a_browser_would():
    form = """<input name="a" value="1"><input type="checkbox" name="off" value="on">
        <input type="radio" name="r" value="x"><input type="radio" name="r" value="y" checked>
        <select name="s"><option value="p"><option value="q"></select>"""
    assert markup.form_fields(form) == {"a": "1", "r": "y", "s": "p"}


def test_an_answer_without_a_card_is_not_counted_as_a_roll():
    with pytest.raises(Failure, match="not answered with its card"):
        markup.signs_of("<p>Wait a moment.</p>")

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.classroom.course.policy import read_policy
from autograder.classroom.dates import read_date
from autograder.classroom.folder import Course
from autograder.errors import UserError
from tests.support.classroom import LESSON, set_settings


@pytest.fixture
def policy(tmp_path):
    return lambda text: read_policy(set_settings(Course(tmp_path), text))


@pytest.mark.parametrize(
    "date",
    [
        '"2027-03-01 23:59"',
        "2027-03-01T23:59:00",
        '"March 1, 2027 11:59 PM"',
        '"Monday, 1 March 2027, 11:59pm"',
        '"2027/03/01 23:59 -0500"',
        '"2027-03-01 23:59 UTC-5"',
        '"2027-03-02T04:59:00Z"',
        '"2027-03-02 05:59 europe/paris"',
    ],
)
def test_one_moment_in_many_spellings(policy, date):
    read = policy(f'timezone = "America/New_York"\n[deadlines]\n4 = {date}')
    assert read.deadlines == {LESSON: datetime(2027, 3, 2, 4, 59, tzinfo=UTC)}


@pytest.mark.parametrize(
    "date, cause",
    [
        ('"2027-03-01 23:59 PST"', "not a clear time zone"),
        ('"2027-03-01 23:59 Europe/Londn"', "not a clear time zone"),
        ('"01/03/2027 23:59"', "could be 03 January or 01 March"),
        ("2027-03-01", "time of day"),
        ('"March 1 23:59"', "four-digit year"),
        ('"2027-02-30 23:59"', "not a date"),
        ('"Friday 1 March 2027 23:59"', "is a Monday"),
        ('"2027-03-14 02:30"', "clocks change"),
        ('"2027-11-07 01:30"', "clocks change"),
        ("1 March", "not valid UTF-8 TOML.*line 4"),
    ],
)
def test_an_unclear_date_is_refused_with_the_cause(policy, date, cause):
    with pytest.raises(UserError, match=cause):
        policy(f'timezone = "America/New_York"\n[deadlines]\n04_cost = {date}')


@pytest.mark.parametrize(
    "text, cause",
    [
        ('[deadlines]\n4 = "2027-03-01 23:59"', "has no time zone"),
        ("[deadline]", "Did you mean deadlines"),
        ("[late]\npercent_per_dy = 5", "Did you mean percent_per_day"),
        ('[late]\npercent_per_day = "10%"', "plain number from 0 to 100"),
        ('[deadlines]\n44 = "2027-03-01 23:59Z"', "no lesson '44'"),
        ('[deadlines]\n4 = "2027-03-01 23:59Z"\n04_cost = "2027-03-01 23:59Z"', "twice"),
        ('[extensions]\n4 = "2027-03-01 23:59Z"', r"headed \[extensions.04_cost\]"),
    ],
)
def test_a_slip_in_the_settings_is_never_ignored(policy, text, cause):
    with pytest.raises(UserError, match=cause):
        policy(text)


@pytest.mark.parametrize(
    "time, extension, flagged, percent",
    [
        ("2027-03-02 00:09:59", None, False, 0),
        ("2027-03-02 00:10", None, False, 10),
        ("2027-03-02 23:59:30", None, False, 10),
        ("2027-03-03 00:00", None, False, 20),
        ("2027-04-01 00:00", None, False, 25),
        ("2027-03-03 00:00", "2027-03-04 00:00Z", True, 0),
        ("2027-03-01 12:00", "2027-02-20 00:00Z", False, 0),
        (None, None, True, None),
        (None, None, None, None),
        (None, "2027-03-04 00:00Z", True, None),
        (None, None, False, 0),
    ],
)
def test_the_late_penalty(policy, time, extension, flagged, percent):
    rules = policy(
        'timezone = "Asia/Tokyo"\n[deadlines]\n4 = "2027-03-01 23:59"\n'
        "[late]\npercent_per_day = 10\nmax_percent = 25\ngrace_minutes = 10"
    )
    time, extension = (text and datetime.fromisoformat(text) for text in (time, extension))
    assert rules.lateness(LESSON, extension, time, flagged).percent == percent


@pytest.mark.parametrize(
    "late, percent",
    [
        ("percent_per_day = 0", 0),
        ("percent_per_day = 20\nmax_percent = 20", 20),
        ("percent_per_day = 20\nmax_percent = 20\ngrace_minutes = 5", None),
        ("percent_per_day = 20\nmax_percent = 21", None),
    ],
)
def test_a_late_flag_is_enough_only_where_the_days_make_no_difference(policy, late, percent):
    lateness = policy(f"[late]\n{late}").lateness(LESSON, None, None, True)
    assert (lateness.days, lateness.percent) == (None, percent)


@pytest.mark.parametrize(
    "due, time, days",
    [
        ("2027-11-06 23:59", "2027-11-07 23:30", 1),  # a day of 25 hours
        ("2027-11-06 23:59", "2027-11-08 04:30Z", 1),
        ("2027-03-13 23:59", "2027-03-15 00:30", 2),  # a day of 23 hours
        ("2027-11-07 01:30 -04:00", "2027-11-07 01:10-05:00", 1),
    ],
)
def test_days_follow_the_clock_when_it_changes(policy, due, time, days):
    rules = policy(f'timezone = "America/New_York"\n[deadlines]\n4 = "{due}"')
    assert rules.lateness(LESSON, None, datetime.fromisoformat(time), None).days == days


@given(st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)))
def test_moodles_and_nbgraders_times_are_read_back(moment):
    minute = moment.replace(second=0, microsecond=0)
    assert read_date(f"{moment:%A, %d %B %Y, %I:%M %p}", "") == minute
    assert read_date(f"{moment:%Y-%m-%d %H:%M:%S.%f} UTC", "") == moment.replace(tzinfo=UTC)

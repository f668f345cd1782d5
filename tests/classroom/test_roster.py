from datetime import datetime

import pytest

from autograder.classroom.lms.roster import read_roster
from autograder.classroom.people import Directory, Person
from autograder.classroom.simulation.demo import canvas_gradebook, moodle_worksheet
from autograder.classroom.simulation.students import Simulated
from autograder.errors import UserError

PEOPLE = [Person("007", "Zoë Müller", "zoe@example.org"), Person("8", "小明 王", "w@example.org")]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "class.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_roster(path)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,name,email\n007,Zoë Müller,zoe@example.org\n8,小明 王,w@example.org",
        "\ufeffClass list, spring\r\n\r\nE-Mail;STUDENT ID;First name;Surname\r\n;;;\r\n"
        "zoe@example.org;007;Zoë;Müller\r\nw@example.org; 8 ;小明;王\r\n;Total;2;\r\n",
        'Name\tID\tEmail\n"Zoë Müller"\t007\tzoe@example.org\nName\tID\tEmail\n'
        "小明  王\t8\tw@example.org\n小明 王\t8\tw@example.org\n",
    ],
)
def test_a_roster_as_people_save_it(read, text):
    assert read(text).people == PEOPLE


def test_canvas_gradebook(read):
    sheet = canvas_gradebook(PEOPLE[1:]) + b',,,,,Manual Posting\r\n"Student, Test",99,,x,S\r\n'
    roster = read(sheet)
    assert roster.lms == "canvas"
    assert roster.people == [Person("8", "王, 小明", "", "w@example.org")]
    assert "100.00" in roster.maxima.values()
    assert read("Student,ID,Section,Essay (7)\nPoints Possible,,,5\nAda,1,A,").maxima == {
        "Essay (7)": "5"
    }


def test_moodle_worksheet(read):
    late = Simulated("8", "", {}, {}, {}, late=True)
    roster = read(moodle_worksheet(PEOPLE, [late], datetime(2027, 3, 1, 12)))
    assert (roster.lms, roster.people) == ("moodle", PEOPLE)
    assert (roster.handed_in, roster.maxima) == ({"8": "2027-03-02 18:00:00"}, {"Grade": "100.00"})


@pytest.mark.parametrize(
    "content, cause",
    [
        ("id,name\n1,Ada\n1,Bo", "line 3: the id 1 is someone else's on line 2"),
        ("id,name\n1,Doe, Jane", "line 2 has more cells than headings"),
        ("id,name\n1.2E+11,Ada", "a spreadsheet has rounded the id"),
        ("id,name,login\n,Ada,ada", "Ada has no id"),
        ("id,name\n", "no students"),
        ("Kennung,Vollständiger Name\n1,Ada", "no row of headings"),
        ("id,name\n1,Zoë".encode("cp1252"), "CSV UTF-8"),
        (
            "Identifier,Full name,Last modified (submission),Last modified (grade)\n"
            "Participant 1,Ada,01/03/2027 10:00,-",
            "line 2.* could be 03 January or 01 March",
        ),
    ],
)
def test_an_unclear_roster_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


def test_people_are_found_however_they_are_spelt():
    people = Directory([*PEOPLE, Person("9", "Müller, Zoë")])
    for text in ("8", "W@example.org", "王小明", "王, 小明"):
        assert people.find(text) == [PEOPLE[1]]
    assert [person.id for person in people.find("müllerzoe\u0308")] == ["007", "9"]
    assert people.find("") == people.find("7") == []

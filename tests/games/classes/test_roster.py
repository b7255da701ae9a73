import pytest

from games.features.clubs.roster import names_in

PAIR = ["Anna Lind", "Boris Orlov"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Anna Lind\nBoris Orlov",
        "\ufeff  Anna\u00a0Lind \r\n\r\n\t\nBoris   Orlov\r\n",
        "1. Anna Lind\n2) Boris Orlov",
        "1 Anna Lind\n10.Boris Orlov",
        "№1 - Anna Lind\n#2: Boris Orlov",
        "- Anna Lind\n•\tBoris Orlov",
        "Anna\tLind\nBoris\tOrlov",
        "1\tAnna\tLind\t3B\t04.05.2019\n2\tBoris\tOrlov\t3B\t01.02.2019",
        "Anna Lind;anna@example.org\nBoris Orlov;",
        '"Anna Lind",12\n"Boris Orlov",11',
        "Anna Lind,\nBoris Orlov,",
        "Name\nAnna Lind\nBoris Orlov",
        "No.\tFirst name\tLast name\tGroup\n1\tAnna\tLind\tOtters\n2\tBoris\tOrlov\tOwls",
        "№;Ф.И.О.;Мама\n1;Anna Lind;Olga\n2;Boris Orlov;Irina",
        "Anna Lind <anna@school.example>\nBoris Orlov boris@school.example",
        "3А Anna Lind\n1. Boris Orlov 04.05.2019",
        "Anna Lind\tF\nBoris Orlov\tM",
        "Class 3B\nAnna Lind, Boris Orlov",
        "Otters\nNo.\tPupil's name\tParent's name\n1\tAnna Lind\tOlga\n2\tBoris Orlov\tIrina",
        "Список 3 класса\n№ ФИО обучающегося\n1 Anna Lind\n2 Boris Orlov",
        "Имя ученика\tФамилия\nAnna\tLind\nBoris\tOrlov",
    ],
)
def test_a_list_as_people_paste_it(pasted):
    assert names_in(pasted.split("\n")) == names_in([pasted]) == PAIR


@pytest.mark.parametrize("row", ["Anna\tBoris\tVera", "Anna, Boris, Vera", "Anna;Boris;;Vera;"])
def test_a_lone_row_is_a_name_a_cell(row):
    assert names_in([row]) == ["Anna", "Boris", "Vera"]


def test_a_list_with_commas_may_run_over_several_lines():
    assert names_in(["Anna, Boris, Vera,", "Gleb, Dina"]) == [
        "Anna",
        "Boris",
        "Vera",
        "Gleb",
        "Dina",
    ]


def test_a_lone_row_with_a_number_is_one_child():
    assert names_in(["26\tИванова\tАнна\tПетровна"]) == ["Иванова Анна"]


def test_what_is_a_name_already_is_left_alone():
    plain = ["Anna 2", "Jean-Luc", "O'Brien", "李明", "Pupil 7", "Anna 2", "J. R. Smith"]
    plain += ["2Pac", "Anna van der Westhuizen-Pretorius"]

    assert names_in(plain) == plain


def test_a_surname_that_comes_first_stays_first():
    assert names_in(["Lind, Anna", '"Orlov, Boris",3B']) == ["Lind Anna", "Orlov Boris"]


def test_a_long_name_loses_its_patronymic():
    assert names_in(["Иванова Александра Владимировна"]) == ["Иванова Александра"]

"""Lists as ticket shops and form tools export them. The rows here are made up."""

import pytest

from interchange.player_lists import Choices, Role, find_duplicates, parse_choices, read_player_list
from rulebook.messages import RuleError
from tests.cases import CASES, needs_cases

BOTH = ["Ida Roe", "Max Orr"]


def read(*lines, **choices):
    return read_player_list("\n".join(lines).encode(), Choices(**choices))


def names(found):
    return [entry.name for entry in found.entries]


def asked(found):
    return [question.choice for question in found.questions]


def notes(found):
    return " ".join(map(str, found.notes))


@needs_cases
@pytest.mark.parametrize(
    ("file", "expected", "questions"),
    [
        ("buyer-and-attendee.csv", ["Ann Lee", "Bo Ek", "Cy Diaz"], []),
        ("refunded.csv", ["Ann Lee", "Cy Diaz"], []),
        ("resubmitted.csv", ["Ann Lee", "Bo Ek"], ["repeats"]),
        ("form-question.csv", ["Ann Lee", "Bo Ek", "Cy Diaz"], []),
        ("gamertag.csv", ["Ann Lee", "Moth", "Cy Diaz"], []),
        ("japanese-heading.csv", ["山田 太郎", "鈴木 花子"], []),
    ],
)
def test_other_programs_lists(file, expected, questions):
    found = read_player_list((CASES / "lists" / file).read_bytes())
    assert (names(found), asked(found), found.problems) == (expected, questions, [])


@needs_cases
def test_six_names_that_differ_by_marks_are_six_people():
    entries = read_player_list((CASES / "lists" / "six-different-names.txt").read_bytes()).settled()
    assert (len(entries), find_duplicates(entries)) == (6, {})


@pytest.mark.parametrize(
    "heading",
    [
        *["お名前", "参加者名", "プレイヤー名", "选手姓名", "이름", "참가자 이름", "ФИО", "Имя игрока", "ชื่อ"],
        *["Họ và tên", "Név", "Imię i nazwisko", "Spielername", "Nom du joueur", "Nome completo", "الاسم"],
        *["Naam", "Ονοματεπώνυμο", "Nombre y apellidos", "What's your name?", "Gamer Tag", "Ad Soyad"],
    ],
)
def test_a_lone_heading_is_no_player_in_any_language(heading):
    found = read(heading, *BOTH)
    assert (names(found), asked(found)) == (BOTH, [])


def test_one_unknown_word_above_full_names_is_pointed_out():
    assert "“Izena” is taken as a player. If it is a heading, start in row 2" in notes(read("Izena", *BOTH))
    assert read("Izena", *BOTH, first_row=1).is_plain


@pytest.mark.parametrize(
    "header",
    [
        "Buyer first name,Buyer last name,First name,Last name",
        "First Name (Billing),Last Name (Billing),Name (First),Name (Last)",
        "Order First Name,Order Last Name,Ticket First Name,Ticket Last Name",
        "Name,Surname,Attendee name: Given name,Attendee name: Family name",
        "Vorname,Nachname,Teilnehmer Vorname,Teilnehmer Nachname",
        "Prénom acheteur,Nom acheteur,Prénom participant,Nom participant",
        "Nombre del comprador,Apellidos del comprador,Nombre del asistente,Apellidos del asistente",
        "Emergency contact first name,Emergency contact last name,FirstName,LastName",
    ],
)
def test_the_players_are_those_who_come_and_not_those_who_paid(header):
    found = read(header, "Pam,Roe,Ida,Roe", "Pam,Roe,Max,Orr")
    assert (names(found), asked(found)) == (BOTH, [])


@pytest.mark.parametrize(
    "header",
    ["Name,Player name", "Name,Guest name", "Buyer name,Name of the person who will play", "Name,Name"],
)
def test_two_names_that_could_each_be_the_players_are_a_question(header):
    found = read(f"Email,{header}", "p@example.org,Pam Roe,Ida Roe", "p@example.org,Pam Roe,Max Orr")
    assert [question.letters for question in found.questions] == [("B", "C")]


@pytest.mark.parametrize("other", ["Ticket name,Paid", "Nork jokatuko du,Paid", "Izena,Abizena"])
def test_attendees_under_an_unknown_heading_are_noticed_by_the_buyer_among_them(other):
    rows = ["Ida,Roe", "Max,Orr"] if other == "Izena,Abizena" else ["Ida Roe,1", "Max Orr,1"]
    found = read(f"First name,Last name,{other}", *(f"Ida,Roe,{row}" for row in rows))
    assert "C" in found.questions[0].letters


def test_half_an_attendees_name_is_a_question():
    found = read("First name,Last name,Attendee first name", "Pam,Roe,Ida")
    assert (names(found), asked(found)) == (["Ida Roe"], ["columns"])


def test_a_whole_name_stands_in_for_its_missing_parts():
    found = read("name,first_name,last_name,ticket_name", "Ida Roe,Ida,Roe,Standard", "Max Orr,,,Standard")
    assert (names(found), asked(found)) == (BOTH, [])


def test_a_list_with_nobody_left_says_why():
    with pytest.raises(RuleError, match="left out because of its status: “Refunded”"):
        with_status("Status", "Refunded", "refunded").settled()


def test_a_ticket_with_no_attendee_asks_whether_the_buyer_plays():
    lines = [
        "Buyer last name,Buyer first name,Attendee name,Commander",
        "Roe,Pam,Ida Roe,Kinnan",
        "Orr,Max,Info Requested,",
    ]
    found = read(*lines)
    assert names(found) == BOTH
    with pytest.raises(RuleError, match=r"no name in C .*: 3.*A=spare_name,B=spare_name,C=name,D=commander"):
        found.settled()
    assert "no name: 3" in notes(read(*lines, columns={"C": Role.NAME}))


def test_a_web_shops_orders_give_the_buyers_and_say_so():
    found = read(
        "Name,Email,Financial Status,Fulfillment Status,Lineitem quantity,Lineitem name,"
        "Billing Name,Shipping Name",
        "#1001,i@example.org,paid,unfulfilled,2,Entry,Ida Roe,Ida Roe",
        "#1002,u@example.org,voided,fulfilled,1,Entry,Uma Poe,",
        "#1003,m@example.org,paid,fulfilled,1,Entry,Max Orr,",
    )
    assert (names(found), asked(found)) == (BOTH, [])
    assert "The names are the buyers': G" in notes(found)
    assert "several tickets, and each adds one player: 2." in notes(found)


def test_a_family_name_comes_first_where_the_headings_language_puts_it_first():
    assert names(read("姓,名,氏名（フリガナ）", "佐藤,健,サトウ ケン")) == ["佐藤 健"]


def test_a_nickname_stands_in_for_a_missing_name():
    found = read("Username,Nickname,Real name", "i@example.org,ida9,Ida Roe", "m@example.org,Maxi,")
    assert (names(found), asked(found)) == (["Ida Roe", "Maxi"], [])
    assert "take their name from B (Nickname): 3" in notes(found)


@pytest.mark.parametrize(
    ("question", "questions"),
    [
        ("Please enter your full name (as on your ID card)", []),
        ("Which name shall we put on the pairings?", []),
        ("¿Cómo te llamas?", []),
        ("Wie lautet dein Name?", []),
        ("Who are you?", ["columns"]),
    ],
)
def test_a_forms_questions_are_headings(question, questions):
    found = read(
        f"Timestamp,Username,Contact,Discord name,{question},Which commander are you playing?,Share it",
        "2026/11/02 7:01 PM,i@example.org,+44 20 7946 0000,ida_r,Ida Roe,Kinnan,moxfield.com/decks/1",
        "2026/11/02 7:02 PM,m@example.org,(555) 010-0199,maxo,Max Orr,Magda,moxfield.com/decks/2",
    )
    assert (names(found), asked(found)) == (BOTH, questions)
    assert (found.entries[1].commander, found.entries[1].decklist) == (
        "Magda",
        "moxfield.com/decks/2",
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["i@example.org", "m@example.org"],
        ["Name,Paid", "i@example.org,1", "m@example.org,2"],
        ["Username,Phone", "i@example.org,555 010 0199"],
        ["+34 600 00 00 00", "5550100199"],
    ],
)
def test_addresses_and_numbers_are_never_suggested_as_names(lines):
    found = read(*lines)
    assert names(found) == []
    with pytest.raises(RuleError, match="Names are public"):
        found.settled()


@pytest.mark.parametrize(
    "name",
    [
        "Ida Roe <i@example.org>",
        "Ida Roe (555) 010-0199",
        "Ida Roe - tel: +34 600 000 000",
        "i@example.org Ida Roe",
    ],
)
def test_an_address_or_a_number_beside_a_name_is_taken_out(name):
    found = read(name, "Max Orr")
    assert (names(found), asked(found)) == (BOTH, [])
    assert "taken out of the names in these rows: 1" in notes(found)
    assert names(read(name, "Max Orr", contacts="keep"))[0] == name


def test_a_row_with_only_an_address_is_a_question():
    found = read(*BOTH, "u@example.org")
    assert (names(found), asked(found)) == (BOTH, ["contacts"])
    assert read(*BOTH, "u@example.org", contacts="remove").settled() == found.entries


def with_status(heading, coming, other, **choices):
    return read(f"Name;{heading}", f"Ida Roe;{coming}", f"Uma Poe;{other}", f"Max Orr;{coming}", **choices)


@pytest.mark.parametrize(
    ("heading", "coming", "gone"),
    [
        ("Order status", "Completed", "CANCELLED"),
        ("approval_status", "approved", "declined"),
        ("Status", "", "Refunded by organizer"),
        ("Estado del pedido", "Pagado", "Reembolsado"),
        ("Bestellstatus", "bezahlt", "storniert"),
        ("Statut", "Validé", "Annulée"),
        ("参加ステータス", "参加", "参加キャンセル"),
        ("Статус", "Оплачен", "Отменён"),
        ("RSVP", "Going", "Not going"),
        ("Cancelled at", "", "2026-11-02 10:00"),
        ("Refunded?", "no", "yes"),
        ("Order cancelled", "0", "1"),
    ],
)
def test_those_who_are_not_coming_are_left_out_and_named(heading, coming, gone):
    found = with_status(heading, coming, gone)
    assert (names(found), asked(found)) == (BOTH, [])
    assert "”: Uma Poe." in notes(found)
    assert names(with_status(heading, coming, gone, columns={"A": Role.NAME})) == BOTH
    assert len(with_status(heading, coming, gone, leave_out=()).settled()) == 3
    assert len(with_status(heading, coming, gone, columns={"A": Role.NAME, "B": Role.IGNORED}).settled()) == 3


@pytest.mark.parametrize(
    ("heading", "coming", "other", "likeliest"),
    [
        ("Status", "paid", "partially_refunded", 3),
        ("Status", "paid", "Not paid", 3),
        ("Status", "Ordainduta", "Itzulita", 3),
        ("Status", "✅", "❌", 3),
        ("Status", "Confirmed", "Waitlisted", 2),
        ("Egoera", "ok", "Refunded", 2),
        ("Ticket type", "Main event", "Spectator pass", 2),
        ("Will you attend?", "Yes", "No, sorry", 2),
        ("Refunded amount", "$0.00", "$5.00", 2),
    ],
)
def test_a_doubtful_status_is_a_question_that_names_its_column(heading, coming, other, likeliest):
    found = with_status(heading, coming, other)
    assert (len(found.entries), asked(found)) == (likeliest, ["leave_out"])
    assert f"B ({heading})" in str(found.questions[0].message)
    answer = parse_choices([f"leave_out={found.statuses[0].text}"]).leave_out
    answered = with_status(heading, coming, other, leave_out=answer)
    assert asked(answered) == []
    assert len(answered.entries) == 3 - found.statuses[0].count


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("Paid", "yes", "no"),
        ("Check-in status", "Here", "No"),
        ("Status", "Checked in", "Not checked in"),
        ("Status", "Ordainduta", "Ordainduta"),
        ("I accept the refund policy", "Yes", "Yes"),
        ("Nickname", "Zap", "Void"),
    ],
)
def test_other_columns_keep_nobody_out(heading, one, other):
    assert len(with_status(heading, one, other).settled()) == 3


def test_a_refunded_row_neither_hides_a_second_ticket_nor_holds_up_the_list():
    found = read("Name,Status,Byes", "Ida Roe,Refunded,lots", "Ida Roe,Paid,1")
    assert [(entry.row, entry.awarded_byes) for entry in found.settled()] == [(3, 1)]
    assert "because of another row: Ida Roe" in notes(found)


def test_a_mistyped_status_is_pointed_out():
    assert "No row has the status “Refnded”" in notes(
        with_status("Status", "ok", "Refunded", leave_out=("Refnded",))
    )


def sent_twice(first="", second="", address="i@example.org", **choices):
    return read(
        "Timestamp,Email,Name,Commander,Decklist",
        f"{first},i@example.org,Ida Roe,Kinnan,old",
        ",m@example.org,Max Orr,Magda,",
        f"{second},{address},ida roe,Tivit,",
        **choices,
    )


@pytest.mark.parametrize(
    ("repeats", "decks"),
    [
        ("latest", [("Tivit", "old"), ("Magda", None)]),
        ("earliest", [("Kinnan", "old"), ("Magda", None)]),
        ("separate", [("Kinnan", "old"), ("Magda", None), ("Tivit", None)]),
    ],
)
def test_a_form_sent_again_asks_which_answers_count(repeats, decks):
    with pytest.raises(RuleError, match="Ida Roe is in rows 2, 4 with different answers"):
        sent_twice().settled()
    assert [(entry.commander, entry.decklist) for entry in sent_twice(repeats=repeats).settled()] == decks


@pytest.mark.parametrize(
    ("first", "second", "commander"),
    [
        ("2026-03-16T09:00:00Z", "2026-03-15T14:00:00Z", "Kinnan"),
        ("01/04/2026 09:00", "31/03/2026 09:00", "Kinnan"),
        ("4/1/26 1:00 PM", "4/1/26 12:30 PM", "Kinnan"),
        ("3/31/2026 9:00:00", "4/1/2026 8:00:00", "Tivit"),
        ("04/03/2026 09:00", "03/04/2026 09:00", "Tivit"),
    ],
)
def test_the_later_answer_goes_by_its_time_where_that_is_clear(first, second, commander):
    assert sent_twice(first, second).entries[0].commander == commander


def test_namesakes_with_different_addresses_are_not_made_one():
    found = sent_twice(address="other@example.org")
    assert len(found.settled()) == 3
    assert "perhaps different people: Ida Roe" in notes(found)


@pytest.mark.parametrize(
    ("first", "kept"), [("Discord handle", []), ("Arena name", []), ("Maria Arena", ["Maria Arena"])]
)
def test_an_accounts_heading_over_a_single_column_is_no_player(first, kept):
    assert names(read(first, *BOTH)) == [*kept, *BOTH]

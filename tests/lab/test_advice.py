"""Tables as software and teachers save them. Each is read rightly, or refused with commands that all read it rightly.

All are made up. Those of Gorilla, jsPsych, oTree, PsychoPy and Qualtrics follow the shapes of their exports.
"""

import csv
import io
import shlex
from random import Random

import pytest

from mindreader import TableOptions, UserError, read_people
from testkit.command import mindreader
from testkit.tools import CHECKOUT

SAMPLES = CHECKOUT / "tests" / "samples" / "tables"
ROUNDS = 20
NAMES = ("Ann", "Bo", "Cy", "Di")


def draw(seed, moves=2):
    return [Random(f"{seed} {name}").choices(range(moves), k=ROUNDS) for name in NAMES]


OWN, OTHER, THROWS = draw("own"), draw("other"), draw("own", 3)


@pytest.fixture
def follow(monkeypatch):
    """Runs `evaluate`, or else each command that it offers. Gives the refusal, and what each run read."""
    read = []

    def watched(*arguments):
        read.append(read_people(*arguments)[0])
        return read[-1:]

    def follow(path):
        result = mindreader("evaluate", path, "--rounds", 1)
        refusal = result.stderr if result.exit_code else ""
        for command in (line for line in refusal.splitlines() if line.startswith("  mindreader ")):
            assert mindreader(*shlex.split(command)[1:], "--rounds", 1).exit_code == 0, command
        return refusal, read

    monkeypatch.setattr("mindreader.cli.evaluate.read_people", watched)
    return follow


@pytest.mark.parametrize(
    ("name", "people", "presses", "refusal"),
    [
        ("gorilla-people-merged.csv", 2, 40, ""),
        ("jspsych-continue-buttons.csv", 1, 24, "--where task=choice"),
        ("otree-session-payoff.csv", 4, 80, ""),
        ("otree-wide-labels.csv", 3, 36, ""),
        ("several-games.csv", 3, 36, "--where game=rps"),
        ("rps-digits-pair.csv", 2, 60, "--play rps --columns"),
        ("initials.csv", 4, 140, ""),
        ("cyrillic-names.csv", 4, 160, ""),
        *((name, 3, 60, "") for name in ("first-press-lost.txt", "workbook.xlsx", "column-joined.csv")),
        *((f"{name}.csv", 3, 60, "") for name in ("extra-columns", "title-rows", "symbols", "labels")),
        ("label-as-press.csv", 1, 20, ""),
        ("people-merged.csv", 3, 36, ""),
        ("punctuation.txt", 3, 36, ""),
        ("long-table.csv", 2, 24, ""),
        ("missed.csv", 2, 18, ""),
    ],
)
def test_a_sample(follow, name, people, presses, refusal):
    said, (read,) = follow(SAMPLES / name)
    assert refusal in said and bool(said) == bool(refusal)
    assert f"read {people} {'people' if people > 1 else 'person'} and {presses} presses" in read.summary


def test_the_samples_outcomes_opponents_and_names():
    payoff, wide, names = read_people(
        SAMPLES / f"{name}.csv" for name in ("otree-session-payoff", "otree-wide-labels", "cyrillic-names")
    )
    assert 'wins from "player.is_winner"' in payoff.summary
    assert (wide.people[0].moves[:3], wide.people[0].opponent[:3]) == ((0, 0, 2), (2, 0, 1))
    assert names.people[0].name == "Анна Иванова"


@pytest.mark.parametrize(
    ("name", "words"),
    [("round-a-line.txt", "each person's presses on one line"), ("not-presses.csv", '4 "correct": 1, 0')],
)
def test_no_command_is_offered_where_none_would_be_right(follow, name, words):
    said, read = follow(SAMPLES / name)
    assert words in said and not read


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def long(header, *rows, people=4, first="", moves=OWN):
    """For each person `first`, and then these rows for each round."""
    lines = [header]
    for number, name in enumerate(NAMES[:people]):
        who = {"name": name, "id": 550310 + 7 * number, "seat": number % 2 + 1, "pair": number // 2}
        lines += [first.format(**who)] * bool(first)
        for trial, (own, other) in enumerate(zip(moves[number], OTHER[number], strict=True), 1):
            sides = {"bit": own, "one": own + 1, "side": "HTX"[own], "arrow": ("left", "right", "")[own]}
            round_ = {"other": other, "won": int(own != other), "pay": 100 * (own != other and trial == 3)}
            more = {"trial": trial, "rt": 300 + 13 * trial + number, "key": "fjk"[own], "half": "AB"[trial > 10]}
            lines += [row.format(**who, **sides, **round_, **more) for row in rows]
    return "\n".join(lines)


def wide(header, row, symbols="HT"):
    """`row` is given a name and the presses, as a list."""
    return as_csv(
        [*header, *(row(name, [symbols[move] for move in own]) for name, own in zip(NAMES, OWN, strict=True))]
    )


def numbered(pattern):
    return [pattern.format(number) for number in range(1, ROUNDS + 1)]


QUALTRICS = [
    ["StartDate", "Status", "Finished", "ResponseId", "Q1", *numbered("Q{}")[1:], "Q21", "Q22"],
    ["Start Date", "Response Type", "Finished", "Response ID", "Do you consent?", *["Heads or tails?"] * 20, "Gender"],
    ['{"ImportId":"startDate"}', '{"ImportId":"status"}'],
]
TABLES = {
    "gorilla": (
        long(
            "Participant Public ID,Participant Private ID,Trial Number,Screen Name,Zone Type,Reaction Time,Response",
            "BLIND,{id},{trial},Screen 1,response_button_text,{rt},{arrow}",
            "BLIND,{id},{trial},Screen 2,continue_button,{rt},Next",
            first="BLIND,{id},BEGIN TASK,,,,",
        ),
        "--where",
    ),
    "jspsych, told apart only by the stimulus": (
        long("rt,stimulus,response,run_id,subject", "{rt},Pick one,{bit},1,{name}", "{rt},Next round,0,1,{name}"),
        '--where "stimulus=Pick one"',
    ),
    "jspsych, with a practice": (
        long(
            "trial_type,response,PROLIFIC_PID,exp_stage",
            "html-keyboard-response,{key},{name},test",
            "html-keyboard-response,null,{name},fixation",
            first="html-keyboard-response,f,{name},practice\nhtml-keyboard-response,j,{name},practice",
        ),
        "--where exp_stage=test",
    ),
    "psychopy": (
        long(
            "trials.thisRepN,trials.thisN,start.keys,key_resp.keys,key_resp.corr,key_resp.rt,participant,session,date,",
            "0,{trial},,{arrow},{won},0.{rt},{name},001,2026-01-12_10h01.11,",
            first=",,space,,,,{name},001,2026-01-12_10h01.11,",
        ),
        "",
    ),
    "otree, with a round that pays": (
        long(
            "participant.code,player.id_in_group,player.payoff,player.choice,player.is_winner,subsession.round_number",
            "{name},{seat},{pay},{side},{won},{trial}",
        ),
        "--outcome player.is_winner",
    ),
    "qualtrics, as numbers, with a preview": (
        wide(QUALTRICS, lambda name, own: ["2026-01-12 10:00", "IP Address", 1, name, 1, *own, 2], "12")
        + as_csv([["2026-01-11 09:00", "Survey Preview", 1, "R_0", 1, *"12" * 10, 1]]),
        '--where "Response Type=IP Address"',
    ),
    "google forms": (
        wide(
            [["Timestamp", "What is your name?", "Without a coin, type 20 tosses, one at a time", "Was it hard?"]],
            lambda name, own: ["1/12/2026 10:00:11", name, " ".join(own), "Yes" if len(name) > 2 else "No"],
        ),
        "",
    ),
    "google forms, a grid": (
        wide([["Initials", *numbered("Choose [Flip {}]")]], lambda name, own: [name, *own], ("Heads", "Tails")),
        "",
    ),
    "a teacher's counts": (
        wide(
            [["Year 7"], [], ["Name", "Tosses", "Heads", "Tails"]],
            lambda name, own: [name, "".join(own), own.count("H"), own.count("T")],
        )
        + "Total,,40,40",
        "",
    ),
    "in German": (wide([["Klasse 7b"], ["Vorname", "Würfe"]], lambda name, own: [name, "".join(own)]), "--presses"),
    "a column for each numbered player": (
        as_csv([("round", "player1", "player2", "player3", "player4"), *zip(range(ROUNDS), *OWN, strict=True)]),
        "",
    ),
    "in German, with wins": (
        wide([["Vorname", "Würfe", "Siege"]], lambda name, own: [name, "".join(own), "WL" * 10]),
        "--presses",
    ),
    "in German, a row a press": (
        long("Teilnehmer;Durchgang;Wahl;Zeit", "{name};{trial};{bit};0,{rt}"),
        "--person Teilnehmer --presses Wahl",
    ),
    "an id under an unknown heading": (long("code,trial,choice", "{id},{trial},{side}"), "--person code"),
    "the same, with no trials": (long("choice,code,rt", "{side},{id},{rt}"), "--person code"),
    "blocks, and a label for each": (long("subject,block,file,choice", "{name},{half},{name}{half},{side}"), ""),
    "ids that take turns, beside rounds under an unknown heading": (
        as_csv(
            [("Kennung", "Runde", "choice"), *((900 + 7 * at, n + 1, OWN[at][n]) for n in range(20) for at in range(4))]
        ),
        "--person Kennung",
    ),
    "two seats in each group": (
        as_csv(
            [
                ("group", "seat", "round", "choice"),
                *((at // 2, at % 2 + 1, n, OWN[at][n]) for n in range(20) for at in range(4)),
            ]
        ),
        "--person group+seat",
    ),
    "psychopy, with a practice loop": (
        long(
            "practice.thisN,trials.thisN,key_resp.keys,participant",
            ",{trial},{key},{name}",
            first="\n".join(f"{n},,f,{{name}}" for n in range(4)),
        ),
        "--where practice.thisN=",
    ),
    "a block of practice": (
        long("subject,block,trial,choice", "{name},main,{trial},{side}", first="{name},practice,1,H"),
        "--where block=main",
    ),
    "blocks with feedback and without": (
        long("subject,block,choice", "{name},{half},{side}").replace(",A,", ",feedback,"),
        "",
    ),
    "a teacher whose initials are a game's": (
        wide([["Name", "Teacher", "Flips"]], lambda name, own: [name, "MP" if name < "C" else "JS", "".join(own)]),
        "",
    ),
    "lists of two games that go by their initials": (
        wide([["Name", "Paradigm", "Flips"]], lambda name, own: [name, "MP", "".join(own)]) + "Zoe,PD,HHTHTTHTHH\n",
        "--where Paradigm=MP",
    ),
    "lists of two games under an unknown heading": (
        wide([["Name", "Spiel", "Flips"]], lambda name, own: [name, "MP", "".join(own)]) + "Zoe,stag hunt,HHTHTTHTHH\n",
        "--where Spiel=MP",
    ),
    "feedback screens that repeat the press": (
        long("subject,screen,choice", "{name},choose,{side}", "{name},feedback,{side}"),
        "--where screen=choose",
    ),
    "an online study's runs": (long("run_id,response", "{id},{side}"), "--person run_id"),
    "a block of practice, abbreviated": (
        long("subject,block,choice", "{name},exp,{side}", first="{name},prac,H"),
        "--where block=exp",
    ),
    "a flag for forced choices": (
        long("subject,forced,choice", "{name},0,{side}", first="{name},1,H"),
        "--where forced=0",
    ),
    "a program's moves in rows of their own": (
        long("subject,trial,actor,choice", "{name},{trial},human,{bit}", "{name},{trial},computer,{other}"),
        "--where actor=human",
    ),
    "two games with numbers in their names": (
        long("subject,game,round,action", "{name},dilemma_v2,{trial},{other}", "{name},pennies_v2,{trial},{bit}"),
        "--where game=pennies_v2",
    ),
    "two games with the same moves": (
        long("subject,paradigm,round,action", "{name},stag hunt,{trial},{other}", "{name},MP,{trial},{bit}"),
        "--where paradigm=MP",
    ),
    "e-prime": (long("Subject,Trial,Stim.RESP,Stim.ACC", "{id},{trial},{one},{won}"), ""),
    "two columns of ids": (long("player,subject,choice", "{seat},{id},{side}"), "--person subject"),
    "a missed press as a third digit": (
        long("subject,choice", "{name},{one}", first="{name},0\n{name},0\n{name},0"),
        "--missed 0",
    ),
    "no header, and more than presses": (wide([], lambda name, own: [name, 14, "".join(own), 1]), "--presses 3"),
    "no header, and a row a press": (long("", "{name},{side}"), "--person 1 --presses 2"),
    "no header, and a column a person": (as_csv(zip(*OWN, strict=True)), "--columns"),
    "no header, and other words": (wide([], lambda name, own: [name, *own], ("blue", "red")), ""),
    "a column a person": (as_csv([NAMES, *zip(*OWN, strict=True)]), "--columns"),
    "questions before the presses": (
        wide([[*numbered("Q{}"), "Q21", "Q22"]], lambda name, own: [name, 14, *own]),
        "",
    ),
}


@pytest.mark.parametrize("kind", TABLES)
def test_a_table_gives_everyones_own_presses(follow, tmp_path, kind):
    content, advice = TABLES[kind]
    (path := tmp_path / "our class.csv").write_text(content, encoding="utf-8")
    said, read = follow(path)
    assert advice in said and bool(said) == bool(advice), said
    assert read and all([list(person.moves) for person in each.people] == OWN for each in read), said
    assert all("read 4 people" in each.summary for each in read)


@pytest.mark.parametrize(
    ("content", "advice", "games"),
    [
        (long("subject,hand,choice", "{name},{half},{side}"), "--condition hand", [10] * 8),
        (long("subject,trial_type,choice", "{name},{other},{side}"), "trial_type=*", [20] * 4),
        (long("name,choice", "{name},{one}", moves=THROWS), "--play rps", [20] * 4),
        (wide([["Name", "Instinct", "Pretend"]], lambda name, own: [name, *["".join(own)] * 2]), "Pretend", [20] * 8),
        (wide([["Code", "Flips"]], lambda name, own: [name[0] in "AB", "".join(own)]), "--person Code", [20] * 4),
    ],
)
def test_advice_that_keeps_games_apart(follow, tmp_path, content, advice, games):
    (path := tmp_path / "class.csv").write_text(content)
    said, (read,) = follow(path)
    assert advice in said and [len(person.moves) for person in read.people] == games


def columns(*headings):
    return as_csv([headings, *zip(range(1, ROUNDS + 1), *(["HT"[move] for move in own] for own in OWN), strict=True)])


@pytest.mark.parametrize("pattern", ["{name} {under}", "{under} {name}", "{name} ({under})", "{name}_{under}"])
def test_a_column_for_each_pupil_in_each_condition(follow, tmp_path, pattern):
    whose = [(name, under) for name in ("Ann", "Bo") for under in ("instinct", "coin")]
    (path := tmp_path / "class.csv").write_text(columns("toss", *(pattern.format(name=a, under=b) for a, b in whose)))
    _, (read,) = follow(path)
    assert [(each.name, each.condition) for each in read.people] == whose
    assert [list(each.moves) for each in read.people] == OWN


@pytest.mark.parametrize(
    "content",
    [
        ",Ann,,Bo,\n" + columns("toss", "instinct", "coin", "instinct", "coin"),
        columns("toss", "Ann first", "Ann again", "Bo before", "Bo after"),
        long("group,trial,choice", "{pair},{trial},{side}"),
    ],
)
def test_people_who_cannot_be_told_apart_are_refused_with_no_command(follow, tmp_path, content):
    (path := tmp_path / "class.csv").write_text(content)
    said, read = follow(path)
    assert "Its columns" in said and not read


def test_a_move_a_reply_and_who_won_are_not_three_people(follow, tmp_path):
    (path := tmp_path / "class.csv").write_text(long("toss,Wahl,Gegner,Sieg", "{trial},{bit},{other},{won}", people=1))
    said, (read,) = follow(path)
    assert "--presses Wahl" in said and [list(person.moves) for person in read.people] == OWN[:1]


def test_choosing_rows_by_another_column_does_not_let_practice_in(tmp_path):
    content = long("subject,block,choice", "{name},main,{side}", first="{name},practice,H")
    (path := tmp_path / "class.csv").write_text(content)
    with pytest.raises(UserError, match="--where block=main"):
        read_people([path], TableOptions(where=["subject=Ann"]))
    (read,) = read_people([path], TableOptions(where=["subject=Ann", "block=main"]))
    assert [list(person.moves) for person in read.people] == OWN[:1]


def test_pupils_who_copied_each_other_are_still_three_people(tmp_path):
    (path := tmp_path / "class.csv").write_text(long("toss,Ann,Bo,Cy", "{trial},{side},{side},{side}", people=1))
    assert [list(person.moves) for person in read_people([path])[0].people] == OWN[:1] * 3


@pytest.mark.parametrize(
    ("heading", "values"), [("Lab", ("north", "south")), ("Session", ("260105_1000", "260105_1400"))]
)
def test_people_who_are_numbered_again_in_each_sitting_are_not_merged(follow, tmp_path, heading, values):
    rows = [
        (value, trial + 1, seat + 1, OWN[2 * sitting + seat][trial])
        for sitting, value in enumerate(values)
        for trial in range(ROUNDS)
        for seat in range(2)
    ]
    (path := tmp_path / "class.csv").write_text(as_csv([(heading, "Period", "Subject", "Choice"), *rows]))
    assert f"--person {heading}+Subject if those are other people" in follow(path)[0]
    (read,) = read_people([path], TableOptions(person=f"{heading}+Subject"))
    assert [list(person.moves) for person in read.people] == OWN


def test_a_remark_in_a_forms_first_answer_is_a_slip_and_not_the_header(follow, tmp_path):
    answers = ["no idea", *("".join("HT"[move] for move in own) for own in OWN)]
    rows = [(f"1/12/2026 10:0{at}:11", answer) for at, answer in enumerate(answers)]
    (path := tmp_path / "class.csv").write_text(as_csv([("Timestamp", "Your flips"), *rows]))
    said, read = follow(path)
    assert "line 2: cannot read 'no idea'" in said and not read


def test_a_data_frames_heading_is_not_a_press(follow, tmp_path):
    (path := tmp_path / "class.csv").write_text(as_csv([("", 0), *enumerate(OWN[0])]))
    _, (read,) = follow(path)
    assert [list(person.moves) for person in read.people] == OWN[:1]


def test_subject_1_of_one_laboratory_may_not_be_subject_1_of_another(follow, tmp_path):
    (path := tmp_path / "class.csv").write_text(long("lab,subject,choice", "{pair},{seat},{side}"))
    said, read = follow(path)
    assert "--person lab+subject" in said and "--condition lab" in said and not read
    (read,) = read_people([path], TableOptions(person="lab+subject"))
    assert [list(person.moves) for person in read.people] == OWN


def test_players_1_and_2_of_many_pairs_are_many_people(follow, tmp_path):
    rows = [(pair, seat, move) for pair in "xyz" for seat in (1, 2) for move in OWN[seat]]
    (path := tmp_path / "pairs.csv").write_text(as_csv([("pair", "player", "choice"), *rows]))
    said, (read,) = follow(path)
    assert "--person pair+player" in said and "read 6 people" in read.summary


def test_each_of_two_columns_is_offered_under_its_own_premise(follow, tmp_path):
    (path := tmp_path / "class.csv").write_text(long("name,choice,guess", "{name},{bit},{other}"))
    said, read = follow(path)
    assert 'If the presses are in "guess":' in said
    assert [[list(person.moves) for person in each.people] for each in read] == [OWN, OTHER]
    assert "  mindreader report " in mindreader("report", path, "--no-page").stderr

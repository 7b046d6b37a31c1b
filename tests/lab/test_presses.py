"""Tables of presses as people save them. Each case stands for a kind of file."""

import zipfile

import pytest
from openpyxl import Workbook

from mindreader.errors import UserError
from mindreader.people import Person, TableOptions, read_people

TWO_PEOPLE = [Person((0, 1, 1, 0, 1)), Person((1, 1, 0, 0))]
ANN, BO = "HTTHTHHHTHTT", "TTHHTHTTTHHT"


def moves(letters):
    return tuple(map("HT".index, letters))


def long(header, row, people=(("Ann", ANN), ("Bo", BO))):
    """A row for each press. `row` may use who, trial, side (H or T) and bit."""
    rows = [
        row.format(who=who, trial=trial, side=side, bit="HT".index(side))
        for who, sides in people
        for trial, side in enumerate(sides, 1)
    ]
    return "\n".join(filter(None, [header, *rows]))


def numbered(pattern, count=12):
    return ",".join(pattern.format(number) for number in range(1, count + 1))


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "class.csv"
        if isinstance(content, dict):
            path, book = tmp_path / "class.xlsx", Workbook()
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        (presses,) = read_people([path], TableOptions(**options))
        return presses

    return read


@pytest.mark.parametrize(
    "content",
    [
        "01101\n1100\n",
        "0.0,1.0,1.0,0.0,1.0\n\uff11,\uff11,0,0\n",
        "0,0;1,0;1,0;0,0;1,0\n1,0;1,0;0,0;0,0\n",
        "LRRLR\nrrll",
        "h t t h t\r\nT T H H\r\n",
        "F,D,D,F,D\rd, d, f, f,\r",
        "HTT HT\n\n,,,\nTT, HH\n",
        "H-T-T-H-T\nT.T.H.H.\n",
        "heads;tails;tails;heads;tails\nRight;Right;Left;Left\n",
        "# Monday\npresses\n01101\n1100\n",
        "Coin flips\nH T T H T\nT T H H\n",
        "1,2,3,4,5\n0,1,1,0,1\n1,1,0,0,\n",
        ",0,1,2,3,4\n0,0,1,1,0,1\n1,1,1,0,0,\n",
        'name,presses\n"Lee, Ann","HTTHT"\nTodd,TTHH\n',
        "name,presses\nAnn,H,T,T,H,T\nBo,T,T,H,H\n",
        "name,presses\nAnn,HTTHT\nBo,T,T,H,H\n",
        "name,presses\nAnn,H;T;T;H;T\nBo,T;T;H;H\n",
        "name,presses\nAnn,HTTHT\nCy,\nDi,absent\nBo,r r l l\nTotal,9\n",
        "name,presses\nAnn,HTTHT\nname,presses\nBo,TTHH\n",
        "| name | presses |\n|---|---|\n| Ann | HTTHT |\n| Bo | TTHH |\n",
        "Ann Lee: H T T H T\nRoll: T T H H\n",
        "Ann: H, T, T, H, T\nBo: T, T, H, H\n",
        "Ann: H, T, T, H, T\nBo, T, T, H, H\n",
        "Ann,H,T,T,H,T\nMean,T,T,H,H\n",
        "Tom H,H,T,T,H,T\nBo,T,T,H,H\n",
        "1:01101\n2:1100\n",
        "1,0,1,1,0,1\n2,1,1,0,0\n",
        "Pupil 1,0,1,1,0,1\nPupil 2,1,1,0,0\n",
        "Ann HTTHT\nRolf RRLL\n",
        "name,presses\nAnn,HTTHT\nBo,r r l l\nCy,?",
        "pupil\tpresses\n1\t01101\n2\t1100\n",
        "pupil,flips\n10011,01101\n10101,1100\n",
        "20417,01101\n20533,1100\n",
        "name,year,flips\nAnn,2022,HTTHT\nBo,2020,TTHH\n",
        "1/12/2026 10:00:11,01101\n1/12/2026 10:01:11,1100\n",
        "name,q1,q2,q3,q4,q5,q6,used_coin\nAnn,0,1,NA,1,0,1,1\nBo,1,1,,0,0,n/a,0\n",
        "Q1,Q2,Q3,Q4,Q5,Q6,Q7\nAnn,14,H,T,T,H,T\nBo,15,T,T,H,H,\n",
        "name,Round 1,Round 2,Round 3,Round 4,Round 5\nAnn,H,T,T,H,T\nBo,T,T,H,H\n",
        "id,key1,rt1,key2,rt2,key3,rt3,key4,rt4,key5\n7,0,.5,1,.4,1,.6,0,.5,1\n8,1,.3,1,.2,0,.9,0,.4,\n",
        "name,q1,q10,q11,q2,q3\nAnn,0,0,1,1,1\nBo,1,0,,1,0\n",
        "0.000e+00 1.000e+00 1.000e+00 0.000e+00 1.000e+00\n1.000e+00 1.000e+00 0.000e+00 0.000e+00\n",
        "name,flips\nAnn,HT?THT\nBo,TT_HH\n",
        'Q1,Q2\nYour name,Type some flips\n"{""ImportId"":""1""}","{""ImportId"":""2""}"\nAnn,HTTHT\nBo,TTHH\n',
        "name,choices\nAnn,12212\nBo,2211\n",
        "Ann,1,2,2,1,2\nBo,2,2,1,1\n",
        "name,choices\nAnn,ABBAB\nBo,bbaa\n",
        "name,choices\nAnn,FTTFT\nBo,TTFF\n",
        "name,choices\nAnn,←→→←→\nBo,→→←←\n",
        "name,choices\nAnn,-1 1 1 -1 1\nBo,1 1 -1 -1\n",
        "name,choices\nAnn,blue red red blue red\nBo,red red blue blue\n",
        "name,t1,t2,t3,t4,t5\nAnn,no,yes,yes,no,yes\nBo,yes,yes,no,no,\n",
        "[0, 1, 1, 0, 1]\n[1, 1, 0, 0]\n",
        "[0. 1. 1. 0. 1.]\n[1. 1. 0. 0.]\n",
        "1;ABBAB\n2;BBAA\n",
        "choices\nblue red red blue red NA\nred red blue blue\n",
        "('H', 'T', 'T', 'H', 'T')\n('T', 'T', 'H', 'H')\n",
        "name,flips\nAnn,\"['H', 'T', 'T', 'H', 'T']\"\nBo,\"['T', 'T', 'H', 'H']\"\n",
        'name,flips\nAnn,\'01101\nBo,="1100"\n',
        "\ufeffsep=;\n0;1;1;0;1\n1;1;0;0\n",
        "Zoë,01101\nRené,1100\n".encode("cp1252"),
        "01101\n1100\n".encode("utf-16"),
        {"Notes": [["Type H and T"]], "7B": [["Coin lesson"], [], ["Name", "Flips"], ["Ann", "HTTHT"], ["Bo", "TTHH"]]},
        {"7B": [["Name", 1, 2, 3, 4, 5], ["Ann", 0, 1, 1, 0, 1.0], ["Bo", 1, 1, 0, 0]]},
        {"7B": [["Name", "Choices"], ["Ann", 12212], ["Bo", 2211]]},
    ],
)
def test_a_row_for_each_person(read, content):
    assert read(content).people == TWO_PEOPLE


@pytest.mark.parametrize(
    "content",
    [
        "heads\n0\n1\n1\n0\n1\n",
        "My coin lesson\n\nheads\n0\n1\n1\n0\n1\n",
        "Heads\nH\nT\nT\nH\nT\n",
        "toss,side\n1,H\n2,T\n3,T\n4,H\n5,T\n",
        "Ann: H, T, T, H, T",
    ],
)
def test_one_person(read, content):
    assert read(content).people == TWO_PEOPLE[:1]


@pytest.mark.parametrize(
    "content",
    [
        long("name,choice", "{who},{side}"),
        long("name,choice", "{who},Option {side}"),
        long("participant trial choice rt", "{who} {trial} {side} 0.{trial}"),
        long("subjID,age,sex,trial,key_resp.keys,key_resp.corr", "{who},11,f,{trial},{bit},{bit}"),
        long("participant,stamp,response", "{who},170000001{bit},{side}"),
        long("First name,Last name,Toss,Side", "Sam,{who},{trial},{side}"),
        long("pupil,x1,x2,x3,choice", "{who},1,{bit},0,{bit}"),
        long("participant,trial,choice", "{who},{trial},{side}", [("Ann", ANN)])
        + "\nAnn,13,\nAnn,14,NA\n"
        + long("", "{who},{trial},{side}", [("Bo", BO)]),
        "name,choice\nAnn," + "\n,".join(ANN) + "\nBo," + "\n,".join(BO),
        "name,trial,choice\n" + "\n".join(sorted(long("", "{who},{trial},{side}").split())),
        "name,choice\n" + "".join(f"Ann,{ann}\nBo,{bo}\n" for ann, bo in zip(ANN, BO, strict=True)),
        "who,block,trial,key\n"
        + long("", "{who},2,{trial},{side}", [("Ann", ANN[6:]), ("Bo", BO[6:])])
        + "\n"
        + long("", "{who},1,{trial},{side}", [("Ann", ANN[:6]), ("Bo", BO[:6])]),
    ],
)
def test_a_row_for_each_press(read, content):
    people = read(content).people
    assert [person.moves for person in people] == [moves(ANN), moves(BO)]
    assert [person.name.split()[-1] for person in people] == ["Ann", "Bo"]


def test_a_column_for_each_person(read):
    assert read("Ann,Bo\nL,R\nR,R\nR,L\nL,L\nR,\n", one_each=True).people == TWO_PEOPLE
    rows = list(zip(numbered("{}").split(","), ANN, BO, ANN, strict=True))
    for header in ("toss,Ann,Bo,Cy", ",Pupil 1,Pupil 2,Pupil 3"):
        people = read("\n".join([header, *map(",".join, rows)])).people
        assert [(each.name, each.moves) for each in people] == list(
            zip(header.split(",")[1:], map(moves, (ANN, BO, ANN)), strict=True)
        )


@pytest.mark.parametrize(
    "content",
    [
        f"Name,Instinct,Coin\nAnn,{ANN},{BO}\nBo,{BO},{ANN}\n",
        f"Name,Condition,Flips\nAnn,Instinct,{ANN}\nAnn,Coin,{BO}\nBo,Instinct,{BO}\nBo,Coin,{ANN}\n",
        f"Name,{numbered('Instinct {}')},{numbered('Coin {}')}\nAnn,{','.join(ANN + BO)}\nBo,{','.join(BO + ANN)}\n",
        f"Name,Instinct{',' * 12}Coin\nAnn,{','.join(ANN + BO)}\nBo,{','.join(BO + ANN)}\n",
        f",Instinct{',' * 12}Coin\nName,{numbered('{}')},{numbered('{}')}\n"
        f"Ann,{','.join(ANN + BO)}\nBo,{','.join(BO + ANN)}",
    ],
)
def test_conditions(read, content):
    presses = read(content)
    assert [(each.name, each.condition, each.moves, each.opponent) for each in presses.people] == [
        ("Ann", "Instinct", moves(ANN), ()),
        ("Ann", "Coin", moves(BO), ()),
        ("Bo", "Instinct", moves(BO), ()),
        ("Bo", "Coin", moves(ANN), ()),
    ]
    assert "2 people and 48 presses" in presses.summary


def game(header, row):
    """Ann, against an opponent who played Bo's moves."""
    rounds = (
        row.format(ann=ann, bo=bo, won=int(ann != bo), word="lose" if ann == bo else "win")
        for ann, bo in zip(ANN, BO, strict=True)
    )
    return "\n".join([header, *rounds])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"name,moves,opponent\nAnn,{ANN},{BO}\n", {}),
        (f"name,moves,results\nAnn,{ANN},{''.join('WL'[a == b] for a, b in zip(ANN, BO, strict=True))}\n", {}),
        (game("subject,choice,outcome", "7,{ann},{won}"), {}),
        (game("subject,choice,result", "7,{ann},{word}"), {}),
        (game("choice,payoff", "{ann},{word}").replace("lose", "(1)").replace("win", "1"), {}),
        (game("player,computer", "{ann},{bo}"), {}),
        (game("choice,bot_choice,payoff", "{ann},{ann},{won}"), {}),
        (game("me,them", "{ann},{bo}"), {"presses": ["me"], "opponent": "THEM"}),
        (game("", "{ann},{won}"), {"presses": ["1"], "outcome": "2"}),
    ],
)
def test_what_people_saw(read, content, options):
    assert read(content, **options).people == [Person(moves(ANN), moves(BO))]


def test_a_second_long_column_with_no_heading_is_the_opponent(read):
    presses = read(f"{'01' * 10} {'0011' * 5}\n")
    assert presses.people == [Person((0, 1) * 10, (0, 0, 1, 1) * 5)]
    assert "opponent" in presses.summary


def test_options_settle_what_the_reader_cannot(read):
    assert read(game("choice,outcome", "{ann},{won}"), outcome="none").people == [Person(moves(ANN))]
    assert read("name,keys\nAnn,01x101\nBo,11x00\n", missed=["x"]).people == TWO_PEOPLE
    assert read("a,b,c,d,e,f\n0,1,1,0,1,1\n1,1,0,0,,0\n", presses=["a..e"]).people == TWO_PEOPLE
    assert read("a1,a2,a3,a4,a5,b\n0,1,1,0,1,1\n1,1,0,0,,0\n", presses=["a*"]).people == TWO_PEOPLE
    assert read({"A": [["HHHT"]], "B": [["HTTHT"], ["TTHH"]]}, sheet="b").people == TWO_PEOPLE
    (person,) = read(long("trial,side", "{trial},{side}"), person="file").people
    assert (person.name, person.moves) == ("class", moves(ANN + BO))


def test_two_pupils_may_share_a_name(read):
    presses = read(f"name,flips\nSam,{ANN}\nBo,{BO}\nSam,{BO}\n")
    assert [person.name for person in presses.people] == ["Sam", "Bo", "Sam (2)"]
    assert "--person" in presses.notes[0]
    assert "2 people" in read(f"name,flips\nanonymous,{ANN}\nanonymous,{BO}\n").summary


def test_says_what_it_read_and_what_it_passed_over(read):
    presses = read("Coin lesson\nname,age,flips\nAnn,14,12?212\nBo,15,\n")
    assert presses.summary == (
        "class.csv: read 1 person and 5 presses of matching pennies. Line 2 is the header. Each row is a person: "
        'presses from "flips" (1 is left and 2 is right); names from "name". Not used: "age".'
    )
    assert presses.notes == [
        "Passed over as titles or totals: line 1.",
        "Passed over 1 missed press.",
        "Left out for having no presses: Bo.",
    ]


def test_every_slip_is_reported_at_once_with_its_person(tmp_path):
    (tmp_path / "a.csv").write_text(f"Name,Instinct,Coin\nAnn,{ANN}G,{BO}\nBo,{BO},Y{ANN}U\nCy,{ANN},{BO}")
    (tmp_path / "b.csv").write_text(long("name,choice", "{who},{side}") + "\nBo,X")
    with pytest.raises(UserError) as refusal:
        read_people([tmp_path])
    for said in (
        "line 2 (Ann under Instinct): cannot read 'G' at press 13",
        "line 3 (Bo under Coin): cannot read 'Y' at press 1 and 'U' at press 14",
        "b.csv line 26 (Bo): cannot read 'X' at press 13",
    ):
        assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("presses\n0101\n\n01x1\n", "line 4: cannot read 'X' at press 3"),
        ("HTHT\n" * 3 + "HTHX", "line 4: cannot read 'X'"),
        ("HTHT\nHTHL\n", "line 2: cannot read 'L'"),
        ("H T H T\nX T H T\n", "line 2: cannot read 'X'"),
        ("0,1,1,0\n#REF!,1,0,1\n", "line 2: cannot read '#REF!'"),
        ("presses\n1.01101E+19\n", "line 2: a spreadsheet took the presses for a number"),
        ({"A": [["Ann", "01101"], ["Bo", 1101]]}, "lost digits from column 2"),
        ({"A": [["Ann", 10110101101011010110]]}, r"line 1 \(Ann\): a spreadsheet took"),
        (f"{'0' * 20} {'1' * 20}\n" * 2 + f"{'0' * 20} {'1' * 19}", "line 3: column 2 has 19 rounds for 20 presses"),
        ('name,flips\n"Ann,HTTH\nBo,HHTH\n', "line 2 opens a quotation mark"),
        (long("trial,side", "{trial},{side}"), "may hold several people.*--person"),
        (long("subject,trial,side", "{who},{trial},{side}\n{who},{trial},H"), "in a person's next row.*--where"),
        ("name,choice\nAnn,H\nBo,T\nCy,T\n", "one press for each person"),
        ("name,age\nAnn,14\nBo,15\nCy,16\n", "no heading.*--presses"),
        ({"A": [["HHHT"]], "B": [["HTTH"]]}, "add --sheet A or B"),
        ("", "has no presses"),
        ("name,flips\nAnn,1101001101\nBo,10110100\nCy,101101001\n", 'lost digits from "flips"'),
        ("name,flips\nAnn,11010011010110100000\nBo,10110100110101100000\n", "lost digits"),
        ("Ann H, T, T, H, T\nBo T, T, H, H\n", "put a colon after each name"),
        ("[[0, 1, 1, 0, 1], [1, 1, 0, 0]]", "not one whole list"),
        (f"Ann,{ANN * 2},{BO * 2}\nBo,{BO * 2},{ANN * 2}", "two lists on each line: add a header"),
        (game("", "{ann},{bo}"), "only 2 of a person's presses"),
        ("name,presses\n", "has no presses"),
        ("Ann,WLLWLWWLLW\nBo,LLWWLWLWWL\n", "seems to have results in column 2, L and W"),
        (long("name,response", "{who},{side}").replace("H", "correct").replace("T", "wrong"), "seems to have results"),
        ("toss,Ann,Bo,Cy\n1,H,T,T\n2,T,T,H\n3,H,H,T\n4,T,H,H\n5,H,T,H\nHeads,3,2,3", "line 7 .Ann.: cannot read '3'"),
        (b"PK\x03\x04\x14\0\0", "not a text file"),
        (b"\xd0\xcf\x11\xe0\0\0", "not a text file"),
    ],
)
def test_refuses_and_says_why(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("撼链莱粪 Zoë", "utf-8"),
        ("Zoë René", "cp1252"),
        ("Søren Bo", "cp1252"),
        ("Женя Bo", "cp1251"),
        ("Аня Боря", "cp1251"),
        ("Łukasz Małgorzata", "cp1250"),
        ("田中 佐藤", "cp932"),
        ("陳怡君 林志豪 黃雅婷", "big5"),
        ("אברהם מיכל יוסף", "cp1255"),
        ("محمد فاطمة أحمد", "cp1256"),
        ("สมชาย สุดา มานี", "cp874"),
    ],
)
def test_names_come_out_right(read, names, encoding):
    content = "Name;Instinct\r\n" + "".join(f"{name};{ANN * 4}\r\n" for name in names.split())
    assert [person.name for person in read(content.encode(encoding)).people] == names.split()


def test_a_list_far_shorter_or_longer_than_the_rest_is_remarked_on(read):
    presses = read(f"name,flips\nAnn,{ANN}\nBo,{BO}H\nCy,{ANN[:5]}\nDi,{BO * 2}\nEd,{BO}")
    assert presses.notes == ["Far shorter or longer than the rest: Cy has 5 (usually 12) and Di has 24 (usually 12)."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sheet": "7B"}, "leave out --sheet"),
        ({"one_each": True, "person": "name"}, "leave out --person or --columns"),
        ({"where": ["name"]}, "COLUMN=VALUE"),
        ({"where": ["name=Cy"]}, 'no row with Cy in "name"'),
        ({"presses": ["tosses"]}, "no column 'tosses'"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(read, options, message):
    with pytest.raises(UserError, match=message):
        read(f"name,flips\nAnn,{ANN}\nBo,{BO}", **options)


def test_headings_numbered_past_111_are_not_presses(read):
    presses = read(f"sex,{numbered('X{}', 120)}\nf,{','.join('0110' * 30)}\nm,{','.join('011' * 40)}")
    assert [len(person.moves) for person in presses.people] == [120, 120]


def test_a_small_number_with_an_exponent_is_not_taken_for_lost_presses(read):
    assert len(read(f"Name,Age,Flips\nAnn,1.4E+01,{ANN}\nBo,1.5E+01,{BO}\n").people) == 2


def test_an_oversized_file_is_refused_unread(read, tmp_path):
    with (tmp_path / "sparse.csv").open("wb") as file:
        file.truncate(500 << 20)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        book.writestr("xl/worksheets/sheet1.xml", bytes(33 << 20))
    (tmp_path / "line.txt").write_text("01" * 600_000)
    for path in tmp_path.iterdir():
        with pytest.raises(UserError, match="too large"):
            read_people([path])


def test_a_folder_is_its_tables(tmp_path):
    with pytest.raises(UserError, match=r"no \.txt or \.csv"):
        read_people([tmp_path])
    for name in ("b.txt", "a.CSV", "README.md", "._a.CSV", "~$open.xlsx"):
        (tmp_path / name).write_text("0110")
    assert [presses.name for presses in read_people([tmp_path])] == ["a.CSV", "b.txt"]


@pytest.mark.slow
def test_a_very_long_record_is_read_whole(read):
    assert len(read("Ann," + "HT" * 70_000).people[0].moves) == 140_000

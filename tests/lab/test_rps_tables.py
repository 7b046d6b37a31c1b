"""Tables of rock, paper and scissors, as people save them. R is also "right", so the games must be told apart."""

import pytest

from mindreader.errors import UserError
from mindreader.people import Person, TableOptions, read_people

ANN, BO, BOT = "RPSSRPRRSPPSRSPRPSSRRP", "SSPRPRRSPSPRRRPSPSRPSS", "PPRSRSPRRSSPRPSSRRPPSR"
WORDS = {"R": "rock", "P": "paper", "S": "scissors"}


def moves(letters):
    return tuple(map("RPS".index, letters))


def long(header, row):
    """A row for each round, against BOT."""
    lines = [header]
    for who, own in (("Ann", ANN), ("Bo", BO)):
        for trial, (mine, other) in enumerate(zip(moves(own), moves(BOT), strict=True), 1):
            step = (mine - other) % 3
            names = {
                "move": "RPS"[mine],
                "bot": "RPS"[other],
                "word": WORDS["RPS"[mine]],
                "bot_word": WORDS["RPS"[other]],
            }
            numbers = {"n0": mine, "n1": mine + 1, "bot1": other + 1, "points": (0, 1, -1)[step], "won": int(step == 1)}
            others = {"outcome": ("tie", "win", "loss")[step], "de": ("Stein", "Papier", "Schere")[mine]}
            lines.append(row.format(who=who, trial=trial, **names, **numbers, **others))
    return "\n".join(lines)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "class.csv").write_text(content)
        (presses,) = read_people([tmp_path / "class.csv"], TableOptions(**options))
        return presses

    return read


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{ANN}\n{BO.lower()}\n", {}),
        (f"Ann: {', '.join(ANN)}\nBo: {', '.join(BO)}", {}),
        (f"Name;Age;Throws\nAnn;14;{ANN}\nBo;15;{BO}", {}),
        ("\n".join(" ".join(WORDS[each].title() for each in own) for own in (ANN, BO)), {}),
        (f"name,{','.join(f'q{n}' for n in range(1, 23))}\nAnn,{','.join(ANN)}\nBo,{','.join(BO)}", {}),
        (
            "round,Ann,Bo\n" + "\n".join(f"{n},{a},{b}" for n, (a, b) in enumerate(zip(ANN, BO, strict=True), 1)),
            {"one_each": True},
        ),
        (long("subject,trial,choice", "{who},{trial},{word}"), {}),
        (long("subject,choice,won", "{who},{move},{won}"), {}),  # which does not say what was drawn
        (long("subject,choice", "{who},{n0}"), {"play": "rps"}),
        (long("subject,choice", "{who},{n1}"), {"play": "rps"}),
        (long("subject,choice", "{who},{de}"), {"moves": ("Stein", "Papier", "Schere")}),
    ],
)
def test_moves_alone(read, content, options):
    presses = read(content, **options)
    assert (presses.play, presses.people) == ("rps", [Person(moves(ANN)), Person(moves(BO))])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{ANN} {BOT}\n{BO} {BOT}\n", {}),
        (f"name,moves,opponent\nAnn,{ANN},{BOT}\nBo,{BO},{BOT}", {}),
        (long("player_id,round_index,player_move,bot_move", "{who},{trial},{word},{bot_word}"), {}),
        (long("player_id,player_move,player_outcome", "{who},{word},{outcome}"), {}),
        (long("subject,choice,payoff", "{who},{move},{points}"), {}),
        (long("subject,choice,opponent,outcome", "{who},{n1},{bot1},{outcome}"), {"play": "rps"}),
        (long("who,a,b", "{who},{move},{bot}"), {"presses": ["a"], "opponent": "b"}),
    ],
)
def test_moves_with_what_was_shown(read, content, options):
    assert read(content, **options).people == [Person(moves(own), moves(BOT)) for own in (ANN, BO)]


def test_a_missed_round_is_dropped_on_both_sides(read):
    rounds = "\n".join(f"{own},{other}" for own, other in zip(["none", *ANN[1:]], BOT, strict=True))
    assert read(f"choice,opponent\n{rounds}").people == [Person(moves(ANN[1:]), moves(BOT[1:]))]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (long("subject,choice", "{who},{n1}"), {}, "add --play rps"),
        (long("subject,choice", "{who},{de}"), {}, "add --moves"),
        (long("subject,choice", "{who},{de}"), {"play": "rps"}, "add --moves"),
        (long("subject,choice,won", "{who},{move},{won}"), {"outcome": "won"}, "which rounds were drawn"),
        (long("subject,opponent,choice,outcome", "{who},{n1},{bot1},{outcome}"), {"play": "rps"}, "do not fit 1, 2, 3"),
        (f"Ann,{ANN}\nBo,{BO}X", {}, r"line 2 \(Bo\): cannot read 'X'"),
        (f"{ANN}\n{BO}", {"play": "pennies"}, "has rock-paper-scissors, not matching pennies"),
        ("RRLLRL\nLRLRRR", {"play": "rps"}, "has matching pennies, not rock-paper-scissors"),
        (f"{ANN}\n{BO}", {"moves": ("R", "r", "S")}, "a different symbol for each"),
    ],
)
def test_refuses_and_says_why(read, content, options, message):
    with pytest.raises(UserError, match=message):
        read(content, **options)


def test_r_alone_is_right(read):
    presses = read("RRRRRR\nRRRRRR")
    assert (presses.play, presses.people[0].moves) == ("pennies", (1,) * 6)

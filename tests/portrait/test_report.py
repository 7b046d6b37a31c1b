import json
from pathlib import Path

import pytest

from mindreader import portray
from mindreader.portrait.pennies.messages import habit
from testkit.made_games import chain, game_of
from testkit.reports import page_of, text_of

SAMPLES = Path(__file__).parents[1] / "samples"


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_prints_the_portrait_and_writes_a_page_that_it_may_replace(run):
    text = " ".join(run("report class.log").stdout.split())
    assert "in 3 games" in text
    assert "Switching: unlike a coin, p < 0.0001 You switched sides" in text
    assert "class-portrait.html" in text
    run("report class.log --last 1")
    assert "in 1 game of" in Path("class-portrait.html").read_text()
    assert set(files()) == {"class.log", "class-portrait.html"}


def test_a_file_standard_input_and_the_archive_agree(run):
    from_file = json.loads(run("report class.log --json --no-page").stdout)
    assert (from_file["games"], from_file["switches"]["rate"], from_file["page"]) == (3, 1, None)
    assert json.loads(run("report - --json --no-page", input=Path("class.log").read_bytes()).stdout) == from_file
    run("import class.log")
    assert json.loads(run("report --json").stdout) == from_file | {"page": "portrait.html"}


def test_totals_blind_tests_and_says_what_it_left_out(run):
    run("simulate --mode blind --games 3 --target 3 --log class.log")
    run("simulate --mode ritual --games 2 --target 3 --log class.log")
    text = " ".join(run("report class.log").stdout.split())
    for said in ("in 9 games", "Left out: 2 ritual games", "of 3 blind tests", "too few to tell"):
        assert said in text


@pytest.mark.parametrize("command", ["report", "export"])
@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("class.log -o class.log", "already exists"),
        ("class.log -o nowhere/out", "no folder nowhere"),
        ("class.log --machine seer -o out", "No game fits"),
        ("class.log --game first", "BOOT:NUMBER"),
        ("missing.log -o out", "missing.log"),
        ("", "archive is empty"),
    ],
)
def test_a_refusal_leaves_every_file_as_it_was(run, command, arguments, said):
    before = files()
    refused = run(f"{command} {arguments}", status=2)
    assert said in refused.stderr
    assert (refused.stdout, files()) == ("", before)


def test_json_keeps_the_fields_of_format_1(run):
    def fields(value):
        if isinstance(value, dict):
            return {(name, *path) for name in value for path in fields(value[name])}
        return fields(value[0]) if isinstance(value, list) and value else {()}

    sample = json.loads((SAMPLES / "report-1.json").read_text())
    assert fields(sample) <= fields(json.loads(run("report class.log --json").stdout))


@pytest.mark.slow
def test_the_page_in_a_browser(chromium, tmp_path):
    from playwright.sync_api import sync_playwright

    games = [game_of("LR" * 24), game_of(chain(49, 0.2))]
    games[1].machine = "<b>made-up</b>"
    path = tmp_path / "page.html"
    path.write_text(page_of(games, "<i>.log"), encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 390, "height": 800})
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(path.as_uri())
        assert (requests, complaints) == ([path.as_uri()], [])
        assert page.locator("figure").count() == page.locator("figure:has(svg):has(tbody tr)").count() == 9
        assert page.locator("b, i, script").count() == 0
        assert "<b>made-up</b>" in page.inner_text("#part-2 table")
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_it_opens_with_the_game_the_winner_and_the_giveaway(run):
    opening, _, tests = " ".join(run("report class.log").stdout.split()).partition("The tests")
    order = [
        opening.index(words)
        for words in ("Shannon's 1953", "the machine won 3", "switched sides too often", "In matching pennies")
    ]
    assert order == sorted(order) and "p <" not in opening
    assert tests.count("is its p") == 1


def test_a_blind_tests_report_leads_with_the_answers_and_keeps_the_coins_wins_apart(run):
    run("simulate --player alternate --mode blind --games 4 --target 10 --log blind.log")
    summary = json.loads(run("report blind.log --json").stdout)
    assert summary["machine_wins"] == summary["blind"]["reader_wins"]
    assert summary["by_machine"]["coin"] == summary["blind"]["coin_wins"]
    first = " ".join(run("report blind.log").stdout.split("\n\n")[1].split())
    assert f"correctly in {summary['blind']['correct']['hits']} of 4 blind tests" in first


def test_says_how_many_rounds_it_could_not_use(run):
    lines = Path("class.log").read_text().splitlines(keepends=True)
    lost = [line for line in lines if " game game=1 " in line or " open game=2 round=4 " in line]
    Path("class.log").write_text("".join(line for line in lines if line not in lost))
    first, second, third = (sum(f" open game={game} " in line for line in lines) for game in (1, 2, 3))
    summary = json.loads(run("report class.log --json").stdout)
    assert (summary["rounds"], summary["unstarted_rounds"], summary["loose_rounds"]) == (3 + third, first, second - 4)
    for text in (" ".join(run("report class.log").stdout.split()), Path("class-portrait.html").read_text()):
        assert f"{first} rounds of 1 game whose start" in text and f"{second - 4} rounds that came after a lost" in text


def opening_of(*games):
    return " ".join(text_of(games).partition("The tests")[0].split())


def test_a_hint_is_in_the_opening_though_no_test_has_a_finding():
    game = next(
        game
        for game in (game_of(chain(45, seed=seed)) for seed in range(99))
        if (portrait := portray([game])).tell and not portrait.findings
    )
    opening = opening_of(game)
    assert opening.index(f"A hint of a habit: {habit(portray([game]).tell)}.") < opening.index("not proof")


def test_a_coin_is_named_and_is_not_said_to_have_read_anyone():
    opening = opening_of(game_of("LR" * 20, "LR" * 20, machine="coin"))
    assert "You played a fair coin." in opening and "switched sides too often" in opening and "gave" not in opening


def test_it_says_how_one_game_ended(run):
    assert "The game was left unfinished: you 1, the machine 2." in opening_of(game_of("LLL", "LLR"))
    lines = Path("class.log").read_text().splitlines(keepends=True)
    Path("class.log").write_text("".join(line for line in lines if " open game=1 round=4 " not in line))
    score = next(line for line in lines if " end game=1 " in line).partition("score=")[2].partition("-")[0]
    text = " ".join(run("report class.log --game 1").stdout.split())
    assert f"The machine won the game: you {score}, the machine 25. The log has lost a line" in text
    assert "of 3 rounds" in text


def test_each_game_of_a_log_has_a_page_of_its_own(run):
    run("simulate --machine rps-votes --games 1 --log class.log")
    pages = [json.loads(run(f"report class.log --json {each}").stdout)["page"] for each in ("", "--play rps") * 2]
    assert pages == ["class-portrait.html", "class-rps-portrait.html"] * 2
    assert "matching pennies" in Path(pages[0]).read_text()

"""A class's report, as a teacher meets it."""

import json
import shutil
from pathlib import Path

import pytest

from testkit.made_games import chain
from testkit.tools import CHECKOUT

LONG_NAME = "Maximiliana-Alexandra Featherstonehaugh-Cholmondeley " * 3


def write_class(name="class.csv", pupils=30, first=LONG_NAME, dropped=0):
    rows = [[f"Pupil {seed}", chain(40, 0.7, seed), chain(40, 0.5, 100 + seed)] for seed in range(pupils)]
    rows[0][:2] = first, rows[0][1][dropped:]
    Path(name).write_text("\n".join(map(",".join, [["Name", "Instinct", "Coin"], *rows])))


def said(result):
    return " ".join(result.stdout.split())


def test_switches_are_counted_as_pupils_count_them(run):
    Path("class.csv").write_text(f"Name,Instinct,Coin\nAnn,{'HT' * 20},{'HHTT' * 10}\nBo,{'H' * 40},{'HHHT' * 10}")
    text = said(run("report class.csv"))
    assert "Ann *39/39 1 " in text and " 19/39 2 " in text and "Bo *0/39 40 " in text
    assert "Instinct: 1 of 2 switched more often than a coin would, and 1 less often. Coin: 0 of 2" in text


def test_one_pupils_missing_toss_changes_nobody_elses_figures(run):
    def people(dropped):
        write_class(pupils=4, dropped=dropped)
        return json.loads(run("report class.csv --json --no-page").stdout)["people"]

    before, after = people(0), people(1)
    assert (before[0] != after[0], before[1:] == after[1:]) == (True, True)


@pytest.mark.parametrize(
    ("machine", "figures"), [("shannon", "machine_wins reading"), ("rps-votes", "wins losses forecast")]
)
def test_an_export_is_reported_as_it_happened(run, machine, figures):
    run(f"simulate --machine {machine} --games 3 --seed 5 --log real.log")
    run("export real.log -o real.csv")
    logged, exported = (
        json.loads(run(f"report {each} --json").stdout) for each in ("real.log --person game", "real.csv")
    )
    assert [exported[name] for name in figures.split()] == [logged[name] for name in figures.split()]
    assert "replayed" not in run("report real.csv").stdout


def test_an_option_for_tables_is_refused_with_logs(run):
    assert "--condition is for a table" in run("report class.log --condition machine", status=2).stderr


def test_namesakes_in_two_classes_are_two_people(run):
    write_class("7a.csv", 2, "Ann")
    Path("7b.csv").write_text("Name,Instinct,Coin\nann,HTHT,HHTT\nCy,HTTH,TTTH")
    people = json.loads(run("report 7a.csv 7b.csv --json").stdout)["people"]
    assert [each["name"] for each in people[::2]] == ["Ann (7a.csv)", "Pupil 1", "ann (7b.csv)", "Cy"]


def test_many_conditions_take_a_row_each_and_not_a_page_too_wide(run):
    rows = [f"P{seed},g{seed % 5},{chain(20, seed=seed)}" for seed in range(10)]
    Path("study.csv").write_text("\n".join(["name,condition,presses", *rows]))
    assert "P7: g2" in run("report study.csv").stdout
    assert "P7: g2" in Path("study-portrait.html").read_text().partition('class="opening"')[0]


def test_logs_of_blind_tests_are_not_called_people(run):
    for seed, name in enumerate(("7a.log", "7b.log")):
        run(f"simulate --mode blind --games 3 --target 3 --seed {seed} --log {name}")
    text = said(run("report 7a.log 7b.log"))
    assert text.startswith("Blind Tests: 6 blind tests") and "2 people" not in text and "7b.log" in text


def test_export_takes_a_folders_logs_and_passes_over_an_earlier_export(run):
    Path("logs").mkdir()
    Path("logs/notes.csv").write_text("a,b\n")
    assert "no logs" in run("export logs", status=2).stderr
    shutil.copy("class.log", "logs")
    run("simulate --games 2 --seed 7 --log logs/bo.log")
    for _ in range(2):
        assert "with 5 games" in run("export logs --rows games -o logs/games.csv").stderr


@pytest.mark.slow
def test_the_page_on_a_projector_a_phone_and_paper(run, chromium):
    from playwright.sync_api import sync_playwright

    def box(selector):
        return page.locator(selector).first.evaluate("element => element.getBoundingClientRect().toJSON()")

    write_class()
    run("report class.csv --machine shannon")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1280, "height": 720})
        page.goto(Path("class-portrait.html").resolve().as_uri())
        assert (page.locator(".picture .plot .dot").count(), box(".picture")["bottom"] <= 720) == (60, True)

        page.set_viewport_size({"width": 320, "height": 640})
        page.locator("#summary-2 .table").evaluate("element => element.scrollLeft = 999")
        name, last = box("#summary-2 tbody th"), box("#summary-2 tbody td:last-child")
        assert 0 <= name["left"] < name["right"] <= last["left"] < last["right"] <= 320
        assert page.evaluate("document.documentElement.scrollWidth") == 320

        page.emulate_media(media="print")
        page.set_viewport_size({"width": 670, "height": 1000})  # A4, within its margins
        assert page.locator(".table").evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")

        page.goto((CHECKOUT / "docs/worksheet.html").as_uri())
        assert (page.locator(".tosses i").count(), b"/Count 1\n" in page.pdf(format="Letter")) == (80, True)

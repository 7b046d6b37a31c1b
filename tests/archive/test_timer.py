"""The timer in deploy/, as far as it can be tried without a Raspberry Pi."""

import re
import shlex
from configparser import ConfigParser

from testkit.command import mindreader
from testkit.logs import honest_log
from testkit.tools import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
COMMANDS = [shlex.split(line, comments=True) for line in (DEPLOY / "install").read_text().splitlines()]


def unit(name):
    parser = ConfigParser(interpolation=None)
    parser.read_string((DEPLOY / name).read_text())
    return parser


def minutes(span):
    return int(span.removesuffix("min"))


def test_the_service_writes_the_page_with_the_options_that_the_installer_gives_it(tmp_path, monkeypatch):
    installer, service = (DEPLOY / "install").read_text(), (DEPLOY / "mindreader-usage@.service").read_text()
    options, file = re.search(r"'USAGE_OPTIONS=\"(.*)\"' >(\S+)", installer).groups()
    assert f"EnvironmentFile=-{file}\n" in service
    monkeypatch.chdir(tmp_path)
    (tmp_path / re.search(r"mkdir -p (\S+)", service)[1]).mkdir()
    mindreader("import", "-", stdin=b"".join(honest_log(3)))
    command = re.search(r"ExecStart=\S+ (.*)", service)[1].replace("$USAGE_OPTIONS", options)
    assert mindreader(*shlex.split(command)).exit_code == 0
    page = (tmp_path / "mindreader-usage" / "usage.html").read_text()
    assert "3 games" in re.sub("<[^>]+>", "", page)


def test_the_timer_that_is_enabled_starts_the_service_after_power_on_and_every_half_hour():
    (enabled,) = [words[-1] for words in COMMANDS if words[:2] == ["systemctl", "enable"] and ".timer" in words[-1]]
    name = enabled.replace("$SUDO_USER", "")
    timer, service = unit(name), unit(name.replace(".timer", ".service"))["Service"]
    assert timer["Install"]["WantedBy"] == "timers.target"
    assert (minutes(timer["Timer"]["OnBootSec"]), minutes(timer["Timer"]["OnUnitActiveSec"])) == (3, 30)
    # A timer does not start a service that is still active.
    assert (service["Type"], "RemainAfterExit" in service) == ("oneshot", False)
    assert minutes(service["TimeoutStartSec"]) < 30


def test_the_installer_installs_every_file():
    installed = {word for words in COMMANDS if words[:1] == ["install"] for word in words}
    assert {path.name for path in DEPLOY.iterdir()} - installed == set()


def test_the_exhibits_last_place_for_unarchived_lines_outlives_it():
    assert "PrivateTmp" not in unit("mindreader-exhibit@.service")["Service"]

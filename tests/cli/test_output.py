import errno
import io

import pytest
from click.testing import CliRunner

from mindreader.cli import main


@pytest.mark.parametrize("command", ["report", "evaluate"])
def test_a_file_gets_any_name_whatever_the_code_page(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "Łódź.csv").write_text(f"name,presses\nŁukasz,{'LLRLR' * 8}\nAnn,{'RLRRL' * 8}\n", "utf-8")
    result = CliRunner(charset="cp1252").invoke(main, [command, "Łódź.csv"], catch_exceptions=False)
    assert result.exit_code == 0
    assert {"report": "Łukasz", "evaluate": "Łódź"}[command] in result.stdout_bytes.decode("utf-8")


@pytest.mark.parametrize("arguments", [["--help"], ["rematch", "--rounds", "10"], ["simulate", "--games", "1"]])
@pytest.mark.parametrize(("system", "is_pipe"), [("Windows", True), ("Linux", False)])
def test_only_on_windows_is_an_invalid_argument_a_closed_pipe(monkeypatch, arguments, system, is_pipe):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("sys.stdout", Closed())
    monkeypatch.setattr("sys.stderr", errors := io.StringIO())
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    assert (ended.value.code, "Invalid argument" in errors.getvalue()) == ((1, False) if is_pipe else (2, True))

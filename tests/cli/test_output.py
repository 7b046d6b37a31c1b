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

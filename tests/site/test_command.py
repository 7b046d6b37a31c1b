import io
import re
import sys
import tarfile
import zipfile
from gzip import decompress

import pytest

from mindreader.exhibit.site.pyodide import VERSION
from mindreader.exhibit.translations import load_words
from testkit.command import assert_refused, mindreader
from testkit.tools import CHECKOUT


def with_npm(folder, monkeypatch, script):
    """The PATH has only this npm, and no Node.js."""
    (folder / "npm").write_text(f"#!{sys.executable}\n{script}")
    (folder / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))


def test_with_neither_npm_nor_a_folder_it_says_how_to_get_either(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert_refused(mindreader("site", tmp_path / "out"), "no npm", "Node.js", "--pyodide", VERSION)
    with_npm(tmp_path, monkeypatch, "exit(1)")
    assert_refused(mindreader("site", tmp_path / "out"), "check the network", "--pyodide")
    assert not (tmp_path / "out").exists()


def test_a_folder_without_our_release_is_refused(tmp_path):
    assert_refused(mindreader("site", tmp_path / "out", "--pyodide", tmp_path), "has no pyodide.mjs")
    (tmp_path / "pyodide.mjs").write_text("another")
    assert_refused(mindreader("site", tmp_path / "out", "--pyodide", tmp_path), f"is not Pyodide {VERSION}'s")


def test_another_site_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("ours")
    assert_refused(mindreader("site", tmp_path), "another web site")
    assert (tmp_path / "index.html").read_text() == "ours"


@pytest.mark.slow
def test_it_builds_from_npm_and_without_node_says_that_it_will_be_slow(tmp_path, monkeypatch, pyodide):
    with tarfile.open(tmp_path / "package.tar", "w") as package:
        package.add(pyodide, "package")
    copy = f"shutil.copy({str(tmp_path / 'package.tar')!r}, sys.argv[-1].replace('@', '-') + '.tgz')"
    with_npm(tmp_path, monkeypatch, f"import shutil, sys; {copy}")
    result = mindreader("site", tmp_path / "out")
    assert (result.exit_code, "slower to start" in result.stderr) == (0, True)
    library = zipfile.ZipFile(io.BytesIO(decompress(next(tmp_path.rglob("library.bin")).read_bytes())))
    assert {"json/__init__.py", "mindreader/exhibit/site/visit.py"} <= set(library.namelist())


@pytest.mark.slow
def test_a_new_build_replaces_the_last_and_nothing_else(site):
    cname, index, build, offline = sorted(site.iterdir())
    assert [cname.name, index.name, offline.name] == ["CNAME", "index.html", "offline.js"]
    assert f"{build.name}/scripts/main.js" in index.read_text()
    notices = (build / "notices.txt").read_text()
    assert all(name in notices for name in (f"Pyodide {VERSION}", "Mozilla Public License", "Open Font License"))


def test_the_site_has_its_words_and_rewords_only_what_the_display_says():
    words = load_words()
    scripts = "".join(path.read_text() for path in (CHECKOUT / "host/mindreader/exhibit/site").rglob("*.js"))
    assert set(re.findall(r'"(site\.[a-z_]+)"', scripts)) <= words.keys()
    assert {key.split(".", 2)[2] for key in words if key.startswith(("site.as.", "site.replayed."))} <= words.keys()

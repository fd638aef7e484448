import gettext
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lexicon.locale.catalogues import CATALOGUES, faults, update, write
from lexicon.locale.sources import Id, in_python, in_template, messages_under
from tests.installation import ROOT

_ROWS = Id("<b>%(count)s</b> row", plural="<b>%(count)s</b> rows")


@pytest.fixture
def catalogue(tmp_path):
    (folder := tmp_path / "lexicon/locale/ja/LC_MESSAGES").mkdir(parents=True)
    write(folder / "django.po", {_ROWS: "<b>%(count)s</b>行"}, {_ROWS: ["a.py"]})
    return folder / "django.po"


def test_every_message_is_translated_into_both_languages():
    used = messages_under(ROOT)
    found = {path.parts[-3]: list(faults(path, used)) for path in CATALOGUES}
    assert found == {"ja": [], "zh_Hans": []}, "Run `make messages`, and translate what it lists."


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"<b>%(count)s</b>行"', '""', "not translated"),
        ("#, python-format", "#, fuzzy", "fuzzy"),
        ("count)s</b>行", "rows)s</b>行", "other placeholders"),
        ("行", "%行", "other placeholders"),
        ("</b>行", "行", "other markup"),
        ("行", '\\"行', "a straight quotation mark"),
        ("#: a.py", '#~ msgid "Old"\n#~ msgstr "旧"\n\n#: a.py', "no longer used"),
        ("#: a.py", 'msgid "Old"\nmsgstr "旧"\n\n#: a.py', "no longer used"),
        ("</b> rows", "</b> lines", "not in the catalogue"),
    ],
)
def test_each_fault_of_a_catalogue_is_found(catalogue, old, new, fault):
    assert list(faults(catalogue, [_ROWS])) == []
    catalogue.write_text(catalogue.read_text().replace(old, new))
    assert next(faults(catalogue, [_ROWS])).startswith(fault)


def test_an_update_keeps_translations_and_adds_what_is_new(catalogue):
    update(catalogue, used := {_ROWS: ["b.py"], Id("Open", "verb"): ["b.py"]})
    assert list(faults(catalogue, used)) == ["not translated: Open"]


def test_messages_are_found_in_python_and_in_templates():
    code = 'from lexicon.messages import *\nmessage("A" " b", n=counted("c", "cs", 2)); in_context("x", "D"); _(name)'
    assert set(in_python(code)) == {Id("A b"), Id("c", plural="cs"), Id("D", "x")}
    template = """{% translate "It's 5%" context "x" %} {{ a|default:_("None") }} Plain
        {% blocktranslate trimmed count n=1 %} {{ n }} "row"
        {% plural %}{{ n }} rows{% endblocktranslate %}"""
    assert set(in_template(template)) == {Id("It's 5%%", "x"), Id("None"), Id('%(n)s "row"', plural="%(n)s rows")}
    with pytest.raises(ValueError, match="f-string"):
        list(in_python('from lexicon.messages import message\nmessage(f"{name} is empty.")'))


def test_make_setup_compiles_a_catalogue_again_after_a_pull(catalogue, tmp_path):
    for name in ("Makefile", "requirements.txt", "pyproject.toml", "lexicon/__init__.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "lexicon/locale/compiling.py", tmp_path / "lexicon/locale")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/installed").touch()
    compiled = catalogue.with_suffix(".mo")

    def after_setup():
        command = ["make", "setup", f"BIN={Path(sys.executable).parent}"]
        subprocess.run(command, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, check=True)
        with compiled.open("rb") as file:
            return gettext.GNUTranslations(file).ngettext(_ROWS.code, _ROWS.plural, 2)

    assert after_setup().endswith("行")
    os.utime(compiled, (1, 1))
    catalogue.write_text(catalogue.read_text().replace("行", "件"))
    assert after_setup().endswith("件")

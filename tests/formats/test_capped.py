import pytest

from lexicon.formats.files.capped import PastLimit, ReaderFailed, run_capped
from lexicon.formats.files.limits import GIGABYTE


@pytest.fixture
def run(tmp_path):
    def run(body, *arguments, seconds=None):
        (reader := tmp_path / "reader.py").write_text(f"import os, sys\ndef main(*arguments):\n    {body}\n")
        return run_capped(reader, *arguments, data=b"data", memory=GIGABYTE, seconds=seconds)

    return run


def test_a_reader_gets_its_arguments_and_its_input(run):
    assert run("print(arguments, sys.stdin.read())", 3, "-a b") == b"(3, '-a b') data\n"


def test_a_readers_error_comes_back(run):
    with pytest.raises(ReaderFailed, match=r"^bad page$"):
        run("raise ValueError('bad page')")


@pytest.mark.parametrize("body", [f"bytes({2 * GIGABYTE})", "os.abort()", "while True: pass"])
def test_a_reader_is_stopped_at_its_caps(run, body):
    with pytest.raises(PastLimit):
        run(body, seconds=1)

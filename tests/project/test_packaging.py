import shutil
import subprocess
import sys
import tomllib
import zipfile

import requests
import yaml
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lexicon.operations.servers import free_port
from tests.installation import ROOT, wait_for


def test_every_dependency_is_pinned_within_its_range():
    lines = [line for line in (ROOT / "requirements-dev.txt").read_text().splitlines() if not line.startswith("#")]
    pins = {pin.name: str(pin.specifier).removeprefix("==") for pin in map(Requirement, lines)}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for wanted in map(Requirement, project["dependencies"] + project["optional-dependencies"]["dev"]):
        assert pins.get(canonicalize_name(wanted.name), "0") in wanted.specifier, f"{wanted}: run `make requirements`"
        assert canonicalize_name(wanted.name) in pins, f"{wanted}: run `make requirements`"


def test_the_wheel_carries_every_file_and_serves_the_site(termloom, tmp_path, monkeypatch):
    source = tmp_path / "source"  # As a fresh clone has it, with no compiled catalogue.
    for folder in ("clustering", "extraction", "lexicon", "samples", "templates"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    with monkeypatch.context() as without_gettext:
        without_gettext.setenv("PATH", "")
        (wheel,) = WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "site-packages"
    zipfile.ZipFile(wheel).extractall(installed)
    for folder in ("clustering", "extraction", "lexicon", "samples", "templates"):
        inside = installed / "lexicon/bundled" if folder in ("samples", "templates") else installed
        files = [path for path in (ROOT / folder).rglob("*.*") if path.is_file() and "__pycache__" not in path.parts]
        assert [path for path in files if not (inside / path.relative_to(ROOT)).exists()] == []

    termloom.env["PYTHONPATH"] = str(installed)
    termloom.program = [sys.executable, "-P", "-m", "lexicon"]
    code = "from django.conf import settings; print(json.dumps(str(settings.SAMPLES_DIR)))"
    assert termloom.python(code) == str(installed / "lexicon/bundled/samples")
    site = termloom.serve()
    assert "Sign in" in requests.get(site.url).text
    for language, text in ("ja", "ログイン状態を保持"), ("zh", "保持登录"):
        assert text in requests.get(site.url, headers={"Accept-Language": language}).text
    assert requests.get(f"{site.url}/static/termloom/site.js").status_code == 200


def test_the_commands_and_health_checks_of_compose_work_without_docker(team):
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    port = str(free_port())
    team.env["TERMLOOM_THREADS"] = "1"

    def is_healthy(name):
        _, program, *arguments = (word.replace("8000", port) for word in services[name]["healthcheck"]["test"])
        command = team.program if program == "termloom" else [sys.executable]
        return subprocess.run([*command, *arguments], env=team.env, capture_output=True).returncode == 0

    assert not is_healthy("worker")
    team.start(*(word.replace("0.0.0.0", "127.0.0.1") for word in services["site"]["command"]), "--port", port)
    team.start(*services["worker"]["command"])
    team.start(*services["beat"]["command"])
    wait_for(lambda: len(team.sql("SELECT role FROM jobs_heartbeat")) == 2)
    wait_for(lambda: is_healthy("site"))
    assert is_healthy("worker")
    assert is_healthy("beat")

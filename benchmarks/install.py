"""Installs a wheel, and the checkout's git URL, outside the checkout, then runs the main job and the site from each.

It needs the package index, and a few minutes. The git URL installs what is committed.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

import requests

from benchmarks.support.installation import ROOT, Installation

_PASSWORD = "a throwaway phrase"


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="termloom-install-") as folder:
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, ROOT], check=True)
        sources = {"wheel": str(next(Path(folder).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            print(f"{name}: {_try(Path(folder, name), source)}", flush=True)


def _try(folder: Path, source: str) -> str:
    programs = folder / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "--disable-pip-version-check", source], check=True)
    with Installation(folder / "home") as termloom:
        del termloom.env["PYTHONPATH"]
        termloom.program = [str(programs / "termloom")]
        termloom("demo", check=True, cwd=folder)
        termloom("mine", "--lexicon", "demo", "--corpus", "sample", "-o", "terms.tsv", check=True, cwd=folder)
        validated = (folder / "terms.tsv").read_text(encoding="utf-8").count("\tvalidated")
        assert validated, "No pair was validated."
        site = termloom.serve()
        pages, assets = _browse(re.findall(r"http\S+/welcome/\S+", site.log.read_text())[0])
    return f"{validated} pairs validated; {pages} pages and {assets} static files served"


def _browse(welcome: str) -> tuple[int, int]:
    """Make the first account, then open every page that the dashboard links to, and all that those load."""
    browser = requests.Session()

    def get(path: str) -> str:
        answer = browser.get(urljoin(welcome, path), timeout=120)
        answer.raise_for_status()
        return answer.text

    get(welcome)
    form = {"username": "first", "password1": _PASSWORD, "password2": _PASSWORD}
    browser.post(welcome, form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}, timeout=120)
    pages = set(re.findall(r'href="(/l/demo/[^"?#]*|/admin/)"', get("/l/demo/")))
    assert pages, "The first account could not sign in."
    assets = {asset for page in pages for asset in re.findall(r'"(/static/[^"]+)"', get(page))}
    for asset in assets:
        get(asset)
    return len(pages), len(assets)


if __name__ == "__main__":
    main()

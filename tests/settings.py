"""The product's settings in a home of their own, whatever installation the shell is set up for.

TEST_DATABASE=postgresql runs the database tests on PostgreSQL; conftest starts the server.
"""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TERMLOOM_")]:
    del os.environ[_name]
os.environ["TERMLOOM_HOME"] = tempfile.mkdtemp(prefix="termloom-test-")
atexit.register(shutil.rmtree, os.environ["TERMLOOM_HOME"], ignore_errors=True)
# The test processes fill the cores already, and these libraries' idle threads spin.
for _name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(_name, "1")
if os.environ.get("TEST_DATABASE") == "postgresql":
    os.environ["TERMLOOM_DATABASE_URL"] = "postgresql://127.0.0.1/filled-in-by-conftest"

from lexicon.locale.compiling import compile_catalogues  # noqa: E402
from lexicon.settings import *  # noqa: E402, F403

compile_catalogues()
os.environ.pop("TERMLOOM_DATABASE_URL", None)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Scanning every static file for each test client is slow.
WHITENOISE_AUTOREFRESH = True
REQUESTS_PER_MINUTE = 1_000_000
# A child would make a home of its own from these settings.
CHILDREN_AFTER_SECONDS = None

"""A program that reads each path on its input in a capped child. Forking saves starting Python for each."""

import json
import os
import resource
import sys

from lexicon.errors import UserError
from lexicon.formats.files import limits
from lexicon.formats.files.discovery import find_inputs
from lexicon.formats.files.inputs import Input
from lexicon.formats.glossaries import read_glossary
from lexicon.formats.inspection import inspect_files


def read(path, as_glossary):
    resource.setrlimit(resource.RLIMIT_AS, (limits.GIGABYTE, limits.GIGABYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    # Below the cap above, so that the workbook's own cap is what stops its reader.
    limits.WORKBOOK_MEMORY = 256 * limits.MEGABYTE
    if not as_glossary:
        return " ".join(map(str, inspect_files(find_inputs([path]), ("ja", "zh"))))
    try:
        return str(read_glossary(Input.from_path(path)).entries)
    except UserError as error:
        return str(error)


if __name__ == "__main__":
    for line in sys.stdin:
        if not os.fork():
            print(json.dumps(read(*json.loads(line))), flush=True)
            os._exit(0)
        if os.wait()[1]:
            print("null", flush=True)

import pytest
from lxml import etree

_SCHEMAS = {
    ("tbx", False): "tbx-v3/TBXcoreStructV03.rng",
    ("tbx", True): "tbx-v3/TBXcoreStructV03_TBX-Basic_integrated.rng",
    ("tbx2008", False): "tbx-2008/TBXcoreStructV02.dtd",
    ("tbx2008", True): "tbx-2008/TBXBasicRNGV02.rng",
}


@pytest.fixture(scope="session")
def assert_valid(shared):
    """Against the official core schema of the format, and with `basic` against that of TBX-Basic too."""
    schemas = {
        key: (etree.DTD if name.endswith(".dtd") else lambda path: etree.RelaxNG(file=path))(
            f"{shared}/data/schemas/{name}"
        )
        for key, name in _SCHEMAS.items()
    }

    def assert_valid(data, format, basic=False):
        for strict in {False, basic}:
            schemas[format, strict].assertValid(etree.fromstring(data))

    return assert_valid

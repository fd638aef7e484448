"""How much a file may hold. Each limit lies well above real files, and docs/guide/input-files.md states them."""

MEGABYTE = 1024**2
GIGABYTE = 1024**3

# A USPTO weekly file is about 1 GB, and so is a table of four million sentence pairs.
FILE_BYTES = 4 * GIGABYTE
# What has to be in memory at once: one publication, a document, the XML inside a DOCX file.
DOCUMENT_BYTES = 128 * MEGABYTE
# A DOCX or XLSX file with its pictures, once unpacked. Also a Trados memory that has to be held in memory.
OFFICE_BYTES = GIGABYTE
WORKBOOK_MEMORY = 2 * GIGABYTE
PDF_PAGES = 2_000
PDF_MEMORY = 2 * GIGABYTE
# A page takes about 0.03.
PDF_SECONDS = 300
# The rectangle around a sheet's cells, which is laid out in memory whether they are filled or not.
SHEET_CELLS = 30_000_000
# As many as Excel has.
TABLE_COLUMNS = 16_384

# Text packs about 5 to 1 and XML 20 to 1, while a bomb reaches 1,000 to 1. Small contents may pack any way they like.
EXPANSION_RATIO = 200
EXPANSION_ALLOWANCE = 32 * MEGABYTE
ARCHIVE_BYTES = 32 * GIGABYTE
ARCHIVE_MEMBERS = 200_000
ARCHIVE_DEPTH = 3

# libxml2 enforces these two itself as long as its "huge" option stays off.
XML_DEPTH = 256
XML_TEXT_BYTES = 10_000_000
# The elements of a tree held in memory, each of which costs over a hundred bytes.
XML_ELEMENTS = 2_000_000

SEGMENT_CHARACTERS = 100_000
LINE_CHARACTERS = 1_000_000


def describe(size: int) -> str:
    return f"{size // GIGABYTE} GB" if size >= GIGABYTE else f"{size // MEGABYTE} MB"

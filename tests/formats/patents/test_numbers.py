import datetime

import pytest

from lexicon.formats.patents.numbers import Filing, publication_key

SPELLINGS = [
    (
        "JP",
        2003,
        ["2003084859", "2003-84859", "P2003-084859", "P. 2003-84859", "JP20030084859", "特願２００３－８４８５９"],
    ),
    ("JP", 2003, ["2003084859U", "実願2003-84859"]),
    (
        "JP",
        1999,
        ["11-322368", "P11-322368", "特願平１１−３２２３６８", "H11-322368", "32236899", "322368/99", "1999322368"],
    ),
    ("JP", 1993, ["8000293", "80002/93", "5-80002", "05080002", "JP19930080002", "80002/1993"]),
    ("CN", 2007, ["200710149622.0", "200710149622", "2007 1 0149622", "CN2007101496220A", "CN20071149622"]),
    ("CN", 2007, ["200720149622.X"]),
    ("CN", 1985, ["85202237", "85202237.5", "CN19852002237"]),
    ("US", 2010, ["12/860,660", "12/860660", "12860660", "860660", "86066010", "201012860660", "US20100860660"]),
    ("US", 2020, ["62/962,762", "962762 P", "202062962762 P", "62962762"]),
    ("US", 2020, ["16/962,762"]),
    ("GB", 2018, ["1803203.7", "201803203", "1803203", "GB20180003203"]),
    ("KR", 2020, ["10-2020-0063019", "20200063019"]),
    ("KR", 2020, ["20-2020-0063019", "20200063019U"]),
    ("US", 2000, ["48368100", "09/483,681"]),
    ("EP", 2010, ["10194573.1", "10194573", "EP20100194573"]),
    ("KR", 2016, ["10-2016-0063019", "1020160063019", "20160063019", "2016-63019"]),
    ("DE", 2012, ["10 2012 222 961.2", "102012222961"]),
    ("WO", 2002, ["PCT/GB02/04635", "PCT/GB2002/004635", "GB2002004635", "GB0204635", "WO2002GB04635"]),
    ("WO", 2002, ["PCT/JP02/04635"]),
]


def keys(country, year, numbers):
    return {Filing(country, number, datetime.date(year, 6, 1)).key for number in numbers}


@pytest.mark.parametrize("filing", SPELLINGS, ids=lambda filing: filing[2][0])
def test_every_spelling_of_a_filing_has_one_key(filing):
    assert len(keys(*filing)) == 1


def test_different_filings_have_different_keys():
    assert len(set.union(*(keys(*filing) for filing in SPELLINGS))) == len(SPELLINGS)


def test_a_pct_priority_under_its_receiving_office_is_the_pct_filing():
    assert keys("JP", 2019, ["PCT/JP2019/049122"]) == keys("WO", 2019, ["JP2019049122"])


@pytest.mark.parametrize("number", ["", "0000000", "unknown"])
def test_a_placeholder_joins_nothing(number):
    assert Filing("JP", number).key == ""


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        ("US8930553", ["US08930553B2", "US 8,930,553 B2", "us8930553", "米国特許第8,930,553号明細書"]),
        ("US20210045410", ["US20210045410A1", "US2021045410A1", "US 2021/0045410 A1"]),
        ("EP138357", ["EP0138357B1", "EP 0 138 357 A2", "EP-0138357-B1"]),
        ("JP1996182829", ["特開平８−１８２８２９", "JPH08182829A", "JPH8-182829"]),
        ("JP2020000123", ["JP2020000123A", "特開2020-123", "特開２０２０－１２３号公報", "JP 2020-000123 A"]),
        ("JP6976480", ["JP6976480B2", "特許第6976480号"]),
        ("JPWO2018134950", ["JPWO2018134950A1", "再表2018/134950"]),
        (
            "WO2009058797",
            ["WO 2009/058797 A1", "WO09/58797", "国際公開第2009/058797号", "国際公開WO2009/058797号パンフレット"],
        ),
        ("JP3900001U", ["JP3900001U", "実用新案登録第3900001号", "登録実用新案第3900001号公報", "実登3900001"]),
    ],
)
def test_every_spelling_of_a_publication_has_one_key(key, numbers):
    assert set(map(publication_key, numbers)) == {key}


@pytest.mark.parametrize(
    "numbers",
    [("CN1234567A", "CN1234567C"), ("JP3236424B2", "JP3236424U"), ("特開平8-1234", "実開平8-1234")],
)
def test_publications_of_different_series_have_different_keys(numbers):
    assert len(set(map(publication_key, numbers))) == 2

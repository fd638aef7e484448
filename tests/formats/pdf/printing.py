"""PDF files for the tests, laid out as the offices lay theirs out. The publications are invented."""

import unicodedata

PICTURE = "picture"


def pdf(*pages):
    """A page is a list of (x, y, text) in 10-point type of a fixed pitch, or PICTURE."""
    letters = sorted({letter for page in pages if page != PICTURE for *_, text in page for letter in text})
    codes = {letter: number for number, letter in enumerate(letters, 1)}
    widths = " ".join("1000" if unicodedata.east_asian_width(letter) in "WF" else "500" for letter in letters)
    characters = "".join(
        f"1 beginbfchar <{number:04X}> <{letter.encode('utf-16-be').hex()}> endbfchar\n"
        for letter, number in codes.items()
    )
    descriptor = "/Type/FontDescriptor/FontName/Plain/Flags 4/FontBBox[0 -200 1000 800]/Ascent 800/Descent -200"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(f'{6 + 2 * n} 0 R' for n in range(len(pages)))}]>>",
        "<</Type/Font/Subtype/Type0/BaseFont/Plain/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts["
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont/Plain/W[1[{widths}]]/FontDescriptor<<{descriptor}>>>>]>>",
        _stream(f"begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange\n{characters}endcmap"),
        _stream("x", "/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8"),
    ]
    for page in pages:
        resources = "<</Font<</F 3 0 R>>/XObject<</I 5 0 R>>>>"
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources{resources}/Contents {len(objects) + 2} 0 R>>"
        )
        shown = (
            ["595 0 0 842 0 0 cm /I Do"]
            if page == PICTURE
            else [f"BT /F 10 Tf {x} {y} Td <{''.join(f'{codes[c]:04X}' for c in text)}> Tj ET" for x, y, text in page]
        )
        objects.append(_stream("\n".join(shown)))
    data, offsets = "%PDF-1.4\n", []
    for number, content in enumerate(objects, 1):
        offsets.append(len(data))
        data += f"{number} 0 obj\n{content}\nendobj\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{at:010} 00000 n \n" for at in offsets)
    return f"{data}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(data)}\n%%EOF".encode()


def _stream(content, about=""):
    return f"<<{about}/Length {len(content)}>>\nstream\n{content}\nendstream"


def column(text, x=60, y=740):
    """An empty line leaves a gap, and leading spaces indent."""
    return [
        (x + 5 * (len(line) - len(line.lstrip(" "))), y - 14 * number, line.strip(" "))
        for number, line in enumerate(text.split("\n"))
        if line.strip()
    ]


def filled(*paragraphs, width=40):
    """Japanese or Chinese, wrapped at the last character that fits."""
    return "\n".join(text[start : start + width] for text in paragraphs for start in range(0, len(text), width))


JA = [
    "本発明は、半導体基板の表面に形成されたゲート電極を洗浄液によって洗浄する半導体装置の製造方法に関する。",
    "半導体基板１０を３００℃で加熱し、絶縁膜２０を形成する。",
    "絶縁膜２０の厚さは５０ｎｍであり、ゲート電極３０の幅は１２０ｎｍである。",
]
ZH = [
    "本发明涉及利用清洗液对形成在半导体基板的表面的栅极电极进行清洗的半导体装置的制造方法，并不限定于此。",
    "将半导体基板10在300℃下加热，形成绝缘膜20。",
    "绝缘膜20的厚度为50nm，栅极电极30的宽度为120nm。",
]


def japanese_gazette(front=""):
    """With no `front`, as until 2021: the bibliographic data is a picture."""
    header = "JP 2016-900101 A 2016.1.7"

    def page(number, *paragraphs):
        margin = [(554, 754 - 14 * line, str(line)) for line in (10, 20, 30)]
        return [(290, 798, f"({number})"), (420, 798, header), *margin, *column(filled(*paragraphs))]

    numbered = [
        line for number, text in zip("１２３", JA, strict=True) for line in (f"【０００{number}】", f"　{text}")
    ]
    return pdf(
        [(420, 798, header), *column(front), *column("(57)【要約】\n【課題】基板を清浄に保つ。", y=330)],
        page(
            2,
            "【特許請求の範囲】",
            "【請求項１】",
            "　基板と、",
            "　電極とを備える装置。",
            "【請求項２】",
            f"　{JA[0]}",
        ),
        page(3, "【発明の詳細な説明】", "【技術分野】", *numbered, "【図１】装置の断面図である。"),
        page(4, "【手続補正書】", "【特許請求の範囲】", "【請求項１】", "　補正後の装置。"),
    )


def chinese_gazette(priority="2014-950101 2014.06.26 JP"):
    number = "CN 199000101 A"

    def page(heading, *paragraphs):
        furniture = [(60, 790, number), (260, 790, heading), (490, 790, "1/1 页"), (295, 58, "2")]
        return [*column(filled(*paragraphs)), *furniture]

    left = f"(21)申请号 201519900101 .0\n(22)申请日 2015 .06 .25\n(30)优先权数据\n  {priority}\n(71)申请人 虚构株式会社"
    return pdf(
        [
            (60, 780, "(19)中华人民共和国国家知识产权局"),
            *column(f"(10)申请公布号 {number}\n(43)申请公布日 2016.01.06", x=372),
            *column(left, y=680),
            *column("(74)专利代理机构 虚构事务所\n(51)Int .Cl .\n  H01L 21/02(2006 .01)", x=312, y=680),
            *column("(54)发明名称\n  半导体装置\n(57)摘要\n  保持基板的清洁。", y=400),
        ],
        page("权 利 要 求 书", "1 .一种装置，具备：", "基板；和", "电极。", f"2 .{ZH[0]}"),
        page("说 明 书", "半导体装置", "技术领域", *(f"[000{n}] {text}" for n, text in enumerate(ZH, 1))),
        page("说 明 书 附 图", "图1"),
    )

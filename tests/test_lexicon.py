"""Words: paradigms, spelling changes, spreadsheets and open classes."""

import pytest
from language import errors, features, grammar

import rheme

ENGLISH = """
    values Count: singular | plural
    category N:
        count: Count
        lemma: Text
        animate: Boolean
    start N
    letters consonant: "bcdfghjklmnpqrstvwxz"
    letters sibilant: "sxz"
    spelling english:
        consonant "y" + "s" -> consonant "ies"
        sibilant + "s" -> sibilant "es"
    paradigm noun(animate: Boolean = false): N
        spelling english
        N = [lemma: lemma, animate: animate]
        form singular = lemma: N.count = singular
        form plural = lemma + "s": N.count = plural
    paradigm person < noun(animate: true)
"""


def forms(parser, lemma):
    return {word.text: word.form for word in parser.inflect(lemma)}


def test_one_table_analyses_and_generates():
    parser = grammar(ENGLISH, "words noun:\n    city\n    box\n    fish, plural: fish | fishes\n    news, plural: none")
    assert forms(parser, "city") == {"city": "singular", "cities": "plural"}
    assert forms(parser, "news") == {"news": "singular"}
    assert [(word.lemma, word.form) for word in parser.analyse("fish")] == [("fish", "singular"), ("fish", "plural")]
    for lemma in ("city", "box", "fish"):
        for word in parser.inflect(lemma):
            assert f'N[count: {word.form}, lemma: "{lemma}", animate: false]' in features(parser, word.text)
    assert parser.parse("citys").error.details["words"][0]["suggestions"] == ["city"]


def test_a_paradigm_inherits_and_fixes_parameters():
    parser = grammar(ENGLISH, 'word person child, plural: "children"')
    assert features(parser, "Children") == ['N[count: plural, lemma: "child", animate: true]']


def test_stems_endings_and_circumfixes():
    parser = grammar("""
        category V
        start V
        letters dental: "dt"
        spelling german:
            dental + "t" -> dental "et"
        paradigm weak: V
            spelling german
            stem root = lemma - "en"
            form present = root + "t"
            form participle = "ge" + root + "t"
        words weak:
            arbeiten
            denken, participle: gedacht
        words weak matching /[a-z]+/ if unknown
    """)
    assert forms(parser, "arbeiten") == {"arbeitet": "present", "gearbeitet": "participle"}
    assert forms(parser, "denken") == {"denkt": "present", "gedacht": "participle"}
    assert ("googlen", "participle") in [(word.lemma, word.form) for word in parser.analyse("gegooglt")]


def test_open_classes_need_no_listing():
    parser = grammar(ENGLISH, "word noun dog\nwords noun matching /[a-z]+/ if unknown, weight: 0.1")
    assert parser.parse("dogs").count == 1
    assert 'N[count: plural, lemma: "blorky", animate: false]' in features(parser, "blorkies")
    assert parser.parse("blorkies").best(1)[0].probability == 0.1


def test_words_of_several_tokens_and_unspaced_text():
    parser = grammar(
        ENGLISH,
        'words noun:\n    "ice cream"\n    "o\'clock"\n    "東京"\n    "東"\n    "京都"\n    "都"',
        "rule compound: N -> a:N b:N",
    )
    assert str(parser.parse("ice  creams o\u2019clock").best(1)[0].tree) == "(N (N ice creams) (N o'clock))"
    assert sorted(reading.tree.leaves() for reading in parser.parse("東京都")) == [["東", "京都"], ["東京", "都"]]
    heard = rheme.Lattice([(0, 1, "ice", 0.5), (1, 2, "cream"), (0, 2, "o'clock", 0.25)])
    assert [(reading.tree.leaves(), reading.probability) for reading in parser.parse(heard)] == [
        (["ice cream"], 0.5),
        (["o'clock"], 0.25),
    ]


SHEETS = [
    "lemma,animate,plural\ncat,true,\nox,TRUE,oxen\ncafé,,\n",
    "\ufeffWord;Animate;Plural;Note\r\ncat;true;;purrs, too\r\n;;;\r\n ox ;TRUE;oxen;\r\ncafé;;;",
    "My nouns\t\t\n\nplural\tlemma\tanimate\n\tcat\ttrue\noxen\tox\ttrue\n\tcafé\n",
    'sep=,\n"lemma","animate","plural",\n"cat","true","",\n# a remark\n"ox","true","oxen",\n"cafe\u0301","","",\n',
]


@pytest.mark.parametrize("sheet", SHEETS)
def test_spreadsheets_as_they_are_saved(write, sheet):
    write("nouns.csv", sheet)
    parser = rheme.load(write("g.rheme", ENGLISH.replace("\n    ", "\n") + 'words noun from "nouns.csv"'))
    assert features(parser, "oxen") == ['N[count: plural, lemma: "ox", animate: true]']
    assert [parser.parse(word).count for word in ("cats", "cafés", "oxes")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("lemma,animte\ncat,true", r"nouns.csv:1:7(.|\n)*Did you mean `animate`"),
        ("lemma,animate\ncat,true\ndog,maybe", r"`maybe` is not a value of Boolean\n.*nouns.csv:3:5"),
        ("cat,true", "no row has a column called `lemma`"),
        ("lemma,animate\ncat,true,cats", "more cells than the header"),
        ('lemma\n"cat\ndog', "Check its quotes"),
        ("lemma\ncafé".encode("cp1252"), r'nouns.csv:2 is not UTF-8.*"CSV UTF-8"'),
    ],
)
def test_a_bad_spreadsheet_names_its_cause(write, sheet, words):
    write("nouns.csv", sheet)
    with pytest.raises(rheme.GrammarError, match=words):
        rheme.load(write("g.rheme", ENGLISH.replace("\n    ", "\n") + 'words noun from "nouns.csv"'))


def test_a_dictionary_from_a_spreadsheet(write):
    write("money.tsv", 'code\tcents\tnames\nEUR\t100\t["euro", "euros"]\n')
    text = """
type Currency:
    code: Text
    cents: Integer
    names: [Text]
dictionary money: Currency by code from "money.tsv"
function currency(code: Text) -> Currency: return first(money[code])
"""
    assert (
        str(rheme.load(write("g.rheme", text)).call("currency", "EUR"))
        == '[code: "EUR", cents: 100, names: ["euro", "euros"]]'
    )


def test_bad_entries():
    found = errors(ENGLISH, 'words noun:\n    cat, true, false\n    dog, plurl: dogs\n    "", true\n    ox, weight: 2')
    assert [error.message for error in found] == [
        "`noun` has no further parameter",
        "`noun` has no parameter or form `plurl`",
        "the form `singular` of this word is empty",
        "a weight is a number above 0 and at most 1",
    ]

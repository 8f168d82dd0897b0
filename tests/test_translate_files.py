"""Glossaries and gettext catalogues."""

import shutil
import subprocess

import polib
import pytest

import rheme

TERMS = "en,es,de\nticket,incidencia,Vorgang\nwebhook,gancho,Rückrufadresse\nAcme Cloud,Nube Acme,Acme Wolke\n"
CATALOGUE = r"""# The title
msgid ""
msgstr ""
"Content-Type: text/plain; charset=CHARSET\n"

#. A note
#: app.py:3
#, python-format
msgid "Hello, %(name)s!"
msgstr ""

#, c-format
msgid "%d file was deleted."
msgid_plural "%d files were deleted."
msgstr[0] ""
msgstr[1] ""

#, c-format
msgid "I have sent %s to %d people.\n"
msgstr ""

msgctxt "menu"
msgid "&Window"
msgstr ""

msgid "Done"
msgstr "Erledigt!"

#~ msgid "Old"
#~ msgstr ""
"""


def with_terms(write, content, text, source="en", target="es"):
    return rheme.translate(text, source, target, glossary=write("terms.csv", content))


@pytest.mark.parametrize(
    "content",
    [
        TERMS,
        "\ufeff" + TERMS.replace("\n", "\r\n"),
        TERMS.replace(",", ";") + ";;\n",
        TERMS.replace(",", "\t"),
        "\n# Our terms\n" + TERMS.replace(",", ", ").replace("en,", "EN ,"),
        "# Our terms\n" + TERMS.replace(",", ";"),
    ],
)
def test_a_glossary_as_people_save_it(write, content):
    assert with_terms(write, content, "The tickets are new.") == "Las incidencias son nuevas."


def test_a_glossary_serves_every_direction_and_only_its_translator(write):
    assert with_terms(write, TERMS, "the new webhooks", "en", "de") == "die neuen Rückrufadressen"
    assert with_terms(write, TERMS, "los ganchos nuevos", "es", "en") == "the new webhooks"
    assert with_terms(write, TERMS, "Ich mag Acme Wolke.", "de", "es") == "Me gusta Nube Acme."
    assert "incidencia" not in rheme.translate("the ticket", "en", "es")


@pytest.mark.parametrize(
    ("row", "text", "translation"),
    [
        ("user account,cuenta de usuario", "the new user accounts", "las cuentas de usuario nuevas"),
        ("zap (like: delete),zapear", "We zap the files.", "Zapeamos los archivos."),
        ("snazzy,molón (like: bonito)", "the snazzy cars", "los coches molones"),
        ('gizmo,"chisma (gender: masculine, plural: chismata)"', "the gizmos", "los chismata"),
    ],
)
def test_new_words_are_inflected(write, row, text, translation):
    assert with_terms(write, f"en,es\n{row}\n", text) == translation


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("dog,perro\n", r"terms.csv:1: the first row must name the languages"),
        ("en,es\ndog,perro,can\n", r"terms.csv:2: this row has too many cells"),
        ("en,es\ndog,can (colour: red)\n", r"terms.csv:2: `can` has no `colour`"),
        ("en,es\ndog,can (gender: furry)\n", r"terms.csv:2: .*furry"),
        ("en,es\nzap (like: qqq),zapear\n", r"terms.csv:2: the lexicon has no `qqq`"),
        ("en,es\nyear,año\n".encode("latin-1"), "not UTF-8"),
    ],
)
def test_a_faulty_glossary_is_refused_with_its_line(write, content, message):
    with pytest.raises(rheme.TranslationError, match=message):
        with_terms(write, content, "the dog")


def test_a_catalogue_keeps_all_but_its_gaps(write):
    text = rheme.Translator("en", "de").translate_catalogue(
        write("app.pot", "\ufeff" + CATALOGUE.replace("\n", "\r\n"))
    )
    hello, files, sent, window, done, old = catalogue = polib.pofile(text)
    assert (catalogue.header, catalogue.metadata["Language"]) == ("The title", "de")
    assert (hello.msgstr, hello.comment, hello.occurrences) == ("Hallo, %(name)s!", "A note", [("app.py", "3")])
    assert hello.flags == ["fuzzy", "python-format"]
    assert files.msgstr_plural[1] == "%d Dateien wurden gelöscht."
    assert sent.msgstr.index("%s") < sent.msgstr.index("%d") and sent.msgstr.endswith("\n")
    assert (window.msgctxt, window.msgstr) == ("menu", "&Fenster")
    assert (done.msgstr, done.flags, old.obsolete, old.msgstr) == ("Erledigt!", [], True, "")


def test_gettext_accepts_the_catalogue(write, command, tmp_path):
    if not shutil.which("msgfmt"):
        pytest.skip("gettext is not installed")
    path = write("app.po", CATALOGUE)
    assert command("translate", "--from", "en", "--to", "es", "--po", path, "-o", path)[0] == 0
    checked = subprocess.run(["msgfmt", "--check-format", "--use-fuzzy", "-o", tmp_path / "app.mo", path])
    assert checked.returncode == 0


def test_a_faulty_catalogue_is_left_as_it_was(write, command):
    path = write("app.po", CATALOGUE + "nonsense\n")
    status, _, message = command("translate", "--from", "en", "--to", "es", "--po", path, "-o", path)
    assert status == 2 and "app.po" in message and "line 31" in message
    assert path.read_text() == CATALOGUE + "nonsense\n"

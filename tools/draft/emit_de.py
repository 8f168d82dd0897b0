"""Writes the German words of the drafted senses."""

import re
import sys

import lexicon
from lexicon import quote

# The infinitive, third person, past and participle; after them, any other irregular forms.
STRONG = """
backen backt backte gebacken; befehlen befiehlt befahl befohlen; beginnen beginnt begann begonnen
beißen beißt biss gebissen; bergen birgt barg geborgen; biegen biegt bog gebogen; bieten bietet bot geboten
binden bindet band gebunden; bitten bittet bat gebeten; blasen bläst blies geblasen; bleiben bleibt blieb geblieben
braten brät briet gebraten second=brätst; brechen bricht brach gebrochen; brennen brennt brannte gebrannt
bringen bringt brachte gebracht; denken denkt dachte gedacht; dringen dringt drang gedrungen
empfehlen empfiehlt empfahl empfohlen; essen isst aß gegessen; fahren fährt fuhr gefahren; fallen fällt fiel gefallen
fangen fängt fing gefangen; finden findet fand gefunden; fliegen fliegt flog geflogen; fliehen flieht floh geflohen
fließen fließt floss geflossen; fressen frisst fraß gefressen; frieren friert fror gefroren; geben gibt gab gegeben
gebären gebiert gebar geboren; gehen geht ging gegangen; gelingen gelingt gelang gelungen
gelten gilt galt gegolten second=giltst; genießen genießt genoss genossen; geschehen geschieht geschah geschehen
gewinnen gewinnt gewann gewonnen; gießen gießt goss gegossen; gleichen gleicht glich geglichen
gleiten gleitet glitt geglitten; graben gräbt grub gegraben; greifen greift griff gegriffen
halten hält hielt gehalten second=hältst; hängen hängt hing gehangen; heben hebt hob gehoben
heißen heißt hieß geheißen; helfen hilft half geholfen; kennen kennt kannte gekannt; klingen klingt klang geklungen
kneifen kneift kniff gekniffen; kommen kommt kam gekommen; kriechen kriecht kroch gekrochen
laden lädt lud geladen; lassen lässt ließ gelassen; laufen läuft lief gelaufen; leiden leidet litt gelitten
leihen leiht lieh geliehen; lesen liest las gelesen; liegen liegt lag gelegen; lügen lügt log gelogen
meiden meidet mied gemieden; messen misst maß gemessen; nehmen nimmt nahm genommen; nennen nennt nannte genannt
pfeifen pfeift pfiff gepfiffen; raten rät riet geraten second=rätst; reiben reibt rieb gerieben
reißen reißt riss gerissen; reiten reitet ritt geritten; rennen rennt rannte gerannt; riechen riecht roch gerochen
rufen ruft rief gerufen; saufen säuft soff gesoffen; scheiden scheidet schied geschieden
scheinen scheint schien geschienen; schieben schiebt schob geschoben; schießen schießt schoss geschossen
schlafen schläft schlief geschlafen; schlagen schlägt schlug geschlagen; schleichen schleicht schlich geschlichen
schließen schließt schloss geschlossen; schmeißen schmeißt schmiss geschmissen
schmelzen schmilzt schmolz geschmolzen; schneiden schneidet schnitt geschnitten
schreiben schreibt schrieb geschrieben; schreien schreit schrie geschrien; schreiten schreitet schritt geschritten
schweigen schweigt schwieg geschwiegen; schwellen schwillt schwoll geschwollen
schwimmen schwimmt schwamm geschwommen; schwinden schwindet schwand geschwunden
schwingen schwingt schwang geschwungen; schwören schwört schwor geschworen; sehen sieht sah gesehen
singen singt sang gesungen; sinken sinkt sank gesunken; sitzen sitzt saß gesessen
sprechen spricht sprach gesprochen; springen springt sprang gesprungen; stechen sticht stach gestochen
stehen steht stand gestanden; stehlen stiehlt stahl gestohlen; steigen steigt stieg gestiegen
sterben stirbt starb gestorben; stinken stinkt stank gestunken; stoßen stößt stieß gestoßen
streichen streicht strich gestrichen; streiten streitet stritt gestritten; tragen trägt trug getragen
treffen trifft traf getroffen; treiben treibt trieb getrieben; treten tritt trat getreten second=trittst
trinken trinkt trank getrunken; betrügen betrügt betrog betrogen; tun tut tat getan
verderben verdirbt verdarb verdorben; vergessen vergisst vergaß vergessen; verlieren verliert verlor verloren
verzeihen verzeiht verzieh verziehen; wachsen wächst wuchs gewachsen; waschen wäscht wusch gewaschen
weichen weicht wich gewichen; weisen weist wies gewiesen; werben wirbt warb geworben; werfen wirft warf geworfen
wiegen wiegt wog gewogen; erwägen erwägt erwog erwogen; ziehen zieht zog gezogen; zwingen zwingt zwang gezwungen
erschaffen erschafft erschuf erschaffen; erlöschen erlischt erlosch erloschen; winden windet wand gewunden
empfangen empfängt empfing empfangen; empfinden empfindet empfand empfunden; misslingen misslingt misslang misslungen
fechten ficht focht gefochten; flechten flicht flocht geflochten; gedeihen gedeiht gedieh gediehen
schlingen schlingt schlang geschlungen; schleifen schleift schliff geschliffen; spinnen spinnt spann gesponnen
wringen wringt wrang gewrungen; sinnen sinnt sann gesonnen; wägen wägt wog gewogen; salzen salzt salzte gesalzen
spalten spaltet spaltete gespalten; melken melkt melkte gemolken
missverstehen missversteht missverstand missverstanden
hauen haut haute gehauen; mahlen mahlt mahlte gemahlen
haben hat hatte gehabt second=hast subjunctive=hätte reported=habe imperative=hab
werden wird wurde geworden second=wirst imperative=werde
wissen weiß wusste gewusst first=weiß second=weißt subjunctive=wüsste reported=wisse imperative=wisse
sein ist war gewesen first=bin second=bist plural=sind second_plural=seid subjunctive=wäre imperative=sei
wollen will wollte gewollt first=will second=willst reported=wolle imperative=none
sollen soll sollte gesollt first=soll second=sollst imperative=none
müssen muss musste gemusst first=muss second=musst subjunctive=müsste reported=müsse imperative=none
können kann konnte gekonnt first=kann second=kannst imperative=none
dürfen darf durfte gedurft first=darf second=darfst imperative=none
mögen mag mochte gemocht first=mag second=magst imperative=none
"""
STRONG = {w[0]: w[1:] for w in map(str.split, re.split("[;\n]", STRONG)) if w}
WEAK = set("bereiten begleiten beinhalten handhaben veranlassen beauftragen beantragen".split())
UNSTRESSED = "be ge er ver zer ent emp miss über unter wider wieder hinter um durch voll offen".split()
STRESSED = set(
    "beuten beten betteln bellen beugen bessern beben beichten gehen geben geigen erben ernten entern zerren missen".split()
)
NARRATIVE = set("haben sein wollen sollen müssen können dürfen mögen wissen brauchen heißen scheinen kennen".split())
NARRATIVE_SENSES = {"think", "think_believe", "look_seem", "feel", "to_stand", "stand", "sit", "to_cost", "cost", "lie", "seem"}
MOTIONS = dict.fromkeys("legen stellen setzen stecken werfen stopfen gießen packen schieben kleben".split(), "placing")
MOTIONS |= dict.fromkeys("gehen kommen fliegen laufen ziehen reisen bringen rennen schicken".split(), "moving")
MOTIONS |= {"fahren": "driving"}
CALLINGS = set("Student Schüler Vegetarier Veganer Christ Tourist Mitglied Rentner Anfänger Ausländer".split())
FRAMES = {
    "i": "intransitive",
    "t": "transitive",
    "d": "ditransitive",
    "c": "clause",
    "q": "question",
    "inf": "infinitive",
    "ger": "infinitive",
    "rc": "telling",
    "rinf": "urging",
    "a": "linking",
    "ta": "resultative",
    "w": "weather",
}
MARKS = set(
    "acc dat gen an+D auf+D aus+D bei+D in+D mit+D nach+D unter+D von+D vor+D wegen+D zu+D wie als "
    "an+A auf+A durch+A für+A gegen+A in+A ohne+A über+A um+A".split()
)
ZONES = {
    "timing": "time",
    "frequency": "comment",
    "whereabouts": "place",
    "heading": "predicate",
    "extent": "trailing",
    "stance": "comment",
    "manner": "manner",
}
ZONE_OF = {
    "comment": "schon|noch|gerade|endlich|sofort|plötzlich|fast|kaum|überhaupt|gar|bereits|immer noch|noch immer|"
    "mindestens|wenigstens|zumindest|beinahe",
    "negation": "nicht mehr|nirgendwo|nirgends|noch nicht|überhaupt nicht|gar nicht",
    "manner": "spät|zu spät|früh|pünktlich|lange|lang|oft|genau|völlig|viel|zu viel|so viel|immer|für immer|wieder",
    "trailing": "mehr",
    "predicate": "zu Hause",
}
ZONE_OF = {word: zone for zone, words in ZONE_OF.items() for word in words.split("|")}
IN_FRONT = set(
    "vielleicht|leider|dann|deshalb|deswegen|manchmal|natürlich|plötzlich|übrigens|hoffentlich|zum Glück|"
    "glücklicherweise|außerdem|danach|zuerst|schließlich|eines Tages|am Anfang|am Ende|trotzdem|sonst|"
    "ansonsten|andernfalls|anscheinend|ehrlich gesagt|alternativ|tatsächlich|allerdings|in diesem Fall".split("|")
)
COMPARED = {"gut": ("besser", "am besten"), "oft": ("öfter", "am häufigsten"), "lange": ("länger", "am längsten")}
COMPARED |= {"hart": ("härter", "am härtesten"), "früh": ("früher", "am frühesten"), "bald": ("früher", "am ehesten")}
COMPARED |= {"spät": ("später", "am spätesten"), "weit": ("weiter", "am weitesten"), "hoch": ("höher", "am höchsten")}
KINDS = {"vehicle": "vehicle", "period": "period", "time": "moment", "meal": "meal", "body_part": "body"}
KINDS |= dict.fromkeys(["happening", "occasion", "activity"], "event")
ONGOING = set(
    "warten suchen regnen schneien versuchen schlafen weinen lachen lügen sterben planen bluten lesen lernen "
    "sitzen tragen reden kommen stehen überlegen scherzen schreien brennen schmelzen zittern telefonieren "
    "gehen liegen machen tun".split()
)
WITH_ES = {"genießen", "lieben", "hassen", "bereuen", "bevorzugen", "wagen", "schätzen", "vermeiden", "vermissen"}
ARTICLES = {None: "das", "e": "die", "en": "den", "em": "dem", "er": "der"}
CELLS = {"Hunger": "acc_m", "Durst": "acc_m", "Angst": "acc_f", "Verspätung": "acc_f", "Garantie": "acc_f"}
CELLS |= {"Glück": "acc_n", "Pech": "acc_n", "Heimweh": "acc_n", "Mitleid": "acc_n", "Lust": "acc_f"}
CELLS |= {"Schmerzen": "acc_f", "Schulden": "acc_f", "gute Laune": "acc_f", "schlechte Laune": "acc_f"}
OWN = r"\bsein(e|en|em|er)? "
TOLD = set("sagen gehen kommen bleiben sterben sehen liegen bitten beginnen finden".split())
REPORTING = {"think", "think_believe", "hope", "guess", "suppose"}
RARE_FRAMES = {"say": "ditransitive", "need": "infinitive"}
prefixes, fixed, genders = set(), set(), {}


def line(word, row, n, *positional, **named):
    named = {name: value for name, value in named.items() if value} | {"band": lexicon.synonym_band(row, n)}
    if row["pos"] == "r" and n == 0 and " " in word:  # or else its words would be read one by one
        named["weight"] = named.pop("band") / 20
    parts = [quote(word), row["sense"], *filter(None, positional), *(f"{k}: {v}" for k, v in named.items())]
    lines = [""]
    for part in parts:
        if len(lines[-1]) + len(part) > 110:
            lines.append("")
        lines[-1] += part + ", "
    return "\n        ".join(map(str.rstrip, lines)).rstrip(",")


def regular_plural(word, ending):
    if word.endswith("e"):
        return word + ending[1:]
    if re.search("[bcdfghjklmnpqrstvwxz]e[lr]$", word):
        return word + ending[1:]
    return word if ending == "e" and re.search("[bcdfghjklmnpqrstvwxz]en$", word) else word + ending


def kind_of(row, word):
    cls = "time" if word in ("Ende", "Mitte", "Anfang") else row["cls"]
    if word in ("Leben", "Natur", "Tod", "Menschheit", "Realität", "Wirklichkeit", "Schicksal", "Gesellschaft"):
        return "notion"
    if cls in ("profession", "nationality") or word in CALLINGS:
        return "calling"
    if cls in ("person", "relative", "social_role"):
        return "person"
    if cls in ("unit", "container", "amount") or word in ("Stück", "Blatt", "Paar", "Scheibe", "Euro", "Dollar", "Yen"):
        return "period" if word in "Sekunde Minute Stunde Tag Woche Monat Jahr".split() else "measure"
    return KINDS.get(cls)


def noun(row, word, tags, n):
    kind = kind_of(row, word)
    human = kind in ("person", "calling")
    site = next((s for s in ("an", "auf", "bei") if s in tags), "bei" if human else None)
    way = "zu" if "zu" in tags or human or site in ("an", "bei") else "onto" if site == "auf" else None
    if not way and row["cls"] not in "building room place landscape settlement region country city road".split():
        way = None if word in ("Bett", "Urlaub", "Kino") else "zu"
    if "adj" in tags and word.endswith("e"):
        return "adjectival_noun", line(word, row, n, kind=kind != "person" and (kind or "thing"))
    shared = {"kind": kind, "site": site, "way": way}
    link = tags.get("link")
    link = isinstance(link, str) and link
    if "plonly" in tags:
        genders.setdefault(word, "p")
        return "plural_noun", line(word, row, n, **shared, link=link and link != word and f'"{link}‿"')
    gender = next(g for g in "mfn" if tags.get(g) is True)
    genders.setdefault(word, gender)
    paradigm = "weak_noun" if "weak" in tags else {"m": "masculine", "f": "feminine", "n": "neuter"}[gender]
    plural = tags.get("pl") if isinstance(tags.get("pl"), str) else None
    expected = regular_plural(word, "en" if paradigm in ("weak_noun", "feminine") else "e")
    count = "singular | mass" if "both" in tags or kind in ("meal", "notion") else "mass" if "mass" in tags else None
    usual = expected if paradigm == "weak_noun" else word + "s" * bool(re.search("(ung|eit|schaft|ion|tät)$", word))
    if not link and gender == "f" and word.endswith("e") and plural == word + "n":
        link = plural
    female = tags.get("f") if isinstance(tags.get("f"), str) else None
    return paradigm, line(
        word,
        row,
        n,
        count,
        **shared,
        plural="none" if not plural else plural != expected and quote(plural),
        dative_plural=word in ("Dollar", "Euro", "Cent", "Pfund", "Prozent", "Grad", "Gramm", "Kilo") and word,
        oblique=word == "Herr" and "Herrn",
        female=female and quote(female),
        females=female and not female.endswith("in") and quote(female + ("n" if female.endswith("e") else "en")),
        link=link and link != usual and f'"{link}‿"',
    )


def proper(row, word, tags, n):
    concord = "plural" if "plonly" in tags else "masculine" if "m" in tags else "feminine" if "f" in tags else None
    the = "the" in tags
    return "proper", line(word, row, n, concord, articled=the and "true", way=the and "into")


def conjugation(verb, is_weak):
    """The forms that the paradigm would get wrong."""
    if verb == "knien":
        return {"first": "knie", "root": "knie"}
    if verb in ("interviewen", "recyceln", "miauen"):
        return {"participle": re.sub("e?n$", "t", verb)}
    for prefix in ["", *UNSTRESSED] if verb not in WEAK and not is_weak else ():
        if verb.startswith(prefix) and (base := verb[len(prefix) :]) in STRONG:
            third, past, participle, *others = STRONG[base]
            root = re.sub("e?n$", "", base)
            forms = {"past": past, "participle": participle.removeprefix("ge") if prefix else participle}
            if third not in (root + "t", root + "et"):
                forms["third"] = third
                forms["second"] = third if re.search("[sßz]t$", third) else third[:-1] + "st"
                if "e" in root and "i" in third and "ä" not in third:
                    forms["imperative"] = third if root.endswith("t") else third[:-1]
            if re.search("[sßz]$", past):
                forms["past_second"] = past + "est"
            forms |= dict(other.split("=") for other in others)
            return {name: form if form == "none" else prefix + form for name, form in forms.items()}
    root = re.sub("e?n$", "", verb)
    third = root + ("et" if re.search("([dt]|([bdfgkpt]|ch)[mn])$", root) else "t")
    is_assumed_bare = verb.startswith(("be", "ge", "er", "ver", "zer", "ent"))
    is_bare = verb not in STRESSED and (
        (verb.endswith("ieren") and verb not in ("schmieren", "zieren"))
        or any(verb.startswith(p) and len(verb) > len(p) + 3 for p in UNSTRESSED)
    )
    return {} if is_bare == is_assumed_bare else {"participle": third if is_bare else "ge" + third}


def mark(value, default):
    value = {"gen": "von+D", "für": "für+A", "zu": "zu+D", "mit": "mit+D"}.get(value, value)
    if value is not None and value not in MARKS:
        raise ValueError(f"no marker {value}")
    return value not in (None, default) and quote(value)


def verb(row, word, tags, n):
    *before, word = word.split()
    reflexive = "sich" if "sich" in before else '"sich+D"' if "sich+D" in before else None
    prefix, _, word = word.rpartition("/")
    prefix = prefix.replace("/", "")
    if not word.endswith("n"):
        raise ValueError("not an infinitive")
    frames = [FRAMES[frame] for frame in row["frames"] if frame in FRAMES]
    if "bare" in tags:
        frames = [{"infinitive": "modal", "urging": "causative"}.get(frame, frame) for frame in frames]
    if word in ("wollen", "erwarten", "brauchen", "benötigen"):
        frames = ["wishing" if frame in ("causative", "urging") else frame for frame in frames]
    if word in ("scheinen", "brauchen", "pflegen") and not prefix:
        frames = ["coherent" if frame == "infinitive" else frame for frame in frames]
    if row["sense"] in REPORTING and n == 0:
        frames.append("reporting")
    if word == "lernen" and not prefix and "infinitive" in frames:
        frames.append("modal")
    if word in ("sehen", "hören", "helfen") and "urging" in frames:
        frames += ["causative"] * (word != "helfen")
    if row["sense"] == "like_doing" or word == "mögen":
        frames = [frame for frame in frames if frame != "infinitive"]
    if not frames:
        return None
    words = " ".join([*(w for w in before if not w.startswith("sich")), *filter(None, [tags.get("fix")])])
    if not reflexive and words.partition(" ")[0] == "es":
        reflexive, words = "es", words[3:]
    prefixes.add(prefix)
    fixed.add(words)
    is_caused = row["frames"][:1] == ["t"] and "T" not in tags
    attribute = {"als": "als", "für": "fuer", "wie": "wie"}.get(tags.get("A"))
    if "resultative" in frames and not attribute:
        attribute = "quality | object"
    forms = conjugation(word, prefix + word == "einweichen" or (word == "hängen" and is_caused))
    if word == "lassen" and re.fullmatch("[a-zäöü]+en", words):
        forms["participle"] = "lassen | gelassen"
    if forms.get("imperative") == "none":
        forms |= dict.fromkeys(["long_imperative", "plural_imperative", "polite_imperative"], "none")
    if prefix:
        forms.pop("subjunctive", None)
        forms.pop("reported", None)
    is_narrative = word == "werden" or word in NARRATIVE or row["sense"] in NARRATIVE_SENSES
    is_state = "ta" in row["frames"] or ("st" in row["frames"] and ("t" in row["frames"] or "T" in tags) and word != "tragen")
    is_plain = not prefix and (not words or word == "fahren")
    inverted = "inv" in tags
    recipient = tags.get("R") or ("acc" if inverted and word in ("interessieren", "kümmern", "stören") else None)
    if tags.get("T") == "dat" and "ditransitive" in frames:
        frames.remove("ditransitive")
    return "separable" if prefix else "verb", line(
        word,
        row,
        n,
        " | ".join(dict.fromkeys(frames)),
        prefix=prefix and quote(prefix),
        fixed=words and quote(words),
        reflexive=reflexive,
        theme=mark(tags.get("T"), "acc"),
        recipient=mark(recipient, "dat"),
        attribute=attribute,
        subject=inverted and "theme",
        perfect="sein" in tags and "sein",
        motion="feeling" if row["cls"] == "emotion" else is_plain and MOTIONS.get(word),
        told=word in TOLD and not prefix and forms.get("past", "sagte"),
        narrative=is_narrative and not prefix and "true",
        ongoing=((word in ONGOING and not prefix and not words and not is_state) or row["sense"] == "look_forward_to") and "true",
        **forms,
    )


def verbs(row):
    """A frame that is rare for a word gets an entry of its own."""
    rare = RARE_FRAMES.get(row["sense"])
    usual = row | {"frames": [frame for frame in row["frames"] if FRAMES.get(frame) != rare]}
    words = [(usual, word, tags, n) for n, (word, tags) in enumerate(row["de"])]
    if rare:
        other = row | {"frames": [frame for frame in row["frames"] if FRAMES.get(frame) == rare]}
        words.append((other, *row["de"][0], 2))
    word, tags = row["de"][0]
    if re.search(OWN, tags.get("fix", "")):
        neutral = re.sub(OWN, lambda m: ARTICLES[m[1]] + " ", tags["fix"]).replace("das Bestes", "das Beste")
        words = [(usual, word, tags | {"fix": neutral}, 0), *((*entry[:3], entry[3] + 1) for entry in words)]
        words += [(usual, word, tags | {"fix": re.sub(r"\bsein", own, tags["fix"])}, 2) for own in ("mein", "dein", "ihr")]
    if word in WITH_ES and not tags and {"inf", "ger"} & set(row["frames"]):
        words.append((row | {"frames": ["inf"], "band": min(9, row["band"] + 1)}, word, {"fix": "es"}, 0))
    if row["sense"] == "need":
        words.append((other, "müssen", {"bare": True}, 1))
    return words


def adjective(row, word, tags, n):
    takes = " | ".join(name for tag, name in (("clause", "clause"), ("inf", "infinitive")) if tag in tags)
    shared = {"theme": "T" in tags and mark(tags["T"], None), "takes": takes}
    if "haben" in tags:
        return "supported", line(word, row, n, **shared, predication="had", cell=CELLS.get(word))
    if "dat" in tags:
        predication = "felt" if len(row["de"]) > 1 and "dat" not in row["de"][-1][1] else "felt | quality"
        return "uninflected", line(word, row, n, **shared, predication=predication)
    if "pred" in tags:
        return "uninflected", line(word, row, n, **shared)
    if "inv" in tags:
        return "invariable", line(word, row, n, **shared)
    root = tags.get("stem") or re.sub("(?<=[^aeiou])el$", "l", re.sub("(?<=[ae]u)er$", "r", word))
    root = word if word.endswith(("viel", "parallel")) else root
    irregular = {"root": root != word and root, "more": tags.get("cmp"), "most": tags.get("sup")}
    return "adjective", line(word, row, n, **shared, **{k: v and quote(v) for k, v in irregular.items()})


def adverb(row, word, tags, n):
    zone = ZONE_OF.get(word) or ZONES[row["cls"]]
    zone = "comment" if word in ("immer", "wieder") else zone
    more, most = COMPARED.get(word, (None, None))
    if zone == "manner" and row["cls"] == "manner" and " " not in word and word not in ("allein", "zusammen", "so"):
        return "manner", line(word, row, n, more=more, most=most and quote(most))
    if row["sense"] in ("yet", "anymore", "either_adverb"):
        return "adverb", line(word, row, n, zone=zone != "comment" and zone, denied="true")
    fronting = word in IN_FRONT and "gladly"
    if row["cls"] == "frequency":
        zone = zone != "comment" and zone
        return "frequency", line(word, row, n, zone=zone, fronting=fronting, more=more, most=most and quote(most))
    return "adverb", line(
        word, row, n, zone=zone != "comment" and zone, fronting=fronting, more=more, most=most and quote(most)
    )


def formulae(row):
    is_apology = re.search("sorry|apolog|excuse|pardon", row["id"].lower())
    polite = [word for word, tags in row["de"] if "formal" in tags]
    for n, word in enumerate(word for word, tags in row["de"] if "formal" not in tags):
        yield row, "interjection", line(word, row, n, apology=is_apology and "true", polite=n < len(polite) and quote(polite[n]))


def negative(words):
    """ "keinen Spaß" for "Spaß", and "keine Erkältung" for "eine Erkältung"."""
    if re.match("eine?n? [A-ZÄÖÜ]", words):
        return "k" + words
    if words in genders or words.endswith(("schmerzen", "keiten", "Sorgen")):
        return {"m": "keinen ", "n": "kein "}.get(genders.get(words), "keine ") + words
    return "nichts" if words == "etwas" else None


def main():
    entries = []
    for row in lexicon.rows():
        if row["pos"] == "x":
            entries += formulae(row)
            continue
        words = verbs(row) if row["pos"] == "v" else [(row, *word, n) for n, word in enumerate(row["de"])]
        for row, word, tags, n in words:
            try:
                emit = {"n": noun, "p": proper, "v": verb, "a": adjective, "r": adverb}[row["pos"]]
                if entry := emit(row, word, tags, n):
                    entries.append((row, *entry))
            except (ValueError, KeyError, StopIteration, TypeError) as error:
                print("de: skipped", row["id"], word, repr(error), file=sys.stderr)
    bound = {"topic": "verb_parts"}
    entries += [(bound, "prefix", quote(prefix)) for prefix in sorted(prefixes - {""})]
    for words in sorted(fixed - {""}):
        denied = negative(words)
        entries.append((bound, "fixed", quote(words)))
        if denied:
            entries.append((bound, "denied_fixed", f"{quote(denied)}, {quote(words)}"))
    lexicon.write("german", entries)


main()

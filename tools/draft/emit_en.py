import re
import lexicon
from lexicon import quote, synonym_band

IRREGULAR = {
    w[0]: w[1:]
    for w in map(str.split, """arise arose arisen,awake awoke awoken,bear bore borne,beat beat beaten,become became become,begin began begun,bend bent,bet bet,bid bid,bind bound,bite bit bitten,bleed bled,blow blew blown,break broke broken,breed bred,bring brought,broadcast broadcast,build built,burn burned|burnt,burst burst,buy bought,cast cast,catch caught,choose chose chosen,cling clung,come came come,cost cost,creep crept,cut cut,deal dealt,dig dug,dive dived|dove dived,do did done,draw drew drawn,dream dreamed|dreamt,drink drank drunk,drive drove driven,dwell dwelt,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,fit fit|fitted,flee fled,fling flung,fly flew flown,forbid forbade forbidden,forecast forecast,foresee foresaw foreseen,forget forgot forgotten,forgive forgave forgiven,freeze froze frozen,get got gotten|got,give gave given,go went gone,grind ground,grow grew grown,hang hung,have had,hear heard,hide hid hidden,hit hit,hold held,hurt hurt,keep kept,kneel knelt,know knew known,lay laid,lead led,lean leaned|leant,leap leaped|leapt,learn learned|learnt,leave left,lend lent,let let,lie lay lain,light lit,lose lost,make made,mean meant,meet met,mislead misled,mistake mistook mistaken,misunderstand misunderstood,mow mowed mowed|mown,overcome overcame overcome,overdo overdid overdone,overhear overheard,oversee oversaw overseen,oversleep overslept,overtake overtook overtaken,overthrow overthrew overthrown,pay paid,prove proved proved|proven,put put,quit quit,read read,rebuild rebuilt,redo redid redone,repay repaid,reset reset,rewrite rewrote rewritten,rid rid,ride rode ridden,ring rang rung,rise rose risen,run ran run,say said,see saw seen,seek sought,sell sold,send sent,resend resent,set set,sew sewed sewn,shake shook shaken,shed shed,shine shone,shoot shot,show showed shown,shrink shrank shrunk,shut shut,sing sang sung,sink sank sunk,sit sat,slay slew slain,sleep slept,slide slid,smell smelled|smelt,sow sowed sown,speak spoke spoken,speed sped,spell spelled|spelt,spend spent,spill spilled|spilt,spin spun,spit spat,split split,spoil spoiled|spoilt,spread spread,spring sprang sprung,stand stood,steal stole stolen,stick stuck,sting stung,stink stank stunk,strike struck,strive strove striven,swear swore sworn,sweep swept,swell swelled swollen,swim swam swum,swing swung,take took taken,teach taught,tear tore torn,tell told,think thought,throw threw thrown,thrust thrust,tread trod trodden,undergo underwent undergone,understand understood,undertake undertook undertaken,undo undid undone,uphold upheld,upset upset,wake woke woken,wear wore worn,weave wove woven,weep wept,win won,wind wound,withdraw withdrew withdrawn,withhold withheld,withstand withstood,wring wrung,write wrote written,babysit babysat,unwind unwound""".split(","))
}
DOUBLING = set("admit begin commit compel confer control deter equip expel forbid forget incur infer occur omit patrol permit prefer program propel quit rebel recur refer regret reset submit transfer transmit upset babysit kidnap squat format unplug unwrap unzip scrub shrug shred chat chop chip shop ship shut shun whip wrap knit swim swap skip slip spin spit stop stir step blog blur brag drag drop drum grab grin grip trip trap plan plug clap flip skim slam snap spot stab scan".split())
PERSONS = {"person", "relative", "profession", "nationality", "social_role"}
OF_DAY = {"morning", "afternoon", "evening", "night"}
markers = set()


def marker(text):
    markers.add(text)
    return quote(text) if text not in ("to", "for") else f'"{text}"'


def variants(text):
    return " | ".join(map(quote, text.split("|")))


def noun(r, word, t):
    args = []
    paradigm = "plural" if "plonly" in t else "mass" if "mass" in t else "mass_or_count" if "both" in t else "person" if r["cls"] in PERSONS else "noun"
    if paradigm == "plural" and r["cls"] in PERSONS:
        args.append("human: true")
    if paradigm != "plural":
        if isinstance(t.get("pl"), str) and paradigm != "mass":
            args += [f"plural: {quote(t['pl'])}"] + ["ends_in_s: false"] * (not t["pl"].endswith("s"))
        if r["cls"] == "period" or r["id"] in ("time", "moment", "time.occasion"):
            args.append("temporal: true")
        args += ["of_day: true"] * (word in OF_DAY) + ["takes_clause: true"] * ("clause" in t) + ["institution: true"] * ("bare" in t)
    args += ["locative: beside"] * ("at" in t) + ["locative: upon"] * ("on" in t and "at" not in t)
    yield paradigm, [quote(word), r["sense"], *args]


def verb(r, word, t):
    text = lambda key: t[key] if isinstance(t.get(key), str) else ""
    word, _, rest = word.partition(" ")
    particle = " ".join(filter(None, [rest, text("part"), text("fix")]))
    theme, to = text("T"), text("R")
    by_marker = {}  # an entry has one marker

    def add(frame, mark=""):
        by_marker.setdefault(mark, []).append(frame)

    for f in r["frames"]:
        if f == "t":
            add("prepositional", theme) if theme else add("transitive")
        elif f == "d" and theme:
            add("two_prepositions" if to else "recipient_prepositional", theme)
        elif f == "d":
            add("benefactive" if to == "for" and "only" not in t else "transitive_prepositional" if to not in ("", "to") or "only" in t or particle else "dative")
        elif f == "rc":
            add("marked_telling" if to not in ("", "for") or "only" in t else "telling")
        elif f == "rinf":
            add("preventing", text("rger")) if text("rger") else add("causative" if "bare" in t else "marked_infinitive" if to else "object_infinitive")
            if r["cls"] == "perception" and "bare" in t:
                add("perception")
        elif f in ("inf", "ger"):
            add("marked_gerund", text("ger")) if text("ger") else add("gerund" if f == "ger" else "bare_infinitive" if "bare" in t else "infinitive")
        elif f in ("a", "ta"):
            add({"a": "marked_attribute", "ta": "regarding"}[f], text("A")) if text("A") else add({"a": "becoming", "ta": "naming"}[f])
        elif f != "st":
            add({"i": "intransitive", "c": "clause", "q": "question", "w": "weather"}[f])
    if len(by_marker) > 1 and "" in by_marker:
        plain = by_marker.pop("")
        by_marker[next(iter(by_marker))][:0] = plain
    forms = []
    if word in IRREGULAR and not (word == "lie" and r["cls"] == "communication"):
        forms += [f"past: {variants(IRREGULAR[word][0])}"] + [f"participle: {variants(p)}" for p in IRREGULAR[word][1:]]
    if word == "have":
        forms += ["third: has", "passive: false"]
    elif re.search(r"[^aeiou]o$", word):
        forms.append(f"third: {word}es")
    if word in DOUBLING and not re.fullmatch(r"s?[bcdfgkpstw]?[^aeiou][aeiou][bdglmnprt]", word):
        forms.append(f"root: {word}{word[-1]}")
    if word.endswith("ic"):
        forms.append(f"root: {word}k")
    for mark, frames in by_marker.items():
        head = [" | ".join(dict.fromkeys(frames)), r["sense"], *([f"marker: {marker(mark)}"] if mark else [])]
        if word == "be":
            if particle:
                yield "be_idiom", [quote(particle), *head]
            continue
        head += [f"to: {marker(to)}"] if to not in ("", "to") else []
        head += [f"particle: {marker(particle)}"] if particle else []
        yield "phrasal_verb" if particle else "verb", [quote(word), *head, *forms]


def adjective(r, word, t):
    args = ["takes_clause: true"] * ("clause" in t) + ([f"marker: {marker(t['T'])}"] if isinstance(t.get("T"), str) else [])
    args += [f"{form}: {quote(t[key])}" for key, form in (("cmp", "comparative"), ("sup", "superlative")) if isinstance(t.get(key), str)]
    yield "short_adjective" if "er" in t or "cmp" in t else "adjective", [quote(word), r["sense"], *args]


GRADED = {"well": "better best", "fast": "faster fastest", "hard": "harder hardest", "soon": "sooner soonest", "early": "earlier earliest", "late": "later latest", "long": "longer longest", "far": "farther farthest", "badly": "worse worst", "high": "higher highest", "close": "closer closest"}


def adverb(r, word, t):
    places = [name for key, name in zip("fme", ("front", "middle", "end")) if key in r["frames"]] or ["end"]
    scalar = word in GRADED or word in ("often", "seldom") or (word.endswith("ly") and r["cls"] in ("manner", "frequency"))
    args = ["gradation: scalar"] if scalar else ["gradation: point"] if r["cls"] in ("timing", "whereabouts", "heading") else ["gradation: total"] * (word == "always")
    if word in GRADED:
        args += ["suffixed: true", *(f"{k}: {v}" for k, v in zip(("comparative", "superlative"), GRADED[word].split()))]
    yield "adverb", [quote(word), " | ".join(places), r["sense"], *args]


def formula(r, word, t):
    yield "interjection", [quote(word.rstrip(".!?")), r["sense"], "extends: true", "closes: true"]


def proper(r, word, t):
    yield "proper", [quote(("the " if "the" in t and not word.lower().startswith("the ") else "") + word), r["sense"]]


entries = []
for r in lexicon.rows():
    for n, (word, tags) in enumerate(r["en"]):
        make = dict(n=noun, v=verb, a=adjective, r=adverb, x=formula, p=proper)[r["pos"]]
        entries += [(r, paradigm, ", ".join([*args, f"band: {synonym_band(r, n)}"])) for paradigm, args in make(r, word, tags)]
entries += [({"topic": "markers"}, "marker", quote(text)) for text in sorted(markers - set("about across after against along around as at away back by down for from in into of off on out over through to up with".split()))]
lexicon.write("english", entries)

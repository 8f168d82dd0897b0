import collections
import re
import lexicon
from lexicon import quote, synonym_band

IRREGULAR = {
    w[0]: w[1:]
    for w in map(str.split, """arise arose arisen,awake awoke awoken,bear bore borne,beat beat beaten,become became become,begin began begun,bend bent,bet bet,bid bid,bind bound,bite bit bitten,bleed bled,blow blew blown,break broke broken,breed bred,bring brought,broadcast broadcast,build built,burn burned|burnt,burst burst,buy bought,cast cast,catch caught,choose chose chosen,cling clung,come came come,cost cost,creep crept,cut cut,deal dealt,dig dug,dive dived|dove dived,do did done,draw drew drawn,dream dreamed|dreamt,drink drank drunk,drive drove driven,dwell dwelt,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,fit fit|fitted,flee fled,fling flung,fly flew flown,forbid forbade forbidden,forecast forecast,foresee foresaw foreseen,forget forgot forgotten,forgive forgave forgiven,freeze froze frozen,get got gotten|got,give gave given,go went gone,grind ground,grow grew grown,hang hung,have had,hear heard,hide hid hidden,hit hit,hold held,hurt hurt,keep kept,kneel knelt,know knew known,lay laid,lead led,lean leaned|leant,leap leaped|leapt,learn learned|learnt,leave left,lend lent,let let,lie lay lain,light lit,lose lost,make made,mean meant,meet met,mislead misled,mistake mistook mistaken,misunderstand misunderstood,mow mowed mowed|mown,overcome overcame overcome,overdo overdid overdone,overhear overheard,oversee oversaw overseen,oversleep overslept,overtake overtook overtaken,overthrow overthrew overthrown,pay paid,prove proved proved|proven,put put,quit quit,read read,rebuild rebuilt,redo redid redone,repay repaid,reset reset,rewrite rewrote rewritten,rid rid,ride rode ridden,ring rang rung,rise rose risen,run ran run,say said,see saw seen,seek sought,sell sold,send sent,resend resent,set set,sew sewed sewn,shake shook shaken,shed shed,shine shone,shoot shot,show showed shown,shrink shrank shrunk,shut shut,sing sang sung,sink sank sunk,sit sat,slay slew slain,sleep slept,slide slid,smell smelled|smelt,sow sowed sown,speak spoke spoken,speed sped,spell spelled|spelt,spend spent,spill spilled|spilt,spin spun,spit spat,split split,spoil spoiled|spoilt,spread spread,spring sprang sprung,stand stood,steal stole stolen,stick stuck,sting stung,stink stank stunk,strike struck,strive strove striven,swear swore sworn,sweep swept,swell swelled swollen,swim swam swum,swing swung,take took taken,teach taught,tear tore torn,tell told,think thought,throw threw thrown,thrust thrust,tread trod trodden,undergo underwent undergone,understand understood,undertake undertook undertaken,undo undid undone,uphold upheld,upset upset,wake woke woken,wear wore worn,weave wove woven,weep wept,win won,wind wound,withdraw withdrew withdrawn,withhold withheld,withstand withstood,wring wrung,write wrote written,babysit babysat,overdraw overdrew overdrawn,overeat overate overeaten,overpay overpaid,prepay prepaid,overwrite overwrote overwritten,reread reread,resell resold,rewind rewound,rethink rethought,mislay mislaid,sublet sublet,unwind unwound""".split(","))
}
DOUBLING = set("acquit eavesdrop overlap defer emit reoccur trek sublet fulfil input login admit begin commit compel confer control deter equip expel forbid forget incur infer occur omit patrol permit prefer program propel quit rebel recur refer regret reset submit transfer transmit upset babysit kidnap squat format unplug unwrap unzip scrub shrug shred chat chop chip shop ship shut shun whip wrap knit swim swap skip slip spin spit stop stir step blog blur brag drag drop drum grab grin grip trip trap plan plug clap flip skim slam snap spot stab scan".split())
PERSONS = {"person", "relative", "profession", "nationality", "social_role"}
OF_DAY = {"morning", "afternoon", "evening", "night"}
UNITS_OF_TIME = set("second minute hour day week month year decade century time moment while fortnight".split()) | {"business day", "working day"}
FEMALE = dict(waiter="waitress", actor="actress", host="hostess", hero="heroine", prince="princess", king="queen", god="goddess", businessman="businesswoman", policeman="policewoman", salesman="saleswoman", landlord="landlady", widower="widow", boyfriend="girlfriend", son="daughter", brother="sister", boy="girl", uncle="aunt", grandfather="grandmother", grandson="granddaughter", nephew="niece", husband="wife", emperor="empress", Englishman="Englishwoman", Frenchman="Frenchwoman")
IMPERSONAL = set("cost seem happen occur matter depend hurt last mean sound taste smell fit suit exist appear contain include require weigh rain snow function end expire surprise bother annoy worry_someone please interest amaze frighten scare be_enough be_worth be_worth_it be_about be_located be_valid be_due_to be_missing be_left be_based_on make_sense take_time work_function break_become look_seem turn_out belong_to belong".split())
ADVERB_OF = dict(good="well", fast="fast", hard="hard", late="late", early="early", long="long", high="high", low="low", true="truly", whole="wholly", public="publicly", straight="straight", far="far", due="duly", daily="daily", weekly="weekly", monthly="monthly")
OUTSCOPING = set("still possibly probably also just simply certainly definitely actually sometimes obviously apparently almost clearly honestly usually normally currently unfortunately".split())
WITH_NOUNS = set("be become remain seem appear stay prove turn call name make elect consider appoint declare crown nickname label".split())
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
    if word in ("stomach", "monarch", "epoch", "Czech"):
        t = {**t, "pl": word + "s"}
    if paradigm != "plural":
        if isinstance(t.get("pl"), str) and paradigm != "mass":
            args += [f"plural: {quote(t['pl'])}"] + ["ends_in_s: false"] * (not t["pl"].endswith("s"))
        if r["cls"] == "period" or (word in UNITS_OF_TIME and r["cls"] in ("unit", "time") and r["id"] != "time.clock"):
            args.append("temporal: true")
        args += ["of_day: true"] * (word in OF_DAY) + ["takes_clause: true"] * ("clause" in t or word in ("idea", "clue", "doubt", "question")) + ["institution: true"] * ("bare" in t or r["id"] in ("work", "university", "college", "church", "prison", "jail", "class.lesson"))
        args += ["unarticled: true"] * (paradigm in ("mass", "mass_or_count", "noun") and word in ("life", "death") or paradigm in ("mass", "mass_or_count") and (r["cls"] in ("meal", "sport", "school_subject", "language", "science") or word in ("nature", "society", "love", "happiness", "humanity", "peace", "freedom", "breakfast", "social media")))
    args += ["locative: beside"] * ("at" in t) + ["locative: upon"] * ("on" in t and "at" not in t)
    yield paradigm, [quote(word), r["sense"], *args]
    if paradigm == "person" and word in FEMALE and word == r["en"][0][0] and any("f" in tags and tags["f"] is not True for _, tags in r["es"] + r["de"]):
        her = FEMALE[word]
        yield "female", [quote(her), r["sense"], *([f"plural: {her[:-2]}en", "ends_in_s: false"] if her.endswith("woman") else ["plural: wives"] if her == "wife" else [])]


def verb(r, word, t):
    text = lambda key: t[key] if isinstance(t.get(key), str) else ""
    word, _, rest = word.partition(" ")
    particle = " ".join(filter(None, [rest, text("part"), text("fix")]))
    if word == "have" and particle == "got":
        return
    paradigm, leading = "phrasal_verb" if particle else "verb", ""
    if particle.startswith("one's "):
        paradigm, particle = "owned_verb", particle[6:]
    elif particle.startswith("oneself"):
        paradigm, particle = "reflexive_verb", particle[8:]
    elif found := re.fullmatch(r"(.+) (one's|oneself)\b ?(.*)", particle):
        leading, particle = found[1], found[3]
        paradigm = "owned_verb" if found[2] == "one's" else "reflexive_verb"
    elif text("fix") and not text("T") and {"t", "d", "rc"} & set(r["frames"]) and "i" not in r["frames"]:
        paradigm = "split_verb"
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
            add("benefactive" if to == "for" and "only" not in t else "transitive_prepositional" if to not in ("", "to") else "conveying" if "only" in t or text("fix") else "dative")
        elif f == "rc":
            add("marked_telling" if to not in ("", "for") or "only" in t else "telling")
        elif f == "rinf":
            add("preventing", text("rger")) if text("rger") else add("causative" if "bare" in t else "object_infinitive")
            if r["cls"] == "perception" and "bare" in t:
                add("perception")
        elif f == "ger" and particle == "worth it":
            continue
        elif f in ("inf", "ger"):
            add("marked_gerund", text("ger")) if text("ger") else add("gerund" if f == "ger" else "bare_infinitive" if "bare" in t else "infinitive")
        elif f in ("a", "ta"):
            add({"a": "marked_attribute", "ta": "regarding"}[f], text("A")) if text("A") else add({"a": "becoming", "ta": "naming"}[f] if word in WITH_NOUNS else {"a": "turning", "ta": "rendering"}[f])
        elif f != "st":
            add({"i": "intransitive", "c": "clause", "q": "question", "w": "weather"}[f])
    frames = set(r["frames"])
    if "t" in frames and frames & {"d", "rc"} and not (theme or to or particle or "only" in t) and (r["cls"] == "communication" or word in ("pay", "teach", "give", "show", "owe", "charge", "serve", "refund", "offer", "lend")) and word not in ("read", "recommend"):
        add("addressing")
    if r["id"] == "take.need_time":
        add("time_taking")
    if r["id"] == "wait":
        add("awaiting")
    if r["id"] == "help":
        add("causative"), add("bare_infinitive")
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
    if word in "cancel travel label model level fuel dial signal quarrel marvel counsel channel shovel total equal pedal".split():
        forms += [f"past: {word}ed | {word}led", f"gerund: {word}ing | {word}ling"]
    if word in ("dye", "tiptoe", "canoe"):
        forms.append(f"gerund: {word}ing")
    if word.endswith("ic"):
        forms.append(f"root: {word}k")
    for mark, frames in by_marker.items():
        head = [" | ".join(dict.fromkeys(frames)), r["sense"], *([f"marker: {marker(mark)}"] if mark else [])]
        if r["id"].replace(".", "_") in IMPERSONAL or re.search(r"A:(?!person|animal|relative)", r["prefs"]):
            head.append("personal: false")
        if word == "be":
            if particle and paradigm not in ("owned_verb", "reflexive_verb"):
                yield "be_idiom", [quote(particle), *head]
            continue
        head += [f"to: {marker(to)}"] if to not in ("", "to") else []
        head += [f"leading: {marker(leading)}"] if leading else []
        head += [f"particle: {marker(particle)}"] if particle else []
        yield paradigm, [quote(word), *head, *forms]


def adjective(r, word, t):
    t = {**t, "cmp": "shyer", "sup": "shyest"} if word == "shy" else t
    args = ["takes_clause: true"] * ("clause" in t) + ([f"marker: {marker(t['T'])}"] if isinstance(t.get("T"), str) else [])
    args += [f"{form}: {quote(t[key])}" for key, form in (("cmp", "comparative"), ("sup", "superlative")) if isinstance(t.get(key), str)]
    if r["cls"] in ("value", "difficulty", "likelihood", "size", "colour", "shape", "sensation", "relational", "similarity", "ordering") and "person" not in r["prefs"] and word not in ("tall", "fat", "thin", "pretty", "handsome", "famous", "rich", "poor") or re.search(r"N:(?!person|animal)", r["prefs"]) or word in ("new", "broken", "open", "closed", "empty", "full", "available", "dirty", "clean", "late", "early", "dark"):
        args.append("personal: false")
    args += ["classifies: true"] * (r["cls"] in ("colour", "origin", "relational"))
    if word in ADVERB_OF or word.endswith("ly") or " " in word or "pred" in t or not word[0].islower() or r["cls"] == "colour" or len(word) < 4 and word not in ("sad", "bad", "new", "shy", "odd", "mad", "dry", "coy", "apt"):
        args.append(f"adverb: {ADVERB_OF.get(word, 'none')}")
    yield "short_adjective" if "er" in t or "cmp" in t else "adjective", [quote(word), r["sense"], *args]


GRADED = {"well": "better best", "fast": "faster fastest", "hard": "harder hardest", "soon": "sooner soonest", "early": "earlier earliest", "late": "later latest", "long": "longer longest", "far": "farther farthest", "badly": "worse worst", "high": "higher highest", "close": "closer closest"}


def adverb(r, word, t):
    places = [name for key, name in zip("fme", ("front", "middle", "end")) if key in r["frames"]] or ["end"]
    if "one's" in word or "oneself" in word:
        return
    cls = r["cls"]
    if "middle" in places and (cls in ("frequency", "stance") or word in ("already", "finally", "never", "currently", "completely")):
        places = [p for p in places if p != "end"]
    if cls == "stance" and "front" in places or word in ("then", "suddenly", "sometimes"):
        places = [p for p in places if p != "end"]
    if word in ("suddenly", "sometimes", "unfortunately", "actually"):
        places = ["front"]
    paradigm = "direction_adverb" if cls == "heading" else "time_adverb" if cls in ("timing", "frequency") else "comment" if cls == "stance" and word not in ("maybe", "perhaps", "that's why", "that is why", "then", "so") else "adverb"
    scalar = word in GRADED or word in ("often", "seldom") or (word.endswith("ly") and r["cls"] in ("manner", "frequency"))
    args = ["gradation: scalar"] if scalar else ["gradation: point"] if r["cls"] in ("timing", "whereabouts", "heading") else ["gradation: total"] * (word == "always")
    if word in GRADED:
        args += ["suffixed: true", *(f"{k}: {v}" for k, v in zip(("comparative", "superlative"), GRADED[word].split()))]
    args += ["outscopes: true"] * (word in OUTSCOPING) + ["early: true"] * (paradigm == "adverb" and word in ("well", "hard", "fast", "badly", "a lot", "very much"))
    args += ["displaced: none"] * (cls == "extent" and "middle" not in places)
    if " " in word and word != r["en"][0][0]:
        args += {"direction_adverb": ["early: true", "displaced: none"], "time_adverb": ["late: true"], "comment": ["set_off: true"]}.get(paradigm, [])
        paradigm = "paraphrase"
    if " " in word:
        args.append(f"weight: {0.01 if word in ('a long time', 'a while', 'the most', 'one day', 'any more', 'any time', 'that is why', 'kind of', 'sort of') else r['band'] / 20}")
    yield paradigm, [quote(word), " | ".join(places), r["sense"], *args]


def formula(r, word, t):
    first = r["en"][0][0]
    asks = re.match(r"(how (are|can|do|have|old|much|come)|how's|what's|what (about|time|do)|where|who|why|is (there|that)|are you|anything else|so what|now what|pardon|really)", first)
    extends = re.match(r"(thank(s| you)( very much| again| in advance)?$|sorry$|I'm (very )?sorry$|we're sorry|my apologies|welcome|congratulations|good luck|how are you|is there anything|goodbye|bye|excuse me|no problem|happy birthday|all the best|see you$|one moment|just a minute|bear with me|regards|best wishes)", first)
    is_phrase = " " in first and not re.match(r"thank you$|good (mor|aft|eve|nig)|of course$|thank God|no wonder|excuse me|oh ", first) or asks and " " in word
    args = [quote(word.rstrip(".!?")), r["sense"], *["extends: true"] * bool(extends)]
    if is_phrase:
        args.append(f"weight: {(r['band'] + (91 if word == first else 86)) / 100}")
    yield "inquiry" if asks else "formula" if is_phrase else "interjection", args


def proper(r, word, t):
    yield "proper", [quote(("the " if "the" in t and not word.lower().startswith("the ") else "") + word), r["sense"]]


def key(word, t):
    return word, t.get("part"), t.get("fix"), t.get("T")


def kind_wanted(r, role):
    """True if the role wants people, False if things, None if either."""
    found = re.search(role + r":\s*([a-z_,]+)", r["prefs"].replace(", ", ","))
    kinds = {kind in ("person", "relative", "role", "profession", "nationality") for kind in found[1].split(",") if kind != "animal"} if found else set()
    return kinds


def favoured(r, word, t):
    """A narrower sense is listed again, above the commoner ones, for the participants that it prefers."""
    rivals = [o for o in BY_WORD[r["pos"], *key(word, t)] if o is not r and 4 <= r["band"] <= o["band"] + 4 * (r["pos"] == "a") and o["band"] <= r["band"] + 4]
    if r["pos"] == "a":
        if rivals and kind_wanted(r, "N") == {True}:
            for paradigm, args in adjective(r, word, t):
                yield paradigm, [*args, "of_people: true", f"weight: {0.03 * 2 ** (max(o['band'] for o in [r, *rivals]) - 9):.2g}"]
        return
    if r["id"] == "go_to.travel":
        rivals = BY_WORD["v", "go", None, None, None]
    elif word in ("have", "be") or r["id"] in ("give.present", "put.upright", "keep.store", "get.understand", "eat.animal", "keep.promise", "follow.obey", "hit.collide"):
        return
    agents, themes = kind_wanted(r, "A"), kind_wanted(r, "T")
    frames = [f for f in r["frames"] if f != "st" and (f == "t" or not themes) and (r["id"] == "go_to.travel" or any(f in o["frames"] for o in rivals))]
    rivals = [o for o in rivals if set(frames) & set(o["frames"]) or r["id"] == "go_to.travel"]
    if not (rivals and frames and (themes or len(agents) == 1)):
        return
    more = [f"by_people: {str(True in agents).lower()}"] * (len(agents) == 1)
    more += [f"of_people: {str(True in themes).lower()}"] * (len(themes) == 1) + ["bulk: noun"] * (themes == {False}) + ["bulk: not missing"] * (themes == {True})
    weight = (0.03 + 0.0005 * r["band"] + 0.005 * bool(agents and themes)) * 2 ** (max(o["band"] for o in rivals) - 9)
    weight /= 3 if r["id"] == "go_to.travel" else 1
    if len(themes) == 2:
        for paradigm, args in verb({**r, "frames": frames}, word, t):
            yield paradigm, [*args, *more, "of_people: true", "bulk: not missing", f"weight: {weight:.3g}"]
        more += ["of_people: false", "bulk: noun"]
    if themes == {False} and "d" in r["frames"] and any("d" in o["frames"] for o in rivals):
        for paradigm, args in verb({**r, "frames": ["d"]}, word, t):
            yield paradigm, [*args, f"weight: {weight:.3g}"]
    for paradigm, args in verb({**r, "frames": frames}, word, t):
        yield paradigm, [*args, *more, f"weight: {weight:.3g}"]


entries = []
ROWS = lexicon.rows()
BY_WORD = collections.defaultdict(list)
INTRANSITIVE = collections.defaultdict(list)
for r in ROWS:
    for word, tags in r["en"]:
        if r["pos"] == "v" and "i" in r["frames"] and "fix" not in tags:
            INTRANSITIVE[word, tags.get("part")].append(r)
        BY_WORD[r["pos"], *key(word, tags)].append(r)
for r in ROWS:
    if r["pos"] in "va" and r["prefs"]:
        for paradigm, args in favoured(r, *r["en"][0]):
            stage = dict(phrasal_verb="awaited", split_verb="apart", owned_verb="owned", reflexive_verb="reflexive").get(paradigm)
            entries.append((r, "likely_verb" if stage else "likely_" + paradigm, ", ".join(args[:-1] + [f"stage: {stage}"] * bool(stage) + args[-1:])))
    for n, (word, tags) in enumerate(r["en"]):
        make = dict(n=noun, v=verb, a=adjective, r=adverb, x=formula, p=proper)[r["pos"]]
        band = synonym_band(r, n)
        if r["pos"] == "v" and "t" in r["frames"] and "T" in tags and "fix" not in tags and word not in ("go", "come", "be") and r["band"] > 3:
            # A verb with its preposition must outweigh the plain verb followed by an adverbial.
            plain = [o["band"] for o in INTRANSITIVE[word, tags.get("part")] if o is not r]
            band = max([band, *(other - 1 for other in plain)]) if "i" not in r["frames"] or n else band
        if r["pos"] == "a" and kind_wanted(r, "N") == {True} and len(BY_WORD["a", *key(word, tags)]) > 1:
            band = max(1, band - 3)
        band = min(9, band + (word == "be" and n == 0))
        band = 3 if (r["pos"], r["id"]) == ("r", "just") else band
        band = 2 if r["pos"] == "n" and word in ("can", "will", "might", "must", "being", "doing") and n == 0 else band
        if r["pos"] == "a" and word in ("cancelled", "canceled", "delivered", "shipped", "sent", "paid", "updated", "confirmed", "blocked", "locked", "deleted", "completed", "received", "booked", "sold"):
            band = min(band, 4)
        band = 8 if (r["pos"], word, n) == ("a", "married", 0) else band
        top = band if n == 0 else top
        weight = f"band: {band}" if n == 0 or band < top or band == 1 else f"weight: {0.018 * 2 ** (top - 9):.2g}"
        entries += [(r, paradigm, ", ".join(args if args[-1].startswith("weight") else [*args, weight])) for paradigm, args in make(r, word, tags)]
late = next(r for r in ROWS if r["id"] == "be_late")
entries.append((late, "be_idiom", f"late, intransitive | prepositional, {late['sense']}, marker: \"for\", subject: not it, band: 9"))
entries += [({"topic": "markers"}, "marker", quote(text)) for text in sorted(markers - set("about across after against along around as at away back by down for from in into of off on out over through to up with".split()))]
lexicon.write("english", entries)

import re
import lexicon
from lexicon import quote, synonym_band

PERSONS = {"person", "relative", "profession", "nationality", "social_role"}
GOVERNMENT = set("a de en con por para sobre contra entre hacia sin ante tras desde hasta que como".split())
IE = """pensar empezar comenzar cerrar encerrar despertar sentar asentar calentar recalentar alentar desalentar acertar apretar atravesar confesar gobernar helar manifestar merendar negar precalentar sobrecalentar restregar subarrendar desherbar renegar denegar nevar plegar desplegar quebrar recomendar encomendar enmendar remendar regar fregar segar cegar sembrar temblar tentar tropezar enterrar desenterrar desterrar reventar arrendar concertar desconcertar serrar escarmentar ensangrentar sosegar repensar reencender
entender atender tender extender desatender malentender perder defender encender ascender descender trascender verter discernir concernir""".split()
UE = """contar descontar recontar encontrar reencontrar mostrar demostrar recordar acordar concordar costar acostar recostar probar aprobar comprobar desaprobar reprobar sonar resonar soñar volar sobrevolar colgar descolgar rogar almorzar forzar esforzar reforzar apostar soltar rodar renovar consolar colar tostar volcar revolcar poblar tronar trocar engrosar desolar asolar soldar
volver devolver envolver desenvolver revolver resolver disolver absolver mover promover remover conmover doler morder llover moler demoler soler torcer retorcer cocer escocer""".split()
IE_I = "sentir consentir presentir resentir asentir disentir mentir desmentir preferir referir transferir diferir inferir interferir conferir sugerir digerir ingerir herir hervir advertir divertir convertir invertir revertir pervertir arrepentir requerir adherir".split()
E_I = "pedir despedir impedir expedir medir servir repetir competir vestir desvestir revestir investir seguir conseguir perseguir proseguir elegir reelegir corregir regir rendir derretir gemir concebir teñir reñir ceñir desteñir embestir".split()
IAR = "enviar reenviar confiar desconfiar fiar guiar criar malcriar variar vaciar enfriar resfriar esquiar espiar desviar ampliar desafiar fotografiar liar rociar ansiar averiar extraviar chirriar piar aliar contrariar expiar hastiar".split()
STRONG = dict(jugar="jueg", oler="huel", adquirir="adquier", avergonzar="avergüenz", prohibir="prohíb", reunir="reún", aislar="aísl", rehusar="rehús", aullar="aúll", maullar="maúll", errar="yerr", degollar="degüell")
PARTICIPLES = dict(abrir="abierto", cubrir="cubierto", scribir="scrito", morir="muerto", romper="roto", volver="vuelto", solver="suelto", imprimir="impreso", freír="frito", pudrir="podrido")
fixed_words = set()
LIKING = set("gustar encantar interesar agradar dar caer importar molestar apasionar fascinar".split())
ONGOING = set("look_for wait wear joke".split())
AFFECTING = set("sorprender molestar preocupar alegrar asustar extrañar entristecer doler importar costar".split())
OF_THINGS = set("need take_time take_need_time cost last_verb want know hope take do make to_drink eat read carry spend_time open close to_answer win learn".split())
# Where a word is more or less common in a sense than the sense is.
BANDS = {
    tuple(key.split(":")): int(band)
    for key, band in re.findall(r"(\S+)=(\d)", """pensar:think=8 padres:parents=9 padre:father=8 conocer:meet_first=8 terminar:finish_person=8 acabar:finish_person=6 clase:kind=8 efectivo:effective=5 abrir:open_shop=7 cerrar:close_shop=7 yo:self=1 esperar:hope=9 esperar:expect=6 verdad:true_adjective=9 parar:stop=8 saber:like_taste=3 hacer:make=8 decir:tell_order=8 esperar:wait=9 parecer:seem=9 parecer:look_like_clause=7 quedar:meet=4 volver:come_back=8 volver:go_back=7
    pedir:ask_for=8 llevar:take_carry=8 llevar:wear=8 seguir:keep_continue=8 salir:leave_depart=7 saber:know_how=8 tocar:touch=7 entrar:come_in=7 tirar:throw=7 subir:go_up=7 pasar:spend_time=8
    tomar:have_drink=7 dejar:let=9 dejar:stop_doing=9 hablar:speak=9 conocer:know_acquainted=9 querer:love=9 vivir:live_reside=9 crecer:grow_up=7 perderse:get_lost=6 ver:watch=8
    trabajo:work_noun=9 empleo:job=6 hijo:son=8 tipo:kind=8 clase:class=7 reloj:watch_noun=7 pareja:couple=6 valor:value_noun=6 entrada:ticket_admission=6 salida:exit=6 campo:countryside=6 política:politics=6
    mujer:wife=7 pueblo:town=7 metro:subway=6 metro:meter=5 oración:sentence=6 frase:sentence=7 carrera:race=6 nota:note=6 barco:ship=6 basura:trash=6 fuerza:strength=6 orden:order_command=5 fondo:bottom=5 anuncio:ad=5 destino:destination=5
    envío:shipping=5 consulta:query=5 abuela:grandmother=7 abuelo:grandfather=7 policía:police=7 baño:bathroom=8 cuenta:account=7 raro:strange=7 amable:kind_adjective=7 alto:tall=7 alto:tall_thing=6 bajo:short_person=7
    calor:hot_person=7 calor:hot_weather=7 listo:smart=6 fuera:outside=8 fuera:out=7 más:more_adverb=8 más:anymore=5 rápido:fast_adverb=8 abajo:down=5 arriba:up=5 encontrarse:feel=7 sentir:feel_sense=8 molestar:to_mind=3""")
}
# Further words and uses, as lines of a sense, a band, frames and a cell.
EXTRA = """
think|9|c st|creer
think_believe|6|c st|parecer {inv}
parent|4||padre {m}
anywhere|7||en ninguna parte {neg}
somewhere|5||a algún sitio
be_ones_turn|6|i inf st|tocar {inv}
child_offspring|9||hijos {m, plonly}
try|7|inf|probar {inf=a}
just|9||solo
on_the_way|6||en camino
aware|6||al tanto {estar, inv, T=de}
on_time|5||puntualmente
get_become|6|a|quedarse
nice|8||buen tiempo {hacer, m}
bad|8||mal tiempo {hacer, m}
time|7||hora {f, mass}
like_person|8|t st|gustar {inv}
speak_to|7|t|hablar {T=dat}
stop|9|inf|dejar {inf=de}
have_to|6|inf|tener {fix=por qué}
at_all_adverb|6||nada {neg}
tell|6|d rc|indicar
like_taste|7|t st|gustar {inv}
necessary|8||falta {hacer, f, subj}
need|6|t inf st|hacer {fix=falta, inv}
to_change|7|t|cambiar {T=de}
go|6|i inf|irse {inf=a}
like|5|t st|caer {fix=bien, inv}
"""


def last(root, old, new):
    n = root.rfind(old)
    return root[:n] + new + root[n + 1 :]


def conjugation(v):
    """The paradigm of a verb, and its irregular stems and forms."""
    root, kind, f = v[:-2], v[-2:].replace("í", "i"), {}
    if v in ("ser", "estar", "ir", "dar", "ver", "haber", "poder"):
        return v, f
    for family in ("tener", "poner", "venir", "decir", "traer", "ducir"):
        if v.endswith(family):
            if v != family and family in ("tener", "poner", "venir"):
                f["imperative"] = root[:-2] + {"e": "é", "o": "ó"}[root[-2]] + "n"
            if v in ("bendecir", "maldecir"):
                f |= dict(future=v, participle=root + "ido")
            if family == "decir" and v != family:
                f |= dict(imperative=v[:-4] + "ice", short_host="none", imperative_host=v[:-4] + "íce‿")
            return family, f
    if v.endswith(("hacer", "facer")):
        return "hacer", f
    special = {
        "querer": ("strong_verb", dict(strong="quier", preterite="quis", future="querr")),
        "saber": ("strong_verb", dict(yo="sep", nosotros="sep", preterite="sup", future="sabr", present_1="sé")),
        "caber": ("strong_verb", dict(yo="quep", nosotros="quep", preterite="cup", future="cabr")),
        "andar": ("ar_verb", dict(past="anduvie", accented_past="anduvié", preterite_4="anduvimos", preterite_1="anduve", preterite_2="anduviste", preterite_3="anduvo")),
        "oír": ("ir_verb_in_go", dict(strong="oy", yo="oig", future="oir")),
        "prever": ("er_verb_in_go", dict(yo="preve", habitual="preveía", present_3="prevé", participle="previsto")),
    }
    if v in special:
        return special[v]
    if v.endswith("eír"):
        f = dict(strong=root[:-1] + "í", weak=root[:-1] + "i", future=root + "ir")
        return "ir_verb", f | ({"participle": "frito"} if v == "freír" else {}) | ({"preterite_3": root[:-1] + "io"} if len(v) < 6 else {})
    if v in STRONG:
        f["strong"] = STRONG[v]
    elif v in IE or v in IE_I:
        f["strong"] = last(root, "e", "ie")
    elif v in UE or v in ("dormir", "morir"):
        f["strong"] = last(root, "o", "ue")
    elif v in E_I:
        f["strong"] = last(root, "e", "i")
    elif v in IAR:
        f["strong"] = root[:-1] + "í"
    elif re.search("[^cg]uar$", v):
        f["strong"] = root[:-1] + "ú"
    elif re.search("[^gq]uir$", v):
        f["strong"] = f["yo"] = root + "y"
    if v in IE_I or v in E_I or v in ("dormir", "morir"):
        f["weak"] = last(root, "o", "u") if v in ("dormir", "morir") else last(root, "e", "i")
    strong = f.get("strong", root)
    if kind != "ar":
        if v.endswith(("salir", "valer")):
            f |= dict(yo=root + "g", future=root + "dr") | (dict(imperative="sal", short_host="sal‿") if v == "salir" else dict(imperative=root) if kind == "ir" else {})
        elif v == "asir":
            f["yo"] = "asg"
        elif v.endswith("caer"):
            f["yo"] = root + "ig"
        elif re.search("[aeiou]c$", root) and v not in ("cocer", "escocer", "mecer"):
            f["yo"] = strong[:-1] + "zc"
        elif root[-1] in "cg":
            f["yo"] = strong[:-1] + {"c": "z", "g": "j"}[root[-1]]
            if strong != root and v not in E_I:
                f["nosotros"] = root[:-1] + "z"
    for ending, participle in PARTICIPLES.items():
        if v.endswith(ending) and v not in ("corromper",):
            f["participle"] = v.removesuffix(ending) + participle
    return f"{kind}_verb" + "_in_go" * ("yo" in f), f


def plural(w):
    if re.search("[aeiouáéóbcfgkmptvw]$", w):
        return w + "s"
    if w[-1] == "z":
        return w[:-1] + "ces"
    if re.search("[áéóú][ns]$|ín$", w):
        return w[:-2] + w[-2].translate(str.maketrans("áéíóú", "aeiou")) + w[-1] + "es"
    return w if re.search("[aeiou]s$|x$", w) else w + "es"


ODD_PLURALS = dict(mes="meses", gas="gases", tos="toses", dios="dioses", bus="buses", res="reses", joven="jóvenes", examen="exámenes", imagen="imágenes", origen="orígenes", orden="órdenes", crimen="crímenes", margen="márgenes", volumen="volúmenes", resumen="resúmenes", virgen="vírgenes", carácter="caracteres", gris="grises", jersey="jerséis", menú="menús", champú="champús", email="emails")


def true_plural(w):
    head, *rest = w.split(" ")
    return " ".join([ODD_PLURALS.get(head) or plural(head), *rest])


def feminine(w):
    if re.search("(án|és|ón|ín)$", w):
        return w[:-2] + w[-2].translate(str.maketrans("áéíó", "aeio")) + w[-1] + "a"
    return w.removesuffix("o") + "a"


def text(t, key):
    return t[key] if isinstance(t.get(key), str) else ""


def sort_of(r, word):
    c = r["cls"]
    if word in ("mañana", "tarde", "noche", "madrugada"):
        return "daytime"
    if word in ("día", "fin de semana"):
        return "day"
    if r["id"] in ("time.clock", "noon", "midnight", "midday"):
        return "clock"
    if c == "period" or word in ("hora", "minuto", "segundo", "momento", "tiempo", "rato", "semana", "mes", "año"):
        return "period"
    if c in ("unit", "amount", "container", "group") or word in ("tipo", "clase", "parte", "trozo", "pedazo", "taza", "vaso", "copa", "plato", "especie", "falta"):
        return "measure"
    if c in ("feeling", "school_subject", "science", "sport", "religion") or word in ("vida", "amor", "muerte", "naturaleza", "gente", "sociedad", "libertad", "paz", "salud", "educación", "desayuno", "almuerzo", "cena"):
        return "abstract"
    if c in ("happening", "occasion") or word in ("error", "culpa", "idea", "placer", "éxito", "sorpresa", "experiencia", "honor", "broma", "fracaso", "decisión", "viaje"):
        return "occasion"
    if c in ("building", "room", "place", "road", "landscape", "settlement", "region"):
        return "place"
    return {"language": "language", "body_part": "body", "vehicle": "vehicle"}.get(c, "")


def noun(r, word, t):
    female, human = text(t, "f"), r["cls"] in PERSONS or word in ("gente", "familia", "policía")
    args = ["feminine"] if t.get("f") is True and not t.get("m") and not t.get("mf") else []
    paradigm = "plural" if "plonly" in t else "mass" if "mass" in t else "mass_or_count" if "both" in t else "noun"
    if paradigm == "noun" and {"mass", "both"} & set(r["en"][0][1]) and r["cls"] != "meal":
        paradigm = "mass_or_count"
    if r["cls"] == "meal":
        paradigm = "noun"
    if paradigm == "noun" and t.get("mf"):
        paradigm = "man_or_woman" if human else "noun"
    elif paradigm == "noun" and female and not args:
        paradigm = "person" if human else "sexed"
        args += [f"female: {quote(female)}"] * (female != feminine(word))
        args += [f"females: {quote(true_plural(female))}"] * (" " in female)
    if human and paradigm not in ("person", "man_or_woman"):
        args.append("human: true")
    if sort := sort_of(r, word):
        args.append(f"sort: {sort}")
    if word in ("hijos",) and paradigm == "plural":
        yield "noun", [quote(word[:-1]), r["sense"], "human: true", "singular: none"]
        return
    if word == "gente":
        paradigm, args = "mass", [*args, "singular: none", "plural: none"]
        yield "plural", ["personas", r["sense"], "feminine", "human: true", "weight: 0.4"]
    if paradigm != "plural":
        args += ["stressed_a: true"] * ("el" in t)
        if (pl := text(t, "pl") or true_plural(word)) != plural(word):
            args.append(f"plural: {quote(pl)}")
    yield paradigm, [quote(word), r["sense"], *args]


FRAMES = dict(i="intransitive", t="transitive", d="ditransitive", c="clause", q="question", inf="infinitive", ger="infinitive", rc="telling", rinf="urging", a="linking", ta="naming", w="weather")
WISHING = {"querer", "esperar", "necesitar", "desear", "preferir", "evitar", "lograr", "conseguir"}


def government(name, default=""):
    return {"dat": "dative", "acc": "accusative"}.get(name) or (name if name in GOVERNMENT else default)


def verb(r, word, t):
    word, _, rest = word.partition(" ")
    fixed = " ".join(filter(None, [rest, text(t, "fix")]))
    reflexive = word.endswith("se")
    word = word.removesuffix("se")
    if not re.search("[aeií]r$", word):
        raise ValueError(word)
    paradigm, forms = conjugation(word)
    frames = [FRAMES[f] for f in r["frames"] if f in FRAMES]
    if word in WISHING and not fixed:
        frames = ["wishing" if f == "urging" else f for f in frames]
    frames += ["directed"] * (word in ("ir", "viajar", "dirigir", "mudar") and not fixed and "intransitive" in frames) + ["aching"] * (word == "doler" and "inv" not in t)
    frames += ["wishing"] * ("urging" in frames and word in ("dejar", "hacer", "permitir", "impedir", "recomendar", "pedir") and not fixed)
    frames += ["affecting"] * ("inv" not in t and not reflexive and (word in AFFECTING or r["sense"] in ("take_time", "matter")))
    frames += ["telling"] * ("ditransitive" in frames and word in ("contar", "explicar", "comentar", "indicar", "confirmar", "recordar") and not fixed)
    frames += ["reaching"] * (word == "llegar" and r["sense"] == "arrive")
    frames = ["wishing" if f == "urging" and "inv" in t else f for f in frames] + ["wishing"] * (r["id"] in ("like_doing", "like.doing"))
    frames = list(dict.fromkeys(frames or ["intransitive"]))
    args = [] if frames == ["transitive"] else [" | ".join(frames)]
    theme = government(text(t, "T")) or ("plain" if word == "tener" and not fixed else "")
    link = "gerund" if "gerund" in t else government(text(t, "inf"))
    prefs = {role: set(re.findall(r"\w+", ws)) for role, ws in re.findall(r"([TA]):\s*([a-z_, ]+)", r["prefs"])}
    people = PERSONS | {"role"}
    thing_doer = "inv" in t or (not prefs["A"] & people if "A" in prefs else r["cls"] in ("change", "operation", "weather_event") and "t" not in r["frames"] or r["sense"] in ("happen", "pass_time") or word == "ser" and fixed.startswith("un") or r["sense"] == "taste" or word in ("pesar", "costar", "significar", "depender", "parecer", "importar", "valer", "durar", "doler", "sonar", "funcionar", "ocurrir", "incluir", "contener", "suceder", "faltar", "servir", "oler") or f"{word} {fixed}" in ("tener sentido", "valer la pena", "merecer la pena", "tener lugar", "dar igual"))
    person_target = bool(prefs["T"] & people) if "T" in prefs else r["cls"] in ("social_act", "emotion") or word in ("llamar", "matar", "invitar", "ayudar", "esperar", "besar", "visitar")
    selects = "subjunctive" if "subj" in t or "inv" in t and "clause" in frames and word != "parecer" else "opinion" if word in ("creer", "pensar", "parecer") else ""
    if "urging" in frames and word in ("decir", "pedir") and "clause" not in frames and "telling" not in frames:
        selects = "subjunctive"
    named = dict(theme=theme.replace("accusative", ""), recipient=government(text(t, "R")).replace("dative", ""), link=link, role=government(text(t, "A")), fixed=fixed and quote(fixed), reflexive=reflexive and "true", inverse="inv" in t and "true", narrated=r["sense"] in ONGOING and "continuous" or "st" in r["frames"] and word not in ("ver", "oír", "entender", "comprender", "oler", "escuchar", "costar") and r["id"] not in ("have_to", "be_able") and "imperfective", selects=selects, doer=thing_doer and ("inanimate" if "inv" in t and word not in LIKING or r["sense"] in ("happen", "be_left", "be_missing", "occur") else "thing"), target="t" in r["frames"] and ("person | species" if word in ("odiar", "detestar", "amar", "adorar", "temer") else "thing | species" if word == "preferir" else "inanimate" if r["sense"] in OF_THINGS or "T" in prefs and not person_target else person_target and "person"))
    if fixed:
        if re.fullmatch(r"\w+(ado|ido)|loco|quieto|despierto|enfermo|rojo|nervioso|amigo|listo|malo", fixed) and (word in ("estar", "ser", "andar", "permanecer", "quedar", "seguir") or reflexive):
            named["fixed"] = fixed[:-1]
            yield "agreeing_word", [fixed[:-1], r["sense"]]
        else:
            fixed_words.add(fixed)
    if (rare := {("decir", "say"): "ditransitive", ("doler", "hurt"): "intransitive", ("esperar", "hope"): "transitive"}.get((word, r["sense"]))) in frames:
        rest = [*(f"{k}: {v}" for k, v in named.items() if v), *(f"{k}: {v if v == 'none' else quote(v)}" for k, v in forms.items())]
        yield paradigm, [quote(word), r["sense"], rare, *rest, "weight: 0.4"]
        args = [" | ".join(f for f in frames if f != rare)]
    yield paradigm, [quote(word), r["sense"], *args, *(f"{k}: {v}" for k, v in named.items() if v), *(f"{k}: {v if v == 'none' else quote(v)}" for k, v in forms.items())]


def adjective(r, word, t):
    named = dict(marker=government(text(t, "T")).replace("dative", "a"), link=government(text(t, "inf")), selects="subj" in t and "subjunctive")
    named["marker"] = named["marker"] or any("T" in tags for _, tags in r["en"] + r["de"]) and "de"
    args = [f"{k}: {v}" for k, v in named.items() if v and (k, v) != ("link", "de")]
    if "tener" in t or "hacer" in t:
        yield "quality" if "tener" in t else "weather", [quote(word), r["sense"], "feminine" if t.get("f") else "masculine", *args]
        return
    head, _, rest = word.partition(" ")
    if head in ("más", "muy", "poco", "bien", "mal", "no", "recién") and rest and " " not in rest:
        head, rest = word, ""
    female = text(t, "f")
    varies = bool(female) or bool(re.search("(o|dor|tor|sor|ón|án|ín)$", head)) or r["cls"] == "origin" and bool(re.search("(és|ol|uz)$", head))
    paradigm = "fixed_adjective" if "inv" in t or head in GOVERNMENT else "adjective" if varies else "common_adjective"
    copula = "estar" if "estar" in t else "ser | estar" if "both" in t else ""
    personal = r["cls"] in ("temperament", "mood", "origin") or "person" in r["prefs"] or r["cls"] == "condition" and word in ("cansado", "enfermo", "ocupado", "casado", "muerto", "vivo", "rico", "pobre", "borracho", "dormido", "despierto", "embarazada", "soltero") or word in ("seguro", "listo", "solo", "acostumbrado", "dispuesto", "perdido", "herido", "despedido", "invitado") and copula != "ser" and "thing" not in r["id"] or word in ("alérgico", "joven", "guapo", "loco", "tonto", "gordo", "delgado", "rico", "pobre", "famoso", "inocente", "culpable", "ciego", "sordo", "calvo", "capaz", "rubio") and not r["prefs"]
    first = [f"copula: {copula}"] * bool(copula) + ["referent: person"] * bool(personal) + ["position: before"] * ("pre" in t and not text(t, "short"))
    if paradigm != "fixed_adjective":
        if rest:
            female = female or (f"{feminine(head)} {rest}" if varies else word)
            args += [f"feminine: {quote(female)}", f"masculine_plural: {quote(true_plural(word))}", f"feminine_plural: {quote(true_plural(female))}", "elative: none", "adverb: none"]
        else:
            args += [f"feminine: {quote(female)}"] * bool(female and female != feminine(word))
            args += [f"masculine_plural: {quote(true_plural(word))}"] * (word in ODD_PLURALS)
    short = "gran" if word == "grande" else text(t, "short")
    if short:
        args.append(f"short: {short}" if word == "grande" else f"short_masculine: {short}, early: {word}")
    if word == "joven":
        yield paradigm, [word, r["sense"], *first, "masculine: none", "feminine: none", "masculine_plural: none", "elative: none", "adverb: none", "comparative: menor", "weight: 0.8"]
    if compared := text(t, "cmp") or {"viejo": "mayor"}.get(word):
        args.append(f"comparative: {compared}")
    yield paradigm, [quote(word), r["sense"], *first, *args]


MIDDLE = set("solo,ya,todavía,aún,siempre,también,casi,realmente,apenas,nunca,probablemente,simplemente,normalmente,seguramente,definitivamente,ya no,por fin,rara vez,casi nunca,generalmente,solo,a menudo,de verdad,justo,recién".split(","))
FRONT = set("hoy,ahora,entonces,a veces,ayer,anoche,de repente,primero,al principio,al final,quizás,tal vez".split(","))
INNER = set("bien,mal,mucho,poco,un poco,tanto,demasiado,más,menos,mejor,peor,muchísimo,bastante".split(","))


def adverb(r, word, t):
    c = r["cls"]
    place = "middle" if word in MIDDLE and r["id"] != "alone" else "inner" if word in INNER else "front" if word in FRONT or c == "stance" and "f" in r["frames"] else ""
    paradigm = "manner" if c in ("manner", "extent") else "whereabouts" if c in ("whereabouts", "heading") else "adverb"
    negative = "neg" in t and ("negative" if r["id"] in ("nowhere", "seldom", "rarely", "hardly_ever", "neither", "never_again") or re.match("no|never", r["en"][0][0]) else "dependent")
    if word in ("casi nunca", "nunca más"):
        negative = "negative" if r["id"] not in ("anymore",) else "dependent"
    args = [place] * bool(place) + [f"polarity: {negative}"] * bool(negative)
    args += ["copula: other"] * (c == "frequency")
    if c == "heading" and word.startswith(("a ", "al ", "hacia ")) and "la " not in word:
        paradigm = "heading"
    args += ["bygone: true"] * bool(re.search("ayer|anoche|pasad[oa]$|^hace ", word) and "mañana" not in word.replace("la mañana", ""))
    args += {"bien": ["comparative: mejor"], "mal": ["comparative: peor"], "pronto": ["comparative: antes"], "mucho tiempo": ['comparative: "más tiempo"']}.get(word, [])
    yield paradigm, [quote(word), r["sense"], *args]


def formula(r, word, t):
    asks = bool(re.match(r"(how (?!nice|lovely|about that)|how's|what's|what time|what about|what for|where|why|is |are |can |may I|do you|and you|anything else)", r["en"][0][0])) or word.endswith("?")
    word = word.strip("¿?¡!.")
    yield "interjection", [quote(word), r["sense"], *["question_mark"] * asks, *["formal: true"] * ("formal" in t)]


def proper(r, word, t):
    article = re.match("(el|la|los|las) ", word)
    args = ["feminine"] * bool(t.get("f")) + ["article: true"] * bool("the" in t or article) + ["number: plural"] * ("plonly" in t) + ["human: true"] * (r["cls"] in PERSONS)
    yield "proper", [quote(word[article.end() :] if article else word), r["sense"], *args]


def band(r, n, word, tags):
    is_marked = r["pos"] == "v" and "i" not in r["frames"] and ("fix" in tags or tags.get("T") in GOVERNMENT or "inf" in tags and "t" not in r["frames"])
    is_marked = is_marked or r["pos"] in "rx" and " " in word
    is_reflexive = r["pos"] == "v" and word.endswith("se") and n == 0
    return r.get("fixed_band") or BANDS.get((word, r["sense"])) or min(9, synonym_band(r, n) + (is_marked * (2 if n == 0 else 1) or is_reflexive))


entries, rows = [], lexicon.rows()
by_sense = {r["sense"]: r for r in rows}
for sense, level, frames, cell in (line.split("|") for line in EXTRA.strip().splitlines()):
    if sense in by_sense:
        rows.append(by_sense[sense] | dict(fixed_band=int(level), frames=frames.split(), es=lexicon.check.cell(cell)))
    else:
        print("es: no sense", sense)
for r in rows:
    for n, (word, tags) in enumerate(r["es"]):
        make = dict(n=noun, v=verb, a=adjective, r=adverb, x=formula, p=proper)[r["pos"]]
        try:
            for paradigm, args in make(r, word, tags):
                entries.append((r, paradigm, ", ".join([*args, *[f"band: {band(r, n, word, tags)}"] * (paradigm != "agreeing_word")])))
        except (ValueError, KeyError, IndexError) as error:
            print("es: skipped", r["id"], word, repr(error))
entries += [({"topic": "idioms"}, "fixed", quote(words)) for words in sorted(fixed_words)]
lexicon.write("spanish", entries)

"""Seeded grammars that are small and dense, so that every corner of the formats comes up."""

NAMES = "SABC"


def backbone(random, *, cyclic):
    """Rules as mothers and daughters."""
    rules = [(name, [f"'{random.choice('ab')}'"]) for name in NAMES if random.random() < 0.8]
    empty = {name for name in NAMES[0 if cyclic else 1 :] if random.random() < 0.25}
    rules += [(name, []) for name in sorted(empty)]
    for _ in range(random.randint(3, 7)):
        mother = random.choice(NAMES)
        daughters = random.choices([*NAMES, *NAMES, "'a'", "'b'"], k=random.choice([1, 1, 2, 2, 2, 3]))
        rules.append((mother, daughters))
        if random.random() < 0.3:
            rules.append(rules[-1])
    while not cyclic and (rule := _on_cycle(rules)):
        rules.remove(rule)
    return rules or [("S", ["'a'"])]


def _on_cycle(rules):
    nullable = set()
    for _ in NAMES:
        nullable |= {mother for mother, daughters in rules if nullable.issuperset(daughters)}
    alone = [
        (rule, daughter)
        for rule in rules
        for n, daughter in enumerate(rule[1])
        if nullable.issuperset(rule[1][:n] + rule[1][n + 1 :])
    ]
    derives = {(rule[0], daughter) for rule, daughter in alone}
    for _ in NAMES:
        derives |= {(a, d) for a, b in derives for c, d in derives if b == c}
    return next((rule for rule, daughter in alone if (daughter, rule[0]) in derives), None)


def cfg(random, *, cyclic=False):
    return "%start S\n" + "".join(f"{m} -> {' '.join(ds)}\n" for m, ds in backbone(random, cyclic=cyclic))


def pcfg(random, *, cyclic=False):
    rules = list(dict.fromkeys((m, " ".join(ds)) for m, ds in backbone(random, cyclic=cyclic)))
    weights = [random.randint(1, 9) for _ in rules]
    totals = {name: sum(w for (m, _), w in zip(rules, weights, strict=True) if m == name) for name in NAMES}
    lines = [f"{m} -> {ds} [{w / totals[m]:.6f}]\n" for (m, ds), w in zip(rules, weights, strict=True)]
    return "%start S\n" + "".join(lines)


def fcfg(random, *, cyclic=False):
    """With cycles, values stay atomic, so that there are only so many categories."""

    def value(depth):
        kind = random.random()
        if kind < 0.5 or (cyclic and kind < 0.6):
            return random.choice(["?x", "?y"])
        if kind < 0.82 or depth or cyclic:
            return random.choice(["1", "2", "True", "u"])
        return features(1)

    def features(depth):
        return f"[{', '.join(f'{name}={value(depth)}' for name in 'FG' if random.random() < 0.55)}]"

    def category(name):
        if name[0] == "'":
            return name
        slash = random.choice(["/A", "/?z"]) if random.random() < 0.06 else ""
        return name + features(0) + slash

    rules = backbone(random, cyclic=cyclic)
    return "%start S\n" + "".join(f"{category(m)} -> {' '.join(map(category, ds))}\n" for m, ds in rules)


def semantic_fcfg(random):
    """Every category means a property. Some rules also test meanings, which forbids deferring them."""
    lexical = [r"\x.dog(x)", r"\x.exists y.see(x,y)", r"\y.all x.see(x,y)", "cat", r"(\P.P)(cat)"]
    unary = ["?a", r"<\x.-?a(x)>", r"<\y.exists x.(?a(x) & of(y,x))>", r"<(\P x.P(x))(?a)>"]
    binary = [r"<\x.(?a(x) & ?b(x))>", r"<\x.(?b(x) & ?a(x))>", r"<\x.all y.(?a(y) -> ?b(x))>", "?a", "?b"]
    lines = []
    for mother, daughters in backbone(random, cyclic=False):
        variables = iter(["?a", "?b", "?c"])
        phrases = sum(daughter[0] != "'" for daughter in daughters)
        meaning = random.choice([[f"<{text}>" for text in lexical], unary, binary, binary][phrases])

        def category(name, variables=variables):
            if name[0] == "'":
                return name
            variable = next(variables)
            tested = variable == "?c" and random.random() < 0.3
            return f"{name}[SEM={random.choice(['?a', '<cat>']) if tested else variable}]"

        lines.append(f"{mother}[SEM={meaning}] -> {' '.join(map(category, daughters))}\n")
    return "%start S\n" + "".join(lines)

"""The words that a text defines. Each stands for its definition, so formulas stay within the signature."""

from collections.abc import Mapping

from .plausibility import differ
from .reading import grammar
from .semantics.values import Entry
from .templates import Template, read_templates
from .terms import MeaningError, Term, both, free_variables, quantified, renamed_apart, substituted, variable

PARADIGMS = {"adjective": "property", "symmetric": "symmetric", "noun": "kind", "verb": "relating"}
ENDINGS = (("", "s"), ("", "es"), ("y", "ies"))  # of a stem, and of its plural or third person


def defined_words(definition: Term, conditions: tuple[Term, ...], earlier: Mapping[str, Entry]) -> Mapping[str, Entry]:
    """By each of its forms. `conditions` are what has been supposed of its variables: "Let n be an integer"."""
    restrictions, bound = [], list[Term]()
    while definition.symbol == "forall":
        restrictions.append(definition.parts[0])
        bound += definition.parts[2:]
        definition = definition.parts[1]
    if definition.symbol != "iff" or definition.parts[0].symbol != "coined":
        raise MeaningError("a definition says what one thing, or two, must be like")
    atom, meaning = definition.parts
    word_class, name, role = atom.text.split("|")
    own = {part.text for part in atom.parts}
    about = [condition for condition in conditions if free_variables(condition).keys() & own]
    meaning = both(*about, *restrictions, meaning)
    if others := [one for name, one in free_variables(meaning).items() if name not in own]:
        if stray := [one for one in others if one not in bound and one.text not in free_variables(both(*about))]:
            raise MeaningError(f"`{stray[0].text}` is not explained. Say `for some` or `for all`")
        meaning = quantified("exists", others, both(), meaning)  # the A and B of "a function from A to B"
    roles = {part.text: variable(name) for part, name in zip(atom.parts, ("it", role), strict=False)}
    template = Template.of(substituted(renamed_apart(meaning, keep_names=False), roles))
    template = template._replace(roles=frozenset(one.text for one in roles.values()))
    if name not in earlier and _restates_lexicon(name, template):
        return {}

    def entry(sign: str) -> Entry:
        return Entry(name, PARADIGMS[word_class], "", {"sign": sign, "means": name}, (template,), (0, 0))

    if word_class == "verb":
        stems = [name.removesuffix(ending) + end for end, ending in ENDINGS if name.endswith(ending)]
        return {name: entry("verbs"), **dict.fromkeys(stems, entry("verb"))} if stems else {}
    plurals = [name.removesuffix(end) + ending for end, ending in ENDINGS if name.endswith(end)]
    return {name: entry(word_class), **dict.fromkeys(plurals if word_class == "noun" else (), entry("nouns"))}


def _restates_lexicon(name: str, template: Template) -> bool:
    """Then the lexicon's word is kept, with the laws that are known of it. Only a counterexample tells them apart."""
    given = (word.arguments.get("means", "") for word in grammar().analyse(name))
    usual = [one for means in given if means.startswith("(") for one in read_templates(means)]
    return any(one.roles == template.roles and not differ(one.term, template.term) for one in usual)

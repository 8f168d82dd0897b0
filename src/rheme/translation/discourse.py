"""What a meaning needs from its context: how the hearer is addressed, and what pronouns and ellipses stand for."""

from typing import Literal, NamedTuple, TypeAlias

from rheme.engines.context import Context
from rheme.features.typed import Structure, unshared
from rheme.features.values import Features, Value

from .figures import localised
from .languages import Language

Address: TypeAlias = Literal["auto", "formal", "familiar"]

PARTICIPANTS = ("agent", "theme", "recipient")
CLAUSES = ("first", "second", "attribute", "content", "quotation", "modifiers")
UNKNOWN_OWNER = {"sense": "other", "number": "singular"}
REMEMBERED = 6  # nouns


class Referent(NamedTuple):
    sense: str  # empty for a name
    is_plural: bool
    is_person: bool


class Discourse:
    """The state of one text. `adapt` may be tried on several readings of a sentence; `accept` keeps the last."""

    def __init__(self, source: Language, target: Language, address: Address) -> None:
        self.source, self.target = source, target
        self.address = address
        self.context = Context()
        self.notes: list[str] = []
        self._formal: bool | None = None if address == "auto" else address == "formal"
        self._accepted: list[Features] = []  # the meanings whose nouns have not been looked at yet
        self._referents: list[Referent] = []
        self._last: Features | None = None
        self._cued: bool | None = None

    def adapt(self, meaning: Features, parts: list[Features]) -> None:
        """In place. The parts are all the structures of the meaning."""
        self.notes = []
        senses = [part.slots.get("sense") for part in parts]
        if "addressee" in senses or any(map(self._is_polite, parts)):
            self._address(parts, senses)
        if "elided" in senses and self._last:
            self._fill_in(parts, self._last)
        if "other" in senses:
            self._catch_up()
            self._resolve(meaning, list(self._referents))
            if any(part.slots == UNKNOWN_OWNER for part in parts):
                self._own(meaning, None)
        for part in (part.slots for part in parts if "figure" in part.slots and "sense" in part.slots):
            part["figure"] = localised(str(part["figure"]), self.target)
        if "be" in senses:
            self._agree(parts)

    def accept(self, meaning: Features | None) -> None:
        assert meaning is not None
        self._last = meaning
        self._accepted = [*self._accepted[-REMEMBERED:], meaning]
        self._formal = self._cued if self._formal is None else self._formal

    def _is_polite(self, part: Features) -> bool:
        """Whether it may have a formal wording though it names no addressee: "excuse me", "let us go"."""
        return part.slots.get("act") == "proposal" or self.source.is_a(str(part.slots.get("sense", "")), "formula")

    def _address(self, parts: list[Features], senses: list[Value]) -> None:
        hearers = [part.slots for part in parts if part.slots.get("sense") == "addressee" or self._is_polite(part)]
        formal, self._cued = self._formal, None
        if self.address == "auto" and self.source.marks_address:
            is_polite = any("formal" in hearer for hearer in hearers)
            for hearer in hearers if self.target.is_formal else ():
                hearer.setdefault("formal", hearer.get("sense") != "addressee" and is_polite)
            return
        if formal is None:
            is_a, known = self.source.is_a, [str(sense) for sense in senses if sense]
            balance = sum(is_a(sense, "formality") - is_a(sense, "familiarity") for sense in known)
            formal = self._cued = balance > 0 if balance else None
        formal = self.target.is_formal if formal is None else formal
        for hearer in hearers:
            hearer["formal"] = formal if formal or self.target.is_formal else None
        self.notes.append(f"address: {'formal' if formal else 'familiar'}")

    def _fill_in(self, parts: list[Features], earlier: Features) -> None:
        """ "Yes, I do" repeats the verb before it. A modal can do without: "yes, I can"."""
        sense = earlier.slots.get("sense")
        for part in (part.slots for part in parts if part.slots.get("sense") == "elided"):
            if (
                "agent" in part
                and "tense" in part
                and "agent" in earlier.slots
                and self.source.is_a(str(sense), "event")
            ):
                roles = ("sense", "theme", "attribute", "content")
                part.update({role: unshared(earlier.slots[role]) for role in roles if role in earlier.slots})
                self.notes.append(f"ellipsis: {sense}")

    def _catch_up(self) -> None:
        for meaning in self._accepted:
            self._resolve(meaning, self._referents, is_past=True)
        self._accepted = []
        del self._referents[:-REMEMBERED]

    def _resolve(self, clause: Features, referents: list[Referent], is_past: bool = False) -> None:
        """A pronoun stands for a noun of an earlier clause. Of those, the latest object comes first."""
        roles = [part for role in PARTICIPANTS if isinstance(part := clause.slots.get(role), Structure)]
        if not is_past:
            for part in roles:
                if part.slots.get("sense") == "other" and not _is_empty_subject(clause, part):
                    self._refer(part, referents)
        for part in roles:
            if "name" in part.slots:
                referents.append(Referent("", False, True))
            elif self._is_noun(sense := str(part.slots.get("sense", ""))):
                referents.append(
                    Referent(sense, part.slots.get("number") == "plural", self.source.is_a(sense, "person"))
                )
        for role in CLAUSES:
            held = clause.slots.get(role)
            for part in held if isinstance(held, list) else (held,):
                if isinstance(part, Structure) and self.source.is_a(str(part.slots.get("sense", "")), "entity"):
                    self._resolve(part, referents, is_past)

    def _is_noun(self, sense: str) -> bool:
        is_thing = self.source.is_a(sense, "physical") or self.source.is_a(sense, "abstraction")
        return is_thing and sense not in ("speaker", "addressee") and not self.source.is_a(sense, "time")

    def _refer(self, pronoun: Features, referents: list[Referent]) -> None:
        gender, is_plural = pronoun.slots.get("gender"), pronoun.slots.get("number") == "plural"
        for referent in reversed(referents):
            if referent.is_plural != is_plural:
                continue
            if referent.is_person:
                if gender != "neuter" and not (
                    referent.sense and gender and self.source.gender_of(referent.sense) not in (gender, "neuter")
                ):
                    return
            elif gender is None or gender == self.source.gender_of(referent.sense):
                pronoun.slots.update(gender=self.target.gender_of(referent.sense), inanimate=True)
                self.notes.append(f"pronoun: {referent.sense}, {pronoun.slots['gender']}")
                return

    def _own(self, clause: Features, subject: Features | None) -> None:
        """An owner of whom the source says only that it is a third person, as "su" does, is the nearest subject."""
        first = clause.slots.get("agent") or clause.slots.get("theme")
        is_verb = "tense" in clause.slots or "act" in clause.slots
        nearest = first if is_verb and isinstance(first, Structure) else subject
        owner = clause.slots.get("owner")
        if subject and isinstance(owner, Structure) and owner.slots == UNKNOWN_OWNER:
            sense = subject.slots.get("sense")
            if sense == "addressee" and subject.slots.get("formal"):
                owner.slots = dict(subject.slots)
            elif sense not in ("speaker", "addressee"):
                if (name := subject.slots.get("name")) and (gender := self.source.gender_of_name(str(name))):
                    owner.slots["gender"] = gender
                owner.slots |= {name: subject.slots[name] for name in ("number", "gender") if name in subject.slots}
        for held in clause.slots.values():
            for part in held if isinstance(held, list) else (held,):
                if isinstance(part, Structure):
                    self._own(part, subject if part is first else nearest)

    def _agree(self, parts: list[Features]) -> None:
        """ "She is a doctor" needs the female noun, in a language that has one."""
        for part in (part.slots for part in parts if part.slots.get("sense") == "be"):
            subject, noun = part.get("theme"), part.get("attribute")
            is_female = isinstance(subject, Structure) and subject.slots.get("gender") == "feminine"
            if is_female and isinstance(noun, Structure) and self.source.is_a(str(noun.slots.get("sense")), "person"):
                noun.slots.setdefault("gender", "feminine")


def distribute_tense(parts: list[Features]) -> bool:
    """Give each of two joined verbs the auxiliaries that they share. Returns whether there were any."""
    shared = [part.slots for part in reversed(parts) if {"tense", "first", "second"} <= part.slots.keys()]
    for whole in shared:
        times: dict[str, Value] = {
            name: whole.pop(name) for name in ("tense", "perfect", "progressive") if name in whole
        }
        for conjunct in (whole["first"], whole["second"]):
            assert isinstance(conjunct, Features)
            conjunct.slots |= times
    return bool(shared)


def _is_empty_subject(clause: Features, pronoun: Features) -> bool:
    """As in "it is hard to say", and "it is a dog", whose subject agrees with no earlier noun."""
    attribute = clause.slots.get("attribute")
    return (
        clause.slots.get("theme") is pronoun
        and isinstance(attribute, Structure)
        and not attribute.slots.keys().isdisjoint(("content", "number", "count", "reference"))
    )

"""Values as NLTK's own objects. NLTK is imported only here, when a user asks for this."""

from typing import Any

from nltk import featstruct
from nltk.grammar import FeatStructNonterminal
from nltk.sem import drt, logic

from rheme.native import Expression

from .values import (
    NAME,
    SLASH,
    Concatenation,
    FeatureList,
    Features,
    FeatureSet,
    FeatureTuple,
    Group,
    Union,
    Value,
    Variable,
)

_GROUPS = {
    FeatureTuple: featstruct.FeatureValueTuple,
    FeatureSet: featstruct.FeatureValueSet,
    Concatenation: featstruct.FeatureValueConcat,
    Union: featstruct.FeatureValueUnion,
}
_SPECIAL = {NAME: featstruct.TYPE, SLASH: featstruct.SLASH}
_LOGIC = {
    "name": logic.VariableExpression,
    "apply": logic.ApplicationExpression,
    "lambda": logic.LambdaExpression,
    "exists": logic.ExistsExpression,
    "all": logic.AllExpression,
    "iota": logic.IotaExpression,
    "not": logic.NegatedExpression,
    "&": logic.AndExpression,
    "|": logic.OrExpression,
    "->": logic.ImpExpression,
    "<->": logic.IffExpression,
    "=": logic.EqualityExpression,
}
_DRT = {
    **_LOGIC,
    "name": drt.DrtVariableExpression,
    "apply": drt.DrtApplicationExpression,
    "lambda": drt.DrtLambdaExpression,
    "not": drt.DrtNegatedExpression,
    "|": drt.DrtOrExpression,
    "=": drt.DrtEqualityExpression,
    "+": drt.DrtConcatenation,
    "prop": drt.DrtProposition,
}


def convert(value: Value, is_drt: bool, converted: dict[int, Any]) -> Any:
    if id(value) in converted:
        return converted[id(value)]
    if isinstance(value, Features):
        record = converted[id(value)] = FeatStructNonterminal()
        for feature, member in value.slots.items():
            record[_SPECIAL.get(feature, feature)] = convert(member, is_drt, converted)
        return record
    if isinstance(value, FeatureList):
        members = converted[id(value)] = featstruct.FeatList()
        members.extend(convert(member, is_drt, converted) for member in value)
        return members
    if isinstance(value, Group):
        return _GROUPS[type(value)]([convert(member, is_drt, converted) for member in value])
    if isinstance(value, Expression):
        return _expression(value, _DRT if is_drt else _LOGIC)
    return logic.Variable(value.name) if isinstance(value, Variable) else value


def _expression(expression: Expression, classes: dict[str, Any]) -> Any:
    names = [logic.Variable(name) for name in expression.names]
    parts = [_expression(part, classes) for part in expression.parts]
    if expression.operator == "drs":
        return drt.DRS(names, parts)
    if expression.operator == "=>":
        return parts[0] > parts[1]
    return classes[expression.operator](*names, *parts)

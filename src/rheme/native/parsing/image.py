"""A compiled grammar as the parser reads it. `rheme.grammar.image` says what each array holds."""

from typing import Any

from ..memory import Region, cells_of
from ..prims import NULL, Cell, Flag, Ptr, cast, new, private, struct, total


@struct
class Image:
    nonterminals: Cell
    symbols: Cell
    set_size: Cell  # cells in a bit set of nonterminals
    rules: Cell
    bodies: Ptr
    openings: Ptr
    mothers: Ptr
    empty_rules: Ptr
    nullable: Ptr
    rules_from: Ptr
    corners: Ptr
    cornered: Ptr
    last_corners: Ptr
    preceding: Ptr
    patterns: Ptr  # NULL if categories have no features
    pattern_at: Ptr
    variables_at: Ptr
    flags: Ptr
    names: Ptr  # NULL in a typed grammar
    actions: Ptr  # NULL in any other


@private
def read_image(region: Region, backbone: Any, patterns: Any) -> Image:
    """The caller keeps both objects alive."""
    image = new(Image, region)
    image.nonterminals = backbone.nonterminals
    image.symbols = backbone.symbols
    image.set_size = (image.nonterminals + 63) // 64
    image.rules = len(backbone.mothers) // 8
    image.bodies = cells_of(backbone.bodies)
    image.openings = cells_of(backbone.openings)
    image.mothers = cells_of(backbone.mothers)
    image.empty_rules = cells_of(backbone.empty_rules)
    image.nullable = cells_of(backbone.nullable)
    image.rules_from = cells_of(backbone.rules_from)
    image.corners = cells_of(backbone.corners)
    image.cornered = cells_of(backbone.cornered)
    image.last_corners = cells_of(backbone.last_corners)
    image.preceding = cells_of(backbone.preceding)
    image.patterns = NULL
    if patterns is not None:
        image.patterns = cells_of(patterns.cells)
        image.pattern_at = cells_of(patterns.pattern_at)
        image.variables_at = cells_of(patterns.variables_at)
        image.flags = cells_of(patterns.flags)
        image.names = cells_of(patterns.names) if patterns.names else cast(Ptr, NULL)
        image.actions = cells_of(patterns.actions) if patterns.actions else cast(Ptr, NULL)
    return image


@total
def is_word(image: Image, symbol: Cell) -> Flag:
    return symbol >= image.nonterminals


@total
def is_complete(image: Image, position: Cell) -> Flag:
    return image.bodies[position] < 0


@total
def rule_ending_at(image: Image, position: Cell) -> Cell:
    return -1 - image.bodies[position]


@total
def has_pattern(image: Image, position: Cell) -> Flag:
    """A word has one only if it brings features from the lexicon."""
    return image.patterns is not NULL and image.pattern_at[position] != 0


@total
def pattern_of(image: Image, position: Cell) -> Ptr:
    """The daughter at a position, or the mother at the position after the last daughter."""
    return image.patterns + image.pattern_at[position]

"""C's mathematical functions."""

from ..prims import Flag, Real, extern


@extern
def real_sqrt(x: Real) -> Real:
    """<math.h> sqrt"""
    raise NotImplementedError


@extern
def real_sin(x: Real) -> Real:
    """<math.h> sin"""
    raise NotImplementedError


@extern
def real_cos(x: Real) -> Real:
    """<math.h> cos"""
    raise NotImplementedError


@extern
def real_tan(x: Real) -> Real:
    """<math.h> tan"""
    raise NotImplementedError


@extern
def real_asin(x: Real) -> Real:
    """<math.h> asin"""
    raise NotImplementedError


@extern
def real_acos(x: Real) -> Real:
    """<math.h> acos"""
    raise NotImplementedError


@extern
def real_atan(x: Real) -> Real:
    """<math.h> atan"""
    raise NotImplementedError


@extern
def real_sinh(x: Real) -> Real:
    """<math.h> sinh"""
    raise NotImplementedError


@extern
def real_cosh(x: Real) -> Real:
    """<math.h> cosh"""
    raise NotImplementedError


@extern
def real_tanh(x: Real) -> Real:
    """<math.h> tanh"""
    raise NotImplementedError


@extern
def real_asinh(x: Real) -> Real:
    """<math.h> asinh"""
    raise NotImplementedError


@extern
def real_acosh(x: Real) -> Real:
    """<math.h> acosh"""
    raise NotImplementedError


@extern
def real_atanh(x: Real) -> Real:
    """<math.h> atanh"""
    raise NotImplementedError


@extern
def real_log(x: Real) -> Real:
    """<math.h> log"""
    raise NotImplementedError


@extern
def real_log2(x: Real) -> Real:
    """<math.h> log2"""
    raise NotImplementedError


@extern
def real_log10(x: Real) -> Real:
    """<math.h> log10"""
    raise NotImplementedError


@extern
def real_floor(x: Real) -> Real:
    """<math.h> floor"""
    raise NotImplementedError


@extern
def real_ceil(x: Real) -> Real:
    """<math.h> ceil"""
    raise NotImplementedError


@extern
def real_round(x: Real) -> Real:
    """<math.h> round"""
    raise NotImplementedError


@extern
def real_trunc(x: Real) -> Real:
    """<math.h> trunc"""
    raise NotImplementedError


@extern
def real_pow(x: Real, y: Real) -> Real:
    """<math.h> pow"""
    raise NotImplementedError


@extern
def real_atan2(x: Real, y: Real) -> Real:
    """<math.h> atan2"""
    raise NotImplementedError


@extern
def real_copysign(x: Real, y: Real) -> Real:
    """<math.h> copysign"""
    raise NotImplementedError


@extern
def is_finite(x: Real) -> Flag:
    """<math.h> isfinite"""
    raise NotImplementedError

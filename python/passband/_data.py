"""Frames, records and paths, as the engine takes them. Neither pandas nor Polars is imported unless it is in use."""

import datetime
import json
import math
import os
import sys
from array import array
from collections.abc import Iterator, Mapping
from typing import Any

from ._core import Data
from ._errors import InputError

Results = Any
"""A pandas or Polars frame, a list of dicts, a path, a list of those, or a dict of them by name."""

_Column = tuple[str, bytes, list[object] | None]
"""A name, and either each row's place among the distinct values that follow, or each row's float and None."""
_BLANK = 2**32 - 1


def _scalar(value: Any) -> object:
    """The value as a number, a truth, a text or None."""
    if value is None or isinstance(value, str | int | float):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, datetime.datetime) and value.tzinfo is None and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, default=_plain)
    if type(value).__name__ in ("float32", "float16"):
        # Widened as it is, 0.7 would fall short of a pass mark of 0.7.
        return float(str(value))
    if hasattr(value, "tolist"):
        return _scalar(value.tolist())
    return str(value)


def _plain(value: Any) -> object:
    """For JSON, where an array stays a list."""
    return value.tolist() if getattr(value, "ndim", 0) else _scalar(value)


def _pandas_columns(frame: Any) -> Iterator[_Column]:
    pandas = sys.modules["pandas"]
    for name, series in frame.items():
        # A table of several levels has a tuple for each name.
        name = ".".join(str(part) for part in name if part != "") if isinstance(name, tuple) else str(name)
        if str(series.dtype) == "float64":
            yield name, series.to_numpy(dtype="<f8").tobytes(), None
            continue
        try:
            codes, distinct = pandas.factorize(series)
        except TypeError:
            # Lists and dicts cannot be hashed.
            codes, distinct = pandas.factorize(series.map(_scalar))
        is_narrow = str(distinct.dtype).lower().startswith(("float32", "float16"))
        if is_narrow:
            values: list[object] = [float(text) for text in distinct.to_numpy(dtype="float32").astype(str)]
        elif distinct.dtype.kind in "biuf":
            values = distinct.tolist()
        else:
            values = [_scalar(value) for value in distinct.tolist()]
        yield name, codes.astype("<i4").tobytes(), values


def _packed(series: Any, type_code: str) -> bytes:
    """A Polars series with no nulls, as `array` would hold it."""
    return bytes((series.to_numpy() if "numpy" in sys.modules else array(type_code, series.to_list())).tobytes())


def _polars_columns(frame: Any) -> Iterator[_Column]:
    polars = sys.modules["polars"]
    for series in frame.get_columns():
        if series.dtype == polars.Struct:
            fields = series.struct.unnest()
            yield from _polars_columns(fields.rename(lambda field, outer=series.name: f"{outer}.{field}"))
            continue
        if series.dtype.is_nested() or series.dtype in (polars.Object, polars.Null, polars.Binary):
            values = [_scalar(value) for value in series.to_list()]
            yield series.name, array("I", range(len(values))).tobytes(), values
            continue
        if series.dtype == polars.Float64:
            yield series.name, _packed(series.fill_null(math.nan), "d"), None
            continue
        if series.dtype in (polars.Float32, polars.Categorical, polars.Enum):
            series = series.cast(polars.String)
        distinct = series.drop_nulls().unique(maintain_order=True)
        values = distinct.to_list()
        if series.dtype == polars.String:
            codes = series.cast(polars.Enum(distinct)).to_physical().cast(polars.UInt32).fill_null(_BLANK)
        else:
            places = polars.int_range(len(distinct), dtype=polars.UInt32, eager=True)
            codes = series.replace_strict(distinct, places, default=_BLANK, return_dtype=polars.UInt32)
            values = [_scalar(value) for value in values]
        yield series.name, _packed(codes, "I"), values


def _is_instance(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _in_memory(results: Results, name: str) -> Data | None:
    if _is_instance(results, "pandas", "DataFrame"):
        # An index with a name is a column, as after `set_index` or `groupby`.
        levels = [level for level in results.index.names if level is not None and level not in results.columns]
        frame = results.reset_index(levels) if levels else results
        return Data.of_columns(name, len(frame), _pandas_columns(frame))
    if _is_instance(results, "polars", "LazyFrame"):
        return _in_memory(results.collect(), name)
    if _is_instance(results, "polars", "DataFrame"):
        return Data.of_columns(name, results.height, _polars_columns(results))
    if isinstance(results, list | tuple) and all(isinstance(record, Mapping) for record in results):
        # Records may nest, and may be a tool's own, as those of a JSON file are.
        return Data.of_bytes(name, json.dumps([dict(record) for record in results], default=_plain).encode())
    return None


def paths(results: Results, name: str, named: dict[str, Data]) -> list[str]:
    """The paths that stand for these results. Those of data in memory are added to `named`."""
    if isinstance(results, str | os.PathLike):
        return [os.path.abspath(os.path.expanduser(results))]
    if (data := _in_memory(results, name)) is not None:
        path = f"<{name} {len(named) + 1}>"
        named[path] = data
        return [path]
    if isinstance(results, Mapping):
        if any(isinstance(own, list) and own and not isinstance(own[0], Mapping | os.PathLike) for own in results.values()):
            raise InputError("A dict holds results by their names. For a dict of columns, make a frame of it first.")
        return [path for key, own in results.items() for path in paths(own, str(key), named)]
    if isinstance(results, list | tuple):
        return [path for place, own in enumerate(results, 1) for path in paths(own, f"{name} {place}", named)]
    raise InputError(
        f"Results of type {type(results).__name__} cannot be read. "
        "Give a pandas or Polars frame, a list of dicts, a path, or a list or dict of those."
    )

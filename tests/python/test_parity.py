"""The module gives what the command does, whatever holds the data."""

import datetime
import importlib.util
import json

import pandas as pd
import passband
import polars as pl
import pytest


def answered(call):
    """The result with the first answer to each question, and the settings that give it."""
    keywords = {}
    for _ in range(8):
        try:
            return call(**keywords), keywords
        except passband.OpenQuestion as question:
            keywords |= question.options[0]
    raise AssertionError("the questions never end")


def flags(keywords):
    for keyword, value in keywords.items():
        if keyword == "settings":
            yield from ["--settings", json.dumps(value)]
        elif keyword == "pass_":
            yield from ["--pass", value]
        else:
            yield from ["--column", f"{keyword}={value}"]


def typed_pandas(path):
    frame = pd.read_csv(path)
    for name in frame.columns:
        if "date" in name:
            frame[name] = pd.to_datetime(frame[name])
        elif frame[name].dtype.kind == "O" and frame[name].nunique() < 10:
            frame[name] = frame[name].astype("category")
    return frame


def typed_polars(path):
    frame = pl.read_csv(path, try_parse_dates=True, infer_schema_length=None)
    few = [name for name in frame.columns if frame[name].dtype == pl.String and frame[name].n_unique() < 10]
    return frame.with_columns(pl.col(few).cast(pl.Categorical))


def test_pandas_needs_no_pyarrow():
    assert importlib.util.find_spec("pyarrow") is None


@pytest.mark.parametrize("read", [typed_pandas, typed_polars])
@pytest.mark.parametrize("name", ["five-models", "nightly", "rag", "three-raters"])
def test_a_scenario_gives_the_commands_json(scenarios, command, name, read):
    path = scenarios / f"{name}.csv"
    result, keywords = answered(lambda **keywords: passband.analyze(read(path), name=path.name, **keywords))
    assert result.to_dict() == command("analyze", path, *flags(keywords))


@pytest.mark.parametrize("read", [typed_pandas, typed_polars, str])
def test_gaps_categories_and_dates_give_the_commands_json(tmp_path, command, read):
    rows = [
        f"2026-03-0{1 + at // 40},m,{at % 40},{['a', 'b', ''][at % 40 % 3]},{'' if at == 95 else int(at % 7 > 0)},{at / 8 or ''}"
        for at in range(120)
    ]
    path = tmp_path / "runs.csv"
    path.write_text("date,model,task,topic,passed,latency\n" + "\n".join(rows))
    assert passband.analyze(read(path), name=path.name).to_dict() == command("analyze", path)
    checked = passband.check(read(path), name=path.name, target=0.6, no_drop=True)
    assert checked.to_dict() == command("check", path, "--target", "60%", "--no-drop")


def test_records_may_nest_and_hold_any_value():
    records = [
        {"id": at, "day": datetime.date(2026, 3, 1), "result": {"passed": at < 180}, "tags": pd.Series([1, 2]).to_numpy()}
        for at in range(200)
    ]
    for data in [records, pl.DataFrame([{key: record[key] for key in ("id", "day", "result")} for record in records])]:
        system = passband.analyze(data, task="id", outcome="result.passed").systems["results"]
        # Wilson's interval, from SciPy.
        assert system.pass_rate == pytest.approx((0.9, 0.850594, 0.934330), abs=1e-6)


def test_odd_columns_do_not_get_in_the_way():
    frame = pd.DataFrame(
        {
            "ok": pd.array([True, False, None, True], dtype="boolean"),
            "notes": [["a"], {"b": 1}, None, object()],
            "latency": pd.to_timedelta([1, None, 2, 3], unit="s"),
            7: [b"x", "\ud800", float("inf"), pd.NA],
        },
        index=pd.Index(["p", "q", "r", "s"], name="case"),
    )
    result = passband.analyze(frame, task="case", outcome="ok")
    system = result.systems["results"]
    assert (system.tasks, system.passes, system.unscored) == (4, 2, 1)
    assert result.to_dict()["systems"][0]["latency"]["estimate"] == 2


def test_a_narrow_float_reaches_its_own_pass_mark():
    scores = {"id": [1, 2], "score": [0.7, 0.1]}
    for frame in [pd.DataFrame(scores).astype({"score": "float32"}), pl.DataFrame(scores).cast({"score": pl.Float32})]:
        assert passband.analyze(frame, task="id", pass_="score>=0.7").systems["results"].passes == 1


@pytest.mark.parametrize("library", [pd, pl])
def test_floats_that_hardly_repeat_keep_their_values_and_their_gaps(library):
    rows = 60_000
    latencies = [row + 0.5 for row in range(rows)] + [None, float("nan")]
    frame = library.DataFrame({"id": range(rows + 2), "ok": [1.0] * (rows + 1) + [None], "latency_ms": latencies})
    found = passband.analyze(frame, task="id", outcome="ok").to_dict()["systems"][0]
    assert (found["passes"], found["unscored"]) == (rows + 1, 1)
    assert found["latency"]["estimate"] == pytest.approx(30)


def test_several_frames_go_by_their_names():
    runs = {
        name: pd.DataFrame({"task": range(10), "passed": [at < passes for at in range(10)]})
        for name, passes in [("a", 9), ("b", 4)]
    }
    systems = passband.analyze(runs, systems="files").systems
    assert {name: system.passes for name, system in systems.items()} == {"a": 9, "b": 4}

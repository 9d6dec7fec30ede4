"""The whole analysis of a frame of a million rows, beside a group-by with statsmodels' interval."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
import passband
import polars as pl
from statsmodels.stats.proportion import proportion_confint

SYSTEMS, TASKS, TRIALS = 10, 20_000, 5


def invented() -> dict[str, list[object]]:
    random = np.random.default_rng(1)
    system, task, trial = np.indices((SYSTEMS, TASKS, TRIALS)).reshape(3, -1)
    passed = random.random(len(task)) < random.beta(4, 1, TASKS)[task]
    return {
        "system": [f"model-{number}" for number in system],
        "task": [f"task-{number}" for number in task],
        "trial": trial.tolist(),
        "passed": passed.tolist(),
    }


def with_pandas(frame: pd.DataFrame) -> object:
    rates = frame.groupby(["system", "task"]).passed.mean().groupby("system").agg(["sum", "count"])
    return proportion_confint(rates["sum"], rates["count"], method="wilson")


def with_polars(frame: pl.DataFrame) -> object:
    by_task = frame.group_by("system", "task").agg(pl.col("passed").mean())
    rates = by_task.group_by("system").agg(pl.col("passed").sum(), pl.len())
    return proportion_confint(rates["passed"].to_numpy(), rates["len"].to_numpy(), method="wilson")


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main() -> None:
    columns = invented()
    of_pandas, of_polars = pd.DataFrame(columns), pl.DataFrame(columns)
    random = np.random.default_rng(2)
    amounts = {"latency": random.lognormal(size=len(of_pandas)), "cost": random.integers(5000, size=len(of_pandas)) / 1e5}
    timed_pandas, timed_polars = of_pandas.assign(**amounts), of_polars.with_columns(**amounts)
    print("| Frame | Passband, ms | Its group-by, ms | Ratio |\n|---|---:|---:|---:|")
    for name, frame, peer in [
        (f"pandas {pd.__version__}", of_pandas, lambda: with_pandas(of_pandas)),
        (f"Polars {pl.__version__}", of_polars, lambda: with_polars(of_polars)),
        ("pandas, with a latency and a cost", timed_pandas, lambda: with_pandas(timed_pandas)),
        ("Polars, with a latency and a cost", timed_polars, lambda: with_polars(timed_polars)),
    ]:
        own, other = milliseconds(lambda frame=frame: passband.analyze(frame)), milliseconds(peer)
        print(f"| {name} | {own:.0f} | {other:.0f} | {own / other:.2f} |")


if __name__ == "__main__":
    main()

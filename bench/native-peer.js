// One native peer, in a process of its own: counts passes and trials by task. Start-up is not timed.
import { argv } from "node:process";

const [peer, path] = argv.slice(2);

/** @type {Record<string, () => Promise<() => Promise<number>>>} */
const peers = {
  async DuckDB() {
    const { DuckDBConnection } = await import("@duckdb/node-api");
    const connection = await DuckDBConnection.create();
    return async () => {
      await connection.run(
        `CREATE TABLE counts AS SELECT system, task_id, count(*) FILTER (outcome = 'pass') AS passes, count(*) AS trials FROM '${path}' GROUP BY ALL`,
      );
      return Number((await connection.runAndReadAll("SELECT sum(passes) FROM counts")).getRows()[0][0]);
    };
  },
  async Polars() {
    const { default: pl } = await import("nodejs-polars");
    const scan = path.endsWith(".csv") ? pl.scanCSV : path.endsWith(".jsonl") ? pl.scanJson : pl.scanParquet;
    return async () => {
      const outcome = pl.col("outcome");
      const counts = await scan(path)
        .groupBy(["system", "task_id"])
        .agg(outcome.eq(pl.lit("pass")).sum().alias("passes"), outcome.count().alias("trials"))
        .collect();
      return counts.getColumn("passes").sum();
    };
  },
};

const count = await peers[peer]();
const start = performance.now();
const passes = await count();
console.log(JSON.stringify({ ms: performance.now() - start, passes }));

/** The peers are installed only for the benchmark, so their types are not checked. */
declare module "@duckdb/duckdb-wasm";
declare module "@duckdb/node-api";
declare module "fflate";
declare module "nodejs-polars";
declare module "udsv";
declare module "papaparse";
declare module "esbuild";

interface Window {
  /** Each parses a file, counts passes and trials by system and task, and resolves to the passes in all. */
  peers: Record<string, (file: File) => Promise<number>>;
}

/** What scripts/assemble.js defines round host.js and boot.js. */

type NamedFile = [path: string, file: Blob];

/** These two mirror src/session/store.rs. */
interface Listed {
  id: string;
  revision: number;
  name: string;
  link?: string;
  caption?: string;
  is_behind?: boolean;
  changed: number;
}

interface StoredReview {
  listed: Listed;
  head: string;
  example?: string;
  data?: string;
}

interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  start_worker(): void;
  Page: new (
    splash: Element,
    spawnWorker: () => Worker,
  ) => { analyze(files: NamedFile[], options: string): Promise<string> };
}

/** wasm-bindgen's glue. Its source text also starts the worker, so it must not refer to anything outside itself there. */
declare function glue(): Bindings;
declare function wasmBytes(): Promise<ArrayBuffer>;

interface Window {
  passband: { analyze(files: Iterable<File> | File, settings?: object): Promise<unknown> };
}

// Starts the page and its worker, and defines `passband.analyze`.

/**
 * Runs inside the worker, from its own source text.
 * @param {Bindings} bindings
 */
function serveAsWorker(bindings) {
  // A trap inside a promise must reach the page as an error too, so that it restarts the worker.
  self.onunhandledrejection = (event) => reportError(event.reason);
  self.onmessage = (event) => {
    bindings.initSync({ module: event.data });
    bindings.start_worker();
  };
}

/** @type {(words: string) => void} */
const tell = (words) => document.getElementById("splash")?.replaceChildren(words);

/** The size is given, since a host that compresses the file reports another.
 * @type {(address: string, size: number) => Promise<ArrayBuffer>} */
// biome-ignore lint/correctness/noUnusedVariables: scripts/assemble.js writes the call.
async function fetchedWithProgress(address, size) {
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      document.getElementById("loading")?.setAttribute("value", String(received / size));
      next.enqueue(chunk);
    },
  });
  return new Response((await fetch(address)).body?.pipeThrough(counter)).arrayBuffer();
}

/** Holds what is pasted or dropped until the page listens for itself, and calls `host.takeEarlyInput`. */
function keepEarlyInput() {
  const listening = new AbortController();
  /** @type {(string | Promise<NamedFile[]>)[]} */
  const kept = [];
  /** @type {(event: Event, transfer: DataTransfer | null) => void} */
  const keep = (event, transfer) => {
    event.preventDefault();
    if (!transfer) return;
    const text = transfer.getData("text/plain");
    const isTable = event.type === "paste" && /[\t\n,]/.test(text);
    if (transfer.files.length > 0 && !isTable) kept.push(host.droppedFiles(transfer));
    else if (event.type === "paste" && text.trim()) kept.push(text);
    if (kept.length === 0) return;
    tell("Your results are kept, and will be read in a moment.");
    document.getElementById("first-screen")?.remove();
  };
  const { signal } = listening;
  addEventListener("paste", (event) => keep(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => keep(event, event.dataTransfer), { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  host.takeEarlyInput = () => {
    listening.abort();
    return kept;
  };
}

/** The build has drawn the example. It is shown only where the page will open on it, and not on someone's own work. */
async function showFirstScreen() {
  const reviews = await host.listReviews().catch(() => []);
  if (reviews.length === 0 && ["", "#results"].includes(location.hash))
    document.getElementById("first-screen")?.removeAttribute("hidden");
}

class NotFetched extends Error {}

/** A missing file often comes back as a page of HTML, so the bytes are checked too. */
async function fetchedModule() {
  const bytes = await wasmBytes().catch((error) => {
    // The single file unpacks its module, which an old browser cannot do.
    if (error instanceof ReferenceError) throw error;
    return new ArrayBuffer(0);
  });
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm")
    throw new NotFetched("passband.wasm could not be fetched");
  return bytes;
}

async function start() {
  keepEarlyInput();
  showFirstScreen();
  tell("Starting… You can paste or drop your results already.");
  const module = await WebAssembly.compile(await fetchedModule());
  const bindings = glue();
  await bindings({ module_or_path: module });
  // A classic worker from a blob is the one kind that also starts from file://.
  const source = URL.createObjectURL(new Blob([`(${serveAsWorker})((${glue})());`], { type: "text/javascript" }));
  return new bindings.Page(document.querySelector(".splash") ?? document.body, () => {
    const worker = new Worker(source);
    worker.postMessage(module);
    return worker;
  });
}

const started = start();

started.catch((error) => {
  document.getElementById("loading")?.remove();
  document.getElementById("first-screen")?.remove();
  document.querySelector(".splash .starting")?.classList.add("notice", "bad");
  tell(
    error instanceof NotFetched
      ? "Passband could not fetch its program, passband.wasm. Check the connection and reload. If you host this page, put that file beside it."
      : `Passband could not start (${error}). It needs a browser from 2023 or later.`,
  );
});

window.passband = {
  async analyze(files, settings) {
    const list = files instanceof Blob ? [files] : Array.from(files ?? []);
    if (list.length === 0 || !list.every((file) => file instanceof Blob)) {
      throw new TypeError("passband.analyze takes a list of File objects.");
    }
    return JSON.parse(await (await started).analyze(host.pickedFiles(list), JSON.stringify(settings ?? {})));
  },
};

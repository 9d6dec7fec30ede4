// The browser services that are chains of callbacks. src/ui/host.rs calls them.

const MOST_DROPPED_FILES = 50_000;
const SLICE_BYTES = 1 << 18;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answered(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Runs `work` in one transaction, and resolves once that is on disk.
 * @template T
 * @param {{name: string, stores: string[]}} where
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function inDatabase({ name, stores }, mode, work) {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => stores.map((store) => opening.result.createObjectStore(store));
  const database = await answered(opening);
  try {
    const transaction = database.transaction(stores, mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(...stores.map((store) => transaction.objectStore(store))), finished]);
    return result;
  } finally {
    database.close();
  }
}

// A database of its own, so that a tab of the first release can neither overwrite it nor block an upgrade.
const REVIEWS = { name: "passband-reviews", stores: ["heads", "data", "adopted"] };
const SINGLE_SLOT = { name: "passband", stores: ["work"] };

/** @type {(revision: number) => string} */
const slotId = (revision) => `0-slot-${revision}`;

/** @type {(head: string) => string} */
function titleIn(head) {
  try {
    return String(JSON.parse(head).settings.review.title ?? "");
  } catch {
    return "";
  }
}

/** Copies what the first release saved into a review, once for each revision. The slot itself stays as it is. */
async function adoptSingleSlot() {
  const adopted = await inDatabase(REVIEWS, "readonly", (_, __, adopted) => answered(adopted.getAllKeys()));
  const slot = await inDatabase(SINGLE_SLOT, "readonly", async (work) => {
    const found = await answered(work.get("head"));
    const isNew = found?.head !== undefined && !adopted.includes(slotId(found.revision));
    return isNew ? { ...found, data: await answered(work.get("data")) } : undefined;
  });
  if (!slot) return;
  const id = slotId(slot.revision);
  await inDatabase(REVIEWS, "readwrite", async (heads, data, adopted) => {
    if (await answered(adopted.get(id))) return;
    const listed = { id, revision: 1, name: titleIn(slot.head), changed: Date.now() };
    heads.put({ listed, head: slot.head, example: slot.example }, id);
    data.put(slot.data, id);
    adopted.put(true, id);
  });
}

/**
 * A deleted review must not live on in the slot that it came from.
 * @param {string} id
 */
const emptySingleSlot = (id) =>
  inDatabase(SINGLE_SLOT, "readwrite", async (work) => {
    const revision = (await answered(work.get("head")))?.revision;
    if (id !== slotId(revision)) return;
    work.put({ revision: revision + 1 }, "head");
    work.delete("data");
  });

let hasAskedToPersist = false;

/** Asks the browser not to evict the reviews when it is short of space. It may refuse. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/**
 * @param {FileSystemEntry} entry
 * @param {NamedFile[]} found
 */
async function collect(entry, found) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    found.push([entry.fullPath, file]);
    if (found.length > MOST_DROPPED_FILES) throw new Error("too many files");
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
    for (const child of batch.filter((child) => !child.name.startsWith("."))) await collect(child, found);
  }
}

/**
 * @param {string} name
 * @param {Blob} blob
 */
function save(name, blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** At twice its size, for sharp text.
 * @param {string} svg */
async function asPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @type {(json: string) => Promise<ArrayBuffer>} */
function compressed(json) {
  const whole = new Blob([json]);
  let start = 0;
  // The blob's own stream would have it all compressed in one task, which freezes the page for seconds.
  const inSlices = new ReadableStream({
    async pull(next) {
      if (start >= whole.size) return next.close();
      const slice = whole.slice(start, start + SLICE_BYTES);
      start += SLICE_BYTES;
      next.enqueue(new Uint8Array(await slice.arrayBuffer()));
    },
  });
  return new Response(inSlices.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
}

/** Formats 1 and 2 stored plain text.
 * @type {(stored: ArrayBuffer | string | undefined) => Promise<string | undefined>} */
const asText = async (stored) =>
  typeof stored === "object"
    ? new Response(new Blob([stored]).stream().pipeThrough(new DecompressionStream("gzip"))).text()
    : stored;

// The second click of a double click lands on whatever has taken the first one's place, so it is not a choice.
let hasFirstClickActed = false;
addEventListener(
  "click",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail <= 1) {
      hasFirstClickActed = target.closest?.("button, a") != null && !target.closest("[data-repeats]");
    } else if (hasFirstClickActed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

/** The address, while the browser's present step is one that was added for a dialog.
 * @type {string | undefined} */
let dialogAddress = history.state?.dialog ? location.href : undefined;
addEventListener("popstate", () => {
  const hasLeftDialogStep = !history.state?.dialog && dialogAddress === location.href;
  dialogAddress = history.state?.dialog ? location.href : undefined;
  if (!hasLeftDialogStep) return;
  const dialog = document.querySelector("dialog[open]");
  // If the dialog was closed in another way, this Back has yet to lead anywhere.
  if (dialog) dialog.dispatchEvent(new Event("cancel", { cancelable: true }));
  else history.back();
});

// biome-ignore lint/correctness/noUnusedVariables: the wasm glue and boot.js share this scope
const host = {
  /** @returns {Promise<Listed[]>} */
  async listReviews() {
    // If there is no room for the copy, the slot is still whole, and the next listing tries again.
    const adopting = await Promise.allSettled([adoptSingleSlot()]);
    const heads = await inDatabase(REVIEWS, "readonly", (heads) => answered(heads.getAll()));
    if (adopting[0].status === "rejected" && heads.length === 0) throw adopting[0].reason;
    return heads.map(({ listed }) => listed);
  },

  /** @type {(id: string) => Promise<StoredReview | undefined>} */
  async readReview(id) {
    const [head, stored] = await inDatabase(REVIEWS, "readonly", (heads, data) =>
      Promise.all([answered(heads.get(id)), answered(data.get(id))]),
    );
    return head && { ...head, data: await asText(stored) };
  },

  /**
   * Writes only if the review's revision is still the stored one. With no `data`, the stored data stays.
   * @type {(review: StoredReview) => Promise<Listed | undefined>} nothing on a conflict
   */
  async writeReview({ data: json, ...head }) {
    const packed = json === undefined ? undefined : await compressed(json);
    return inDatabase(REVIEWS, "readwrite", async (heads, data) => {
      const { id, revision } = head.listed;
      if (revision !== ((await answered(heads.get(id)))?.listed.revision ?? 0)) return undefined;
      const listed = { ...head.listed, revision: revision + 1, changed: Date.now() };
      if (packed !== undefined) data.put(packed, id);
      heads.put({ ...head, listed }, id);
      askToPersist();
      return listed;
    });
  },

  /** @param {string} id */
  async deleteReview(id) {
    await emptySingleSlot(id);
    await inDatabase(REVIEWS, "readwrite", async (heads, data) => [heads.delete(id), data.delete(id)]);
  },

  /** Notes which review this tab has open. Without storage, a reload opens the latest.
   * @param {string} id */
  rememberReview(id) {
    try {
      sessionStorage.setItem("passband-review", id);
    } catch {}
  },

  rememberedReview() {
    try {
      return sessionStorage.getItem("passband-review");
    } catch {
      return null;
    }
  },

  /** Ids made from it sort by age, and differ between tabs. */
  seed: () => `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`,

  /** @type {(time: number) => string} */
  moment: (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),

  /** @type {(files: Iterable<File>) => NamedFile[]} */
  pickedFiles: (files) => Array.from(files, (file) => [file.webkitRelativePath || file.name, file]),

  /** @type {(transfer: DataTransfer) => Promise<NamedFile[]>} */
  async droppedFiles(transfer) {
    // A drop's items are gone after the first await.
    const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry());
    if (!entries.some((entry) => entry?.isDirectory)) return host.pickedFiles(transfer.files);
    /** @type {NamedFile[]} */
    const found = [];
    for (const entry of entries) if (entry) await collect(entry, found);
    return found.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  },

  /** Texts and files that came before the page had started; boot.js sets it.
   * @type {() => (string | Promise<NamedFile[]>)[]} */
  takeEarlyInput: () => [],

  /** @type {(name: string, text: string) => NamedFile} */
  textFile: (name, text) => [name, new Blob([text])],

  /** @type {(name: string, type: string, text: string) => void} */
  download: (name, type, text) => save(name, new Blob([text], { type })),

  /** @type {(name: string, svg: string) => Promise<void>} */
  downloadPng: async (name, svg) => save(name, await asPng(svg)),

  /** @type {(svg: Promise<string>) => Promise<void>} */
  async copyPng(svg) {
    const blob = svg.then(asPng);
    blob.catch(() => {});
    return navigator.clipboard.write([new ClipboardItem({ "image/png": blob })]);
  },

  /** A browser may refuse, and the window then serves.
   * @param {boolean} isWanted */
  fillScreen(isWanted) {
    if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
  },

  /**
   * Safari allows a write only within the click itself, so the write starts before the text is there.
   * @type {(text: Promise<string>) => Promise<void>}
   */
  async copy(text) {
    if (typeof ClipboardItem === "undefined") return navigator.clipboard.writeText(await text);
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    blob.catch(() => {});
    return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  },

  letBackCloseDialog() {
    if (!history.state?.dialog) history.pushState({ dialog: true }, "");
    dialogAddress = location.href;
  },

  /** @type {() => string} */
  today: () => new Date().toLocaleDateString("en-GB", { dateStyle: "long" }),
};

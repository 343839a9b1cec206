// A reader's work, kept in the browser. Each piece is code, under "KIND PAGE KEY" in localStorage.
//
// An `edit` is a block's code as the reader left it, `solved` an answer that passed its check, and
// `earlier` an edit that was put aside. A key for each piece lets tabs work side by side.

export const KINDS = ["edit", "solved", "earlier"];
export const SITE = new URL("../../../", import.meta.url);
export const pageAt = (url) => new URL(url, SITE).pathname.replace(/(index)?\.html$/, "");
export const THIS_PAGE = pageAt(location.href);

const unsaved = new Map(); // what the browser refused to keep, which lasts until a reload
const nameOf = ({ kind, page = THIS_PAGE, key }) => `${kind} ${page} ${key}`;

export const hasUnsavedWork = () => [...unsaved.values()].some((code) => code !== null);

export function read(piece) {
  const name = nameOf(piece);
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** Null removes it. Returns whether the browser will keep it so. */
export function write(piece, code) {
  const name = nameOf(piece);
  try {
    if (code === null) localStorage.removeItem(name);
    else localStorage.setItem(name, code);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, code);
  }
  return !unsaved.has(name);
}

/** Every piece of work on this site. */
export function everything() {
  const names = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch {
    // Storage is switched off.
  }
  return [...names]
    .sort()
    .map((name) => name.split(" "))
    .map(([kind, page, key]) => ({ kind, page, key, code: read({ kind, page, key }) }))
    .filter(({ kind, page, code }) => {
      return KINDS.includes(kind) && page?.startsWith(SITE.pathname) && code !== null;
    });
}

const earlierCopies = (page, code) =>
  everything().filter((p) => p.kind === "earlier" && p.page === page && p.code === code);

/** Keep an edit that is about to be replaced. Its key still says which block it came from. */
export function putAside({ page = THIS_PAGE, key }, code) {
  if (earlierCopies(page, code).length) return;
  let count = Date.now();
  while (read({ kind: "earlier", page, key: `${key}-${count}` }) !== null) count++;
  write({ kind: "earlier", page, key: `${key}-${count}` }, code);
}

/** This code is back in a block, so it need not also be listed. */
export function takeBack(code) {
  for (const piece of earlierCopies(THIS_PAGE, code)) write(piece, null);
}

/** Calls `listener` when another tab may have changed something. */
export function watch(listener) {
  addEventListener("storage", listener);
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

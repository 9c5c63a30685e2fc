// What the browser keeps: whose session this is, and the answer being worked on or sent.

/** What storage would not take, kept until the page is left. @type {Map<string, string>} */
const unstored = new Map();
let mayStore = true;

export function storeNothing() {
  mayStore = false;
}

/**
 * A browser that blocks storage throws on any use of it, and a full one on writing. The study still runs.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return mayStore ? use(localStorage) : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {Slot}
 */
const slot = (key) => ({
  read() {
    const kept = unstored.get(key);
    return kept ? JSON.parse(kept) : withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
  },
  write(value) {
    const text = JSON.stringify(value);
    if (value === null) unstored.delete(key);
    else unstored.set(key, text);
    withStorage((storage) => {
      if (value === null) storage.removeItem(key);
      else storage.setItem(key, text);
      unstored.delete(key);
    });
  },
  onChangeElsewhere(listener, signal) {
    window.addEventListener("storage", (event) => event.key === key && listener(), { signal });
  },
});

/**
 * A token starts with random characters, which tell people apart and say nothing of them.
 * @param {string} token
 */
const markOf = (token) => token.slice(0, 16);

/**
 * A tab keeps its token in its history entry, which needs no storage and is not inherited by the next link opened.
 * @param {string} visitorOfPage What the server files this link's person under.
 */
export function tokenMemory(visitorOfPage) {
  const handed = new URLSearchParams(location.hash.slice(1));
  if (handed.has("resume")) {
    const state = { token: handed.get("resume"), visitor: handed.get("as") };
    history.replaceState(state, "", location.pathname + location.search);
  }
  const visitor = history.state?.visitor ?? visitorOfPage;
  const browser = slot(`rewardlab:token:${visitor}`);
  const latest = slot(`rewardlab:latest:${location.pathname.toLowerCase()}`);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  /** @type {string | null} */
  const ofHistory = history.state?.token ?? null;
  /** @type {string | null} */
  const ofBrowser = browser.read();
  return {
    // Entering the same address again keeps the history entry, and may be the next person's doing.
    ofTab: arrival?.type === "navigate" && !handed.has("resume") ? null : ofHistory,
    ofBrowser: ofBrowser ?? ofHistory,
    cameByHistory: arrival?.type === "back_forward",
    hasAnotherBegunSince: () => Boolean(history.state) && ![null, markOf(history.state.token)].includes(latest.read()),
    /** @param {string} token */
    isTakenByAnotherTab: (token) => ![null, ofBrowser, token].includes(browser.read()),
    /** @param {string} token */
    keep(token) {
      history.replaceState({ token, visitor }, "");
      browser.write(token);
      latest.write(markOf(token));
    },
    /** @param {string} token */
    linkFor: (token) => `${location.origin}${location.pathname}#${new URLSearchParams({ resume: token, as: visitor })}`,
    forget() {
      history.replaceState(null, "");
      browser.write(null);
    },
  };
}

/**
 * @param {string} token
 * @param {number} step
 */
export const stepMemory = (token, step) => ({
  draft: slot(`rewardlab:step:${step}:draft:${token}`),
  trace: slot(`rewardlab:step:${step}:trace:${token}`),
});

/**
 * An answer that the server has yet to confirm.
 * @param {string} token
 */
export const unsentMemory = (token) => slot(`rewardlab:unsent:${token}`);

/**
 * A request to stop or delete that the server has yet to confirm.
 * @param {string} token
 */
export const leavingMemory = (token) => slot(`rewardlab:leaving:${token}`);

/**
 * Clears what is kept for the steps before `current`, and everything once there is none.
 * @param {string} token
 * @param {number} [current]
 */
export function forgetSteps(token, current) {
  for (const key of [...unstored.keys(), ...(withStorage(Object.keys) ?? [])]) {
    const isOver = current === undefined || Number(key.match(/^rewardlab:step:(\d+)/)?.[1]) < current;
    if (isOver && key.endsWith(`:${token}`)) slot(key).write(null);
  }
}

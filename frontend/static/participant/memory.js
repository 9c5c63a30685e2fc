// What the browser keeps: whose session this is, and the answer being worked on or sent.

/**
 * A browser that blocks storage throws on any use of it. The study still runs.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @returns {Slot}
 */
const slot = (key) => ({
  read: () => withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null")),
  write: (value) =>
    withStorage((storage) => (value === null ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value)))),
  onChangeElsewhere(listener, signal) {
    window.addEventListener("storage", (event) => event.key === key && listener(), { signal });
  },
});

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
  /** @type {string | null} */
  const ofBrowser = browser.read();
  return {
    /** @type {string | null} */
    ofTab: history.state?.token ?? null,
    ofBrowser,
    /** @param {string} token */
    isTakenByAnotherTab: (token) => ![null, ofBrowser, token].includes(browser.read()),
    /** @param {string} token */
    keep(token) {
      history.replaceState({ token, visitor }, "");
      browser.write(token);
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
export function stepMemory(token, step) {
  const [draft, trace, unsent] = ["draft", "trace", "unsent"].map((part) => slot(`rewardlab:${part}:${step}:${token}`));
  return { draft, trace, unsent };
}

/**
 * Clears what is kept for any step but `current`.
 * @param {string} token
 * @param {number} [current]
 */
export function forgetSteps(token, current) {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (key.endsWith(`:${token}`) && !key.endsWith(`:${current}:${token}`)) storage.removeItem(key);
    }
  });
}

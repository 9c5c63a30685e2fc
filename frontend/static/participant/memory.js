// What the browser keeps: whose session this is, and the answer being worked on.

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function slot(area, key) {
  // A browser that blocks storage throws on any use of it. The study still runs.
  return {
    read() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value null forgets it. */
    write(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {}
    },
  };
}

/**
 * A tab resumes its own token unasked. The browser's last one may be someone else's, so it is only offered.
 * @param {string} study
 */
export function tokenMemory(study) {
  const tab = slot("sessionStorage", `rewardlab:token:${study}`);
  const browser = slot("localStorage", `rewardlab:token:${study}`);
  return {
    /** @type {string | null} */
    ofTab: tab.read(),
    /** @type {string | null} */
    ofBrowser: browser.read(),
    /** @param {string} token */
    keep(token) {
      tab.write(token);
      browser.write(token);
    },
  };
}

/**
 * @param {string} token
 * @param {number} step
 */
export function draftMemory(token, step) {
  const key = `rewardlab:draft:${step}:${token}`;
  return {
    ...slot("localStorage", key),
    /** @type {(listener: () => void, signal: AbortSignal) => void} */
    onChangeElsewhere(listener, signal) {
      window.addEventListener("storage", (event) => event.key === key && listener(), { signal });
    },
  };
}

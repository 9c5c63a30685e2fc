// Talks to the participant API. The server stores a repeated answer once, so every request can be retried.

const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 8_000;
const TEMPORARY = [408, 429];

/** The server understood and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

export class Api {
  /**
   * @param {string} token
   * @param {(waiting: boolean) => void} onWaiting Told when the server is out of reach, and when it is back.
   */
  constructor(token, onWaiting) {
    this.token = token;
    this.onWaiting = onWaiting;
  }

  /** @returns {Promise<FirstStep>} */
  currentStep() {
    return this.#request("/api/step/");
  }

  /**
   * @param {Parcel} parcel
   * @param {AbortSignal} signal
   * @returns {Promise<Step>}
   */
  submit(parcel, signal) {
    return this.#request("/api/answers/", JSON.stringify(parcel), signal);
  }

  /**
   * @param {Reason} reason
   * @param {Parcel | null} unsent An answer still on its way, which is stored first.
   * @returns {Promise<Step>}
   */
  leave(reason, unsent) {
    return this.#request("/api/leave/", JSON.stringify({ reason, unsent }));
  }

  /**
   * @param {{step: number, actions: number[], trail: boolean}} route
   * @param {AbortSignal} signal
   * @returns {Promise<Graph>}
   */
  ahead(route, signal) {
    return this.#request("/api/ahead/", JSON.stringify(route), signal);
  }

  /** @type {(path: string) => {address: string, headers: Record<string, string>}} */
  target = (path) => ({ address: path, headers: { Authorization: `Bearer ${this.token}` } });

  /**
   * @template Reply
   * @param {string} path
   * @param {string} [body]
   * @param {AbortSignal} [signal] Once it is aborted, the request is given up and never settles.
   * @returns {Promise<Reply>}
   */
  async #request(path, body, signal) {
    for (let wait = 500; !signal?.aborted; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      const outcome = await this.#attempt(path, body).catch(() => null);
      if (signal?.aborted) break;
      this.onWaiting(outcome === null);
      if (outcome instanceof Refusal) throw outcome;
      if (outcome) return /** @type {Reply} */ (outcome);
      // The jitter keeps a room of participants from coming back all at once.
      await new Promise((resume) => setTimeout(resume, wait * (0.5 + Math.random())));
    }
    return new Promise(() => {});
  }

  /**
   * @param {string} path
   * @param {string} [body]
   * @returns {Promise<object | Refusal | null>} null if it is worth trying again.
   */
  async #attempt(path, body) {
    const { address, headers } = this.target(path);
    const response = await fetch(address, {
      method: body ? "POST" : "GET",
      body,
      headers: { ...headers, "Content-Type": "application/json" },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.ok) return response.json();
    if (response.status >= 500 || TEMPORARY.includes(response.status)) return null;
    const { detail } = await response.json().catch(() => ({ detail: `The server refused (${response.status}).` }));
    return new Refusal(response.status, detail);
  }
}

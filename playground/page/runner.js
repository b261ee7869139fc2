// Runs the newest job in a worker, and ends a worker that is stuck.
/** @import { Job, Outcome, Reply } from './worker.js' */

// After this many milliseconds, a job gives way to a newer one; after the second, it is given up.
const PATIENCE = 3000;
const TIME_LIMIT = 30_000;

/** @typedef {{ job: Job, onOutcome: (outcome: Outcome) => void }} Request */

export class Runner {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Request | undefined} */
  #running;
  /** @type {Request | undefined} */
  #waiting;
  /** @type {number[]} */
  #timers = [];
  #isSlow = false;

  /** A request that is overtaken gets no outcome. @param {Job} job @param {Request['onOutcome']} onOutcome */
  run(job, onOutcome) {
    this.#waiting = { job, onOutcome };
    if (this.#isSlow) this.#abandon('');
    else if (!this.#running) this.#startNext();
  }

  #startNext() {
    [this.#running, this.#waiting] = [this.#waiting, undefined];
    if (!this.#running) return;
    this.#worker ??= Object.assign(new Worker(new URL('worker.js', import.meta.url), { type: 'module' }), {
      onmessage: (/** @type {MessageEvent<Reply>} */ { data }) => this.#receive(data),
      onerror: () => this.#abandon('the translator could not be loaded'),
    });
    this.#worker.postMessage(this.#running.job);
  }

  /** @param {Reply} reply */
  #receive(reply) {
    if ('outcome' in reply) this.#finish(reply.outcome);
    else if ('failure' in reply) this.#abandon(`the translator failed: ${reply.failure}`);
    else this.#startClock(); // Only now: a slow download is not a stuck compiler.
  }

  #startClock() {
    this.#timers = [
      window.setTimeout(() => {
        this.#isSlow = true;
        if (this.#waiting) this.#abandon('');
      }, PATIENCE),
      window.setTimeout(() => this.#abandon(`stopped after ${TIME_LIMIT / 1000} seconds; macros that multiply each other can take for ever`), TIME_LIMIT),
    ];
  }

  /** @param {string} message */
  #abandon(message) {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    this.#finish({ modules: [], problems: [{ severity: 'error', code: 'stopped', message }] });
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#isSlow = false;
    const finished = this.#waiting ? undefined : this.#running;
    this.#startNext();
    finished?.onOutcome(outcome);
  }
}

// The three verdicts, the errors that end a module's run with one, and the tally of a batch.

// `reason` is one of a few fixed phrases, so that modules can be counted by it.
export class NotJudged extends Error {
  constructor(reason, detail) {
    super(detail ? `${reason} (${detail})` : reason);
    this.reason = reason;
  }
}

export class Different extends Error {}

export const LACKING = 'the WebGPU adapter lacks a feature';

// What an implementation was not asked to run, because it lacks something that the reflection requires.
class Excuses {
  /** @type {Map<string, Set<string>>} */
  #subjects = new Map();

  /** @param {string} implementation @param {string} lacking @param {string} subject A module or a case. */
  add(implementation, lacking, subject) {
    const line = `not run on ${implementation}, which lacks ${lacking}`;
    this.#subjects.set(line, (this.#subjects.get(line) ?? new Set()).add(subject));
  }

  print() {
    for (const [line, { size }] of [...this.#subjects].sort()) console.log(`${String(size).padStart(6)}  ${line}`);
  }
}

// One for the process, so that every batch's summary has what all of its workers excused.
export const excuses = new Excuses();

// Resolves to { verdict, reason, message }.
export async function verdictOf(work) {
  try {
    await work();
    return { verdict: 'same' };
  } catch (error) {
    if (error instanceof Different) return { verdict: 'different', message: error.message };
    if (error instanceof NotJudged) return { verdict: 'not judged', reason: error.reason, message: error.message };
    throw error;
  }
}

export class Tally {
  counts = { same: 0, different: 0, 'not judged': 0 };
  reasons = new Map();

  add(name, { verdict, reason, message }) {
    this.counts[verdict]++;
    if (reason) this.reasons.set(reason, (this.reasons.get(reason) ?? 0) + 1);
    if (message) console.log(`${name}: ${verdict}: ${message}`);
  }

  print() {
    excuses.print();
    for (const [reason, count] of [...this.reasons].sort((a, b) => b[1] - a[1]))
      console.log(`${String(count).padStart(6)}  ${reason}`);
    console.log(
      Object.entries(this.counts)
        .map(([verdict, count]) => `${count} ${verdict}`)
        .join(', '),
    );
  }
}

// Compares what the WGSL wrote with what two runs of the SPIR-V wrote, one value at a time.
import { ENCODINGS, viewOf } from './numbers.mjs';
import { Different, NotJudged } from './verdicts.mjs';

const DISAGREEMENT = 'the drivers disagree on the original';
// Drivers filter textures and approximate functions differently. Within this, they still computed the same thing.
const AGREEMENT = { relative: 0.05, absolute: 0.02 };
// Where the drivers are apart, a value that matches neither is wrong only if it is this many times further off.
const SPREAD_FACTOR = 4;
// A round counts as evidence if this share of the values that it wrote is settled.
const SETTLED_SHARE = 0.75;

const within = (a, b, { relative, absolute }) =>
  Math.abs(a - b) <= absolute + relative * Math.min(Math.abs(a), Math.abs(b));

// 'settled'     the drivers agree, and the WGSL has the result of one of them
// 'unspecified' the drivers disagree or give no finite number, so Vulkan does not define the value
// 'unexplained' the drivers roughly agree, and the WGSL is near them but matches neither
// 'wrong'
function classify(actual, first, second, encoding) {
  if (!Number.isFinite(first) || !Number.isFinite(second)) return 'unspecified';
  const isFloat = encoding.scalar === 'float';
  const agree = within(first, second, isFloat ? AGREEMENT : encoding);
  if (within(actual, first, encoding) || within(actual, second, encoding)) return agree ? 'settled' : 'unspecified';
  if (!agree) return 'unspecified';
  return Math.abs(actual - second) <= SPREAD_FACTOR * Math.abs(first - second) ? 'unexplained' : 'wrong';
}

export class Comparison {
  wrong = [];
  unexplained = [];
  // Whether the rounds that count hold two different values of one output.
  varies = false;
  hasUnsettledRound = false;
  #roundCount = 0;
  #firstValues = new Map();

  // Each of `first` and `second` has, for each round, a map from an output's key to its bytes. `actual` has the same
  // for each implementation of WebGPU, by name.
  add(plan, actual, first, second) {
    for (const [implementation, own] of actual) {
      plan.rounds.forEach((round, index) =>
        this.#addRound(plan, round, implementation, [round.contents, own[index], first[index], second[index]]),
      );
    }
    return this;
  }

  // Where a further run of the original gives the WGSL's value, that value is one that Vulkan allows.
  excuse(plan, further) {
    const isAllowed = ({ round, key, field, actual }) => {
      const encoding = ENCODINGS[field.encoding],
        bytes = further[plan.rounds.indexOf(round)]?.get(key);
      return bytes && within(actual, encoding.read(viewOf(bytes), field.offset), encoding);
    };
    this.wrong = this.wrong.filter((value) => !isAllowed(value));
    this.unexplained = this.unexplained.filter((value) => !isAllowed(value));
  }

  // Returns only if the verdict is "same".
  conclude() {
    if (this.wrong.length) throw new Different(describeValues(this.wrong));
    if (!this.#roundCount) throw new NotJudged('its loops run too long on every input');
    if (this.unexplained.length) throw new NotJudged(DISAGREEMENT, describeValues(this.unexplained));
    if (!this.varies) throw new NotJudged(this.hasUnsettledRound ? DISAGREEMENT : 'the output is constant');
  }

  #addRound(plan, round, implementation, runs) {
    this.#roundCount++;
    const settled = [];
    let written = 0;
    for (const { key, layout, isCleared, isIncidental } of plan.resources.filter(({ isOutput }) => isOutput)) {
      const views = runs.map((run) => viewOf(run.get(key)));
      for (const field of layout.fields) {
        if (field.vertex >= round.draw?.vertexCount) break;
        const encoding = ENCODINGS[field.encoding];
        // Of an incidental output, only whether it was written is the shader's doing.
        const values = views.map((view) => encoding.read(view, field.offset));
        const [initial, actual, first, second] = isIncidental ? values.map(Math.sign) : values;
        const outcome = classify(actual, first, second, encoding);
        if (outcome in this) this[outcome].push({ implementation, round, key, field, actual, first, second });
        if (!isCleared && first === initial && second === initial) continue;
        if (outcome === 'settled') settled.push([key + field.name, first, encoding, isIncidental]);
        written += !isIncidental;
      }
    }
    if (settled.filter((row) => !row[3]).length < SETTLED_SHARE * written) this.hasUnsettledRound = true;
    else settled.forEach((row) => this.#observe(...row));
  }

  #observe(output, value, encoding) {
    if (!this.#firstValues.has(output)) this.#firstValues.set(output, value);
    this.varies ||= !within(value, this.#firstValues.get(output), encoding);
  }
}

function describeValues(values) {
  const [{ implementation, round, key, field, actual, first, second }] = values;
  const others = new Set(values.map((value) => value.implementation));
  others.delete(implementation);
  const number = (value) => (Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  const place = `${key}${field.name} at byte ${field.offset} in round ${round.index}`;
  return (
    `${place} is ${number(actual)} on ${implementation}, but the SPIR-V gives ${number(first)} and ${number(second)}` +
    (values.length > 1 ? `; ${values.length - 1} more` : '') +
    (others.size ? `, also on ${[...others].join(' and ')}` : '')
  );
}

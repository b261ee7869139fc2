// Shared memory, atomics and barriers, used so that the result does not depend on the order of invocations.
import { literal } from './expressions.mjs';
import { block, braces, observe, valueOf, wordFrom } from './statements.mjs';
import { INT, UINT } from './types.mjs';

const COMMUTATIVE = ['atomicAdd', 'atomicMin', 'atomicMax', 'atomicAnd', 'atomicOr', 'atomicXor'];
const LANE = 'gl_LocalInvocationIndex';

export class Cooperation {
  constructor({ random, palette }, laneCount) {
    Object.assign(this, { random, laneCount, exchanged: palette.any(8) });
    // All invocations apply one commutative operation to a total, and ignore what it returns.
    this.totals = ['sharedTotal', 'totals.total'].map((name) => ({
      name,
      type: random.pick([INT, UINT]),
      operation: random.pick(COMMUTATIVE),
    }));
    // A cell belongs to one invocation, so any operation on it has one result.
    this.cells = [`sharedCells[${LANE}]`, 'totals.cells[gl_GlobalInvocationID.x]'].map((name) => ({
      name,
      type: random.pick([INT, UINT]),
    }));
  }

  declarations() {
    const { totals, cells, laneCount } = this;
    return [
      `shared ${this.exchanged.name} exchange[${laneCount}];`,
      `shared ${totals[0].type.name} sharedTotal;`,
      `shared ${cells[0].type.name} sharedCells[${laneCount}];`,
      `layout(binding = 3, std430) buffer Totals { ${totals[1].type.name} total; ${cells[1].type.name} cells[]; } totals;`,
    ];
  }

  opening() {
    const [total] = this.totals,
      [cell] = this.cells;
    return [
      `if (${LANE} == 0u) sharedTotal = ${literal(this.random, total.type)};`,
      `${cell.name} = ${cell.type.name}(trace);`,
      'barrier();',
    ];
  }

  closing() {
    return ['barrier();', `trace = trace * 31u + uint(sharedTotal) + 3u * uint(${this.cells[0].name});`];
  }

  atomicStatement(scope) {
    const { random } = this;
    const { name, type, operation } = random.pick([...this.totals, ...this.cells]),
      value = valueOf(scope, type, 1);
    if (operation) return [`${operation}(${name}, ${value});`];
    const call = random.chance(0.25)
      ? `atomicCompSwap(${name}, ${random.chance(0.6) ? name : valueOf(scope, type, 0)}, ${value})`
      : `${random.pick([...COMMUTATIVE, 'atomicExchange'])}(${name}, ${value})`;
    return [`trace += uint(${call});`];
  }

  // Each invocation reads what another wrote. All read element 0 as well, so they agree on `condition`.
  #exchange(scope, condition) {
    const { exchanged: type, random } = this;
    const neighbour = {
      name: `exchange[(${LANE} + ${random.integer(1, this.laneCount - 1)}u) % ${this.laneCount}u]`,
      type,
    };
    const first = wordFrom(scope, { name: 'exchange[0]', type });
    return [
      `exchange[${LANE}] = ${valueOf(scope, type)};`,
      ...(random.chance(0.5) ? ['memoryBarrierShared();'] : []),
      'barrier();',
      ...observe(scope, neighbour, 2),
      ...(condition ? [`bool ${condition} = (${first} & 1u) == 0u;`] : []),
      'barrier();',
    ];
  }

  // Barriers stand only where the whole workgroup arrives: at the top of main, or under control that it agrees on.
  phase(scope) {
    const { random } = this,
      name = `agreed${scope.program.nameCount++}`;
    const body = () => [...braces('', block(scope, {}, { most: 2 })), ...this.#exchange(scope)];
    return random.choose([
      [2, body],
      [1, () => braces(`for (uint ${name} = 0u; ${name} < 2u + gl_WorkGroupID.x; ${name}++)`, body())],
      [1, () => [...this.#exchange(scope, name), ...braces(`if (${name})`, body())]],
    ]);
  }
}

// Shared memory and barriers, used so that the result does not depend on the order of invocations.
import { literal } from './expressions.mjs';
import { block, braces, observe, valueOf, wordFrom } from './statements.mjs';

const LANE = 'gl_LocalInvocationIndex';
const CELL = `sharedCells[${LANE}]`;

export class Cooperation {
  constructor({ random, palette, atomics }, laneCount) {
    const [totalType, cellType] = atomics.addTargets('sharedTotal', CELL);
    Object.assign(this, { random, laneCount, totalType, cellType, exchanged: palette.any(8) });
    this.declarations = [
      `shared ${this.exchanged.name} exchange[${laneCount}];`,
      `shared ${totalType.name} sharedTotal;`,
      `shared ${cellType.name} sharedCells[${laneCount}];`,
    ];
  }

  // The whole of main's body, with `rest` after the phases.
  around(scope, rest) {
    return [
      `if (${LANE} == 0u) sharedTotal = ${literal(this.random, this.totalType)};`,
      `${CELL} = ${this.cellType.name}(trace);`,
      'barrier();',
      ...this.random.list(1, 2, () => this.#phase(scope)).flat(),
      ...rest(),
      'barrier();',
      `trace = trace * 31u + uint(sharedTotal) + 3u * uint(${CELL});`,
    ];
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
  #phase(scope) {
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

// Constant vectors and matrices in locals. Nothing writes them again, so WGSL compilers fold them into their uses.
import { literal } from './expressions.mjs';
import { matrix, numeric } from './types.mjs';

/** @import { Scope } from './scope.mjs' */
/** @import { Type, Variable } from './types.mjs' */

/** @type {(scope: Scope, type: Type) => string} */
function constantOf({ random, program }, type) {
  return random.choose([
    [2, () => `${type.name}(0)`],
    [1, () => `${type.name}(${literal(random, numeric(type.base ?? 'float'))})`],
    [3, () => literal(random, type)],
    [3, () => program.specialization?.constructed(type)],
  ]);
}

/**
 * A constructor that takes the whole variable. `fill` gives the other arguments.
 * @type {(scope: Scope, variable: Variable, fill: (type: Type) => string) => { type: Type, parts: string[] }}
 */
function constructorWith({ random }, { name, type }, fill) {
  if (type.kind === 'matrix') return { type: matrix(random.integer(2, 4), random.integer(2, 4)), parts: [name] };
  const isColumn = type.base === 'float' && random.chance(0.3);
  const whole = isColumn
    ? matrix(random.integer(2, 3), type.count)
    : numeric(type.base, random.integer(Math.min(4, type.count + 1), 4));
  const others = isColumn ? whole.count - 1 : whole.count - type.count;
  const parts = Array.from({ length: others }, () => fill(isColumn ? type : type.element));
  parts.splice(random.integer(0, others), 0, name);
  return { type: whole, parts };
}

/**
 * Declares a constant composite, and another that is constructed from it.
 * @param {Scope} scope
 * @param {(type: Type) => string} valueOf
 * @returns {{ lines: string[], variables: Variable[] }}
 */
export function constantComposites(scope, valueOf) {
  const { random } = scope,
    count = random.integer(2, 4);
  const type = random.choose([
    [2, () => numeric('float', count)],
    [1, () => scope.palette.integer(count)],
    [1, () => matrix(random.integer(2, 4), count)],
  ]);
  const value = constantOf(scope, type),
    name = scope.declare('fixed', type, false);
  const built = constructorWith(scope, { name, type }, (part) =>
    random.chance(0.5) ? literal(random, part) : valueOf(part),
  );
  const builtName = scope.declare('built', built.type, false);
  return {
    lines: [
      `${type.name} ${name} = ${value};`,
      `${built.type.name} ${builtName} = ${built.type.name}(${built.parts.join(', ')});`,
    ],
    variables: scope.variables.slice(-2),
  };
}

// The variables and functions visible at one point of a random program, and the paths into those variables.
import { reaches } from './types.mjs';

export class Scope {
  // `context` says what may be done here: `mayBreak`, `mayContinue`, `leave` (makes the lines that return), the
  // `nesting`, and the function's `budget` and parameters that are `handles`.
  constructor(program, variables = [], context = {}) {
    Object.assign(this, {
      program,
      random: program.random,
      palette: program.palette,
      variables: [...variables],
      context,
    });
  }

  nested(changes) {
    return new Scope(this.program, this.variables, { ...this.context, ...changes });
  }

  declare(prefix, type, isWritable = true) {
    const name = `${prefix}${this.program.nameCount++}`;
    this.variables.push({ name, type, isWritable });
    return name;
  }

  // A part of some variable that has the wanted type, or undefined. `index(count)` gives an index below count.
  place(wanted, index, mustBeWritable) {
    const candidates = this.variables.filter(
      ({ type, isWritable }) => (isWritable || !mustBeWritable) && reaches(type, wanted),
    );
    const variable = this.random.pick(candidates);
    return variable && variable.name + this.pathTo(variable.type, wanted, index);
  }

  pathTo(type, wanted, index) {
    const { random } = this;
    if (type.name === wanted.name && (type.kind !== 'vector' || random.chance(0.7))) return '';
    if (type.members) {
      const member = random.pick(type.members.filter((each) => reaches(each.type, wanted)));
      return `.${member.name}${this.pathTo(member.type, wanted, index)}`;
    }
    if (type.kind !== 'vector' || (wanted.count === 1 && random.chance(0.3))) {
      return `[${index(type.count)}]${this.pathTo(type.element, wanted, index)}`;
    }
    // No component twice, so that the swizzle can be stored to.
    const unused = [...'xyzw'.slice(0, type.count)];
    return `.${Array.from({ length: wanted.count }, () => unused.splice(random.integer(0, unused.length - 1), 1)).join('')}`;
  }
}

// A small seeded generator (a Weyl sequence through MurmurHash3's finalizer): the same numbers on every machine.
function mix(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return (word ^ (word >>> 16)) >>> 0;
}

export class Random {
  #state;

  constructor(...seeds) {
    this.#state = seeds.reduce((state, seed) => mix(state + mix(seed + 1)), 0x2545f491);
  }

  word() {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    return mix(this.#state);
  }

  real(low, high) {
    return low + ((high - low) * this.word()) / 2 ** 32;
  }

  // Both ends are included.
  integer(low, high) {
    return Math.floor(this.real(low, high + 1));
  }

  chance(probability) {
    return this.real(0, 1) < probability;
  }

  pick(items) {
    return items[this.integer(0, items.length - 1)];
  }

  // Calls one function out of [weight, function] pairs. One that returns nothing declines, and another is tried.
  choose(choices) {
    const total = choices.reduce((sum, [weight]) => sum + weight, 0);
    for (;;) {
      let point = this.real(0, total);
      const result = choices.find(([weight]) => (point -= weight) < 0)[1]();
      if (result !== undefined) return result;
    }
  }

  list(low, high, make) {
    return Array.from({ length: this.integer(low, high) }, (_, index) => make(index));
  }
}

/** 64 bits of a text, as two unsigned halves. Derived delivery ids are made of it, so it must never change. */
export function fingerprint(text: string): [high: number, low: number] {
  let high = 0x811c9dc5;
  let low = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 15;
    low = Math.imul(low ^ code, 0xc2b2ae35);
    low ^= low >>> 13;
  }
  return [Math.imul(high ^ (low >>> 16), 0x27d4eb2f) >>> 0, Math.imul(low ^ (high >>> 16), 0x165667b1) >>> 0];
}

const WORDS = 3;

/** Fingerprint to a whole number other than 0. A million entries take 24 MB, a fifth of what a Map of texts would. */
export class FingerprintTable {
  private slots = new Uint32Array(64 * WORDS);
  private size = 0;

  /** 0 where there is none. */
  get(high: number, low: number): number {
    return this.slots[this.find(high, low) + 2] ?? 0;
  }

  set(high: number, low: number, value: number): void {
    const at = this.find(high, low);
    if (this.slots[at + 2] === 0) this.size++;
    this.slots[at] = high;
    this.slots[at + 1] = low;
    this.slots[at + 2] = value;
    if (this.size * WORDS > this.slots.length * 0.7) this.grow();
  }

  private find(high: number, low: number): number {
    const { slots } = this;
    const mask = slots.length / WORDS - 1;
    for (let slot = (high >>> 7) & mask; ; slot = (slot + 1) & mask) {
      const at = slot * WORDS;
      if (slots[at + 2] === 0 || (slots[at] === high && slots[at + 1] === low)) return at;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(old.length * 2);
    this.size = 0;
    for (let at = 0; at < old.length; at += WORDS) {
      const value = old[at + 2];
      if (value) this.set(old[at] ?? 0, old[at + 1] ?? 0, value);
    }
  }
}

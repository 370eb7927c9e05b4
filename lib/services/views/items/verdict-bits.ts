/** An arm's verdicts on every item, four to a byte. */
export type VerdictBits = Uint8Array;

export function packVerdicts(verdicts: Uint8Array): VerdictBits {
  const bits = new Uint8Array((verdicts.length + 3) >> 2);
  for (let item = 0; item < verdicts.length; item++) bits[item >> 2]! |= verdicts[item]! << ((item & 3) << 1);
  return bits;
}

export const verdictAt = (bits: VerdictBits, item: number) => (bits[item >> 2]! >> ((item & 3) << 1)) & 3;

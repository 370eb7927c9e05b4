/** Where `isPast` turns true, between a point at which it is false and one at which it is true. Errs towards the latter. */
export function bisect(before: number, past: number, isPast: (point: number) => boolean, halvings = 52): number {
  let [inside, outside] = [before, past];
  for (let step = 0; step < halvings; step++) {
    const middle = (inside + outside) / 2;
    if (isPast(middle)) outside = middle;
    else inside = middle;
  }
  return outside;
}

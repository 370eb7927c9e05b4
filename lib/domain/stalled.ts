/** A running task that is not heard from for this long is stalled. */
export const STALLED_AFTER_MS = 5 * 60_000;

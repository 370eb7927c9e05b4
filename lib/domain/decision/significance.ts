/** A difference is significant where its two-sided p is at most this. */
export const SIGNIFICANCE = 0.05;

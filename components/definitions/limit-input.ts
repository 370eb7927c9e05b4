/** A number as the pages print one: `0.003`, `$0.003`, `2,000` or `2,000 ms`. A decimal comma is not guessed at. */
const AMOUNT = String.raw`\$?\s*-?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][+\-]?\d{1,2})?\s*(ms)?`;
const WHOLE_AMOUNT = new RegExp(`^${AMOUNT}$`);

/** NaN where the text is no amount. */
export const readAmount = (text: string) =>
  WHOLE_AMOUNT.test(text.trim()) ? Number(text.replace(/[$,\s]|ms/g, '')) : Number.NaN;

export const readLimit = (text: string) => (text.trim() === 'baseline' ? 'baseline' : readAmount(text));

/** Props for a field that takes a weighed metric's limit. */
export const LIMIT_INPUT = {
  placeholder: 'no limit',
  title: 'A number, or "baseline" for no worse than the baseline',
  pattern: String.raw`\s*(baseline|${AMOUNT})?\s*`,
};

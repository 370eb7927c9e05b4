/** Orders names as a person would: `step128` before `step1000`, whatever the case. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;

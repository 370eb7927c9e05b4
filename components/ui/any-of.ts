/** The options of a `QuerySelect` that may also be left unset. */
export const anyOf = (values: readonly string[]) => [
  { value: '', label: 'Any' },
  ...values.map((value) => ({ value, label: value })),
];

/** A checkbox of this name, anywhere on a page, picks one item for the set that is saved from it. */
export const PICK_FIELD = 'pick';

export const pickValue = (pick: { subset: string | null; item: string }) => JSON.stringify(pick);

export const pickedItems = (): unknown[] =>
  [...document.querySelectorAll<HTMLInputElement>(`input[name=${PICK_FIELD}]:checked`)].map(({ value }) =>
    JSON.parse(value),
  );

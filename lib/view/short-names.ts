import { groupBy } from '@/lib/domain/group-by';

const FITS = 36;
/** Some frameworks write a path's slashes as two underscores. */
const BEFORE_FOLDER = /(?=\/|\\|__)/;

/**
 * For each of these names, the end that tells it from the others: `…/step128/hf` for a checkpoint's path. A label that
 * starts with one of them, such as an arm's, is shortened in the same way.
 */
export function shortNames(names: Iterable<string>): (name: string, label?: string) => string {
  const short = new Map<string, string>();
  const all = [...new Set(names)].map((name) => ({ name, parts: name.split(BEFORE_FOLDER) }));
  // Each round settles the names that their last `kept` parts tell apart.
  for (let open = all, kept = 1; open.length > 0; kept++) {
    const endings = [...groupBy(open, ({ parts }) => parts.slice(-kept).join('')).values()];
    for (const [{ name, parts }] of endings.filter((alike) => alike.length === 1)) {
      let from = Math.max(0, parts.length - kept);
      while (from > 0 && parts.slice(from - 1).join('').length <= FITS) from--;
      if (from > 1) short.set(name, `…${parts.slice(from).join('')}`);
    }
    open = endings.filter((alike) => alike.length > 1).flat();
  }
  return (name, label = name) => (short.get(name) ?? name) + label.slice(name.length);
}

/** Shortens these systems' names wherever they stand in a sentence or a label. */
export function shortNamesIn(rows: readonly { system: string }[]): (text: string) => string {
  const names = rows.map(({ system }) => system);
  const short = shortNames(names);
  const long = [...new Set(names)].filter((name) => short(name) !== name).sort((a, b) => b.length - a.length);
  return (text) => long.reduce((shortened, name) => shortened.replaceAll(name, () => short(name)), text);
}

/** Whether an arm's label has a number, as in `prompt #2`, in place of a setting that cannot be shown. */
export const hasNumberedSetting = (label: string) => / #\d+[,)]/.test(label);

/** `shots=5`, `prompt #2`, `seed unset`. */
export const settingWords = (name: string, value: string) =>
  `${name}${/^(unset$|#\d|mix #)/.test(value) ? ' ' : '='}${value}`;

/** Fixed settings as an address holds them: `shots:5,dtype:float16`. */

export type FixedSettings = Record<string, string | number | boolean | null>;

/** As a setting's value, this keeps the arms that do not have the setting. */
export const UNSET = '(unset)';
/** As the whole parameter, this lifts a goal's own fixed settings. */
export const NO_SETTINGS = '(any)';

/** Null where the text is not a list of settings. */
export function parseSettings(text = ''): Record<string, string> | null {
  if (text === '' || text === NO_SETTINGS) return {};
  const entries = text.split(',').map((entry) => /^\s*(.+?)\s*[:=]\s*(.+?)\s*$/s.exec(entry)?.slice(1));
  return entries.includes(undefined) ? null : Object.fromEntries(entries as string[][]);
}

export const writeSettings = (settings: FixedSettings) =>
  Object.entries(settings)
    .map(([name, value]) => `${name}:${value ?? UNSET}`)
    .join(',');

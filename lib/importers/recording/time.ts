import { DateTime } from 'luxon';

/**
 * Epoch milliseconds of an ISO time (a space may stand for its T), or of one in luxon's `format`.
 * `tz` applies where the text states no offset. Null for anything else.
 */
export function parseTime(text: unknown, tz: string, format?: string): number | null {
  if (typeof text !== 'string') return null;
  // A stated locale spares luxon from loading the system's, which takes longer than a small import.
  const options = { zone: tz, locale: 'en-US' };
  const time = format
    ? DateTime.fromFormat(text, format, options)
    : DateTime.fromISO(text.trim().replace(/^(\d{4}-\d\d-\d\d) /, '$1T'), options);
  // Luxon puts a bare time of day on today's date.
  return time.isValid && (format !== undefined || /^\s*\d{4}-?\d\d/.test(text)) ? time.toMillis() : null;
}

import type { z } from 'zod';
import { Problem } from './errors';

/** Of a union, the fault inside the one form that the value nearly has. */
function innermost(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== 'invalid_union') return issue;
  const inner = issue.errors.flat().find(({ path, code }) => path.length > 0 || code === 'unrecognized_keys');
  return inner ? innermost({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}

/** Of a number, a text or a list that is out of bounds. */
function boundCause(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const [bound, inclusive, exclusive] =
    issue.code === 'too_small' ? [issue.minimum, 'at least', 'more than'] : [issue.maximum, 'at most', 'less than'];
  const extent = `${issue.inclusive === false ? exclusive : inclusive} ${bound}`;
  if (issue.origin !== 'string' && issue.origin !== 'array') return `must be ${extent}`;
  if (issue.code === 'too_small' && bound === 1) return 'is empty';
  return `must have ${extent} ${issue.origin === 'string' ? 'characters' : 'entries'}`;
}

/** The library's own words, without those that say nothing. */
function causeOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_key') return `the name ${issue.issues[0]?.message}`;
  // Not "key: name", which is how a secret looks, and would be redacted.
  if (issue.code === 'unrecognized_keys') return `${JSON.stringify(issue.keys[0])} is not a known field`;
  if ((issue.code === 'too_small' || issue.code === 'too_big') && issue.message.startsWith('Too '))
    return boundCause(issue);
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'must be a whole number';
  if (issue.message.endsWith('received undefined')) return 'is missing';
  return issue.message.replace(/^Invalid (input|option): /, '');
}

/** Parses `value` or throws a problem that names the field. `where` is the file, line or request part that held it. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where?: string,
  line?: number,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issue = innermost(result.error.issues[0]!);
  const message = [where, issue.path.join('.'), causeOf(issue)].filter(Boolean).join(': ');
  const field = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])].join('.');
  throw new Problem('invalid', message, { field: field || undefined, line });
}

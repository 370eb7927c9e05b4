import { isProblem, Problem, type ProblemCode } from '@/lib/domain/errors';
import { redactText } from '@/lib/domain/redact';

type Place = Problem['place'];

/** An error as it crosses to another process, or to a client. */
export interface SentError extends Place {
  error: string;
  code: ProblemCode | 'internal';
}

const LONGEST_MESSAGE = 10_000;

/** A message may quote a name of any length. Its cause comes last, so the middle goes. */
const shortened = (text: string) =>
  text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE / 4)}…${text.slice(-LONGEST_MESSAGE / 4)}` : text;

/** What is not a `Problem` is a fault of ours, and goes to the log only. */
export function sendable(error: unknown): SentError {
  if (isProblem(error)) {
    const { field, line } = error.place;
    return { error: shortened(redactText(error.message)), code: error.code, field: field && shortened(field), line };
  }
  console.error(redactText(error instanceof Error ? (error.stack ?? error.message) : String(error)));
  return { error: "Something went wrong. The server's log has the details.", code: 'internal' };
}

export function received({ error, code, field, line }: SentError): Error {
  return code === 'internal' ? new Error(error) : new Problem(code, error, { field, line });
}

const HTTP_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  changed: 412,
  too_large: 413,
  too_many_requests: 429,
  unavailable: 503,
  storage_full: 507,
} as const;

/** What a request without a token is told. A page that gets it offers the way to sign in. */
export const SIGN_IN_NEEDED = 'Sign in, or send a token as "Authorization: Bearer TOKEN".';

export type ProblemCode = keyof typeof HTTP_STATUS;

/** A failure that the user can act on. Its message is shown as it is, so it names place and cause. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly status: number;

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly place: { field?: string; line?: number } = {},
  ) {
    super(message);
    this.status = HTTP_STATUS[code];
  }
}

/** Not `instanceof`: the command line and the pages are separate bundles in one process. */
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === 'Problem';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

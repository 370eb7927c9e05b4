import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Problem } from '@/lib/domain/errors';
import { redactText } from '@/lib/domain/redact';
import { FAILURE_WINDOW_SECONDS } from '@/lib/services/upkeep/access/sessions';

const BODY_WAIT_MS = 30_000;

const HEADERS: Partial<Record<Problem['code'], Record<string, string>>> = {
  unauthorized: { 'www-authenticate': 'Bearer realm="Steelyard"' },
  too_many_requests: { 'retry-after': String(FAILURE_WINDOW_SECONDS) },
  unavailable: { 'retry-after': '2' },
};

export const isFromAddressBar = (request: IncomingMessage) => request.headers.accept?.includes('text/html') ?? false;

/** The server has no time limit on a body, for the sake of uploads. A request that was not let in gets one. */
export function limitBodyTime(request: IncomingMessage): void {
  if (!request.complete) setTimeout(() => request.complete || request.destroy(), BODY_WAIT_MS).unref();
}

export function redirect(response: ServerResponse, location: string): void {
  response.writeHead(303, { location }).end();
}

export function refuse(request: IncomingMessage, response: ServerResponse, problem: Problem): void {
  const { status, code } = problem;
  const message = redactText(problem.message);
  const [type, body] = isFromAddressBar(request)
    ? ['text/plain', message]
    : ['application/json', JSON.stringify({ error: message, code })];
  response.writeHead(status, { ...HEADERS[code], 'content-type': `${type}; charset=utf-8` }).end(body);
}

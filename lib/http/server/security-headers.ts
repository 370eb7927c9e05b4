import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

const FIXED = new Map([
  ['x-content-type-options', 'nosniff'],
  ['x-frame-options', 'DENY'],
  ['referrer-policy', 'same-origin'],
  ['cross-origin-resource-policy', 'same-origin'],
  ['cache-control', 'private, no-store'],
]);

export function setSecurityHeaders(request: IncomingMessage, response: ServerResponse, dev: boolean): void {
  // React's development build rebuilds stack traces with eval.
  const policy = `${POLICY}; script-src 'self' 'nonce-${randomUUID()}'${dev ? " 'unsafe-eval'" : ''}`;
  response.setHeaders(FIXED).setHeader('content-security-policy', policy);
  // Next reads the nonce for its inline scripts from the request.
  request.headers['content-security-policy'] = policy;
}

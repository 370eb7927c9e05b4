import type { IncomingHttpHeaders } from 'node:http';
import { isIPv4 } from 'node:net';
import { Problem } from '@/lib/domain/errors';

const PROXY_HEADERS = ['forwarded', 'x-forwarded-for', 'x-forwarded-host', 'x-forwarded-prefix', 'x-real-ip'];

export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith('127.'));
}

/** Whether other machines can reach the server, so that it must ask for a token. */
export function isShared({ host, publicUrl }: { host: string; publicUrl?: URL }): boolean {
  return publicUrl !== undefined || !isLoopback(host);
}

/** Whether the browser asked at localhost, and no proxy says that it stands between. */
export function isLocal(headers: IncomingHttpHeaders): boolean {
  return isLoopback((headers.host ?? '').replace(/:\d+$/, '')) && !PROXY_HEADERS.some((name) => name in headers);
}

/** With no login, the Host is what keeps out a web page that points its own name at 127.0.0.1. */
export function requireLocal(headers: IncomingHttpHeaders): void {
  if (!isLocal(headers)) {
    throw new Problem(
      'forbidden',
      'This server has no login, so it answers only at localhost and not through a proxy. Start it with --public-url and the address in your browser, such as https://hub.example.com/user/NAME/proxy/3000/, or share it with --host.',
    );
  }
}

/** Browsers say where a write comes from. Scripts say nothing, and carry no one else's cookie. */
export function requireOwnOrigin(headers: IncomingHttpHeaders, publicUrl?: URL): void {
  const { origin, host, 'sec-fetch-site': site } = headers;
  const own = [publicUrl?.origin, `http://${host}`, `https://${host}`];
  const foreign = origin === undefined ? site === 'cross-site' || site === 'same-site' : !own.includes(origin);
  if (foreign) {
    throw new Problem(
      'forbidden',
      'A page of another origin may not write to this server. Behind a proxy, --public-url must be the address in the browser.',
    );
  }
}

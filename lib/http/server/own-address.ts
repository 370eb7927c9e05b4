import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** One of the server's own paths, such as `/login`, as the whole address that a browser must use for it. */
export const ownUrl = (publicUrl: URL, path: string) => new URL(`.${path}`, publicUrl);

/**
 * A cookie of this server alone. Browsers keep one jar for all the ports and paths of a host, so away from the usual port
 * and the root, the name says where the server is. `name` and the values must need no escaping.
 */
export function ownCookie(name: string, publicUrl?: URL) {
  const path = publicUrl?.pathname ?? '/';
  const secure = publicUrl?.protocol === 'https:';
  // The first stops a neighbouring subdomain from planting the cookie, but browsers allow it only at the root.
  const protection = secure ? (path === '/' ? '__Host-' : '__Secure-') : '';

  function nameFor({ headers }: IncomingMessage): string {
    // The port in the browser, which is not the one listened on where a container or a tunnel maps it.
    const place = `${publicUrl?.port ?? /:(\d+)$/.exec(headers.host ?? '')?.[1] ?? ''}${path}`;
    const mark = place === '/' ? '' : `_${createHash('sha256').update(place).digest('hex').slice(0, 12)}`;
    return `${protection}steelyard_${name}${mark}`;
  }

  return {
    read(request: IncomingMessage): string | undefined {
      return new RegExp(`(?:^|;\\s*)${nameFor(request)}=([^;\\s]+)`).exec(request.headers.cookie ?? '')?.[1];
    },

    /** A life of 0 seconds removes it. */
    write(response: ServerResponse, value: string, seconds: number): void {
      const flags = `Path=${path}; Max-Age=${seconds}; HttpOnly; SameSite=Lax${secure ? '; Secure' : ''}`;
      response.appendHeader('set-cookie', `${nameFor(response.req)}=${value}; ${flags}`);
    },
  };
}

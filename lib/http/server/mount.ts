import type { IncomingMessage, ServerResponse } from 'node:http';
import onHeaders from 'on-headers';
import { ownAddress, publicAddress, SECTIONS } from '@/lib/view/base-path';
import type { Pages } from './pages';
import { redirect } from './refusal';

/** A page names some of its scripts relative to itself (see next.config.js), so they are found in any folder. */
const FOLDER_OF_SCRIPTS = /^\/[^?]*?(?=\/_next\/static\/)/;

/** Notebooks' proxies put their path before a `Location` that starts with a slash, and leave a whole URL alone. */
function redirectPublicly(response: ServerResponse, { origin, pathname: base }: URL): void {
  onHeaders(response, () => {
    // Next sets the header twice for a page's redirect.
    const [location] = [response.getHeader('location')].flat();
    if (typeof location === 'string' && location.startsWith('/'))
      response.setHeader('location', origin + publicAddress(base, ownAddress(base, location)));
  });
}

/** Such as `/evals`, which relative addresses and the cookie's path do not take for `/evals/`. */
function lacksSlash({ url }: IncomingMessage, base: string): boolean {
  return `${url!.split('?', 1)[0]}/` === base && !SECTIONS.includes(base.split('/')[1]!);
}

/** Gives `handle` the server's own addresses, wherever `publicUrl` has mounted it, and makes its redirects public. */
export function mount(handle: Pages, publicUrl?: URL): Pages {
  const base = publicUrl?.pathname ?? '/';
  return async (request, response) => {
    if (publicUrl && base !== '/') {
      redirectPublicly(response, publicUrl);
      if (lacksSlash(request, base)) return redirect(response, base + request.url!.slice(base.length - 1));
      // A proxy that takes off `/evals` and puts `/` in its place leaves two.
      request.url = ownAddress(base, request.url!.replace(/^\/\//, '/'));
    }
    request.url = request.url!.replace(FOLDER_OF_SCRIPTS, '');
    await handle(request, response);
  };
}

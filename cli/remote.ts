import { Option } from 'commander';
import { messageOf, Problem } from '@/lib/domain/errors';
import { publicAddress } from '@/lib/view/base-path';

export const tokenOption = () => new Option('--token <token>', "the server's access token").env('STEELYARD_TOKEN');

/** Calls a running server's API. A refusal becomes a problem with the server's own message. */
export async function callServer(
  server: string,
  path: string,
  token: string | undefined,
  init: RequestInit = {},
): Promise<Response> {
  if (!/^https?:\/\//i.test(server) || !URL.canParse(server))
    throw new Problem('invalid', 'The server must be an http:// or https:// URL.');
  const { origin, pathname } = new URL(server);
  const base = pathname.replace(/\/?$/, '/');
  const name = origin + base.slice(0, -1);
  const headers = new Headers(init.headers);
  if (token) headers.set('authorization', `Bearer ${token}`);
  // Never follow a redirect: it could carry results to another host.
  const response = await fetch(origin + publicAddress(base, path), {
    ...init,
    headers,
    redirect: 'error',
  }).catch((error) => {
    throw new Problem('unavailable', `${name} could not be reached: ${messageOf(error.cause ?? error)}`);
  });
  if (response.ok) return response;
  const body: { error?: string } = await response.json().catch(() => ({}));
  const advice = response.status === 401 ? ' Pass --token, or set STEELYARD_TOKEN.' : '';
  throw new Problem('invalid', `${name} answered ${response.status}: ${body.error ?? response.statusText}${advice}`);
}

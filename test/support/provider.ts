import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { send } from './http';

export const CLIENT_SECRET = 'invented~secret+of/the=test-client';
const KEY = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' });
const FORM =
  '<!doctype html><link rel="icon" href="data:,"><form method="post"><label>Account <input name="account"></label></form>';
const HOUR = 3600;

/**
 * A real OpenID Connect provider on a loopback port. `accounts` holds each account's claims, and may be changed. Those
 * under `id_token` or `userinfo` are sent there alone.
 */
export async function startProvider(publicUrls: string[], settings = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const accounts = new Map();
  /** While `failing` matches a request's path it gets 503. `issued` gathers the tokens that were handed out. */
  const state = { failing: undefined, refreshes: 0, issued: [] };

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'steelyard',
        client_secret: CLIENT_SECRET,
        redirect_uris: publicUrls.map((url) => `${url}login/callback`),
        grant_types: ['authorization_code', 'refresh_token'],
      },
    ],
    jwks: { keys: [KEY] },
    cookies: { keys: ['of the tests'] },
    claims: {
      email: ['email', 'email_verified', 'xms_edov'],
      profile: ['name', 'preferred_username', 'realm_access'],
      groups: ['groups'],
    },
    conformIdTokenClaims: false,
    pkce: { required: () => true },
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    features: { devInteractions: { enabled: false } },
    ttl: Object.fromEntries(
      ['AccessToken', 'IdToken', 'RefreshToken', 'Grant', 'Interaction', 'Session'].map((kind) => [kind, HOUR]),
    ),
    findAccount: (_, sub) =>
      accounts.has(sub)
        ? { accountId: sub, claims: (use) => ({ sub, ...accounts.get(sub), ...accounts.get(sub)[use] }) }
        : undefined,
    ...settings,
  });
  provider.on('grant.success', ({ oidc, body }) => {
    if (oidc.params.grant_type === 'refresh_token') state.refreshes += 1;
    state.issued.push(body.access_token, body.refresh_token, body.id_token);
  });

  /** One page asks for an account, and consents for it. An unknown one cancels. */
  async function interact(request, response) {
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(FORM);
    const accountId = new URLSearchParams(await text(request)).get('account');
    if (!accounts.has(accountId)) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }

  const handle = provider.callback();
  server.on('request', (request, response) => {
    if (state.failing?.test(request.url)) return response.writeHead(503).end();
    return (request.url.startsWith('/interaction/') ? interact : handle)(request, response);
  });

  return {
    issuer,
    accounts,
    state,
    /** How `startServer` is to use it. */
    serving: (publicUrl, ...args) => ({
      args: ['--public-url', publicUrl, '--oidc-issuer', issuer, '--oidc-client', 'steelyard', ...args],
      env: { STEELYARD_OIDC_SECRET: CLIENT_SECRET },
    }),
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** Keeps cookies as a browser does for one site, and follows no redirect. */
export function visitor(cookies = new Map()) {
  const cookie = () => [...cookies].map((pair) => pair.join('=')).join('; ');
  async function open(server, path, { headers = {}, ...options } = {}) {
    const answer = await send(server, path, { ...options, headers: { cookie: cookie(), ...headers } });
    for (const line of answer.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line);
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    return answer;
  }
  return { open, cookie, cookies, twin: () => visitor(new Map(cookies)) };
}

/** Answers the provider's page, and returns the path and query that the browser is sent back to. */
export async function authorize(address: string, account: string) {
  const { open } = visitor();
  let url = new URL(address);
  for (const { origin } = url; url.origin === origin; ) {
    const form = url.pathname.startsWith('/interaction/') && { method: 'POST', body: `account=${account}` };
    const { headers, body } = await open(origin, url.pathname + url.search, form || {});
    if (!headers.location) throw new Error(body);
    url = new URL(headers.location, url);
  }
  return url.pathname + url.search;
}

/** The whole way round. `location` is where the server then sends the browser. */
export async function signInAs(server: string, account: string, next = '/') {
  const browser = visitor();
  const { headers } = await browser.open(server, `/login/start?${new URLSearchParams({ next })}`);
  const { location } = (await browser.open(server, await authorize(headers.location, account))).headers;
  return { ...browser, location };
}

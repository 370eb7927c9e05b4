/** Talks to the team's OpenID Connect provider. */
import * as oidc from 'openid-client';
import { messageOf, Problem } from '@/lib/domain/errors';
import { isGoogle, type Person, personOf, type Stated, statedIn } from './person';

export interface ProviderSettings {
  issuer: URL;
  clientId: string;
  /** A public client has none. */
  clientSecret?: string;
  scopes?: string;
  groupsClaim: string;
}

/** What ties the provider's answer to the browser that asked for it. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

/** What the provider gave, by which it can be asked about a person again. */
export interface Grant {
  subject: string;
  access_token: string;
  refresh_token?: string;
  /** What the last ID token stated and userinfo has not, and until when that holds. */
  token: { stated: Stated; until: number };
}

export interface Described {
  person: Person;
  grant: Grant;
}

export type Provider = ReturnType<typeof openProvider>;
type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

const TIMEOUT_SECONDS = 8;
const WHERE_OFFERED = ['groups', 'offline_access'];

function clientAuth(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None();
  // Providers disagree on how a secret is escaped in a header, so it goes in the body wherever it may.
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

/** The provider said no to this person or this code. Any other failure says nothing about them. */
function isRefusal(error: unknown): boolean {
  if (error instanceof oidc.AuthorizationResponseError) return error.error === 'access_denied';
  if (!(error instanceof oidc.ResponseBodyError)) return false;
  return [400, 403].includes(error.status) && !['invalid_client', 'temporarily_unavailable'].includes(error.error);
}

/** Only messages: the errors themselves hold whole responses, with tokens in them. */
function causeOf(error: unknown): string {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError)
    return JSON.stringify([error.error, error.error_description].filter(Boolean).join(': ').slice(0, 500));
  if (error instanceof oidc.WWWAuthenticateChallengeError)
    return `HTTP ${error.status} ${JSON.stringify(error.cause[0]?.parameters.error ?? '')}`;
  const { cause } = error as Error;
  if (cause instanceof Response) return `${messageOf(error)} (HTTP ${cause.status})`;
  return cause instanceof Error ? `${messageOf(error)}: ${cause.message}` : messageOf(error);
}

function heldIn(tokens: Tokens, settings: ProviderSettings): Grant['token'] {
  const claims = tokens.claims()!;
  return { stated: statedIn(claims, settings), until: claims.exp * 1000 };
}

/** Each call throws the problem `unauthorized` where the provider says no, and `unavailable` where it cannot say. */
export function openProvider(settings: ProviderSettings, callback: URL) {
  const { issuer, clientId, clientSecret } = settings;
  let known: oidc.Configuration | undefined;
  let discovering: Promise<oidc.Configuration> | undefined;

  const failure = (error: unknown, refused = isRefusal(error)) =>
    new Problem(
      refused ? 'unauthorized' : 'unavailable',
      `The sign-in provider ${issuer.href} ${refused ? 'refused' : 'could not be used'}: ${causeOf(error)}`,
    );
  const fail = (error: unknown) => Promise.reject(failure(error));

  function discover(): Promise<oidc.Configuration> {
    const execute = [oidc.enableNonRepudiationChecks];
    if (issuer.protocol === 'http:') execute.push(oidc.allowInsecureRequests);
    discovering ??= oidc
      .discovery(issuer, clientId, undefined, clientAuth(clientSecret), { execute, timeout: TIMEOUT_SECONDS })
      .then((found) => (known = found), fail)
      .finally(() => (discovering = undefined));
    return discovering;
  }

  async function userinfo(config: oidc.Configuration, { access_token, subject }: Grant): Promise<Stated> {
    if (!config.serverMetadata().userinfo_endpoint) return {};
    try {
      return statedIn(await oidc.fetchUserInfo(config, access_token, subject), settings);
    } catch (error) {
      const { status, cause } = error as { status?: number; cause?: { status?: number } };
      throw failure(error, [401, 403].includes(status ?? cause?.status ?? 0));
    }
  }

  return {
    /** A sign-in that was made through another issuer or client is worth nothing here. */
    id: `${issuer.href} ${clientId}`,
    host: issuer.host,
    discover,

    /** Where to send the browser. The provider is looked up afresh, so that nobody is sent to one that is down. */
    async begin(chooseAccount: boolean): Promise<{ url: URL; attempt: Attempt }> {
      const config = await discover();
      const attempt = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
      const offered = WHERE_OFFERED.filter((scope) => config.serverMetadata().scopes_supported?.includes(scope));
      const url = oidc.buildAuthorizationUrl(config, {
        redirect_uri: callback.href,
        scope: settings.scopes ?? ['openid', 'email', 'profile', ...offered].join(' '),
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: 'S256',
        // Google has its own way to ask for a refresh token, and gives one only with its consent page.
        ...(isGoogle(issuer)
          ? { access_type: 'offline', prompt: chooseAccount ? 'consent select_account' : 'consent' }
          : chooseAccount && { prompt: 'login' }),
      });
      return { url, attempt };
    },

    /** Trades the code in the callback's query for tokens. */
    async finish(query: URLSearchParams, { state, nonce, verifier }: Attempt): Promise<Grant> {
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const config = known ?? (await discover());
      const tokens = await oidc.authorizationCodeGrant(config, new URL(`?${query}`, callback), checks).catch(fail);
      const { access_token, refresh_token } = tokens;
      return { subject: tokens.claims()!.sub, access_token, refresh_token, token: heldIn(tokens, settings) };
    },

    /** New tokens, where the provider gave a way to get them. The old refresh token may be spent afterwards. */
    async renew(grant: Grant): Promise<Grant> {
      if (!grant.refresh_token) return grant;
      const tokens = await oidc.refreshTokenGrant(known ?? (await discover()), grant.refresh_token).catch(fail);
      if (tokens.id_token && tokens.claims()!.sub !== grant.subject) throw failure('it named another person', true);
      return {
        subject: grant.subject,
        access_token: tokens.access_token,
        refresh_token: tokens.refresh_token ?? grant.refresh_token,
        token: tokens.id_token ? heldIn(tokens, settings) : grant.token,
      };
    },

    /** Who the grant's holder is now. Okta states some claims in userinfo alone, and Entra ID in the ID token alone. */
    async describe(grant: Grant): Promise<Described> {
      const fresh = await userinfo(known ?? (await discover()), grant);
      // Whatever userinfo once stated is dropped here, so that its later silence is not filled from an old token.
      const stated: Stated = Object.fromEntries(Object.entries(grant.token.stated).filter(([key]) => !(key in fresh)));
      if ((stated.mail || stated.groups) && grant.token.until < Date.now())
        throw failure('its ID token has expired, and it gave no way to renew it', true);
      return {
        person: personOf(grant.subject, { ...stated, ...fresh }),
        grant: { ...grant, token: { ...grant.token, stated } },
      };
    },
  };
}

import { readFileSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { messageOf, Problem } from '@/lib/domain/errors';
import { isLoopback } from '@/lib/http/server/origin';
import type { ProviderSettings } from '@/lib/services/upkeep/access/provider';

/** It has no flag, since anyone on the machine can read a command line. */
const SECRET = 'STEELYARD_OIDC_SECRET';

export interface SignInOptions {
  publicUrl?: URL;
  oidcIssuer?: string;
  oidcClient?: string;
  oidcSecretFile?: string;
  oidcScopes?: string;
  oidcGroupsClaim?: string;
}

function parseScopes(text: string): string {
  const scopes = text.split(/[\s,]+/).filter(Boolean);
  if (scopes.length > 0 && !scopes.includes('openid')) throw new InvalidArgumentError('They must include openid.');
  return scopes.join(' ');
}

export function withSignInOptions(command: Command): Command {
  const option = (name: string, value: string, help: string) =>
    new Option(`--oidc-${name} <${value}>`, help).env(`STEELYARD_OIDC_${name.toUpperCase().replaceAll('-', '_')}`);
  return command
    .addOption(option('issuer', 'url', 'the OpenID Connect provider that people sign in with'))
    .addOption(option('client', 'id', "this server's client id there"))
    .addOption(option('secret-file', 'file', `a file with the client's secret, if that is not in ${SECRET}`))
    .addOption(option('scopes', 'list', 'the scopes to ask for, in place of the usual ones').argParser(parseScopes))
    .addOption(option('groups-claim', 'name', "the claim that lists a person's groups (default: groups)"));
}

const invalid = (message: string) => new Problem('invalid', message);

function parseIssuer(text: string): URL {
  const url = URL.parse(text.replace(/\/\.well-known\/openid-configuration$/, ''));
  const isSafe = url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname));
  if (!url || !isSafe || url.href !== url.origin + url.pathname)
    throw invalid('--oidc-issuer must be an https:// address with no query or password, as the provider states it.');
  if (/^https:\/\/login\.microsoftonline\.com\/(common|organizations)\b/i.test(url.href))
    throw invalid("--oidc-issuer must name your own tenant by its id. This one takes every organisation's word.");
  return url;
}

function readSecret(file: string): string {
  let secret: string;
  try {
    secret = readFileSync(file, 'utf8').trim();
  } catch (error) {
    // The path is left out, as the secret itself may have been given in its place.
    throw invalid(
      `--oidc-secret-file could not be read (${(error as NodeJS.ErrnoException).code ?? messageOf(error)}).`,
    );
  }
  if (!secret) throw invalid('--oidc-secret-file is empty.');
  return secret;
}

/** Half a configuration is refused: a server that was meant to ask for a sign-in must never start open. */
export function providerSettingsOf(options: SignInOptions): ProviderSettings | undefined {
  const { oidcIssuer, oidcClient, oidcSecretFile, oidcScopes, oidcGroupsClaim } = options;
  const secret = process.env[SECRET]?.trim() || undefined;
  // Workers inherit the environment, and have no use for it.
  delete process.env[SECRET];
  if (![oidcIssuer, oidcClient, oidcSecretFile, oidcScopes, oidcGroupsClaim, secret].some(Boolean)) return undefined;
  if (!oidcIssuer || !oidcClient) throw invalid('Sign-in by name needs both --oidc-issuer and --oidc-client.');
  if (!options.publicUrl)
    throw invalid(
      'Sign-in by name needs --public-url, the address in the browser, to which the provider sends people back.',
    );
  if (secret && oidcSecretFile) throw invalid(`Give the client's secret in ${SECRET} or in a file, not in both.`);
  return {
    issuer: parseIssuer(oidcIssuer),
    clientId: oidcClient,
    clientSecret: oidcSecretFile ? readSecret(oidcSecretFile) : secret,
    scopes: oidcScopes || undefined,
    groupsClaim: oidcGroupsClaim || 'groups',
  };
}

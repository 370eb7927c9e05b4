import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Failure } from '@/lib/http/server/by-name';
import { ProviderLink } from './provider-link';

interface Props {
  /** Its host. */
  provider: string;
  /** Who was last turned away in this browser. */
  refused: string;
  next: string;
  failed?: string;
  signedOut: boolean;
}

const ASK = 'Ask whoever runs this server';

function failuresAt(provider: string): Record<Failure, [heading: string, text: ReactNode]> {
  const barred = 'You are not let in';
  const broken = 'The sign-in did not finish';
  return {
    'no-rule': [
      barred,
      `This account has no access to this server. ${ASK} to allow your address or one of your groups.`,
    ],
    unverified: [
      barred,
      `${provider} does not say that your address is verified, so it counts for nothing here. Verify it there, or ask whoever runs this server to allow one of your groups.`,
    ],
    'groups-left-out': [
      barred,
      `You are in more groups than ${provider} will send, so it sent none. ${ASK} to have it send only the groups that are assigned to this application.`,
    ],
    stale: [broken, 'It took over 15 minutes, was used already, or began in another browser. Please sign in again.'],
    declined: [broken, `${provider} refused it, or it was cancelled there.`],
    provider: [
      broken,
      `${provider} could not be reached, or gave an answer that cannot be used. Try again shortly. The server's log names the cause.`,
    ],
  };
}

export function NameSignIn({ provider, refused, next, failed = '', signedOut }: Props) {
  const [heading, text] = new Map(Object.entries(failuresAt(provider))).get(failed) ?? ['Sign in'];
  const isBarred = ['no-rule', 'unverified', 'groups-left-out'].includes(failed);
  return (
    <>
      <h1 className="text-lg font-semibold tracking-tight">{heading}</h1>
      {isBarred && refused && (
        <p className="wrap-anywhere">
          You signed in as <strong className="font-semibold">{refused}</strong>.
        </p>
      )}
      {text && <Notice tone={isBarred ? 'warn' : 'bad'}>{text}</Notice>}
      {signedOut && <Notice>You are signed out of Steelyard. You may still be signed in at {provider}.</Notice>}
      <ProviderLink next={next} variant="primary" className="h-auto! min-h-8 py-1 text-center whitespace-normal!">
        {text ? 'Try again' : `Sign in with ${provider}`}
      </ProviderLink>
      {(isBarred || signedOut || failed === 'declined') && (
        <ProviderLink next={next} other>
          Use another account
        </ProviderLink>
      )}
    </>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { SIGN_IN_NEEDED } from '@/lib/domain/errors';
import { loginHref } from '@/lib/view/links';
import { TONES, type Tone } from './badge';

export function Notice({ tone = 'neutral', title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={clsx('rounded-md px-3 py-2 wrap-anywhere', TONES[tone])}
    >
      {title && <strong className="font-semibold">{title} </strong>}
      {children}
    </div>
  );
}

/** Why a call from the browser failed. Signing in takes another tab, so that what was typed in this one stays. */
export function ErrorText({ error }: { error: string }) {
  if (error !== SIGN_IN_NEEDED) return error;
  return (
    <>
      You are signed out: your access was withdrawn, or the session ended.{' '}
      <a
        className="underline"
        target="_blank"
        rel="noopener"
        href={loginHref({ next: location.pathname + location.search })}
      >
        Sign in again
      </a>{' '}
      in a new tab, then go on here.
    </>
  );
}

/** Shows the `error` of `useSend`, if there is one. */
export function ErrorNotice({ error }: { error: string | null }) {
  return (
    error && (
      <Notice tone="bad">
        <ErrorText error={error} />
      </Notice>
    )
  );
}

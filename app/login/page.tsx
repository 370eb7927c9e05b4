import type { Metadata } from 'next';
import { headers } from 'next/headers';
import { NameSignIn } from '@/components/access/name-sign-in';
import { isTokenFailure, TokenForm } from '@/components/access/token-form';
import { Logo } from '@/components/layout/logo';
import { PROVIDER_HEADER, REFUSED_HEADER } from '@/lib/http/viewer-header';
import { overviewHref, type SearchParams, singleValues } from '@/lib/view/links';

export const metadata: Metadata = { title: 'Sign in' };

/** Open to everyone, so it reads nothing. The guard takes the form, and the way to the provider. */
export default async function LoginPage({ searchParams }: { searchParams: Promise<SearchParams> }) {
  const { next = overviewHref(), failed, out } = singleValues(await searchParams);
  const sent = await headers();
  const provider = sent.get(PROVIDER_HEADER);
  const refused = Buffer.from(sent.get(REFUSED_HEADER) ?? '', 'base64url').toString();
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-5 px-4 pb-24">
      <Logo />
      <div className="flex flex-col gap-4 rounded-lg border border-line bg-surface p-5">
        {provider ? (
          <NameSignIn provider={provider} refused={refused} next={next} failed={failed} signedOut={Boolean(out)} />
        ) : (
          <>
            <h1 className="text-lg font-semibold tracking-tight">Sign in</h1>
            <TokenForm next={next} failed={failed} isOnlyWay />
          </>
        )}
      </div>
      {provider ? (
        <details open={isTokenFailure(failed)}>
          <summary className="mb-3 text-muted">Use an access token instead</summary>
          <TokenForm next={next} failed={failed} />
        </details>
      ) : (
        <p className="text-muted">
          Whoever runs this server can make you a token with{' '}
          <code className="whitespace-nowrap">npx steelyard token create</code>.
        </p>
      )}
    </main>
  );
}

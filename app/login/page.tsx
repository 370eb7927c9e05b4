import type { Metadata } from 'next';
import { Logo } from '@/components/layout/logo';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { overviewHref } from '@/lib/view/links';

export const metadata: Metadata = { title: 'Sign in' };

/** Open to everyone, so it reads nothing. The guard takes the form. */
export default async function LoginPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, string | string[]>>;
}) {
  const { next = overviewHref(), failed } = await searchParams;
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-5 px-4 pb-24">
      <Logo />
      {/* With no action it posts to this very address, whose fragment (an open sample) then follows the redirect. */}
      <form method="post" className="flex flex-col gap-4 rounded-lg border border-line bg-surface p-5">
        <h1 className="text-lg font-semibold tracking-tight">Sign in</h1>
        {failed && (
          <Notice tone="bad">
            This token is wrong or has been revoked.
            {failed === 'often' && ' Many wrong tokens have come from your address. A right one still signs you in.'}
          </Notice>
        )}
        <input type="hidden" name="next" value={next} />
        <Field label="Access token">
          <Input type="password" name="token" autoComplete="current-password" required autoFocus />
        </Field>
        <Button type="submit" variant="primary">
          Sign in
        </Button>
      </form>
      <p className="text-muted">
        Whoever runs this server can make you a token with{' '}
        <code className="whitespace-nowrap">npx steelyard token create</code>.
      </p>
    </main>
  );
}

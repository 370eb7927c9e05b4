'use client';

import { ErrorPage, type ErrorProps } from '@/components/layout/error-page';
import { Logo } from '@/components/layout/logo';

/** For when the shell itself fails, as it does while the store cannot be reached. */
export default function ShellError(props: ErrorProps) {
  return (
    <main className="mx-auto flex max-w-2xl flex-col gap-5 px-4 py-16">
      <Logo />
      <ErrorPage {...props} />
    </main>
  );
}

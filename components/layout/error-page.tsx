'use client';

import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';

export interface ErrorProps {
  error: Error & { digest?: string };
  retry: () => void;
}

export function ErrorPage({ error, retry }: ErrorProps) {
  return (
    <>
      <PageHeader title="This page failed to load">
        {error.digest ? (
          <>
            The server could not finish it. Its log has the cause, under the reference <code>{error.digest}</code>.
          </>
        ) : (
          `Check that Steelyard is still running. The browser said: ${error.message}`
        )}
      </PageHeader>
      <p>
        <Button onClick={() => retry()}>Try again</Button>
      </p>
    </>
  );
}

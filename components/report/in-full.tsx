import type { ReactNode } from 'react';
import { apiHref } from '@/lib/view/links';

/** Says what the page leaves out, and where all of it is. */
export function InFull({ id, children }: { id: string; children: ReactNode }) {
  return (
    <p className="text-muted">
      {children}{' '}
      <a className="link" href={apiHref(['reports', id], { format: 'json' })} download>
        The report as JSON
      </a>{' '}
      has everything.
    </p>
  );
}

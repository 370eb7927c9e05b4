import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { Shell } from '@/components/layout/shell';
import { isDemoStore } from '@/db/queries/state';
import { store } from '@/lib/http/store';
import { roleOf } from '@/lib/http/viewer-header';

const DEMO_BANNER = (
  <p className="bg-warn-soft px-4 py-1 text-center text-xs text-warn">
    <strong className="font-semibold">Demo.</strong> Every system, sample and score here is synthetic.{' '}
    <span className="hidden sm:inline print:hidden">
      To see your own results, run <code>npx steelyard serve PATH</code>.
    </span>
  </p>
);

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const isDemo = roleOf(await headers()) && (await isDemoStore(await store()));
  return <Shell banner={isDemo && DEMO_BANNER}>{children}</Shell>;
}

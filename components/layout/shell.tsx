import { NuqsAdapter } from 'nuqs/adapters/next/app';
import type { ReactNode } from 'react';
import { SignOut } from '@/components/access/sign-out';
import { SearchButton } from '@/components/search/search-button';
import { EarlyAdapter } from '../address/early-adapter';
import { Navigation } from '../address/navigation';
import { Nav } from './nav';

export function Shell({ banner, children }: { banner?: ReactNode; children: ReactNode }) {
  return (
    <NuqsAdapter>
      <EarlyAdapter />
      <Navigation>
        <Nav banner={banner}>
          <SearchButton />
          <SignOut />
        </Nav>
        <main id="content" className="mx-auto flex max-w-[96rem] flex-col gap-5 px-4 pt-5 pb-16 md:px-6 print:p-0">
          {children}
        </main>
      </Navigation>
    </NuqsAdapter>
  );
}

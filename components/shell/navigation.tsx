'use client';

import { useRouter } from 'next/navigation';
import { createContext, type ReactNode, startTransition, use, useEffect, useTransition } from 'react';
import { sectionOf } from '@/lib/view/links';

const LoadingContext = createContext(startTransition);

/** Starts a transition that shows the progress bar while it lasts. */
export const useStartLoading = () => use(LoadingContext);

/** Goes to another page of the dashboard. To change this page's parameters, there is `useAddress`. */
export function useNavigate() {
  const router = useRouter();
  const startLoading = useStartLoading();
  return (href: string) => startLoading(() => router.push(href));
}

function pageLinkOf(event: MouseEvent): HTMLAnchorElement | null {
  if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return null;
  const link = (event.target as Element).closest('a');
  if (!link || link.target || link.hasAttribute('download') || link.origin !== location.origin) return null;
  return sectionOf(link.pathname) === 'api' || link.getAttribute('href')?.startsWith('#') ? null : link;
}

/**
 * Makes every plain `<a>` a client-side navigation. One listener serves them all, so a table with thousands of
 * links has nothing to hydrate or prefetch for them. `data-keep-scroll` on a link keeps the scroll position.
 */
export function Navigation({ children }: { children: ReactNode }) {
  const router = useRouter();
  const [loading, startLoading] = useTransition();

  useEffect(() => {
    const follow = (event: MouseEvent) => {
      const link = pageLinkOf(event);
      if (!link) return;
      event.preventDefault();
      startLoading(() => router.push(link.href, { scroll: !link.hasAttribute('data-keep-scroll') }));
    };
    window.addEventListener('click', follow);
    return () => window.removeEventListener('click', follow);
  }, [router]);

  return (
    <LoadingContext value={startLoading}>
      {loading && <div className="progress" role="progressbar" aria-label="Loading the page" />}
      {children}
    </LoadingContext>
  );
}

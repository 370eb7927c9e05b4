'use client';

import { useRouter } from 'next/navigation';
import {
  createContext,
  type ReactNode,
  startTransition,
  use,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useTransition,
} from 'react';
import { sectionOf } from '@/lib/view/links';
import { useRefresh } from './use-refresh';

const LoadingContext = createContext({ start: startTransition, busy: { current: false } });

/** `start` begins a transition that shows the progress bar, and `busy` says whether one is under way. */
export const useLoading = () => use(LoadingContext);

/** Goes to another page of the dashboard. To change this page's parameters, there is `useAddress`. */
export function useNavigate() {
  const router = useRouter();
  const { start } = useLoading();
  return (href: string) => start(() => router.push(href));
}

const here = () => location.pathname + location.search;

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
  const [, refresh] = useRefresh();
  const busy = useRef(false);
  /** Addresses that were left before their page arrived. Their entries in the history hold the page before. */
  const unanswered = useRef(new Set<string>());
  const context = useMemo(() => {
    const start: typeof startTransition = (load) =>
      startLoading(() => {
        const before = here();
        const started = load();
        if (here() !== before) unanswered.current.add(here());
        return started;
      });
    return { start, busy };
  }, []);

  useEffect(() => {
    busy.current = loading;
    if (!loading) unanswered.current.delete(here());
  }, [loading]);

  const loadIfUnanswered = useEffectEvent(() => unanswered.current.has(here()) && startLoading(refresh));
  useEffect(() => {
    // The router must have turned to the entry first.
    const onReturn = () => setTimeout(() => loadIfUnanswered());
    window.addEventListener('popstate', onReturn);
    return () => window.removeEventListener('popstate', onReturn);
  }, []);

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
    <LoadingContext value={context}>
      {loading && <div className="progress" role="progressbar" aria-label="Loading the page" />}
      {children}
    </LoadingContext>
  );
}

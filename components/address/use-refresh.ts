import { useRouter } from 'next/navigation';
import { useTransition } from 'react';

/**
 * Reloads the page's data in place. Once a table has put its view in the address, `router.refresh()` would find a
 * query that it has not rendered, fetch again and scroll to the top, so that query is navigated to instead.
 */
export function useRefresh(): [refreshing: boolean, refresh: () => void] {
  const router = useRouter();
  const [refreshing, start] = useTransition();
  const refresh = () =>
    start(() => {
      router.replace(location.href, { scroll: false });
      router.refresh();
    });
  return [refreshing, refresh];
}

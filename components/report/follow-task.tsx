'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useRef, useState, useTransition } from 'react';
import { ErrorText, Notice } from '@/components/ui/notice';
import type { TaskState } from '@/lib/services/reading/task/find';
import { apiHref } from '@/lib/view/links';

const POLL_MS = 600;
const GIVE_UP_MS = 15_000;

const versionOf = ({ status, stalled, archived, last_heard_at }: TaskState) =>
  [status, stalled, archived, last_heard_at].join();

/** Keeps a page of running tasks current. A poll reads one row, of each task in turn, and the page's data reloads only when that changed. */
export function FollowTasks({ tasks }: { tasks: (TaskState & { id: string })[] }) {
  const router = useRouter();
  const [refreshing, startRefresh] = useTransition();
  const [trouble, setTrouble] = useState<string | null>(null);
  const restUntil = useRef(0);
  const turn = useRef(0);

  // Resting as long as a refresh took leaves a busy server at least half of its time.
  useEffect(() => {
    if (!refreshing) return;
    const began = performance.now();
    restUntil.current = Infinity;
    return () => {
      restUntil.current = 2 * performance.now() - began;
    };
  }, [refreshing]);

  const poll = useEffectEvent(async (signal: AbortSignal) => {
    if (document.hidden || performance.now() < restUntil.current) return;
    const shown = tasks.at(turn.current++ % tasks.length);
    if (!shown) return;
    try {
      const response = await fetch(apiHref(['tasks', shown.id]), {
        cache: 'no-store',
        signal: AbortSignal.timeout(GIVE_UP_MS),
      });
      const now = await response.json();
      if (signal.aborted) return;
      if (!response.ok) return setTrouble(now.error);
      setTrouble(null);
      if (versionOf(now) !== versionOf(shown)) startRefresh(() => router.refresh());
    } catch {
      setTrouble('The server cannot be reached.');
    }
  });

  useEffect(() => {
    const leaving = new AbortController();
    (async () => {
      while (!leaving.signal.aborted) {
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        if (!leaving.signal.aborted) await poll(leaving.signal);
      }
    })();
    return () => leaving.abort();
  }, []);

  return (
    <div role="status" className="empty:hidden">
      {trouble && (
        <Notice tone="warn" title="Updates have stopped.">
          <ErrorText error={trouble} /> This page keeps trying.
        </Notice>
      )}
    </div>
  );
}

/** An imported task's id gains a suffix when it seals. The address follows, so that a copied link names this report. */
export function FollowId({ href }: { href: string }) {
  const router = useRouter();
  useEffect(() => router.replace(href + location.hash, { scroll: false }), [href, router]);
  return null;
}

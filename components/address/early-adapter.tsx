'use client';

import { NuqsAdapter } from 'nuqs/adapters/next/app';
import { useEffect, useState } from 'react';

/**
 * An adapter that the server rendered hears Back only once the browser has been idle, so a choice made before then would
 * outlive its address. This empty one is made in the browser, and hears Back from the start.
 */
export function EarlyAdapter() {
  const [inBrowser, setInBrowser] = useState(false);
  useEffect(() => setInBrowser(true), []);
  return inBrowser && <NuqsAdapter>{null}</NuqsAdapter>;
}

import { useEffect, useState } from 'react';
import type { ImportResult } from '@/lib/services/writing/import/import';

/** An import's outcome belongs to its entry in the browser's history, so that Back from a report finds it again. */
export function useKeptResult() {
  const [result, setResult] = useState<ImportResult | null>(null);
  useEffect(() => setResult(history.state?.imported ?? null), []);

  function keep(imported: ImportResult | null) {
    setResult(imported);
    history.replaceState({ ...history.state, imported }, '');
  }
  return [result, keep] as const;
}

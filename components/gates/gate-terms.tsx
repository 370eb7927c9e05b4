import type { GateDefinition } from '@/lib/domain/definitions';
import { conditionWords, coverageWords } from '@/lib/services/views/gates/words';

export function GateTerms({ gate }: { gate: GateDefinition | null }) {
  if (!gate) return <p className="text-muted">This gate was removed. Its checks are kept.</p>;
  return (
    <ul className="flex list-disc flex-col gap-0.5 pl-5 wrap-anywhere marker:text-muted">
      {[...new Set(gate.require.map(conditionWords))].map((words) => (
        <li key={words}>{words}</li>
      ))}
      <li className="text-muted">{coverageWords(gate)}</li>
    </ul>
  );
}

export const NEVER_PASSES =
  "No gate passes an unfinished, failed, superseded or archived task, a missing value, low coverage, an incomparable baseline or a judge's opinion alone.";

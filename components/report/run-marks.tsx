import { Badge } from '@/components/ui/badge';
import type { Coverage } from '@/lib/services/reading/report/types';

export const NOT_COMPARABLE = 'Not comparable with public leaderboards';

export function leaderboardMarks({ limited, custom_prompt }: Coverage): string[] {
  return [...(limited ? ['limited run'] : []), ...(custom_prompt ? ['custom prompt'] : [])];
}

export function RunMarks({ run }: { run: Coverage }) {
  return (
    <>
      {!run.finished && <Badge className="ml-1.5">unfinished</Badge>}
      {leaderboardMarks(run).map((mark) => (
        <Badge key={mark} tone="warn" className="ml-1.5" title={NOT_COMPARABLE}>
          {mark}
        </Badge>
      ))}
    </>
  );
}

import { Badge } from '@/components/ui/badge';
import { marksOf, NOT_COMPARABLE } from '@/lib/domain/run-marks';
import type { Coverage } from '@/lib/services/reading/report/types';

export function RunMarks({ run }: { run: Coverage }) {
  return (
    <>
      {!run.finished && <Badge className="ml-1.5">unfinished</Badge>}
      {marksOf([run]).map((mark) => (
        <Badge key={mark} tone="warn" className="ml-1.5" title={NOT_COMPARABLE}>
          {mark}
        </Badge>
      ))}
    </>
  );
}

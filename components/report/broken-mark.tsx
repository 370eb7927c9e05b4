import { Badge } from '@/components/ui/badge';
import { BROKEN, type Broken } from '@/lib/domain/broken';

/** Leads to the findings of the run. */
export function BrokenMark({ cause, href, label = 'looks broken' }: { cause: Broken; href: string; label?: string }) {
  return (
    <a href={`${href}#findings`} title={`The run looks broken: ${BROKEN[cause]}.`}>
      <Badge tone="bad">{label}</Badge>
    </a>
  );
}

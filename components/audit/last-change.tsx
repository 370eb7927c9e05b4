import type { Subject } from '@/lib/domain/audit';
import type { Period } from '@/lib/domain/periods';
import { ask } from '@/lib/http/ask';
import { actorText, subjectWord } from '@/lib/view/audit-text';
import { formatTime } from '@/lib/view/format';
import { auditHref } from '@/lib/view/links';

/** Who last changed a task or a definition, as a link to all that was done to it. Nothing where nobody did. */
export async function LastChange({ kind, id, period }: { kind: Subject; id: string; period: Period }) {
  const last = await ask('lastChange', kind, id);
  if (!last) return null;
  const what = ['tasks', 'goals', 'gates'].includes(kind) ? subjectWord(kind) : 'definition';
  return (
    <a
      className="link-quiet px-1 text-xs leading-4 text-muted wrap-anywhere first-letter:uppercase"
      href={auditHref({ kind, id, tz: period.query.tz })}
    >
      {what} {last.action} by {actorText(last.by)} <span className="block">{formatTime(last.at, period.zone)}</span>
    </a>
  );
}

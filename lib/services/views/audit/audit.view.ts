import { actorText, subjectWord } from '@/lib/view/audit-text';
import { declareView, type Text } from '../declare';
import { type Audit, auditQuery, auditSchema, listAudit } from './list';

function text({ entries }: Audit): Text {
  if (entries.length === 0) return ['Nothing of that kind is recorded.'];
  const rows = entries.map(({ at, by, action, kind, id, detail }) => [
    at.slice(0, 16).replace('T', ' '),
    actorText(by),
    `${action} ${subjectWord(kind)} ${id}`,
    detail ?? '',
  ]);
  return [[['when (UTC)', 'who', 'what', 'detail'], ...rows]];
}

export default declareView({
  summary: 'List who did what, newest first',
  query: auditQuery,
  answer: auditSchema,
  run: listAudit,
  command: {
    description: 'List who archived, restored or deleted something, edited a definition or checked a gate.',
    examples: ['audit --action deleted', 'audit --kind gates --id release'],
    text,
    notes: ({ total, page, page_size }) =>
      total > page * page_size ? [`Older entries are on --page ${page + 1}.`] : [],
  },
});

import type { GroupSummary } from '@/lib/services/views/goals/types';
import { shortNamesIn } from '@/lib/view/short-names';

/** Shortens the arms that a list's row can name. */
export const shortLabels = ({ leader, recommended, open }: GroupSummary) =>
  shortNamesIn([leader, recommended, ...(open?.not_ruled_out ?? [])].flatMap((system) => (system ? { system } : [])));

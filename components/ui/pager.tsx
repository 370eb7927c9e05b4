import { formatCount, UNCOUNTED } from '@/lib/view/format';
import { Button, ButtonLink } from './button';

interface Props {
  /** What is paged, where that is not the rows shown. */
  label?: string;
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  /** False while `total` is only as many as have been found. */
  counted?: boolean;
  hrefOf: (page: number) => string;
}

export function Pager({ label, page, pageSize, total, counted = true, hrefOf }: Props) {
  const lastPage = Math.ceil(total / pageSize);
  if (lastPage <= 1 && page === 1) return null;
  const step = (name: string, to: number) =>
    to < 1 || to > lastPage ? <Button disabled>{name}</Button> : <ButtonLink href={hrefOf(to)}>{name}</ButtonLink>;
  return (
    <nav aria-label="Pages" className="flex flex-wrap items-center justify-end gap-2">
      <span className="pr-2 text-muted">
        {label && `${label} `}
        {page > lastPage
          ? 'Past the last page'
          : `${formatCount((page - 1) * pageSize + 1)} to ${formatCount(Math.min(page * pageSize, total))} of ${counted ? formatCount(total) : UNCOUNTED}`}
      </span>
      {step('Previous', Math.min(page - 1, lastPage))}
      {step('Next', page + 1)}
    </nav>
  );
}

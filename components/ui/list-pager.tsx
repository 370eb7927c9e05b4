import { hereHref, type Query } from '@/lib/view/links';
import type { Paged } from '@/lib/view/paged';
import { Pager } from './pager';

interface Props extends Pick<Paged<unknown>, 'pager'> {
  /** The parameter of the address that holds this list's page. */
  name: string;
  query: Query;
  label?: string;
  /** The part of the page to come back to. */
  anchor?: string;
}

/** For one of several lists on a page. */
export function ListPager({ pager, name, query, label, anchor }: Props) {
  const hrefOf = (page: number) => hereHref({ ...query, [name]: page }) + (anchor ? `#${anchor}` : '');
  return <Pager {...pager} {...{ label, hrefOf }} />;
}

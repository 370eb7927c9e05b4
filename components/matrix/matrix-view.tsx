import { SettingFilters } from '@/components/settings/setting-filters';
import { FamilySelect } from '@/components/systems/family-select';
import { ButtonLink, DownloadLink } from '@/components/ui/button';
import { NothingMatches } from '@/components/ui/empty';
import { Icon } from '@/components/ui/icon';
import { ListPager } from '@/components/ui/list-pager';
import { Pager } from '@/components/ui/pager';
import { QuerySelect, QuerySwitch } from '@/components/ui/query-controls';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import type { MatrixOnPage } from '@/lib/services/views/matrix/matrix-page';
import { formatCount, plural } from '@/lib/view/format';
import { apiHref, datasetsHref } from '@/lib/view/links';
import { MatrixFilters } from './matrix-filters';
import { MatrixTable } from './matrix-table';

const GROUPINGS = [
  { value: '', label: 'Nothing' },
  { value: 'family', label: 'Family' },
];

interface Props {
  matrix: MatrixOnPage;
  query: Record<string, string | undefined>;
}

function DatasetPager({ matrix, query }: Props) {
  const { total, offset, limit } = matrix.dataset_paging;
  if (total <= limit) return null;
  const from = (first: number) =>
    datasetsHref({ ...query, dataset_offset: Math.max(0, first) || null, row_offset: null, sort: null });
  return (
    <nav aria-label="Pages of datasets" className="ml-auto flex items-center gap-2">
      <span className="text-muted">
        Datasets {formatCount(offset + 1)} to {formatCount(Math.min(total, offset + limit))}
      </span>
      {offset > 0 && (
        <ButtonLink aria-label="Previous datasets" href={from(offset - limit)}>
          <Icon name="left" />
        </ButtonLink>
      )}
      {offset + limit < total && (
        <ButtonLink aria-label="Next datasets" href={from(offset + limit)}>
          <Icon name="right" />
        </ButtonLink>
      )}
    </nav>
  );
}

export function MatrixView({ matrix, query }: Props) {
  const { total, offset, limit } = matrix.row_paging;
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <MatrixFilters />
        <FamilySelect families={matrix.families} clears={['row_offset', 'dataset_offset']} />
        {matrix.families.length > 0 && (
          <QuerySelect name="group" label="Group by" options={GROUPINGS} clears={['row_offset']} />
        )}
        <SettingFilters choices={matrix.setting_choices} fixed={parseSettings(query.settings)!} />
        <QuerySwitch name="scorings">Later scorings too</QuerySwitch>
        <output className="px-1 text-muted">
          {plural(total, 'row')} by {plural(matrix.dataset_paging.total, 'dataset')}
        </output>
        <DownloadLink href={apiHref(['matrix'], { ...query, format: 'csv' })}>CSV</DownloadLink>
        <DatasetPager matrix={matrix} query={query} />
      </div>
      {matrix.rows.length === 0 ? (
        <NothingMatches reset={datasetsHref(matrix.period.query)} />
      ) : (
        <>
          <p className="text-xs text-muted">
            Bold is the best of a column, and a stronger tint is better. A dash is not measured. A star marks a limited
            or partial run, a custom prompt, or settings other than the row's. A name that ends in * is the mean of a
            benchmark's parts.
          </p>
          <ListPager pager={matrix.part_paging} name="part_page" label="Parts" query={query} />
          <MatrixTable matrix={matrix} query={query} />
        </>
      )}
      <Pager
        page={Math.floor(offset / limit) + 1}
        pageSize={limit}
        total={total}
        hrefOf={(page) => datasetsHref({ ...query, row_offset: (page - 1) * limit || null })}
      />
    </div>
  );
}

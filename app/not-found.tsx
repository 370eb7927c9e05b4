import { NotFoundPage } from '@/components/layout/not-found-page';
import { Shell } from '@/components/layout/shell';

export const metadata = { title: 'Not found' };

export default function UnknownAddress() {
  return (
    <Shell>
      <NotFoundPage />
    </Shell>
  );
}

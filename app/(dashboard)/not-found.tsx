export { NotFoundPage as default } from '@/components/layout/not-found-page';

export const metadata = { title: 'Not found' };

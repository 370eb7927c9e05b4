'use client';

import { type ComponentProps, useEffect, useState } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { providerHref } from '@/lib/view/links';

type Props = ComponentProps<typeof ButtonLink> & { next: string; other?: boolean };

/** A link and not a form, since the pages' policy lets no form lead to another host. */
export function ProviderLink({ next, other, ...props }: Props) {
  // The fragment names an open sample. No server sees it, and the provider's pages would lose it.
  const [fragment, setFragment] = useState('');
  useEffect(() => setFragment(next.includes('#') ? '' : location.hash), [next]);
  return <ButtonLink href={providerHref({ next: next + fragment, other: other || null })} {...props} />;
}

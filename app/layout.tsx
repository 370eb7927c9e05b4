import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { iconHref } from '@/lib/view/links';
import './globals.css';

// Each response carries its own script nonce, and every page reads the store as it is now.
export const dynamic = 'force-dynamic';

export const metadata: Metadata = {
  title: { default: 'Steelyard', template: '%s · Steelyard' },
  description: 'What each metric means, which arm to ship, and whether its lead is real.',
  // Next's own link to icon.svg is fixed at the build, when the base path is not known.
  icons: { icon: { url: iconHref(), type: 'image/svg+xml' } },
};

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en">
      <body>{children}</body>
    </html>
  );
}

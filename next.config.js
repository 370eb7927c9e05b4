process.env.NEXT_TELEMETRY_DISABLED = '1';

/** @type {import('next').NextConfig} */
export default {
  serverExternalPackages: ['better-sqlite3', 'pg'],
  // `npm run typecheck` does this, and a user's first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  // Titles come with the page for every client. Streamed, a page is briefly without one after each navigation.
  htmlLimitedBots: /.*/,
  // The server in front compresses, at a faster level.
  compress: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ['127.0.0.1'],
  agentRules: false,
  experimental: { agentUpgrade: false, mcpServer: false, isrFlushToDisk: false },
};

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
  // `basePath` would be fixed at the build. This is read at each start, and places the style sheet and Next's scripts.
  assetPrefix: process.env.STEELYARD_BASE_PATH?.slice(0, -1),
  // The address of the other scripts is fixed at the build, so it is relative to the page.
  webpack(config, { isServer }) {
    if (!isServer) config.output.publicPath = '_next/';
    return config;
  },
  // Development uses Turbopack, which needs telling that the above is not for it.
  turbopack: {},
  experimental: {
    agentUpgrade: false,
    mcpServer: false,
    isrFlushToDisk: false,
    // The browser would guess pages from addresses, of whose base path it knows nothing.
    optimisticRouting: false,
    webpackBuildWorker: true,
  },
};

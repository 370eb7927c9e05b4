process.env.NEXT_TELEMETRY_DISABLED = '1';

/**
 * What pages use together is one script. Left alone, webpack cuts it into many small ones and repeats modules among
 * them, which adds a sixth. A page that uses one module of a group loads it all, so those used elsewhere are left out.
 */
const SCRIPTS = {
  shell: /node_modules.(nuqs|clsx)|lib.view.(base-path|links|format)|components.(address|layout|period|search|ui)\b/,
  tables: /node_modules.@tanstack|components.table.(?!sheet|plain-table)/,
  rankings: /components.goals.(?!formats|ranking-links)/,
};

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
  webpack(config, { isServer }) {
    if (isServer) return config;
    // The address of the other scripts is fixed at the build, so it is relative to the page.
    config.output.publicPath = '_next/';
    for (const [name, test] of Object.entries(SCRIPTS))
      config.optimization.splitChunks.cacheGroups[name] = { name, test, chunks: 'initial', enforce: true };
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
    // Loading every page before the first answer would double the time to start.
    preloadEntriesOnStart: false,
    webpackBuildWorker: true,
  },
};

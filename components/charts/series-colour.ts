const SERIES_COLOURS = 8;

/** Apart from the plots' theme, so that a legend does not bring their libraries into its page's script. */
export const seriesColour = (index: number) => `var(--color-series-${(index % SERIES_COLOURS) + 1})`;

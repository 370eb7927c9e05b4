import { seriesColour } from '@/components/charts/series-colour';

/** The last series colour is grey, and is shared by every series after the first seven. */
const GREY = 7;

export const OTHER_COLOUR = seriesColour(GREY);
export const seriesSwatch = (place: number) => seriesColour(Math.min(place, GREY));

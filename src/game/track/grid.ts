/** The spacing of a starting grid: to its first place, between places, and from its middle. */
export const GRID = { firstMetres: 5, stepMetres: 2.6, maxAsideMetres: 3 };

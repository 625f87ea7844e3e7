/** The spacing of a starting grid: to its first place, between places, and from its middle. */
export const GRID = { firstMetres: 5, stepMetres: 2.6, maxAsideMetres: 3 };

/** Twelve karts stand within this distance behind the line. */
export const GRID_METRES = 36;

/** A stage's lines are this far from the ends of its road, to leave room for the grid and to stop. */
export const STAGE_END_METRES = 40;

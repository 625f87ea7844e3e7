export const GROUND_SURFACES = ['road', 'dirt', 'ice', 'grass', 'sand', 'water'] as const;
export type GroundSurface = (typeof GROUND_SURFACES)[number];

/** What a collision triangle is made of. A kart leaves a ramp freely and never rides a wall. */
export type Surface = GroundSurface | 'ramp' | 'wall';

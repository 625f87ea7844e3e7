// This is kept out of base/math, since engines round `**` differently and a race must not use it.

/** What to multiply samples by. */
export const gainOf = (decibels: number): number => 10 ** (decibels / 20);

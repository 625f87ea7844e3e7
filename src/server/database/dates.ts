export const DAY_MILLISECONDS = 86_400_000;

/** A date as the tables hold it, in ISO 8601. A negative number gives one in the past. */
export const daysFromNow = (days: number): string =>
  new Date(Date.now() + days * DAY_MILLISECONDS).toISOString();

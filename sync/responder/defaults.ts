/** For each device, and for each token. */
export const DEFAULTS = { dailyTokens: 1_000_000, requestsPerMinute: 3000 };

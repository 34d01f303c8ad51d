// How providers word the two refusals that their status codes don't tell apart. Device and responder read them alike.
export const MODERATION = /data_?inspection_?failed|content_?filter|content_policy_violation/i;
export const SPENT_QUOTA = /insufficient_quota|exceeded your current quota/i;

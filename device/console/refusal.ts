import { InputError, messageOf } from "../../platform/errors.ts";
import type { ErrorCode, Failure } from "./api.ts";

/** A request that is turned down, for a reason that the page can put into words. */
export class Refusal extends Error {
  readonly failure: Failure;

  constructor(error: ErrorCode, detail?: string, field?: string) {
    super(detail ?? error);
    this.failure = { error, detail, field };
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Refusal) return error.failure;
  return { error: error instanceof InputError ? "invalid" : "failed", detail: messageOf(error) };
}

// The two marks of the gray band, and how they follow the confidences that a home really produces.

export interface Marks {
  low: number;
  high: number;
}

export const FIRST_MARKS: Marks = { low: 0.35, high: 0.75 };
/** One half, where two equal candidates stand, is inside even the narrowest band. */
const NARROWEST: Marks = { low: 0.45, high: 0.55 };
const WIDEST: Marks = { low: 0.1, high: 0.95 };
/** Fewer than this say little about a share. */
const MIN_CONFIDENCES = 50;
const STEPS = 200;

export const isBetween = ({ low, high }: Marks, confidence: number): boolean => low < confidence && confidence < high;

/** The marks nearest the first ones that would have held this share, or as near to it as the bounds allow. */
export function calibrated(confidences: readonly number[], holdShare: number): Marks {
  if (confidences.length < MIN_CONFIDENCES) return FIRST_MARKS;
  const excessOf = (marks: Marks): number =>
    confidences.filter((confidence) => isBetween(marks, confidence)).length / confidences.length - holdShare;
  let best = { marks: FIRST_MARKS, excess: excessOf(FIRST_MARKS) };
  const limit = best.excess > 0 ? NARROWEST : WIDEST;
  for (let step = 1; step <= STEPS; step += 1) {
    const toward = (mark: keyof Marks): number =>
      FIRST_MARKS[mark] + ((limit[mark] - FIRST_MARKS[mark]) * step) / STEPS;
    const marks = { low: toward("low"), high: toward("high") };
    const excess = excessOf(marks);
    if (Math.abs(excess) < Math.abs(best.excess)) best = { marks, excess };
  }
  return best.marks;
}

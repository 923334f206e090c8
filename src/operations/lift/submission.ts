/** One unit's answer. Which field it takes depends on the batch's stage. */
export interface LiftUnitAnswer {
  id?: string;
  /** As the batch gave it. */
  revision: string;
  features?: string[];
  /** Whether a changed unit's purpose has changed too. */
  drifted?: boolean;
  areas?: { name: string; features: string[] }[];
  /** A feature path. */
  place?: string;
}

/** The answers to a batch: as lines of `REVISION answer`, as JSON text, or as values. */
export type LiftAnswer = string | LiftUnitAnswer[] | { units: LiftUnitAnswer[] };

// What `mend` prints.
import { SET_ASIDE } from "../../store/saved-map.ts";
import { counted } from "../shared/format.ts";
import type { MendResult } from "./mend.ts";

export function mendText({ mended, disputed }: MendResult): string {
  if (mended.length === 0) return "There is nothing to mend in .rpgraph/.";
  const dispute = `The branches' maps disagreed on ${counted(disputed.length, "line")}. The first stays; review the other in .rpgraph/${SET_ASIDE}, then delete that file.`;
  return [`Wrote ${mended.join(", ")}.`, ...(disputed.length > 0 ? [dispute] : []), "Next: git add .rpgraph"].join(
    "\n",
  );
}

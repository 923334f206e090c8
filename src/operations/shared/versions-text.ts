import { clip, number } from "./format.ts";

const SHOWN = 5;

/** A repository requires another version of a package than the one whose code the answer describes. */
export interface OtherVersion {
  package: string;
  /** The path of the manifest that requires it, or of the lock file that pins it. */
  manifest: string;
  pinned: string;
  /** The repository that offers the package, and the version or commit that it has. */
  repository: string;
  checkedOut: string;
}

export interface WithVersions {
  /** Only where the answer spans repositories. */
  otherVersions?: OtherVersion[];
}

export function versionLines({ otherVersions = [] }: WithVersions): string[] {
  const lines = otherVersions
    .slice(0, SHOWN)
    .map(
      (each) =>
        `Another version: ${each.manifest} pins ${each.package} ${clip(each.pinned, 60)}, and this describes ${each.checkedOut} in ${each.repository}.`,
    );
  const more = otherVersions.length - SHOWN;
  return more > 0 ? [...lines, `${number(more)} more pins differ from the code that is described.`] : lines;
}

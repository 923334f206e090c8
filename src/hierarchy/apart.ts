// Tells the files that a newcomer can leave for later from the product's own code.
import { AREAS_APART } from "./places.ts";
import type { FileProfile } from "./profile.ts";

/** A numbered, dated or hashed step in a folder for migrations. The code that runs such steps has plain names. */
const MIGRATION =
  /(^|\/)([\w-]*migrat(e|ions?)|alembic)\/(.*\/)?((version|migration|v|m)?_?\d{3,}|v\d+[\d_.]*__|(?=[a-f]*\d)[\da-f]{12}_)[^/]*$/i;
/** A file or folder named for a language, such as `de` or `pt_BR`, in a folder for them. */
const TRANSLATION =
  /(^|\/)(langs?|locales?|i18n|l10n|translations)\/([a-z]{2}|[a-z]{2}[_-][a-z]{2}|[a-z]{2,3}[_-][A-Z][A-Za-z]{1,3})(\/|\.\w+$)/;
const BUNDLED = /(^|\/)(c?externs?|externals|_?bundled|_vendor(ed)?)\/./;
const GENERATED_NAME = /[._-](gen|generated|pb|pb2|pb2_grpc|designer)\.\w+$|(^|\/)(_*generated_*)\//i;

/** Whether a file's name says that a tool wrote it. */
export function isNamedAsGenerated(path: string): boolean {
  return GENERATED_NAME.test(path);
}

/** The area of a file that is set apart, or undefined for the product's own code. */
export function areaApart({
  path,
  role,
  generated,
}: Pick<FileProfile, "path" | "role" | "generated">): string | undefined {
  if (role !== "source") return AREAS_APART[role];
  if (MIGRATION.test(path)) return AREAS_APART.migration;
  if (TRANSLATION.test(path)) return AREAS_APART.translation;
  if (BUNDLED.test(path)) return AREAS_APART.vendored;
  return generated ? AREAS_APART.generated : undefined;
}

const ARGUMENTS = String.raw`\((?:[^()\n]|\([^()\n]*\))*\)`;

/** Macros that stand where the grammar allows no name. By convention they expand to attributes, or to nothing. */
const ANNOTATIONS = [
  String.raw`\b[A-Z\d]+_[A-Z\d_]+(?= +(?:void|int|auto|bool|char|static|inline|unsigned|struct)\b)`,
  String.raw`^[A-Z\d_]*PRAGMA\w*${ARGUMENTS}$`,
  String.raw`(?<=\bif )[A-Z\d_]*CONSTEXPR\w*`,
  String.raw`\b[A-Z\d]+_[A-Z\d_]+(?=(?:${ARGUMENTS})?;)(?<=^\w[^=(\n]{1,100}\([^=\n]{0,200}\) +\w+)(?:${ARGUMENTS})?`,
  String.raw`(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?:${ARGUMENTS})?(?= +\w+\s*(?:final\b|:[^:]|\{))(?! +final\b)`,
  String.raw`\b(?:[A-Z\d]+_)*(?:API|EXPORTS?|EXTERN|INLINE|NODISCARD|NORETURN|CONSTEXPR\d*|DEPRECATED|WINAPI|CALLBACK)(?=\s+[A-Za-z_])`,
  String.raw`\b(?:[A-Z\d]+_)*(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|LOCK_FUNCTION|UNLOCK_FUNCTION|ACQUIRED_AFTER|ACQUIRED_BEFORE|ASSERT_EXCLUSIVE_LOCK)${ARGUMENTS}`,
  String.raw`(?<=\)(?: const)? )(?:[A-Z\d]+_)+(?:NOEXCEPT|OVERRIDE|NOTHROW|THREAD_SAFETY_ANALYSIS)\b`,
  String.raw`\b__(?:acquires|releases|must_hold|printf|scanf|aligned|section|counted_by)${ARGUMENTS}`,
  String.raw`\b(?:__(?:init|exit|initdata|initconst|user|iomem|rcu|percpu|force|weak|cold|sched|packed|must_check|always_inline|maybe_unused|always_unused|read_mostly|ro_after_init)|asmlinkage|noinline|notrace)\b(?!\()`,
  String.raw`^(?:__(?:BEGIN|END)_DECLS|\w*(?:(?:BEGIN|END)_NAMESPACE|NAMESPACE_(?:BEGIN|END))\w*|(?:[A-Z\d]+_)+(?:BEGIN|END)_[A-Z_]+)[ \t]*$`,
];

// A directive is matched first, so that nothing inside it is.
const MASKED = new RegExp(String.raw`(^[ \t]*#(?:.*\\\r?\n)*.*)|${ANNOTATIONS.join("|")}`, "gm");

export function maskAnnotations(text: string): string {
  return text.replace(MASKED, (match, directive?: string) => directive ?? " ".repeat(match.length));
}

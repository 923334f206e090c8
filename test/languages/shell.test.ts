// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are source files
import { expect, test } from "vitest";
import { check, link } from "./check.ts";

test("sourced files, scripts that are run, traps, settings and Bats", async () => {
  const fixture = `
-- lib/log.sh --
#!/bin/bash
# Messages for people.

LEVEL=info
# Prints a line.
say() { echo "$LEVEL: $1"; }
-- lib/other.sh --
say() { :; }
disk::trim() { :; }
-- tools/pack.sh --
tar cf out.tar .
-- deploy.sh --
source "$(dirname "$0")/lib/log.sh"
function finish { say done; }
main() {
  local LEVEL=debug
  trap finish EXIT
  name=$(say "$LEVEL")
  disk::trim
  bash "$ROOT/tools/pack.sh"
  command say
}
main "$@"
-- test/log.bats --
source ../lib/log.sh
@test "it speaks" {
  [ "$a" == '1..4' ]
  [ "$(grep -c 'not ok' <<<"$b")" -eq 1 ]
  run say hello
  [ "$a" == 'b' ]
}
`;
  expect(await check(fixture)).toMatchSnapshot();
});

test.each([
  'cat > a <<<"b"',
  "for file do echo; done",
  "a=$((10#$b + 1))",
  "exec 3<> a",
  'f() { [ "$(a)" "$@" ]; }',
  "cat <<A; echo\nb\nA",
  `a=\${a//'"'/b}`,
  'eval "(( \\${#${a}[@]} > 0 ))"',
  "echo ${a:1:${#b}-1} ${a//\\//_}",
])("%j is read whole", async (code) => {
  const { outline } = (await link(`\n-- a.sh --\n${code}\nlast() { :; }\n`)).files.get("a.sh");
  expect([outline.broken, outline.entries.at(-1).localId]).toEqual([false, "last"]);
});

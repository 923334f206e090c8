// Files that usually hold secrets give the names of their settings, and never a value. `readText` applies this, so no
// answer, page or prompt has to remember to.

const SETTINGS = String.raw`(\.[\w-]+)*\.(ya?ml|json|toml|ini|cfg|conf|properties|xml|txt|env|csv)`;
/** Settings whose values are secret. */
const SECRET_SETTINGS = new RegExp(
  [
    String.raw`(^|/)\.(env|flaskenv)([._-][^/]*)?$`,
    String.raw`\.(env|envrc|tfvars|secrets?)(\.(local|json|example|sample|dist|template))?$`,
    String.raw`(^|/)\.(envs|secrets|aws)/|(^|/)(\.npmrc|\.yarnrc(\.yml)?|\.pypirc|\.dev\.vars|\.s3cfg|\.boto|\.my\.cnf)$`,
    String.raw`(^|/)([^/]*[._-])?(secrets?|credentials?|passwords?|service[-_]?account(key)?|api[-_]?keys?)([_-][\w-]+)?${SETTINGS}$`,
    `(^|/)(secrets?|credentials)/[^/]+${SETTINGS}$`,
    String.raw`(^|/)\.?(secrets?|credentials?)(\.[\w-]+)*\.(ba)?sh$`,
    String.raw`(^|/)(credentials|secrets|auth\.json|tokens?\.json|local\.properties|keystore\.properties|vault\.ya?ml)$`,
  ].join("|"),
  "i",
);
/** Keys and password stores, which have no names to give. */
const KEY_FILE = new RegExp(
  [
    String.raw`\.(pem|key|p8|p12|pfx|jks|keystore|ppk|gpg|asc|kdbx|enc|tfstate|tfstate\.backup|kubeconfig|ovpn|token|htpasswd)$`,
    String.raw`(^|/)(id_(rsa|dsa|ecdsa|ed25519)[^/.]*|[._]netrc|\.pgpass|\.git-credentials|\.dockercfg|htpasswd|shadow|kubeconfig)$`,
    String.raw`(^|/)\.(ssh|gnupg|kube|docker/config\.json)(/|$)`,
    String.raw`(^|/)([^/]*[._-])?(secret|password|passwd|pass|token|key)(\.txt)?$|(^|/)(secrets?|credentials)/[^/.]+(\.txt)?$`,
  ].join("|"),
  "i",
);
const PRIVATE_KEY = /PRIVATE KEY( BLOCK)?-----(\s|\\[rn]|[\w-]+: .{0,80}\n){1,40}[A-Za-z0-9+/]{40}/;
const SECRET_OBJECT = /^kind: *["']?Secret["']? *\r?$/m;

const SETTING = /^(\s*(?:export\s+|- )?(["']?)[A-Za-z_][\w.-]{0,79}\2\s*(?:=|:(?=\s|$|["'{[])))\s*(.*)$/;
/** The last line of a Base64 text looks like a name with no value. */
const BASE64_END = /^\s*(?=.*[a-z\d])[A-Za-z\d]+==?\s*$|^\s*(?=.*[a-z])(?=.*[A-Z])[\w-]+==?\s*$/;

export function hasSecretValues(path: string): boolean {
  return SECRET_SETTINGS.test(path);
}

export function isKeyFile(path: string): boolean {
  return KEY_FILE.test(path);
}

/** A private key or a cluster's secret, in a file whose name does not say so. */
export function containsSecret(text: string): boolean {
  return PRIVATE_KEY.test(text) || (SECRET_OBJECT.test(text) && /^(stringData|data):/m.test(text));
}

/** The text with `NAME=…` for each setting and every other line blank, comments too. Lines keep their numbers. */
export function withoutValues(text: string): string {
  /** Whether a line still belongs to the value before it. */
  let continues: ((line: string) => boolean) | undefined;
  const lines = text.split(/\r\n?|\n/).map((line) => {
    if (continues?.(line)) return "";
    const [, name, , value = ""] = SETTING.exec(line) ?? [];
    continues = name ? restOfValue(line, value) : undefined;
    if (!name || BASE64_END.test(line)) return "";
    return value === "" ? name : `${name}${name.endsWith(":") ? " " : ""}…`;
  });
  return lines.join("\n");
}

/** A value goes on after an open quote, a here-document or a backslash, and on the lines that are indented under it. */
function restOfValue(first: string, value: string): (line: string) => boolean {
  const indent = first.search(/\S/);
  const opening = /^("""|'''|["'`])|^<<-?\s*["']?(\w+)/.exec(value);
  const closer = opening?.[1] ?? opening?.[2];
  const closes = (text: string): boolean => text.replace(/\\./g, "").includes(closer ?? "");
  let open = opening !== null && !closes(value.slice(opening[0].length));
  let escaped = value.endsWith("\\");
  const nests = /^[{[]?\s*$/.test(value) && !/=\s*$/.test(first);
  return (line) => {
    const goesOn = open || escaped || (!nests && (line.trim() === "" || line.search(/\S/) > indent));
    open &&= !closes(line);
    escaped = line.endsWith("\\");
    return goesOn;
  };
}

// Which files that are not source become resources, by their paths alone. It runs before every query, and reads nothing.
import { groupBy } from "../graph/collections.ts";
import { roleOf } from "../languages/roles.ts";
import { hasSecretValues, isKeyFile } from "../workspace/secrets.ts";

export type Category = "docs" | "template" | "settings" | "schema" | "script" | "notebook" | "style" | "data" | "text";

const endings = (list: string): string => String.raw`\.(${list.trim().split(/\s+/).join("|")})$`;
const pattern = (...parts: string[]): RegExp => new RegExp(parts.join("|"), "i");

/** The first match counts. */
const CATEGORIES: [Category, RegExp][] = [
  [
    "template",
    pattern(
      endings(`x?html? cshtml razor erb haml slim jbuilder builder j2 jinja2? njk twig liquid tmpl tpl gohtml gotmpl
        hbs handlebars mustache ejs pug jade jsp ftlh? vm [hl]?eex mjml`),
      String.raw`(^|/)templates/.*\.(txt|xml)$`,
    ),
  ],
  ["schema", pattern(endings("sql proto graphqls? gql cue prisma xsd avsc thrift"), String.raw`schema\.(json|ya?ml)$`)],
  [
    "settings",
    pattern(
      endings("ya?ml toml json[c5]? ini cfg conf cnf config properties xml plist tf hcl service env"),
      String.raw`(^|/)(\.[^/]+|(requirements|constraints)[^/]*\.txt|crontab|Procfile)$`,
    ),
  ],
  [
    "docs",
    pattern(
      endings("md mdx markdown rst txt adoc asciidoc org rdoc textile pod tex [1-8]"),
      "(^|/)(README|CHANGELOG|CHANGES|CONTRIBUTING|INSTALL|NEWS|TODO)$",
    ),
  ],
  [
    "script",
    pattern(endings("(ba|z|fi)?sh ps1 bat cmd mk cmake"), String.raw`(docker|container|make|just)file(\.\w+)?$`),
  ],
  ["notebook", /\.ipynb$/],
  ["style", pattern(endings("css s[ac]ss less styl"))],
  ["data", pattern(endings("csv tsv jsonl ndjson geojson dat log snap golden har"))],
];

const NOT_TEXT = pattern(
  endings(`png jpe?g gif webp avif ico icns bmp tiff? psd svgz? eps pdf docx? xlsx? pptx? od[tsp] woff2? ttf otf eot
    mp[34] m4[av] wav ogg flac webm mov avi zip t?gz bz2 xz zst lzma 7z rar tar jar war whl egg gem deb rpm dmg apk
    exe dll so dylib a o lib class py[co] wasm node bin db sqlite3? mmdb pkl npy npz parquet onnx pt safetensors
    shp shx dbf mo DS_Store`),
);
const LEFT_OUT: [reason: string, pattern: RegExp][] = [
  ["lock files", /[.-]lock(file|b|\.\w+)?$|\.(sum|resolved)$|shrinkwrap\.json$/i],
  ["generated files", /\.(min\.css|map|tsbuildinfo)$|(^|\/)\.ipynb_checkpoints\//],
  ["translations", pattern(endings("pot? xlf xliff arb strings stringsdict xcstrings"))],
];
/** A locale's tag where translations are kept: `locales/de.json`, `i18n/pt-BR/app.yml`, `messages_de.properties`. */
const TRANSLATED = [
  /(?:^|\/)_?(?:locales?|translations?|i18n|l10n|langs?|languages|messages)\/(?:.*[/._])??([a-z]{2,3})(?:[-_][A-Za-z\d]{2,8}){0,2}(?:\.(?:json|ya?ml|toml|properties|xml|ini|ftl|resx)$|\/)/,
  /_([a-z]{2})(?:_[A-Z]{2})?\.properties$/,
  /\.([a-z]{2})(?:-[A-Za-z]{2,4})?\.resx$/,
  /\/values-([a-z]{2})(?:-r[A-Z]{2})?\/strings\.xml$/,
];
/** The tags of three letters that projects translate into. Any other three letters are likelier a word. */
const LONG_TAGS = /^(ast|ckb|dsb|fil|hsb|kaa|kab|nan|szl|yue|zgh)$/;
/** So many files of one type in one folder are a data set. Docs and templates do come in such numbers. */
const MAX_SIBLINGS = 300;

export function categoryOf(path: string): Category {
  return hasSecretValues(path) ? "settings" : (CATEGORIES.find(([, test]) => test.test(path))?.[0] ?? "text");
}

/** The English text stays, since it ties a message that a user quotes to its key. */
function isTranslation(path: string): boolean {
  const tag = TRANSLATED.map((each) => each.exec(path)?.[1]).find(Boolean);
  return tag !== undefined && tag !== "en" && (tag.length === 2 || LONG_TAGS.test(tag));
}

/** Why a file that is not source is no resource either, as the plural that counts such files. */
export function leftOutReason(path: string): string | undefined {
  if (NOT_TEXT.test(path)) return "binary files";
  if (isKeyFile(path)) return "key files";
  const known = LEFT_OUT.find(([, test]) => test.test(path))?.[0];
  if (known) return known;
  if (isTranslation(path)) return "translations";
  return roleOf(path) === "vendored" ? "vendored files" : undefined;
}

export interface Selection {
  paths: string[];
  /** The other paths, by the reason for which they are left out. */
  leftOut: Map<string, string[]>;
}

/** Divides the paths that are not source. */
export function selectResources(others: string[]): Selection {
  const byReason = groupBy(
    others.filter((path) => !path.startsWith(".rpgraph/")),
    (path) => leftOutReason(path) ?? "",
  );
  const candidates = byReason.get("") ?? [];
  byReason.delete("");
  const bulk = new Set(
    [...groupBy(candidates, (path) => path.replace(/[^/]*?(\.\w+)?$/, "$1")).values()]
      .filter((siblings) => siblings.length > MAX_SIBLINGS)
      .flatMap((siblings) => siblings.filter((path) => /^(settings|data|text)$/.test(categoryOf(path)))),
  );
  if (bulk.size > 0) byReason.set("files of data sets", [...bulk]);
  return { paths: candidates.filter((path) => !bulk.has(path)), leftOut: byReason };
}

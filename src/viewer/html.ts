import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { builtFile } from "../workspace/home.ts";
import type { Snapshot } from "./protocol.ts";

const read = (name: string): string => readFileSync(builtFile(`viewer/${name}`), "utf8").replaceAll("\r\n", "\n");
const allowed = (text: string): string => `'sha256-${hash("sha256", text, "base64")}'`;

/**
 * The whole page. Its policy lets only its own script and style run. A repository's text reaches it only as data:
 * from the server, or in a snapshot as base64, which cannot hold markup.
 */
export function pageHtml(snapshot?: Snapshot): string {
  const script = `${read("highlighter.js")}\n${read("page.js")}`.replace(/<(?=\/script|!--)/gi, "\\x3c");
  const sheets = readdirSync(builtFile("viewer")).filter((name) => name.endsWith(".css"));
  const style = sheets.sort().map(read).join("");
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(style)}`,
    "img-src data:",
    `connect-src ${snapshot ? "'none'" : "'self'"}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const data = snapshot && gzipSync(JSON.stringify(snapshot)).toString("base64");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>rpgraph</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>The map needs JavaScript.</noscript>
<div id="app"></div>
${data ? `<script type="application/gzip" id="snapshot">${data}</script>\n` : ""}<script type="module">${script}</script>
</body>
</html>
`;
}

// Settings and scripts that name Python code: `app.main:create` for a server or an entry point, `app.tasks.sweep` as a value.
import { imported, memberPath } from "../../syntax/expr.ts";
import { blank, Template, type TemplateReader } from "../../syntax/templates/template.ts";

const OBJECT = /(?<![\w./:@-])([a-z_]\w*(?:\.\w+)*):([A-Za-z_][\w.]*)(?![\w/:@-])/g;
const DOTTED =
  /(?:class|task|func\w*|factory|callable|handler|_target_|\(\))["']? *[:=] *["']?([a-z_]\w*(?:\.\w+)*)\.(\w+)["']?[ \t]*\r?$/gm;
const RUNS_PYTHON = /\b(gunicorn|uvicorn|hypercorn|daphne|celery|waitress|flask|uwsgi)\b|scripts\]|entry[-_]points/;

export const readNamedCode: TemplateReader = (file) => {
  const text = file.text.replace(/(?<=^|[ \t])#.*/gm, blank);
  const found = [...(RUNS_PYTHON.test(text) ? text.matchAll(OBJECT) : []), ...text.matchAll(DOTTED)];
  // Below `src/main`, a dotted name is a class of the JVM.
  if (found.length === 0 || /(^|\/)src\/\w+\/resources\//.test(file.path)) return undefined;
  const template = new Template(file);
  for (const { 1: module = "", 2: dotted = "", index } of found) {
    const names = dotted.split(".");
    template.member(memberPath(imported(module), names.slice(0, -1)), names.at(-1) ?? "", index);
  }
  return template.finish();
};

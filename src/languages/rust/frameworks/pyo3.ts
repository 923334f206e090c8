// PyO3: Python code calls the functions, classes and methods that are marked for it. Where a `.pyi` file describes them,
// Python's calls lead there, and each of its definitions leads on to the Rust one.
import type { Draft } from "../../../syntax/builder.ts";
import { classOf, type Expr, imported, member } from "../../../syntax/expr.ts";
import type { Framework } from "../../../syntax/framework.ts";
import type { EdgeFact } from "../../../syntax/wiring/facts.ts";
import { methods } from "../../../syntax/wiring/types.ts";
import { PYTHON_EXTENSION } from "../../bridges.ts";
import { headerOf } from "../header.ts";
import { PYTHON_STUB } from "../specifiers.ts";

const RENAMED = /#\[(?:pyo3|pyclass|pyfunction)\([^\]]*?\bname\s*=\s*"(\w+)"|#\[[gs]etter\((\w+)\)/;

const pointer = { forwards: true, methods: methods("borrow borrow_mut get bind as_ref clone_ref", "self") };

export const pyo3: Framework = {
  name: "PyO3",
  library: {
    ...Object.fromEntries(["Py", "PyRef", "PyRefMut"].map((name) => [name, pointer])),
    PyResult: { forwards: true, methods: methods("unwrap expect", "0") },
  },
  read(file, wire) {
    const { builder, root } = file;
    const { text } = root.source;
    if (!/#\[(pyo3::)?py(function|class|methods)/.test(text)) return;
    const nameOf = ({ entry }: Draft): string => {
      const [, renamed, field] = RENAMED.exec(text.slice(entry.span[0], entry.nameSpan?.[0])) ?? [];
      const isAccessor = entry.decorators.some((each) => /^[gs]etter$/.test(each));
      return renamed ?? field ?? (isAccessor ? entry.name.replace(/^[gs]et_/, "") : entry.name);
    };
    const edge = (source: Expr, kind: EdgeFact["kind"], { value, entry }: Draft): void => {
      const [from, to] = [wire.terms.add(source), wire.terms.add(value)];
      wire.wiring.edges.push({ from: -1, line: entry.lines[0], kind, source: from, to });
    };
    const stub = imported(PYTHON_STUB);
    const classes = new Map<string, string>();
    for (const draft of builder.drafts) {
      if (!draft.entry.decorators.some((each) => /^(pyo3\.)?py(function|class)$/.test(each))) continue;
      const name = nameOf(draft);
      classes.set(draft.entry.name, name);
      builder.publish(`${PYTHON_EXTENSION}.${name}`, draft.value);
      edge(member(stub, name), "invokes", draft);
    }
    for (const draft of builder.drafts) {
      const { entry, traits } = draft;
      const block = entry.kind === "method" ? file.nameOf(draft).node.parent?.parent?.parent : undefined;
      if (!block || !traits.owner || ![...headerOf(block).attributes.keys()].some((each) => /\bpymethods$/.test(each)))
        continue;
      const [name, type = ""] = [nameOf(draft), entry.localId.split(".").at(-2)];
      if (name !== entry.name) builder.attach(draft, traits.owner, type, name);
      // Whoever has the class can call them.
      edge(classOf(traits.owner), entry.decorators.includes("new") ? "invokes" : "references", draft);
      edge(member(member(stub, classes.get(type) ?? type), name), "invokes", draft);
    }
  },
};

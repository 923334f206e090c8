// A library at version 2.0.0 and an application that pins 1.0.0, in each ecosystem. The method is reached through a
// re-export, where the language has those, and through the result of a call.
const files = (clone, texts) =>
  Object.entries(texts)
    .map(([path, text]) => `-- ${clone}/${path} --\n${text}\n`)
    .join("");

const pom = (name, version, more = "") =>
  `<project><groupId>com.acme</groupId><artifactId>${name}</artifactId><version>${version}</version>${more}</project>`;

export const FAMILIES = [
  {
    name: "Python",
    lib: (clone) =>
      files(clone, {
        "pyproject.toml": '[project]\nname = "Acme_Lib"\nversion = "2.0.0"',
        "src/acme/__init__.py": "from .core import connect",
        "src/acme/core.py":
          "class Client:\n    def send(self):\n        return 1\n\ndef connect():\n    return Client()",
      }),
    app: files("app", {
      "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["acme-lib[extra]==1.0.0; python_version > \'3\'"]',
      "shop/__init__.py": "",
      "shop/main.py": "from acme import connect\n\ndef order():\n    connect().send()",
    }),
    method: "src/acme/core.py:Client.send",
    caller: "shop/main.py:order",
    pin: "==1.0.0",
  },
  {
    name: "npm",
    lib: (clone) =>
      files(clone, {
        "package.json": '{ "name": "@acme/lib", "version": "2.0.0", "main": "dist/index.js" }',
        "src/index.ts": 'export * from "./core";',
        "src/core.ts": "class Client { transmit() {} }\nexport async function connect() { return new Client(); }",
      }),
    app: files("app", {
      "package.json": '{ "name": "shop", "dependencies": { "@acme/lib": "^1.0.0" } }',
      "main.js":
        'import { connect } from "@acme/lib";\nexport async function order() { (await connect()).transmit(); }',
    }),
    method: "src/core.ts:Client.transmit",
    caller: "main.js:order",
    pin: "^1.0.0",
  },
  {
    name: "Go",
    lib: (clone) =>
      files(clone, {
        "go.mod": "module example.com/acme/lib",
        "net/core.go":
          "package net\ntype Client struct{}\nfunc (c *Client) Send() {}\nfunc Connect() *Client { return nil }",
      }),
    app: files("app", {
      "go.mod": "module example.com/shop\nrequire (\n\texample.com/acme/lib v1.0.0 // indirect\n)",
      "main.go": 'package main\nimport "example.com/acme/lib/net"\nfunc order() {\n\tc := net.Connect()\n\tc.Send()\n}',
    }),
    method: "net/core.go:Client.Send",
    caller: "main.go:order",
    pin: "v1.0.0",
  },
  {
    name: "Cargo",
    lib: (clone) =>
      files(clone, {
        "Cargo.toml": '[package]\nname = "acme-lib"\nversion = "2.0.0"',
        "src/lib.rs": "mod core;\npub use crate::core::Client;",
        "src/core.rs": "pub struct Client;\nimpl Client {\n pub fn new() -> Self { Client }\n pub fn send(&self) {}\n}",
      }),
    app: files("app", {
      "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\nacme-lib = "1.0.0"',
      "src/main.rs": "use acme_lib::Client;\nfn order() { Client::new().send(); }",
    }),
    method: "src/core.rs:Client.send",
    caller: "src/main.rs:order",
    pin: "1.0.0",
  },
  {
    name: "Maven",
    lib: (clone) =>
      files(clone, {
        "pom.xml": pom("lib", "2.0.0"),
        "src/main/java/com/acme/lib/Client.java":
          "package com.acme.lib;\npublic class Client {\n public static Client connect() { return null; }\n public void send() {}\n}",
      }),
    app: files("app", {
      "pom.xml": pom(
        "shop",
        "0.1",
        `<properties><v>1.0.0</v></properties><dependencies>${pom("lib", `$${"{v}"}`).replaceAll("project>", "dependency>")}</dependencies>`,
      ),
      "src/main/java/com/acme/shop/Shop.java":
        "package com.acme.shop;\nimport com.acme.lib.Client;\nclass Shop { void order() { Client.connect().send(); } }",
    }),
    method: "src/main/java/com/acme/lib/Client.java:Client.send",
    caller: "src/main/java/com/acme/shop/Shop.java:Shop.order",
    pin: "1.0.0",
  },
];

const flask = (paths) =>
  [
    "from flask import Flask\napp = Flask(__name__)",
    ...paths.map((path, i) => `@app.get("${path}")\ndef view${i}(): pass`),
  ].join("\n");

export const SERVICES = [
  files("billing", { "app.py": flask(["/api/health"]) }),
  files("orders", { "app.py": flask(["/api/orders/<id>", "/api/health"]) }),
  files("web", {
    "api.js": `
export const byPath = (id) => fetch("/api/orders/" + id);
export const byBase = () => fetch(process.env.ORDERS + "/api/orders/7");
export const byService = () => fetch("http://orders.default.svc:8000/api/orders/7");
export const byUnknownService = () => fetch("http://backend/api/orders/7");
export const byStranger = () => fetch("https://orders.example.com/api/orders/7");
export const anyHealth = () => fetch("/api/health");
export const billingHealth = () => fetch("http://billing/api/health");`,
  }),
].join("");

import fc from "fast-check";
import { expect, test } from "vitest";
import { adjustedRand } from "../../bench/hierarchy/agreement.ts";
import { byFolder, score } from "../../bench/hierarchy/co-change.ts";
import { arrange } from "../../src/hierarchy/arrange.ts";
import { drift } from "../../src/hierarchy/drift.ts";
import { ground } from "../../src/hierarchy/ground.ts";
import { openingProse, purposeFrom } from "../../src/hierarchy/purpose.ts";
import { files, mapOf } from "./files.ts";

test("a folder stays whole under its own name, however many siblings it has", () => {
  const names = Array.from({ length: 30 }, (_, i) => `part${i}`);
  const map = mapOf(files(`main.go internal/{${names},utils}/{a,b}.go`));
  expect(Object.keys(map)).toHaveLength(32);
  expect(map).toMatchObject({ Part29: "a b", Utils: "a b", "Top level": "main" });
});

test.each([
  ["src/main/java/org/acme/shop/{cart,user}/{A,B}.java", { Cart: "A B", User: "A B" }],
  ["{src,include}/{net,disk}/{a,b}.c", { Disk: "a b a b", Net: "a b a b" }],
  ["src/{router,app}.ts src/{router,basic-auth}/{a,b}.ts", { "Basic auth": "a b", Core: "app", Router: "router a b" }],
  ["packages/big/src/{x,y}/{a,b}.ts packages/small/src/c.ts", { "Big/x": "a b", "Big/y": "a b", Small: "c" }],
  ["lib/{parser,storage,utils}.py", { Parser: "parser", Storage: "storage", Utils: "utils" }],
])("folders that only lead to the code are passed over: %s", (paths, map) => {
  expect(mapOf(files(paths))).toEqual(map);
});

test("layers are regrouped by subject, and what has no subject stays in its layer", () => {
  const app = files(
    `app/controllers/{stories,comments,users,about}_controller.rb app/models/{story,hidden_story,comment,user,ribbon,keystore}.rb
     app/jobs/notify_comment_job.rb config/routes.rb`,
    {
      "app/models/story.rb": { uses: ["app/models/ribbon.rb", "app/models/keystore.rb"] },
      "app/models/user.rb": { uses: ["app/models/keystore.rb"] },
    },
  );
  expect(mapOf(app)).toEqual({
    "Comments/general/controllers": "comments_controller",
    "Comments/general/jobs": "notify_comment_job",
    "Comments/general/models": "comment",
    Config: "routes",
    "Other controllers": "about_controller",
    "Other models": "keystore",
    "Stories/general/controllers": "stories_controller",
    "Stories/general/models": "hidden_story ribbon story",
    "Users/general/controllers": "users_controller",
    "Users/general/models": "user",
  });
});

test("a model with a controller is a subject whatever its name, and the rests of many layers are one area", () => {
  const map = mapOf(
    files(`app/controllers/{events,scenarios,users,about}_controller.rb app/models/{event,scenario,user,auth_code}.rb
      app/mailers/{user,auth_code}_mailer.rb config/routes.rb`),
  );
  expect(map).toMatchObject({
    "Events/general/models": "event",
    "Scenarios/general/controllers": "scenarios_controller",
    "Rest by layer/controllers": "about_controller",
    "Rest by layer/mailers": "auth_code_mailer",
    "Rest by layer/models": "auth_code",
  });
});

test("layers stay as they are if most controllers would be left without a subject", () => {
  const app = files(`app/controllers/{stories,feeds,users,imports,exports,sessions,debug}_controller.rb
    app/models/{story,feed,user}.rb app/repositories/{story,feed,user}_repository.rb config/routes.rb`);
  expect(Object.keys(mapOf(app)).sort()).toEqual(["Config", "Controllers", "Models", "Repositories"]);
});

test("a folder for a URL's parameter adds no level", () => {
  const map = mapOf(files("books/list.tsx books/[id]/{page.tsx,notes/a.tsx,notes/b.tsx} {cart,user}/{a,b}.ts"));
  expect(map).toMatchObject({ Books: "page list", "Books/notes": "a b" });
});

test("a subject reaches across a front end and a back end, and a component library stays whole", () => {
  const map = mapOf(
    files(`backend/app/api/routes/{items,users,login}.py backend/app/core/db.py frontend/src/routes/{items,login}.tsx
      frontend/src/components/{Items,Users}/{Add,Edit}.tsx frontend/src/components/ui/{button,item}.tsx`),
  );
  expect(map).toMatchObject({
    "Items/general/backend routes": "items",
    "Items/general/frontend components": "Add Edit",
  });
  expect(Object.entries(map).find(([place]) => place.startsWith("Frontend"))[1]).toBe("button item");
});

test("counterparts in variant folders sit together, and namesakes that define different things do not", () => {
  const layout = "shop/db/{base,mysql,oracle}/{schema,client,features,creation}.py shop/{web,mail}/{a,b,c,d}.py";
  const titled = (title) => files(layout).map((file) => ({ ...file, title: title(file.path.split(/[/.]/)) }));
  expect(mapOf(titled(([, , , name]) => `Database_${name}`))["DB/schema"]).toBe("schema schema schema");
  const own = { base: "Post", mysql: "Poll", oracle: "Page" };
  expect(mapOf(titled(([, , folder, name]) => own[folder] + name))["DB/mysql"]).toBe("client creation features schema");
});

test("a large flat folder is split by its names, and a shared helper pulls nothing together", () => {
  const uses = (...names) => ({ uses: names.map((name) => `ui/${name}.go`) });
  const map = mapOf(
    files("ui/{feed,user,category}_{edit,list,remove}.go ui/{icon,pages,about}.go db/{a,b,c,d,e,f}.go", {
      "ui/feed_edit.go": uses("icon", "pages"),
      "ui/user_list.go": uses("pages"),
    }),
  );
  expect(map).toMatchObject({
    UI: "about pages",
    "UI/feed": "feed_edit feed_list feed_remove icon",
    "UI/user": "user_edit user_list user_remove",
  });
});

test("what is set apart does not shape the map, and a test is listed by what it tests", () => {
  const product = "shop/{auth,test}/{login,tokens}.py shop/db/migrations/{loader,graph}.py";
  const others = `shop/auth/migrations/0001_initial.py db/migrate/20240101_add.rb shop/extern/six.py examples/demo.py
    shop/auth/api.py tests/test_{a,b}.py`;
  const more = { "shop/auth/api.py": { generated: true }, "tests/test_a.py": { uses: ["shop/auth/login.py"] } };
  const map = mapOf(files(`${product} ${others}`, more));
  expect(mapOf(files(product))).toEqual({ Auth: "login tokens", DB: "graph loader", Testing: "login tokens" });
  expect(map).toEqual({
    ...mapOf(files(product)),
    Examples: "demo",
    "Generated code": "api",
    "Migrations/DB": "20240101_add",
    "Migrations/shop": "0001_initial",
    "Tests/auth": "test_a",
    "Tests/test b": "test_b",
    "Vendored code": "six",
  });
});

test("translations are set apart, and the code that loads them is not", () => {
  expect(mapOf(files("lang/{de,pt_BR}/auth.php src/locales/{en-us,loader}.ts src/{cart,user}/{a,b}.ts"))).toEqual({
    Cart: "a b",
    Locales: "loader",
    "Translations/general/lang": "auth auth",
    "Translations/general/locales": "en-us",
    User: "a b",
  });
});

test("a few packages beside large apps are areas too", () => {
  const map = mapOf(files("apps/{shop,admin}/{a,b,c,d,e,f}.ts packages/{mail,money}/a.ts"));
  expect(Object.keys(map)).toEqual(["Admin", "Shop", "Mail", "Money"]);
});

test("the folder that is most of a declared area adds no level", () => {
  const all = files("web/{feed,user}/{a,b}.go public/worker.go");
  expect(mapOf(all, new Map(), new Map(all.map(({ path }) => [path, "Site"])))).toEqual({
    "Site/feed": "a b",
    "Site/public": "worker",
    "Site/user": "a b",
  });
});

test("any tree gets three names for each file, none its parent's, whatever the order of the files", () => {
  const name = fc.constantFrom(
    ...`src lib app packages models controllers user users user_edit feed general all other
    core tests main index __init__ 1 名前 - a\u001bb v1`.split(/[ \n]+/),
  );
  const path = fc.array(name, { minLength: 1, maxLength: 5 }).map((names) => `${names.join("/")}.py`);
  fc.assert(
    fc.property(fc.uniqueArray(path, { minLength: 1, maxLength: 60, size: "max" }), (paths) => {
      const places = arrange(files(paths.join(" ")));
      expect([...places.keys()].sort()).toEqual(paths.toSorted());
      for (const place of places.values()) {
        expect(place).toMatch(/^[^/\p{Cc}]+\/[^/\p{Cc}]+\/[^/\p{Cc}]+$/u);
        expect(place).not.toMatch(/(^|\/)([^/]+)\/\2(\/|$)/i);
      }
      expect(arrange(files(paths.toReversed().join(" ")))).toEqual(places);
    }),
    { seed: 17, numRuns: 300 },
  );
});

test("a file that a saved map lacks goes beside its neighbours, and a new folder gets a new node", () => {
  const listed = new Map([
    ["shop/billing/taxes.py", "Money/charge/add tax"],
    ["shop/auth/login.py", "People/admit/log in"],
  ]);
  expect(
    mapOf(files("shop/billing/{taxes,coupons}.py shop/auth/{login,oauth/google}.py shop/mail/send.py"), listed),
  ).toEqual({
    Mail: "send",
    "Money/charge/add tax": "coupons taxes",
    "People/admit/log in": "login",
    "People/oauth": "google",
  });
});

test.each([
  ["Package feed reads RSS and Atom. It is fast.", "reads RSS and Atom"],
  ["@module\nSigns cookies, e.g. with `HMAC`.", "Signs cookies, e.g. with HMAC"],
  ["A [fast](https://example.com) router\n\nMore.", "A fast router"],
  ['Matches **many** paths with a "**" wildcard', 'Matches many paths with a "**" wildcard'],
  ["Copyright 2020 Acme", undefined],
  ["typed: false", undefined],
  ["Code generated by protoc. DO NOT EDIT.", undefined],
  ["This file is based on the work of Ada.", undefined],
  ["Hook documentation: https://example.com/hooks", undefined],
  ["global ol", undefined],
  ["TODO: split this up", undefined],
  ["The feed module.", undefined],
])("the purpose in %j is %j", (text, purpose) => {
  expect(purposeFrom(text, "feed module")).toBe(purpose);
});

test("a page's opening prose is without its title, badges and later sections", () => {
  const page =
    "Shop\r\n====\r\n\r\n[![CI](a.svg)](b)\r\n\r\nIt sells hats to all.\r\n\r\n## Install\r\n\r\nRun the usual three commands.";
  expect(openingProse(page)).toEqual(["It sells hats to all."]);
});

test("the adjusted Rand index is 1 for the same groups, and matches a worked example", () => {
  const pairs = (a, b) => [...a].map((label, i) => [label, b[i]]);
  expect(adjustedRand(pairs("aabb", "yyxx"))).toBe(1);
  expect(adjustedRand(pairs("aabb", "xxyz"))).toBeCloseTo(4 / 7);
});

test.each([
  [["src/graph"], ["src/graph"]],
  [["src/graph", "src/store"], ["src"]],
  [["src/a/x", "src/a/y"], ["src/a"]],
  [["src/a", "src/a/x"], ["src/a"]],
  [
    ["src/a", "src/ab", "tools/a"],
    ["src", "tools/a"],
  ],
  [
    [".", "src/a"],
    [".", "src/a"],
  ],
  [[], []],
])("grounds %j in %j", (folders, paths) => {
  expect(ground(folders)).toEqual(paths);
  expect(ground(folders.toReversed())).toEqual(paths);
});

test("drift runs from the same purpose to another", () => {
  expect(drift(["validate tokens"], ["validating token"])).toBe(0);
  expect(drift(["validate token"], ["validate invoice"])).toBe(0.5);
  expect(drift(["get token"], ["get invoice"])).toBe(1);
  expect(drift([], [])).toBe(0);
});

test("the co-change measure counts pairs, against folders cut to a like number", () => {
  const paths = ["s/a/1", "s/a/2", "s/a/x/3", "s/b/4"];
  const folders = byFolder(paths, 2);
  expect([...folders.values()]).toEqual(["s/a/", "s/a/", "s/a/", "s/"]);
  expect(score(folders, [paths.slice(0, 2), paths.slice(2)])).toMatchObject({
    groups: 2,
    together: 0.5,
    chance: 0.625,
  });
});

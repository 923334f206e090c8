import { oneOf } from "../../syntax/hints/patterns.ts";
import { publicApi } from "../entry-points.ts";
import { nearestManifests, readScript } from "../manifests.ts";
import type { Roots } from "../roots.ts";
import { targetOf } from "./targets.ts";

export const roots: Roots = {
  entryPoints: (files, project) =>
    publicApi(
      files.filter(({ path }) => {
        const [manifest] = nearestManifests(path, /^Package\.swift$/, project);
        const offersLibrary = manifest && /\.library\s*\(/.test(readScript(project, manifest, "//"));
        return offersLibrary && targetOf(path, project)?.kind === "target";
      }),
    ),
  conventions: [
    { name: "main type", decorators: /^(main|(UI|NS)ApplicationMain)$/, open: true },
    { name: "main file", files: /(^|\/)main\.swift$/ },
    { name: "build script", files: /(^|\/)Package(@[^/]*)?\.swift$/, names: /^package$/ },
    { name: "Interface Builder", decorators: /^(IB\w+|objc)$/ },
    { name: "preview", tests: true, signatures: /: PreviewProvider\b/, open: true },
    { name: "App Intents", signatures: /[:,] (\w*Intent|AppShortcutsProvider)\b/, open: true },
    { name: "XCTest", tests: true, imports: /^XCTest$/, names: /^(test|setUp|tearDown)/ },
    { name: "Swift Testing", tests: true, decorators: /^(Test|Suite)$/ },
  ],
  testFiles: /Tests?\.swift$/,
  outsideBases: { callNothing: oneOf("Any AnyObject Sendable Error Equatable Hashable String U?Int\\d* CaseIterable") },
};

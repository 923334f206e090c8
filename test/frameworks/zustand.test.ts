import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("an action through the hook, a selector and getState", async () => {
  const edges = await edgesOf(`
-- store.ts --
import { create } from "zustand";
import { persist } from "zustand/middleware";
export const useTabs = create((set) => ({ closeAll: () => set({}) }));
export const useCart = create<any>()(persist((set) => ({ clear() {} }), { name: "cart" }));
-- bar.ts --
import { useCart, useTabs } from "./store";
function selected() { const closeAll = useTabs((state) => state.closeAll); closeAll(); }
function outside() { useTabs.getState().closeAll(); }
function whole() { const { clear } = useCart(); clear(); }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "outside → useTabs.closeAll",
      "selected → useTabs",
      "selected → useTabs.closeAll",
      "whole → useCart",
      "whole → useCart.clear",
    ]
  `);
});

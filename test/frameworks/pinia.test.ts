import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("an action of an options store and of a setup store", async () => {
  const edges = await edgesOf(`
-- stores.js --
import { defineStore } from "pinia";
export const useCart = defineStore("cart", { actions: { clear() {} } });
export const useUser = defineStore("user", () => {
  function logOut() {}
  return { logOut };
});
-- page.js --
import { useCart, useUser } from "./stores";
function leave() { useCart().clear(); const user = useUser(); user.logOut(); }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "leave → useCart",
      "leave → useCart.actions.clear",
      "leave → useUser",
      "leave → useUser.logOut",
    ]
  `);
});

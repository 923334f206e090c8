import { expect, test } from "vitest";
import { edgesOf } from "./edges.ts";

test("an action leads to its reducer", async () => {
  const edges = await edgesOf(`
-- slice.js --
import { createSlice } from "@reduxjs/toolkit";
export const slice = createSlice({ name: "cart", reducers: { add(state) {}, clear: (state) => {} } });
export const { add } = slice.actions;
-- page.js --
import { add, slice } from "./slice";
function buy(dispatch) { dispatch(add(1)); dispatch(slice.actions.clear()); }
`);
  expect(edges).toMatchInlineSnapshot(`
    [
      "buy → slice.reducers.add",
      "buy → slice.reducers.clear",
    ]
  `);
});

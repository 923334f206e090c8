import { expect, test } from "vitest";
import { check } from "./check.ts";

test("modules, classes by metatable, globals and shadowing", async () => {
  const fixture = `
-- shop-1.0-1.rockspec --
build = { modules = { ["shop.money"] = "other/cash.lua" } }
-- other/cash.lua --
return function(cents) return cents end
-- lua/shop/item.lua --
--- A thing to sell.
local Item = {}
Item.__index = Item
function Item.new(name)
  local self = setmetatable({}, Item)
  return self
end
--- What it costs.
function Item:price() return 0 end
function Item:label() return self:price() end
return Item
-- lua/shop/init.lua --
local Item = require("shop.item")
local format = require "shop.money"
local M = { sizes = { small = function() end } }
local Book = setmetatable({}, { __index = Item })
function Book:price() return Item.price(self) end
local function show(item) return format(item:label()) end
function M.run(thing)
  show(Item.new("a"))
  M.sizes.small()
  log()
  local format = thing.format
  format()
  thing:price()
end
return M
-- main.lua --
function log() end
local ok, shop = pcall(require, "shop")
shop.run()
`;
  expect(await check(fixture)).toMatchSnapshot();
});

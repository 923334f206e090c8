import { expect, test } from "vitest";
import { fileTitle } from "../../src/hierarchy/features.ts";
import { parseSource } from "../../src/languages/parse.ts";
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

test("types that comments give", async () => {
  const fixture = `
-- lua/text.lua --
---@class shop.Text
local Text = {}
function Text:append() end
return Text
-- lua/page.lua --
---@class shop.Options
---@field title? shop.Text

---@class shop.Page: shop.Text
---@field parts table<string, shop.Text[]>
local Page = {}
---@return shop.Page|nil
local function current() return vim.b.page end
---@param options shop.Options
function Page:draw(options, name)
  self:append()
  options.title:append()
  for _, part in ipairs(self.parts[name]) do part:append() end
  current():draw()
  ---@type shop.Text
  local last = vim.g.last
  last:append()
end
return setmetatable({}, { __index = require("text") })
`;
  expect(await check(fixture)).toMatchSnapshot();
});

test("a module is not named after its table", async () => {
  const { outline } = await parseSource("lua", "local M = { a = 1,\n b = 2 }\nfunction M.render() end\nreturn M");
  expect(fileTitle("view.lua", outline)).toBe("render");
});

-- A stand-in for Garry's Mod that runs the installed addon. Each line of input is `[seconds, Lua, argument]`: it draws
-- a frame at that time, runs the Lua, and prints what that returns.
package.path = arg[0]:gsub("main%.lua$", "?.lua;") .. package.path
local json, startRealm = require("cjson"), require("realm")
math.randomseed(tonumber(arg[2]))

local world = { time = 0, menuReloads = 0, console = {}, sent = {}, receivers = {} }
world.convars = { cl_playermodel = "alyx" }
local scope = { world = world, player = require("player"), panels = require("panels"), disk = require("disk") }
scope.server = startRealm(world, true)
scope.client = startRealm(world, false)
setmetatable(scope, { __index = _G })

for line in io.lines() do
  local time, code, argument = unpack(json.decode(line))
  world.time = time
  scope.client.G.hook.Run("Think")
  scope.client.G.hook.Run("PreRender")
  print(json.encode({ (setfenv(assert(loadstring(code)), scope)(argument)) }))
  io.stdout:flush()
end

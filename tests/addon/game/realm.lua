-- The globals of the client or of the server. What the game has in one alone is missing from the other.
local json = require("cjson")
local disk, geometry, panels, player = require("disk"), require("geometry"), require("panels"), require("player")

local function addShared(realm, world)
  local G = realm.G
  G.Vector, G.file = geometry.Vector, disk.file
  G.SysTime = function() return world.time end
  G.CurTime = G.SysTime
  G.IsValid = function(thing) return thing ~= nil end
  G.print = function(...) world.console[#world.console + 1] = table.concat({ ... }, "\t") end
  G.math = setmetatable({
    Clamp = function(value, least, most) return math.min(math.max(value, least), most) end,
    Rand = function(least, most) return least + (most - least) * math.random() end,
  }, { __index = math })
  G.AddCSLuaFile = function(path) world.sent[path] = G.SERVER or world.sent[path] end
  G.include = function(path)
    assert(G.SERVER or world.sent[path] or path:find("^autorun/"), path .. " is not sent to clients")
    return setfenv(assert(loadfile(disk.root .. "/addons/digitalheaven/lua/" .. path)), G)()
  end
  G.game = { MountGMA = disk.mount, SinglePlayer = function() return player.isHost end }
  G.player = { GetAll = function() return { player } end }
  G.ents = { FindByClass = function() return {} end }
  G.list = { Set = function(list, key, item) realm[list][key] = item end }
  G.player_manager = {
    AddValidModel = function(name, model) realm.models[name] = model end,
    AddValidHands = function(name, model) realm.hands[name] = model end,
    TranslatePlayerModel = function(name) return realm.models[name] or "models/player/" .. name .. ".mdl" end,
  }
  G.hook = {
    Add = function(name, id, listener)
      realm.hooks[name] = realm.hooks[name] or {}
      realm.hooks[name][id] = listener
    end,
    Remove = function(name, id) realm.hooks[name][id] = nil end,
    Run = function(name)
      for _, listener in pairs(realm.hooks[name] or {}) do assert(listener() == nil, name .. " ended its hook") end
    end,
  }
  G.util = {
    CRC = function(text)
      local sum = 0
      for at = 1, #text do sum = (sum * 257 + text:byte(at)) % 4294967291 end
      return tostring(sum)
    end,
    TableToJSON = json.encode,
    JSONToTable = function(text)
      local isRead, value = pcall(json.decode, text)
      return isRead and type(value) == "table" and value or nil
    end,
    GetModelInfo = disk.modelInfo,
    PrecacheModel = function(model) assert(type(model) == "string") end,
    KeyValuesToTable = function(text)
      local keys = {}
      for key, value in text:match("%b{}"):gmatch('"(.-)"%s*"(.-)"') do keys[key:lower()] = tonumber(value) or value end
      return keys
    end,
  }
  G.net = {
    Start = function(name) world.message = { name = assert(world.receivers[name] ~= nil and name) } end,
    WriteString = function(text) world.message.text = text end,
    ReadString = function() return world.message.text end,
  }
end

local function addServer(realm, world)
  realm.G.util.AddNetworkString = function(name) world.receivers[name] = false end
  realm.G.net.Receive = function(name, receiver) world.receivers[name] = world.receivers[name] == false and receiver end
end

local function addClient(realm, world)
  local G = realm.G
  G.LocalPlayer = function() return player end
  G.net.SendToServer = function() world.receivers[world.message.name](#world.message.text * 8, player) end
  G.concommand = { Add = function(name, run) realm.commands[name] = run end }
  G.GetConVar = function(name)
    return { GetName = function() return name end, GetString = function() return world.convars[name] end }
  end
  G.CreateClientConVar = function(name, default)
    world.convars[name] = world.convars[name] or default
    return G.GetConVar(name)
  end
  G.RunConsoleCommand = function(name, line)
    if realm.commands[name] then return realm.commands[name](player, name, {}, line or "") end
    if name == "spawnmenu_reload" then
      world.menuReloads = world.menuReloads + 1
      return
    end
    world.convars[name] = assert(world.convars[name], "No command is called " .. name) and line
  end
  G.g_SpawnMenu = { IsVisible = function(menu) return menu.isVisible end }
  G.vgui = { Create = panels.create }
  G.spawnmenu = { AddToolMenuOption = function(_, _, _, _, _, _, build) realm.buildMenu = build end }
end

return function(world, isServer)
  local realm = { G = { SERVER = isServer, os = { time = os.time } }, hooks = {}, commands = {} }
  realm.models, realm.hands, realm.NPC = {}, {}, {}
  for name in ("ipairs pairs string table tonumber tostring type unpack"):gmatch("%S+") do realm.G[name] = _G[name] end
  addShared(realm, world)
  local addOwn = isServer and addServer or addClient
  addOwn(realm, world)
  realm.G.include("autorun/digitalheaven.lua")
  return realm
end
